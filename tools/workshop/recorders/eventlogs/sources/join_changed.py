from pyspark.sql import SparkSession, functions as F

spark = (SparkSession.builder.appName("join-changed")
         .config("spark.sql.shuffle.partitions", 4)
         .config("spark.sql.autoBroadcastJoinThreshold", "100k").getOrCreate())
orders = spark.range(0, 200000, 1, 2).select((F.col("id") % 50000).alias("customer"), "id")
# The planner cannot know how few the filter keeps.
chosen = spark.range(0, 50000, 1, 1).where("id % 1000 = 0").select(F.col("id").alias("customer"))
orders.join(chosen, "customer").agg(F.sum("id")).collect()
spark.stop()
