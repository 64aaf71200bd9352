package org.apache.spark.scheduler

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.rdd.{DeterministicLevel, MapPartitionsRDD, RDD}
import org.apache.spark.resource.ResourceProfile
import org.apache.spark.storage.StorageLevel

/** What the scheduler has asked the RDDs during the current event. */
private class Probe {
  val visited = mutable.Buffer[Int]()
  val asked = mutable.Buffer[Seq[Int]]()
  def clear(): Unit = { visited.clear(); asked.clear() }
}

private class Slice(val index: Int) extends Partition

/** An RDD with a shape and preferences but no data. `label` is its id in the scenario. */
private class ScriptedRdd(
    sc: SparkContext,
    val label: Int,
    size: Int,
    deps: Seq[Dependency[_]],
    persisted: Boolean,
    orderSensitive: Boolean,
    override val partitioner: Option[Partitioner],
    @transient private val prefer: Int => Seq[String],
    @transient private val probe: Probe)
  extends RDD[(Int, Int)](sc, deps) {

  override def compute(split: Partition, context: TaskContext): Iterator[(Int, Int)] =
    throw new UnsupportedOperationException("scripted tasks never run")

  override def getPartitions: Array[Partition] = Array.tabulate(size)(new Slice(_))

  override def getStorageLevel: StorageLevel =
    if (persisted) StorageLevel.MEMORY_ONLY else StorageLevel.NONE

  override def getPreferredLocations(split: Partition): Seq[String] = {
    probe.asked += Seq(label, split.index)
    prefer(split.index)
  }

  // The rule for an order-sensitive RDD is Spark's own: such an RDD is made, and asked.
  override def getOutputDeterministicLevel: DeterministicLevel.Value =
    if (!orderSensitive) super.getOutputDeterministicLevel
    else new MapPartitionsRDD[(Int, Int), (Int, Int)](
      firstParent[(Int, Int)], (_, _, rows) => rows, isOrderSensitive = true).outputDeterministicLevel

  // getShuffleDependenciesAndResourceProfiles calls this once per RDD that it visits.
  override def getResourceProfile(): ResourceProfile = {
    probe.visited += label
    null
  }
}

/** A `rank` below 16 stands in for the identity hash and so fixes the place in a HashSet. */
private class ScriptedShuffle(parent: ScriptedRdd, val label: Int, reducers: Int, rank: Option[Int])
  extends ShuffleDependency[Int, Int, Int](parent, new HashPartitioner(reducers)) {
  override def hashCode: Int = rank.getOrElse(System.identityHashCode(this))
}

private class ListedDependency(parent: ScriptedRdd, parents: Seq[Seq[Int]])
  extends NarrowDependency(parent) {
  override def getParents(partition: Int): Seq[Int] = parents(partition)
}

/** Builds the RDDs of a scenario, parents first. */
private class Graph(
    sc: SparkContext, specs: JsonNode, tracker: MapOutputTrackerMaster, luck: Luck) {
  import Json._

  val probe = new Probe
  val rdds = mutable.Map[Int, ScriptedRdd]()
  val shuffles = mutable.SortedMap[Int, ScriptedShuffle]()

  for (spec <- items(specs)) {
    val id = spec.required("id").asInt
    val size = spec.required("partitions").asInt
    val deps = items(spec.path("deps")).map(dependency(_, size))
    val persisted = spec.path("persisted").asBoolean
    val orderSensitive = spec.path("orderSensitive").asBoolean
    val partitioner = Option.when(spec.path("partitioned").asBoolean)(new HashPartitioner(size))
    rdds(id) = new ScriptedRdd(
      sc, id, size, deps, persisted, orderSensitive, partitioner, preferences(spec, deps), probe)
  }

  private def dependency(spec: JsonNode, childSize: Int): Dependency[_] = {
    def int(field: String) = spec.required(field).asInt
    val parent = rdds(int("rdd"))
    spec.required("kind").asText match {
      case "oneToOne" => new OneToOneDependency(parent)
      case "range" => new RangeDependency(parent, int("inStart"), int("outStart"), int("length"))
      case "narrow" => new ListedDependency(parent, items(spec.required("parents")).map(ints))
      case "shuffle" =>
        val id = int("shuffle")
        shuffles.getOrElseUpdate(id, new ScriptedShuffle(parent, id, childSize, luck.rank(id)))
    }
  }

  private def preferences(spec: JsonNode, deps: Seq[Dependency[_]]): Int => Seq[String] =
    if (spec.path("shuffleLocality").asBoolean) {
      val shuffle = deps.head.asInstanceOf[ScriptedShuffle]
      partition => luck.arrange(tracker.getPreferredLocationsForShuffle(shuffle, partition))
    } else {
      partition => items(spec.path("preferred").path(partition)).map(_.asText)
    }
}
