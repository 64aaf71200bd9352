val n = 400000
val placed = sc.parallelize(1 to n, 4).map(x => (x, 1)).partitionBy(new org.apache.spark.HashPartitioner(4))
placed.map { case (k, v) => (k, v * 2) }.groupByKey().count()
