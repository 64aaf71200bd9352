from pyspark.sql import SparkSession, functions as F, types as T

spark = SparkSession.builder.getOrCreate()
payload = T.StructType().add("device", T.StringType()).add("readings", T.ArrayType(T.StructType().add("k", "string").add("v", "double")))
raw = spark.read.format("avro").load("hdfs:///iot/2024/*/*")
parsed = raw.select(F.from_json(F.col("body").cast("string"), payload).alias("p"), "meta.*", "enqueued").select("p.*", "enqueued", "site")
flat = parsed.withColumn("r", F.explode_outer("readings")).select("device", "site", "enqueued", F.col("r.k").alias("k"), F.col("r.v").alias("v"))
hourly = flat.groupBy(F.window("enqueued", "1 hour"), "device", "k").agg(F.avg("v").alias("v"))
hourly.select(F.col("window.start").alias("hour"), "device", "k", "v").write.saveAsTable("iot.hourly", mode="append")
