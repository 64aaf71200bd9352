// Shuffles small samples on real Spark, and notes where each key went and how many records each reducer read.
// Run it from the project's root:
//
//   OUT=core/insight/testdata/buckets.jsonl spark-shell --master 'local[1]' \
//     -I tools/workshop/recorders/buckets/Buckets.scala < /dev/null
//
// Each line has a sample as the close-up takes it (one line a map task), a number of reducers and Spark's answers.
import java.io.PrintWriter
import org.apache.spark.TaskContext
import org.apache.spark.rdd.RDD

def literal(key: Any): String = key match {
  case text: String => "\"" + text + "\""
  case long: Long => s"${long}L"
  case int => int.toString
}

def json(value: Any): String = value match {
  case text: String => "\"" + text.replace("\"", "\\\"").replace("\n", "\\n") + "\""
  case fields: Map[_, _] => fields.map { case (k, v) => json(k) + ":" + json(v) }.mkString("{", ",", "}")
  case items: Iterable[_] => items.map(json).mkString("[", ",", "]")
  case other => other.toString
}

// For each reducer, its keys and the number of records that it read from the shuffle.
def received(shuffled: RDD[_ <: (Any, Any)]): Seq[(List[Any], Long)] = shuffled.mapPartitions { rows =>
  val keys = rows.map(_._1).toList
  Iterator((keys, TaskContext.get().taskMetrics().shuffleReadMetrics.recordsRead))
}.collect().toSeq

val samples: Seq[Seq[Seq[Any]]] = Seq(
  Seq("to be or not to be", "to see or not to see").map(_.split(" ").toSeq),
  Seq(Seq("", "a b", "Aa", "BB", "42", "polygenelubricants", "reduceByKey"), Seq("shuffle", "partition", "Aa", "Aa", "executor")),
  Seq(Seq("é", "é", "宽依赖", "数据本地性", "😀"), Seq("😀", "😀", "𝒳𠀀", "a🎉b🎉c🎉d", "👩‍👩‍👧")),
  Seq(Seq(0, 1, 7, -1, -7, 7), Seq(Int.MaxValue, Int.MinValue, -1, 200, -201), Seq(7, 7)),
  Seq(Seq(0L, 7L, -1L, -7L, 7L), Seq(Long.MaxValue, Long.MinValue, 3000000000L, -3000000000L, 1L << 32)))

val out = new PrintWriter(sys.env("OUT"), "UTF-8")
for (sample <- samples; reducers <- Seq(1, 2, 3, 4, 7)) {
  val pairs = sc.parallelize(sample, sample.size).flatMap(_.map(key => (key, 1)))
  val (grouped, reduced) = (received(pairs.groupByKey(reducers)), received(pairs.reduceByKey(_ + _, reducers)))
  val keys = for (((keys, _), reducer) <- grouped.zipWithIndex; key <- keys) yield literal(key) -> Seq(key.hashCode, reducer)
  out.println(json(Map("sample" -> sample.map(_.map(literal).mkString(" ")).mkString("\n"), "reducers" -> reducers,
    "keys" -> keys.toMap, "groupByKey" -> grouped.map(_._2), "reduceByKey" -> reduced.map(_._2))))
}
out.close()
