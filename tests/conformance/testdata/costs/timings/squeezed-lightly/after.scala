val n = 300000
sc.parallelize(1 to n, 4).map(x => x + 1).repartition(1).count()
