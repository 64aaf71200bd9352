from pyspark.sql import SparkSession, functions as F

# Needs a cluster: running out of memory ends the executor.
spark = (SparkSession.builder.appName("out-of-memory").master("local-cluster[1,1,512]")
         .config("spark.executor.memory", "512m")
         .config("spark.task.maxFailures", 2).getOrCreate())
pages = spark.range(1, 2000, 1, 1).select(F.repeat(F.col("id").cast("string"), 1000000).alias("page"))
try:
    pages.agg(F.size(F.collect_list("page"))).collect()
except Exception:
    spark.stop()
