from pyspark.sql import SparkSession
from pyspark.sql.functions import col

spark = SparkSession.builder.getOrCreate()
limits = spark.read.json("s3://risk/limits").groupBy("card").max("limit").cache()
print(limits.count())
payments = spark.readStream.format("kafka").option("subscribe", "payments").load()
payments.join(limits, "card").writeStream.format("console").start().awaitTermination()
