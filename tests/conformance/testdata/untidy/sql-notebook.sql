-- Databricks notebook source
-- MAGIC %md
-- MAGIC ## Returns by reason

-- COMMAND ----------

CREATE OR REPLACE TEMP VIEW recent AS
SELECT * FROM main.retail.returns WHERE returned_on > current_date() - INTERVAL 30 DAYS

-- COMMAND ----------

SELECT reason, count(*) n FROM recent WHERE region = '${region}' GROUP BY ALL ORDER BY n DESC

-- COMMAND ----------

-- MAGIC %python
-- MAGIC print(spark.table("recent").count())
