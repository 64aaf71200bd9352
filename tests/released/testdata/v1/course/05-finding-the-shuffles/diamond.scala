import org.apache.spark.HashPartitioner
val visits = sc.parallelize(Seq(("ann", 3), ("bo", 90), ("cy", 20)), 2)
val byUser = visits.partitionBy(new HashPartitioner(2))
val quick = byUser.filter(_._2 < 5)
val slow = byUser.filter(_._2 > 60)
val unusual = quick.union(slow)
unusual.collect()
