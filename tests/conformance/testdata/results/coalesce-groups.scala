def sources(rdd: org.apache.spark.rdd.RDD[Int]) = rdd.glom().map(_.distinct.mkString("+")).collect().mkString(" ")
def numbered[T](rdd: org.apache.spark.rdd.RDD[T]) = rdd.mapPartitionsWithIndex((index, _) => Iterator(index))

val file = numbered(sc.textFile("data/story.txt", 7))
println(sources(file.coalesce(3)))
println(sources(file.coalesce(5).coalesce(2)))

val cached = numbered(sc.parallelize(1 to 90, 9)).cache()
println(sources(cached.coalesce(3)))
cached.count()
println(sources(cached.coalesce(3)))
println(sources(cached.coalesce(5).coalesce(2)))
println(sources(cached.union(file).coalesce(4)))

val shuffled = numbered(sc.parallelize(1 to 90, 3).map((_, 1)).reduceByKey(_ + _, 8))
println(sources(shuffled.coalesce(3)))
println(sources(shuffled.coalesce(3)))
