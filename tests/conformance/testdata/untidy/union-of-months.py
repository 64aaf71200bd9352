from functools import reduce
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import lit, col, unix_timestamp

spark = SparkSession.builder.getOrCreate()
frames = []
for m in range(1, 4):
    frames.append(spark.read.parquet("gs://trips/2023/%02d" % m).withColumn("month", lit(m)))
trips = reduce(DataFrame.unionByName, frames)
trips = trips.withColumn("minutes", (unix_timestamp("dropoff") - unix_timestamp("pickup")) / 60)
q1, q3 = trips.approxQuantile("minutes", [0.25, 0.75], 0.01)
trips.filter((col("minutes") >= q1 - 1.5 * (q3 - q1)) & (col("minutes") <= q3 + 1.5 * (q3 - q1))).groupBy("month").pivot("payment").avg("minutes").show()
