val n = 2000000
sc.parallelize(1 to n, 1).map(x => (1 to 40).foldLeft(x.toLong)((a, b) => (a * 31 + b) % 1000003)).reduce(_ + _)
