from pyspark.sql import SparkSession

sc = SparkSession.builder.appName("python-error").config("spark.task.cpus", 2).getOrCreate().sparkContext

def price(item):
    try:
        return {}[item]
    except KeyError:
        return 1 / (item - 5)

try:
    sc.parallelize(range(5), 5).map(price).sum()
    sc.parallelize([5], 1).map(price).sum()
except Exception:
    sc.stop()
