import org.apache.hadoop.io.{IntWritable, Text}
val pairs = sc.parallelize(Seq((1, "ash"), (2, "elm"), (3, "oak"), (4, "yew")), 2)
pairs.saveAsSequenceFile("pairs")
pairs.mapValues(_.toList).saveAsObjectFile("objects")
println(sc.sequenceFile[Int, String]("pairs", 1).collect().sorted.toList)
println(sc.sequenceFile("pairs", classOf[IntWritable], classOf[Text], 1).map { case (k, v) => (k.get, v.toString) }.collect().sorted.toList)
println(sc.objectFile[(Int, List[Char])]("objects", 1).collect().sortBy(_._1).toList)
