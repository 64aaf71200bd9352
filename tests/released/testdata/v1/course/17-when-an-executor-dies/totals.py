sales = sc.parallelize([("tea", 3), ("jam", 5), ("tea", 4), ("oil", 9)], 3)
totals = sales.reduceByKey(lambda a, b: a + b, 4)
totals.collect()
