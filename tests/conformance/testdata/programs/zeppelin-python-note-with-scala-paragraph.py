numbers = sc.parallelize(range(40), 4)
print(numbers.map(lambda n: (n % 5, 1)).reduceByKey(lambda a, b: a + b).collect())
