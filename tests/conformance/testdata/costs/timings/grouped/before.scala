val n = 2000000
sc.parallelize(1 to n, 4).map(x => (x % 20, 1)).groupByKey().mapValues(_.sum).count()
