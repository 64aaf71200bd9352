import time
from threading import Thread
from pyspark import SparkConf, SparkContext

# Change FAIR to FIFO, and the short job ends last.
sc = SparkContext(conf=SparkConf().set("spark.scheduler.mode", "FAIR"))

def work(name, tasks):
    sc.setLocalProperty("spark.scheduler.pool", name)
    sc.parallelize(range(tasks), tasks).foreach(lambda _: time.sleep(1))
    print(name, "is done")

for name, tasks in [("long", 16), ("short", 2)]:
    Thread(target=work, args=(name, tasks), name=name).start()
