val sales = sc.parallelize(Seq(("tea", 3), ("jam", 5), ("tea", 4), ("oil", 9)), 3)
val totals = sales.reduceByKey(_ + _, 4)
totals.collect()
