sales = sc.parallelize([(amount % 4, amount) for amount in range(1, 13)], 3)
totals = sales.reduceByKey(lambda a, b: a + b, 4)
totals.collect()
