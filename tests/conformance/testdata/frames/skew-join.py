from pyspark.sql import functions as F

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
spark.conf.set("spark.sql.shuffle.partitions", 8)
spark.conf.set("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "10k")
spark.conf.set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "10k")
facts = spark.range(20000).select(F.when(F.col("id") % 10 < 9, 0).otherwise(F.col("id") % 100).alias("k"), "id")
names = spark.range(100).select((F.col("id") % 100).alias("k"))
print(len(facts.join(names, "k").collect()))
# Splitting would make the aggregate need a shuffle of its own.
print(len(facts.join(names, "k").groupBy("k").count().collect()))
print(len(names.join(facts, "k", "left").collect()))
