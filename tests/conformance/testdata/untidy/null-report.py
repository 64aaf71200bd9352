from pyspark.sql import SparkSession
from pyspark.sql.functions import col, count, isnan, when

spark = SparkSession.builder.master("local[*]").getOrCreate()
df = spark.read.csv("/kaggle/input/loans/train.csv", header=True, inferSchema=True)
print((df.count(), len(df.columns)))
df.printSchema()
df.select([count(when(isnan(c) | col(c).isNull(), c)).alias(c) for c in df.columns]).show()
for c in df.columns:
    df = df.withColumnRenamed(c, c.lower().replace(" ", "_"))
numeric = [name for name, kind in df.dtypes if kind in ("int", "double")]
df.describe(numeric).toPandas().transpose()
df.groupBy("grade").agg({"loan_amnt": "mean"}).show()
