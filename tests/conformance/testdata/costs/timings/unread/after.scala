val n = 3000000
sc.parallelize(1 to n, 4).map(x => (x, "row " + x)).count()
