from delta.tables import DeltaTable
from pyspark.sql.functions import current_timestamp, sha2, concat_ws, col, input_file_name

updates = (spark.read.option("multiLine", True).json("abfss://landing@acct.dfs.core.windows.net/customers/*.json")
    .withColumn("src", input_file_name())
    .withColumn("hash", sha2(concat_ws("||", "name", "address.city"), 256))
    .withColumn("loaded", current_timestamp())
    .dropDuplicates(["customer_id"]))

if DeltaTable.isDeltaTable(spark, "/mnt/silver/customers"):
    (DeltaTable.forPath(spark, "/mnt/silver/customers").alias("t")
        .merge(updates.alias("s"), "t.customer_id = s.customer_id")
        .whenMatchedUpdateAll().whenNotMatchedInsertAll().execute())
else:
    updates.write.format("delta").save("/mnt/silver/customers")
spark.sql("OPTIMIZE delta.`/mnt/silver/customers` ZORDER BY (customer_id)")
