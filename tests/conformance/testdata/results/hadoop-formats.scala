import org.apache.hadoop.io.{IntWritable, LongWritable, Text}
import org.apache.hadoop.mapred.{FileSplit, KeyValueTextInputFormat, TextInputFormat}
import org.apache.hadoop.mapreduce.lib.input.{TextInputFormat => NewTextInputFormat}
import org.apache.spark.rdd.HadoopRDD
val raw = sc.hadoopFile[LongWritable, Text, TextInputFormat]("data/days/2024*", 3)
println(raw.map { case (offset, line) => (offset.get, line.toString) }.glom().map(_.mkString(" ")).collect().mkString(" | "))
println(raw.values.glom().map(_.map(_.toString).toList).collect().toList)
val named = raw.asInstanceOf[HadoopRDD[LongWritable, Text]].mapPartitionsWithInputSplit { (split, rows) =>
  val file = split.asInstanceOf[FileSplit]
  Iterator((file.getPath.getName, file.getStart, file.getLength, rows.size))
}
println(named.collect().toList)
println(sc.hadoopFile("data/odd/tabs.txt", classOf[KeyValueTextInputFormat], classOf[Text], classOf[Text], 1).map(p => (p._1.toString, p._2.toString)).collect().toList)
val modern = sc.newAPIHadoopFile[LongWritable, Text, NewTextInputFormat]("data/odd/crlf.txt")
println(modern.getNumPartitions + " " + modern.map(p => s"${p._1}:${p._2}").collect().toList)
println(sc.binaryFiles("data/days/*").map { case (name, stream) => (name.split("/").last, stream.toArray.length) }.collect().sorted.toList)
println(sc.binaryRecords("data/odd/records.bin", 4).map(_.mkString(" ")).collect().toList)
