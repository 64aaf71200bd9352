val pairs = sc.parallelize(Seq(("a", 1)), 2)
val totals = pairs.repartition(2)
totals.collect()
