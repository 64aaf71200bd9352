!pip install -q pyspark
from google.colab import drive
drive.mount('/content/drive')
import pyspark
import matplotlib.pyplot as plt
from pyspark.sql.types import *
import pyspark.sql.functions as fn
spark = pyspark.sql.SparkSession.builder.getOrCreate()
spark
schema = StructType([StructField('user', IntegerType(), True), StructField('film', IntegerType(), True), StructField('stars', FloatType(), True), StructField('ts', LongType(), True)])
ratings = spark.read.csv('/content/drive/My Drive/ratings.dat', sep='::', schema=schema).cache()
per_year = ratings.withColumn('year', fn.year(fn.from_unixtime('ts'))).groupby('year').agg(fn.round(fn.avg('stars'), 2).alias('stars')).sort('year').toPandas()
plt.plot(per_year['year'], per_year['stars'])
plt.show()
top = ratings.groupBy('film').count().orderBy('count', ascending=False).first()['film']
ratings.filter(ratings.film == top).describe('stars').show()
