from pyspark.sql import SparkSession, functions as F

spark = (SparkSession.builder.appName("spill")
         .config("spark.sql.shuffle.partitions", 2)
         .config("spark.sql.adaptive.enabled", False)
         .config("spark.buffer.pageSize", "1m")
         .config("spark.memory.fraction", 0.02).getOrCreate())
rows = spark.range(0, 1500000, 1, 2).select(F.xxhash64("id").alias("key"), "id")
rows.repartition("key").sortWithinPartitions("key").write.format("noop").mode("overwrite").save()
spark.stop()
