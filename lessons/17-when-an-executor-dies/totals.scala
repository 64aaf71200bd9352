val sales = sc.parallelize((1 to 12).map(amount => (amount % 4, amount)), 3)
val totals = sales.reduceByKey(_ + _, 4)
totals.collect()
