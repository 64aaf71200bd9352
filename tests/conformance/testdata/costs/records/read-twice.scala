val sums = sc.parallelize(1 to 200, 3).map(n => (n % 17, n)).reduceByKey(_ + _, 2)
sums.zip(sums.map(_._2)).count()
sums.union(sums).count()
