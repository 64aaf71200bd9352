from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.appName("join-multiplies").getOrCreate()
orders = spark.range(0, 20000, 1, 2).select((F.col("id") % 10).alias("day"), F.col("id").alias("amount"))
rates = spark.range(0, 2000, 1, 1).select((F.col("id") % 10).alias("day"), F.col("id").alias("rate"))
orders.join(rates, "day").agg(F.sum(F.col("amount") * F.col("rate"))).collect()
spark.stop()
