val placed = sc.parallelize(1 to 200, 1).map(n => (n, n)).partitionBy(new org.apache.spark.HashPartitioner(4))
placed.take(3)
placed.groupByKey().take(3)
