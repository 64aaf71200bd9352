val n = 1500000
sc.parallelize(1 to n, 4).map(x => (1 to 40).foldLeft(x.toLong)((a, b) => (a * 31 + b) % 1000003)).filter(_ % 100 == 0).coalesce(1).count()
