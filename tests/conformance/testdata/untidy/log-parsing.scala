import org.apache.spark.sql.SparkSession

object Logs {
  case class Hit(ip: String, status: Int, bytes: Long)
  val Line = """(\S+) .* (\d{3}) (\d+)""".r

  def main(args: Array[String]) {
    val spark = SparkSession.builder.master("local[*]").config("spark.sql.warehouse.dir", "file:///C:/temp").getOrCreate()
    import spark.implicits._
    val hits = spark.sparkContext.textFile("../access.log").flatMap {
      case Line(ip, status, bytes) => Some(Hit(ip, status.toInt, bytes.toLong))
      case _ => None
    }.toDS().cache()
    hits.createOrReplaceTempView("hits")
    val worst = spark.sql("SELECT ip, count(*) AS n FROM hits WHERE status >= 500 GROUP BY ip HAVING n > 10").collect()
    worst.foreach(r => println(r.getAs[String]("ip")))
    hits.groupBy("status").sum("bytes").foreachPartition((rows: Iterator[org.apache.spark.sql.Row]) => rows.foreach(println))
  }
}
