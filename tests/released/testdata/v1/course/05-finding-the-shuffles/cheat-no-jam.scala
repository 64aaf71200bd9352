val sales = sc.parallelize(Seq(("tea", 3), ("jam", 5), ("ink", 2)), 2)
val tea = sales.filter(_._1 == "tea").reduceByKey(_ + _)
val jam = sales.filter(_._1 == "jam").reduceByKey(_ + _)
val report = tea
report.collect()
