sc.setCheckpointDir("checkpoints")
pairs = sc.parallelize(range(60), 3).map(lambda n: (n, 1))
saved = pairs.reduceByKey(lambda a, b: a + b, 3)
saved.checkpoint()
saved.count()
# exec-2 dies after the first result. Spark recovers.
print(saved.repartition(8).count())
# exec-1 dies likewise. With no checkpoint, the job fails.
sums = pairs.reduceByKey(lambda a, b: a + b, 3)
print(sums.repartition(8).count())
