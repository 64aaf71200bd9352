scala> val flights = spark.read.option("inferSchema", true).option("header", true).csv("/data/flights/2015.csv")
flights: org.apache.spark.sql.DataFrame = [dest: string, origin: string ... 1 more field]

scala> flights.createOrReplaceTempView("flights")

scala> sql("select dest, sum(n) total from flights group by dest order by total desc limit 3").show
+------+-----+
|  dest|total|
+------+-----+
|  Oslo|  411|
+------+-----+

scala> flights.sort("n").take(2)
