sc.setCheckpointDir("checkpoints")
val words = sc.textFile("breakfast.txt", 2).flatMap(_.split(" "))
val counts = words.map((_, 1)).reduceByKey(_ + _)
counts.checkpoint()
println(counts.count())
// This job starts from the checkpoint.
counts.filter(_._2 > 3).collect().foreach(println)
