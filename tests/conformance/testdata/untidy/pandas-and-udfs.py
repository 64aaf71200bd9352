import re
import pandas as pd
import numpy as np
from pyspark.sql import SparkSession
from pyspark.sql.functions import udf, pandas_udf, col, explode, lower
from pyspark.sql.types import ArrayType, StringType

spark = SparkSession.builder.getOrCreate()
stop = spark.sparkContext.broadcast(set(open("stopwords.txt").read().split()))
tokens = udf(lambda t: [w for w in re.findall(r"\w+", t or "") if w not in stop.value], ArrayType(StringType()))

@pandas_udf("double")
def damp(n: pd.Series) -> pd.Series:
    return np.log1p(n)

reviews = spark.createDataFrame(pd.read_excel("reviews.xlsx"))
words = reviews.select("product", explode(tokens(lower(col("text")))).alias("word")).groupBy("product", "word").count()
words.withColumn("weight", damp("count")).orderBy(col("weight").desc()).limit(50).toPandas().to_csv("top.csv", index=False)
