from pyspark.sql import SparkSession
from pyspark.ml import Pipeline
from pyspark.ml.feature import StringIndexer, VectorAssembler
from pyspark.ml.classification import LogisticRegression

spark = SparkSession.builder.appName('titanic').getOrCreate()
data = spark.read.option('header', True).option('inferSchema', True).csv('data/passengers.csv').dropna(subset=['Age'])
data.groupBy('Survived').count().show()
train, test = data.randomSplit([0.8, 0.2], seed=42)
stages = [StringIndexer(inputCol='Sex', outputCol='sex'), VectorAssembler(inputCols=['sex', 'Age'], outputCol='features'), LogisticRegression(labelCol='Survived')]
model = Pipeline(stages=stages).fit(train)
pred = model.transform(test)
pred.groupBy('Survived', 'prediction').count().show()
