from pyspark.sql import SparkSession
import pyspark.sql.functions as F
import time

spark = SparkSession.builder.config("spark.sql.adaptive.enabled", "false").config("spark.executor.memory", "4g").getOrCreate()
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
SALT = int(spark.conf.get("spark.sql.shuffle.partitions")) // 20
clicks = spark.read.orc("/warehouse/clicks").withColumn("salt", (F.rand() * SALT).cast("int"))
ads = spark.read.orc("/warehouse/ads").withColumn("salt", F.explode(F.array(*[F.lit(i) for i in range(SALT)])))
t0 = time.time()
joined = clicks.join(ads, ["ad_id", "salt"])
joined.explain()
joined.withColumn("p", F.spark_partition_id()).groupBy("p").count().show()
joined.write.format("noop").mode("overwrite").save()
print("took", time.time() - t0)
