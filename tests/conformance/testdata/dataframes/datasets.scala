import org.apache.spark.sql.{DataFrame, Dataset, Row, SparkSession}
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._
import java.sql.Date

case class Sale(item: String, shop: Int, amount: Double, note: Option[String])
case class Shop(id: Int, area: String)

object Datasets {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.getOrCreate()
    import spark.implicits._
    val sales = Seq(Sale("tea", 1, 2.5, None), Sale("jam", 2, 4.0, Some("new")), Sale("tea", 2, 1.0, None)).toDS()
    val shops = List(Shop(1, "north"), Shop(2, "south")).toDS
    sales.printSchema()
    println(sales)
    println(sales.toDF.first)
    sales.filter(_.amount > 2).map(s => s.copy(amount = s.amount * 2)).collect().foreach(println)
    sales.map(s => (s.item, s.note.isDefined)).show()
    sales.flatMap(_.item.split("e")).printSchema()
    sales.mapPartitions(rows => rows.map(_.shop.toLong)).printSchema()
    println(sales.map(_.amount).reduce(_ + _))
    sales.groupByKey(_.item).count().orderBy("key").show()
    sales.groupByKey(_.shop).mapGroups((shop, rows) => (shop, rows.map(_.amount).sum)).orderBy("_1").show()
    println(sales.groupByKey(_.item).mapValues(_.amount).reduceGroups(_ + _).collect().sorted.toList)
    println(sales.groupByKey(_.item).agg(sum("amount").as[Double]).collect().sorted.toList)
    sales.joinWith(shops, sales("shop") === shops("id")).orderBy($"_1.amount").show(false)
    println(sales.select($"item", 'shop).as[(String, Long)].head())
    println(sales.select("item").as[String].collect().toList)
    println(spark.range(3).map(_ * 2).collect().toList)

    val df = Seq((1, "a", Seq(1, 2), Date.valueOf("2024-03-01")), (2, null, Seq.empty[Int], Date.valueOf("2024-03-02"))).toDF("id", "tag", "xs", "day")
    df.printSchema()
    df.select($"id" + 1, $"id" === 1 && !$"tag".isNull, $"id" =!= 2 || $"tag" <=> "a", -$"id", $"xs".as("ys"), col("id").cast(StringType), df("id") as "n", $"id" between (1, 1)).show()
    df.select(Seq("id", "tag").map(col): _*).where("id > 1").na.fill("none").show()
    df.filter($"id".isin(Seq(1, 5): _*)).select(explode($"xs"), date_add($"day", 1), when($"id" > 0, "y").otherwise("n").as("w"), lit(1L), typedLit(Seq("a"))).show()
    df.withColumn("r", rank over Window.orderBy($"id".desc)).drop("xs", "day").show(1, 0, true)
    df.groupBy().agg("id" -> "max", "tag" -> "count").show()
    val row = df.head
    println((row.getInt(0), row.getAs[String]("tag"), row(1), row.getSeq[Int](2).sum, row.isNullAt(1), row.length, row.mkString("|"), row.fieldIndex("xs"), row.getDate(3)))
    df.select("id", "tag").collect().foreach {
      case Row(id: Int, tag: String) => println(s"$id is $tag")
      case Row(id, _) => println(s"$id has none")
    }
    println(df.map(r => r.getInt(0) * 10).collect().mkString(","))
    println(df.columns.mkString(",") + df.dtypes.toList + df.schema + df.schema.fields.map(_.dataType).toList)
    val label = udf((n: Int, tag: String) => if (tag == null) None else Some(tag * n))
    def double(n: Int): Long = n * 2L
    spark.udf.register("double_it", double _)
    df.select(label($"id", $"tag"), expr("double_it(id)")).show()
    def tagged(in: DataFrame): DataFrame = in.filter($"tag".isNotNull)
    println(df.transform(tagged).count)
    val schema = new StructType().add("k", StringType).add("v", IntegerType, nullable = false)
    spark.createDataFrame(spark.sparkContext.parallelize(Seq(Row("a", 1), Row(null, 2))), schema).show()
    spark.sparkContext.parallelize(Seq(Shop(3, "east"))).toDF().show()
    println((1 to 3).toDF("n").rdd.map(_.getInt(0)).sum)
    sales.rdd.map(s => (s.item, s.amount)).reduceByKey(_ + _).toDF("item", "total").orderBy("item").show()
    println(Row(1, "a") == Row(1, "a"))
  }
}
