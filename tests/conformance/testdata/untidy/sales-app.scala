package com.acme.jobs

import org.apache.log4j.{Level, Logger}
import org.apache.spark.sql.{DataFrame, SaveMode, SparkSession}
import org.apache.spark.sql.functions._

object SalesApp extends App with Serializable {
  @transient lazy val logger: Logger = Logger.getLogger(getClass.getName)
  Logger.getLogger("org").setLevel(Level.ERROR)
  if (args.length < 2) {
    System.err.println("usage: SalesApp <in> <out>")
    System.exit(1)
  }
  val spark = SparkSession.builder.appName("sales").getOrCreate()
  import spark.implicits._

  def read(name: String): DataFrame = spark.read.options(Map("header" -> "true", "inferSchema" -> "true")).csv(s"${args(0)}/$name.csv")

  val report = read("sales").as("s")
    .join(read("shops").as("p"), $"s.shop_id" === $"p.id", "left_outer")
    .withColumn("net", 'price * 'qty * (lit(1) - coalesce('discount, lit(0))))
    .rollup($"p.region", $"p.city").agg(round(sum("net"), 2) as "net")
    .sort($"region".asc_nulls_last)
  logger.info(s"rows: ${report.count}")
  report.write.mode(SaveMode.Overwrite).parquet(args(1))
  spark.stop()
}
