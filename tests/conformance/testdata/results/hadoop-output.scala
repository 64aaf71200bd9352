import org.apache.hadoop.io.Text
import org.apache.hadoop.mapred.TextOutputFormat
import org.apache.hadoop.mapreduce.lib.output.{TextOutputFormat => NewTextOutputFormat}
val pairs = sc.parallelize(Seq(("ash", "1"), ("elm", null), (null, "3"), ("yew", "4")), 2)
pairs.saveAsHadoopFile("old", classOf[Text], classOf[Text], classOf[TextOutputFormat[Text, Text]])
pairs.saveAsNewAPIHadoopFile[NewTextOutputFormat[String, String]]("new")
println(sc.textFile("old").collect().sorted.toList)
println(sc.textFile("new/part-r-00001").collect().toList)
