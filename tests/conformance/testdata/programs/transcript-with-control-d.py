def band(n):
    return n // 10


ages = sc.parallelize(range(50), 2)
ages.groupBy(band).count()
