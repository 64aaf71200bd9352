val n = 500000
val groups = sc.parallelize(1 to n, 4).map(x => (if (x % 100 < 95) 0 else x % 399, x)).groupByKey(4)
groups.flatMap(_._2.iterator.map(x => (1 to 40).foldLeft(x.toLong)((a, b) => (a * 31 + b) % 1000003))).count()
