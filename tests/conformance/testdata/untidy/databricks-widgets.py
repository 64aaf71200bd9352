# Databricks notebook source
# MAGIC %md
# MAGIC # Churn features

# COMMAND ----------

dbutils.widgets.text("env", "dev")
env = dbutils.widgets.get("env")
from pyspark.sql.functions import *

# COMMAND ----------

users = spark.table(f"{env}_silver.users")
events = spark.read.format("delta").load(f"/mnt/{env}/events")
display(events.limit(10))

# COMMAND ----------

feat = events.groupBy("user_id").agg(count("*").alias("n"), max("ts").alias("last_seen"), sum(when(col("kind") == "buy", 1).otherwise(0)).alias("buys"))
feat.join(users, "user_id", "left").createOrReplaceTempView("feat")

# COMMAND ----------

# MAGIC %sql
# MAGIC select country, avg(buys) as buys
# MAGIC from feat
# MAGIC group by 1 order by 2 desc
