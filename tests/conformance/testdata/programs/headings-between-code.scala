val sales = sc.parallelize(Seq(("tea", 2), ("jam", 5), ("tea", 4)), 3)
val totals = sales.reduceByKey(_ + _)
totals.collect().foreach(println)
