import argparse
import logging
from datetime import datetime, timedelta

from pyspark.sql import SparkSession, functions as F
from pyspark.sql.window import Window

log = logging.getLogger(__name__)


def parse_args():
    p = argparse.ArgumentParser()
    p.add_argument("--date", required=True)
    p.add_argument("--bucket", default="s3a://acme-lake")
    p.add_argument("--partitions", type=int, default=64)
    return p.parse_args()


def main():
    args = parse_args()
    spark = (SparkSession.builder.appName(f"orders-{args.date}")
             .config("spark.sql.shuffle.partitions", args.partitions)
             .config("spark.sql.sources.partitionOverwriteMode", "dynamic")
             .enableHiveSupport().getOrCreate())
    spark.sparkContext.setLogLevel("WARN")
    since = (datetime.strptime(args.date, "%Y-%m-%d") - timedelta(days=7)).strftime("%Y-%m-%d")
    raw = spark.read.parquet(f"{args.bucket}/raw/orders/").where(F.col("dt").between(since, args.date))
    w = Window.partitionBy("order_id").orderBy(F.col("updated_at").desc())
    latest = raw.withColumn("rn", F.row_number().over(w)).filter("rn = 1").drop("rn")
    log.info("rows: %d", latest.count())
    latest.repartition("dt").write.mode("overwrite").partitionBy("dt").parquet(args.bucket + "/clean/orders")
    spark.stop()


if __name__ == "__main__":
    main()
