"""Transformations for the billing pipeline."""
from typing import List

from pyspark.sql import DataFrame
import pyspark.sql.functions as f


def drop_test_accounts(df: DataFrame) -> DataFrame:
    return df.where(~f.col("email").endswith("@example.com"))


def monthly_totals(invoices: DataFrame, accounts: DataFrame, keys: List[str]) -> DataFrame:
    joined = invoices.join(drop_test_accounts(accounts), on="account_id")
    return joined.groupBy(*keys, f.date_trunc("month", "issued_at").alias("month")).agg(f.sum("amount").alias("amount"))


def latest(df, key, order_col):
    from pyspark.sql import Window
    w = Window.partitionBy(key).orderBy(f.desc(order_col))
    return df.withColumn("_n", f.row_number().over(w)).where("_n = 1").drop("_n")
