# exec-2 is slow, and spark.speculation is on.
# Watch partition 1 in the Cluster tab.
numbers = sc.parallelize(range(1, 401), 4)
print(numbers.map(lambda n: n * n).sum())
