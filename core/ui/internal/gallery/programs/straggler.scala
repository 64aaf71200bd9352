// exec-2 is slow, and spark.speculation is on.
// Watch partition 1 in the Cluster tab.
val numbers = sc.parallelize(1 to 400, 4)
println(numbers.map(n => n * n).reduce(_ + _))
