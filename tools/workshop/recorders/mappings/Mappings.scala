// Asks real Spark which parent partitions each partition reads, and where it prefers to run,
// for the narrow operators that have a rule of their own. It is a script for spark-shell, and writes to $OUT.
//
// Each line has an operator, its inputs (for each partition, its locations) and Spark's answers.
import java.io.PrintWriter
import org.apache.spark.{HashPartitioner, NarrowDependency, Partition, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD

type Places = Seq[Seq[String]]

class Placed(context: SparkContext, places: Places, hashed: Boolean) extends RDD[Int](context, Nil) {
  override val partitioner = if (hashed) Some(new HashPartitioner(places.size)) else None
  def getPartitions = Array.tabulate[Partition](places.size)(i => new Partition { def index = i })
  def compute(split: Partition, task: TaskContext) = Iterator.empty
  override def getPreferredLocations(split: Partition) = places(split.index)
}

def json(value: Any): String = value match {
  case text: String => "\"" + text + "\""
  case fields: Map[_, _] => fields.map { case (k, v) => json(k) + ":" + json(v) }.mkString("{", ",", "}")
  case items: Iterable[_] => items.map(json).mkString("[", ",", "]")
  case other => other.toString
}

val random = new scala.util.Random(1)
val out = new PrintWriter(sys.env("OUT"))

def places(partitions: Int, hosts: Int, mostReplicas: Int): Places = Seq.fill(partitions) {
  random.shuffle((1 to hosts).toList).take(random.nextInt(mostReplicas + 1)).map { n =>
    if (random.nextInt(8) == 0) s"executor_host-${n}_e$n" else s"host-$n"
  }
}

def record(operator: String, inputs: Seq[Places], count: Int = 0)(build: Seq[RDD[Int]] => RDD[_]): Unit = {
  val rdd = build(inputs.map(new Placed(sc, _, operator == "partitionerAwareUnion")))
  val parents = rdd.dependencies.collect { case dep: NarrowDependency[_] => rdd.partitions.indices.map(dep.getParents) }
  val preferred = rdd.partitions.toSeq.map(rdd.preferredLocations)
  out.println(json(Map("operator" -> operator, "inputs" -> inputs, "count" -> count, "parents" -> parents, "preferred" -> preferred)))
}

for (round <- 0 until 120) {
  val count = 1 + random.nextInt(9)
  val input = places(1 + random.nextInt(24), 1 + random.nextInt(8), round % 5)
  record("coalesce", Seq(input), count)(_.head.coalesce(count))
}
for (round <- 0 until 30) {
  val width = 1 + random.nextInt(5)
  def some(partitions: Int) = places(partitions, 3 + round, 3)
  record("union", Seq.fill(3)(some(random.nextInt(4))))(sc.union(_))
  record("partitionerAwareUnion", Seq.fill(2 + round % 3)(some(width)))(sc.union(_))
  record("zip", Seq.fill(2)(places(width, 4, 3)))(in => in(0).zip(in(1)))
  record("cartesian", Seq(some(width), some(1 + random.nextInt(3))))(in => in(0).cartesian(in(1)))
}
out.close()
