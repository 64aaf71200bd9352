sc.setCheckpointDir("checkpoints")
val pairs = sc.parallelize(1 to 60, 3).map((_, 1))
val saved = pairs.reduceByKey(_ + _, 3)
saved.checkpoint()
saved.count()
// exec-2 dies after the first result. Spark recovers.
println(saved.repartition(8).count())
// exec-1 dies likewise. With no checkpoint, the job fails.
val sums = pairs.reduceByKey(_ + _, 3)
println(sums.repartition(8).count())
