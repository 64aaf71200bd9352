val words = sc.textFile("breakfast.txt", 3).flatMap(_.split(" "))
val counts = words.map((_, 1)).reduceByKey(_ + _, 2)
// Each call returns at once, so both jobs wait for the same map stage.
val kinds = counts.countAsync()
val common = counts.filter(_._2 > 1).collectAsync()
println(kinds.get())
common.get().foreach(println)
