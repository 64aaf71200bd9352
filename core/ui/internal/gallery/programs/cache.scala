val lines = sc.textFile("hosts.log", 3)
val errors = lines.filter(_.contains("ERROR")).cache()
println(errors.count())
// These tasks prefer the executors that hold the blocks.
val hosts = errors.map(_.split(" ")(2))
hosts.collect().foreach(println)
