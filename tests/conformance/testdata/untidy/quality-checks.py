from pyspark.sql import SparkSession
from pyspark.sql.functions import col
from pyspark.sql.utils import AnalysisException

REQUIRED = ["id", "email", "signup"]
spark = SparkSession.builder.getOrCreate()
try:
    df = spark.read.table("crm.contacts")
except AnalysisException:
    raise SystemExit("no table")
missing = set(REQUIRED) - set(df.columns)
if missing:
    raise ValueError(f"missing {missing}")
if df.rdd.isEmpty():
    print("nothing to do")
else:
    total = df.count()
    for name in REQUIRED:
        nulls = df.filter(col(name).isNull()).count()
        print(f"{name}: {nulls / total:.1%}")
    dupes = df.groupBy("email").count().filter("count > 1")
    assert dupes.count() == 0, "duplicates"
