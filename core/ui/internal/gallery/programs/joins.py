users = sc.parallelize([(1, "new"), (2, "old")], 2).partitionBy(2)
orders = sc.parallelize([(1, 30), (2, 45), (1, 8)], 3)
spent = orders.reduceByKey(lambda a, b: a + b, 2)
# Both sides are partitioned alike, so the join adds no shuffle.
report = users.join(spent)
print(report.collect())
