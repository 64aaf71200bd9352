package org.apache.spark.scheduler

import java.nio.ByteBuffer

import scala.collection.mutable
import scala.util.Random

import org.apache.spark._
import org.apache.spark.TaskState.TaskState
import org.apache.spark.executor.ExecutorMetrics
import org.apache.spark.resource.ResourceProfile
import org.apache.spark.status.api.v1.ThreadStackTrace
import org.apache.spark.storage.BlockManagerId
import org.apache.spark.util.{AccumulatorV2, Clock}

/**
 * Steers Spark's hash tables through their keys.
 *
 * @param aliases the name that Spark sees for a label; the label itself if absent
 * @param taskOrder how a table of task ids lists launches: "ascending", "descending",
 *                  "shuffled", or "native" for Spark's own numbering
 * @param sortRacks rebuilds the rack stacks by label, so that the order of hosts can be varied for
 *                  the other walks alone; for probing only, never for a run that is recorded
 */
private class Luck(aliases: Map[String, String], taskOrder: String, val sortRacks: Boolean) {
  private val labels = aliases.map(_.swap)
  def alias(label: String): String = aliases.getOrElse(label, label)
  def label(alias: String): String = labels.getOrElse(alias, alias)

  // Ids that are multiples of 256 share a bucket in tables of up to 256 buckets, and a bucket is sorted.
  private val spaced = (0 until 256).map(_ * 256L)
  val taskIds: Iterator[Long] = taskOrder match {
    case "ascending" => spaced.iterator
    case "descending" => spaced.reverseIterator
    case "shuffled" => new Random(0).shuffle(spaced).iterator
    case "native" => Iterator.iterate(0L)(_ + 1)
  }
}

private class Slice(val index: Int) extends Partition

/** Stands where the DAGScheduler would, and only takes notes. */
private class Listener(sc: SparkContext) extends DAGScheduler(sc, new TaskSchedulerImpl(sc)) {
  val started = mutable.Buffer[(Task[_], TaskInfo)]()
  val resubmitted = mutable.Buffer[(Task[_], TaskInfo)]()
  val aborted = mutable.Buffer[TaskSet]()
  val speculatable = mutable.Buffer[(Task[_], Int)]()

  def clear(): Unit = Seq(started, resubmitted, aborted, speculatable).foreach(_.clear())

  override def speculativeTaskSubmitted(task: Task[_], index: Int): Unit = speculatable += task -> index

  override def taskStarted(task: Task[_], info: TaskInfo): Unit = started += task -> info

  override def taskEnded(task: Task[_], why: TaskEndReason, value: Any,
      updates: Seq[AccumulatorV2[_, _]], peaks: Array[Long], info: TaskInfo): Unit =
    if (why == Resubmitted) resubmitted += task -> info

  override def taskSetFailed(set: TaskSet, why: String, cause: Option[Throwable]): Unit = aborted += set
  override def executorHeartbeatReceived(id: String, updates: Array[(Long, Int, Int, Seq[AccumulableInfo])],
      blocks: BlockManagerId, peaks: mutable.Map[(Int, Int), ExecutorMetrics]): Boolean = true

  override def executorAdded(id: String, host: String): Unit = ()
  override def executorLost(id: String, why: ExecutorLossReason): Unit = ()
}

/** Notes a request to revive offers; like a message, it is served after the current call. */
private class Backend extends SchedulerBackend {
  var reviveWanted = false
  override def reviveOffers(): Unit = reviveWanted = true
  val killed = mutable.Buffer[Long]()
  override def killTask(id: Long, executor: String, interrupt: Boolean, why: String): Unit = killed += id
  override def start(): Unit = ()
  override def stop(): Unit = ()
  override def defaultParallelism(): Int = 1
  override def maxNumConcurrentTasks(profile: ResourceProfile): Int = 0
  override def getTaskThreadDump(id: Long, executor: String): Option[ThreadStackTrace] = None
}

/** The real scheduler with a rack map, unshuffled offers and chosen task ids. */
private class Scheduler(
    context: SparkContext, maxFailures: Int, time: Clock, racks: Map[String, String], luck: Luck)
  extends TaskSchedulerImpl(context, maxFailures, true, time) {

  override def getRacksForHosts(hosts: Seq[String]): Seq[Option[String]] = hosts.map(racks.get)
  override def shuffleOffers(offers: IndexedSeq[WorkerOffer]): IndexedSeq[WorkerOffer] = offers
  override def newTaskId(): Long = luck.taskIds.next()

  override def createTaskSetManager(set: TaskSet, failures: Int): TaskSetManager = {
    val manager = super.createTaskSetManager(set, failures)
    if (luck.sortRacks) {
      val stacks = manager.pendingTasks
      stacks.forRack.values.foreach(_.clear())
      for (host <- stacks.forHost.keys.toSeq.sortBy(luck.label); rack <- racks.get(host)) {
        stacks.forRack(rack) ++= stacks.forHost(host)
      }
    }
    manager
  }

  // The player delivers outcomes itself, in place of the threads that would decode them.
  taskResultGetter.stop()
  taskResultGetter = new TaskResultGetter(context.env, this) {
    override def enqueueSuccessfulTask(set: TaskSetManager, id: Long, data: ByteBuffer): Unit = ()
    override def enqueueFailedTask(set: TaskSetManager, id: Long, state: TaskState, data: ByteBuffer): Unit = ()
  }
}
