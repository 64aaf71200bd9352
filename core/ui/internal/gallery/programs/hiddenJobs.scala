val scores = sc.parallelize(1 to 300, 3).map(n => (n * 7 % 300, n))
val sorted = scores.sortByKey()
val ranked = sorted.zipWithIndex()
ranked.take(3).foreach(println)
