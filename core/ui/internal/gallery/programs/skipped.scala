val words = sc.textFile("breakfast.txt", 3).flatMap(_.split(" "))
val counts = words.map((_, 1)).reduceByKey(_ + _, 2)
println(counts.count())
// Nothing is cached, yet this job skips a stage.
counts.collect().foreach(println)
