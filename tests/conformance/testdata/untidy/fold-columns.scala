import org.apache.spark.sql.{Column, DataFrame}
import org.apache.spark.sql.types._

implicit class Cleaning(df: DataFrame) {
  def trimmed(names: Seq[String]): DataFrame = names.foldLeft(df)((acc, c) => acc.withColumn(c, trim(col(c))))
}
val raw = spark.read.format("com.databricks.spark.csv").option("header", "true").option("delimiter", "|").load("/user/etl/patients")
val lower = raw.toDF(raw.columns.map(_.toLowerCase): _*)
val keys = List("ward", "sex")
val aggs: Seq[Column] = Seq("age", "stay").flatMap(c => Seq(avg(c).alias(s"avg_$c"), max(col(c).cast(IntegerType)).alias(s"max_$c")))
lower.trimmed(keys).na.fill("n/a", keys).groupBy(keys.head, keys.tail: _*).agg(aggs.head, aggs.tail: _*).show(100, truncate = false)
