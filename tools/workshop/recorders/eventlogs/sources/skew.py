import sys
from pyspark.sql import SparkSession, functions as F

mode = sys.argv[1]  # skew, or skew-mended to broadcast the small side
spark = (SparkSession.builder.appName(mode)
         .config("spark.sql.shuffle.partitions", 8)
         .config("spark.sql.adaptive.enabled", False)
         .config("spark.sql.autoBroadcastJoinThreshold", -1).getOrCreate())
user = F.when(F.col("id") % 20 > 0, 0).otherwise(F.col("id") % 1000)  # nearly every click is by user 0
clicks = spark.range(0, 1500000, 1, 4).select(user.alias("user"), F.xxhash64("id").alias("page"))
users = spark.range(0, 1000, 1, 1).select(F.col("id").alias("user"), F.col("id").cast("string").alias("name"))
if mode == "skew-mended":
    users = F.broadcast(users)
clicks.join(users, "user").agg(F.max(F.md5(F.concat("name", "page")))).collect()
spark.stop()
