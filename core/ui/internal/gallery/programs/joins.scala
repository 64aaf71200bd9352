import org.apache.spark.HashPartitioner

val byUser = new HashPartitioner(2)
val users = sc.parallelize(Seq((1, "new"), (2, "old")), 2).partitionBy(byUser)
val orders = sc.parallelize(Seq((1, 30), (2, 45), (1, 8)), 3)
val spent = orders.reduceByKey(byUser, _ + _)
// Both sides are partitioned alike, so the join adds no shuffle.
val report = users.join(spent)
report.collect().foreach(println)
