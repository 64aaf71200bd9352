numbers = sc.parallelize(range(600), 6)
squares = numbers.map(lambda n: n * n)
# Narrow: the map runs in two tasks as well.
print(squares.coalesce(2).count())
# A shuffle: the map keeps its six tasks.
print(squares.repartition(2).count())
