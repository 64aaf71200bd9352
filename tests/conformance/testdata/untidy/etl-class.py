import os
import yaml
from pyspark.sql import SparkSession
from pyspark.sql import functions as F


class InventoryJob:
    def __init__(self, config_path):
        with open(config_path) as fh:
            self.cfg = yaml.safe_load(fh)
        self.spark = SparkSession.builder.appName(self.cfg["name"]).getOrCreate()

    def extract(self, table):
        return (self.spark.read.format("jdbc").option("url", self.cfg["db"]["url"]).option("dbtable", table)
                .option("user", os.environ["DB_USER"]).option("password", os.getenv("DB_PASSWORD")).load())

    def run(self):
        stock, items = self.extract("stock"), self.extract("items")
        low = stock.groupBy("sku").agg(F.sum("qty").alias("qty")).join(items, ["sku"]).filter(F.col("qty") < self.cfg["threshold"])
        try:
            low.write.jdbc(self.cfg["db"]["url"], "low_stock", mode="overwrite", properties={"driver": "org.postgresql.Driver"})
        except Exception as e:
            print(f"failed: {e}")
            raise


InventoryJob("conf/job.yml").run()
