from pyspark.sql import functions as F

ticks = spark.range(40).selectExpr("id", "IF(id = 7, NULL, timestamp_seconds(id * 400 - 3000)) AS ts")
ticks.groupBy(F.window("ts", "1 hour")).count().orderBy("window").show(truncate=False)
sliding = ticks.groupBy(F.window("ts", "90 minutes", "1 hour", "15 minutes")).agg(F.sum("id"))
sliding.printSchema()
sliding.show(truncate=False)
ticks.createOrReplaceTempView("ticks")
spark.sql("SELECT window.end, max(id) FROM ticks GROUP BY window(ts, '2 hours') HAVING count(*) > 7 ORDER BY 1").show()

numbers = spark.range(12000).selectExpr("id % 3 AS k", "id * id % 10007 AS n")
numbers.agg(F.percentile_approx("n", [0.0, 0.1, 0.5, 0.999])).show(truncate=False)
numbers.groupBy("k").agg(F.percentile_approx("n", [0.05, 0.3, 0.5, 0.9], 20)).orderBy("k").show(truncate=False)
print(numbers.approxQuantile("n", [0.25, 0.75], 0.01))
