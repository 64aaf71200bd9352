val pairs = sc.parallelize(Seq(("a", 1)), 2)
val totals = pairs.reduceByKey(_ + _)
totals.collect()
