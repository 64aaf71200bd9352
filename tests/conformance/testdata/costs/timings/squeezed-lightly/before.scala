val n = 300000
sc.parallelize(1 to n, 4).map(x => x + 1).coalesce(1).count()
