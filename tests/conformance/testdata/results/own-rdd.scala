import org.apache.spark.{Partition, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD
case class Shelf(index: Int, first: Int) extends Partition
class Shelves(sc: SparkContext, count: Int) extends RDD[Int](sc, Nil) {
  override def getPartitions: Array[Partition] = (0 until count).map(i => Shelf(i, 10 * i): Partition).toArray
  override def compute(split: Partition, context: TaskContext): Iterator[Int] = {
    val shelf = split.asInstanceOf[Shelf]
    (shelf.first to shelf.first + context.partitionId()).iterator
  }
}
class Scaled(parent: RDD[Int], factor: Int) extends RDD[Int](parent) {
  override def getPartitions: Array[Partition] = firstParent[Int].partitions
  override def compute(split: Partition, context: TaskContext): Iterator[Int] = firstParent[Int].iterator(split, context).map(_ * factor)
}
val shelves = new Shelves(sc, 3)
println(shelves.collect().toList)
println(new Scaled(new Scaled(shelves, 2).filter(_ > 0), 5).glom().map(_.toList).collect().toList)
println(new Scaled(sc.parallelize(1 to 4, 2), 3).reduce(_ + _))
val seen = sc.parallelize(1 to 3, 3).map { n =>
  val task = TaskContext.get()
  (n, TaskContext.getPartitionId(), task.stageId(), task.attemptNumber(), task.numPartitions())
}
println(seen.collect().toList)
println(seen.coalesce(1).collect().toList)
println(TaskContext.get() + " " + TaskContext.getPartitionId())
println(sc.runJob(shelves, (task: TaskContext, rows: Iterator[Int]) => (task.partitionId(), rows.size), Seq(2, 0)).toList)
val sizes = new Array[Int](3)
sc.runJob(shelves, (rows: Iterator[Int]) => rows.size, (index: Int, size: Int) => sizes(index) = size)
println(sizes.toList)
