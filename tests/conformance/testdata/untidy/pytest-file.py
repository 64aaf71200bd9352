import pytest
from pyspark.sql import SparkSession
from chispa import assert_df_equality
from jobs.sessions import sessionize


@pytest.fixture(scope="session")
def spark():
    return SparkSession.builder.master("local[1]").getOrCreate()


def test_counts_sessions(spark):
    events = spark.createDataFrame([("u1", 1), ("u1", 5000)], "user string, ts long")
    got = sessionize(events, gap=1800).groupBy("user").agg({"session": "max"})
    assert got.collect()[0][1] == 2
