from pyspark.sql import functions as F

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
orders = spark.read.parquet("orders.parquet")
orders.write.partitionBy("status").parquet("out/by_status")
print(spark.read.parquet("out/by_status").filter("status = 'paid'").count())
orders.write.bucketBy(4, "store_id").saveAsTable("bucketed")
print(len(spark.table("bucketed").groupBy("store_id").count().collect()))
print(spark.table("bucketed").join(spark.table("bucketed").select("store_id").distinct(), "store_id").count())
print(orders.groupBy("status").count().repartition("status").count())
print(orders.limit(5).rdd.getNumPartitions())
print(orders.groupBy("status").count().localCheckpoint().count())
