package org.apache.spark.scheduler

import java.util.Properties

import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.storage.{BlockManagerId, RDDBlockId}
import org.apache.spark.util.CallSite

/** Turns the events of one scenario into calls on the real scheduler. */
private class Player(sc: SparkContext, input: JsonNode, luck: Luck) extends Playing {
  import Json._

  private val rig = new Rig(sc, input.path("externalShuffleService").asBoolean, luck)
  private val graph = new Graph(sc, input.required("rdds"), rig.tracker, luck)
  private val observer = new Observer(rig, graph)
  private val dag = rig.dag
  private val taskIds = Iterator.from(0)

  private val executors = items(input.required("executors")).map { spec =>
    val id = spec.required("id").asText
    id -> BlockManagerId(id, spec.required("host").asText, 1)
  }.toMap

  /** Plays one event to completion and reports what followed. */
  def play(json: JsonNode): mutable.Map[String, Any] = {
    val event = new Event(json)
    graph.probe.clear()
    val answer = event.text("op") match {
      case "queryShuffleDependencies" => Some(queryShuffleDependencies(event))
      case "queryPreferredLocs" => Some(queryPreferredLocs(event))
      case op => post(op, event); None
    }
    rig.drain()
    observer.step() ++= answer.map("answer" -> _)
  }

  def close(): Unit = rig.close(observer.stageIds)

  private def post(op: String, event: Event): Unit = op match {
    case "submitJob" =>
      val waiter = dag.submitJob[(Int, Int), Unit](event.rdd, Player.NoWork,
        ints(event.json.required("partitions")), CallSite("", ""), (_, _) => (), properties(event))
      require(waiter.jobId == event.int("job"), "jobs must be numbered from 0 in order")
      observer.watch(waiter)
    case "submitMapStage" =>
      val waiter = dag.submitMapStage(graph.shuffles(event.int("shuffle")), _ => (), CallSite("", ""), properties(event))
      require(waiter.jobId == event.int("job"), "jobs must be numbered from 0 in order")
      observer.watch(waiter)
    case "taskSucceeded" => endTask(event, Success, result(event))
    case "fetchFailed" => endTask(event, fetchFailure(event), null)
    case "taskResubmitted" => endTask(event, Resubmitted, null)
    case "executorLost" =>
      val workerHost = Option.when(event.json.path("workerLost").asBoolean)(event.executor.host)
      dag.executorLost(event.executor.executorId, ExecutorProcessLost("scripted", workerHost))
    case "blockCached" => rig.blocks.replicas += event.replica
    case "blockEvicted" => rig.blocks.replicas -= event.replica
    case "resubmitTimer" => rig.timers.dequeue().run()
    case "taskSetAborted" => dag.taskSetFailed(event.taskSet, Observer.AbortReason, None)
    case "cancelJob" => dag.cancelJob(event.int("job"), None)
    case "cancelJobGroup" => dag.cancelJobGroup(event.text("group"), event.json.path("futureJobs").asBoolean, None)
    case "cancelJobsWithTag" => dag.cancelJobsWithTag(event.text("tag"), None, None)
    case "cancelStage" => dag.cancelStage(observer.newestStage(event.text("stage")), None)
    case "cancelAllJobs" => dag.cancelAllJobs()
  }

  private def properties(event: Event): Properties = {
    val properties = new Properties
    if (event.json.has("group")) properties.setProperty(SparkContext.SPARK_JOB_GROUP_ID, event.text("group"))
    if (event.json.has("tags")) {
      properties.setProperty(SparkContext.SPARK_JOB_TAGS, items(event.json.get("tags")).map(_.asText).mkString(","))
    }
    properties
  }

  private def endTask(event: Event, reason: TaskEndReason, result: Any): Unit = {
    val task = event.task
    // The scheduler takes the executor from the result or the reason, never from TaskInfo.
    val info = new TaskInfo(taskIds.next(), 0, 0, task.partitionId, 0, "", "", TaskLocality.ANY, false)
    dag.taskEnded(task, reason, result, Nil, Array.empty, info)
  }

  private def result(event: Event): Any = event.taskSet.shuffleId.map { id =>
    val reducers = graph.shuffles.values.find(_.shuffleId == id).get.partitioner.numPartitions
    val sizes =
      if (event.json.has("sizes")) items(event.json.get("sizes")).map(_.asLong).toArray
      else Array.fill(reducers)(1L)
    require(sizes.length == reducers, "sizes needs one entry per reduce partition")
    MapStatus(event.executor, sizes, taskIds.next())
  }.orNull

  private def fetchFailure(event: Event): FetchFailed = {
    val shuffle = graph.shuffles(event.int("shuffle")).shuffleId
    val (source, mapIndex) =
      if (event.json.has("executor")) (event.executor, event.int("mapIndex")) else (null, -1)
    FetchFailed(source, shuffle, mapIndex, mapIndex, event.task.partitionId, "scripted")
  }

  private def queryShuffleDependencies(event: Event) = {
    val (found, _) = dag.getShuffleDependenciesAndResourceProfiles(event.rdd)
    val ids = found.toList.map(_.asInstanceOf[ScriptedShuffle].label)
    Map("visited" -> graph.probe.visited.toList, "shuffles" -> ids.sorted)
  }

  private def queryPreferredLocs(event: Event) = {
    val locs = rig.withoutMemoizing(dag.getPreferredLocs(event.rdd, event.int("partition")))
    Map("asked" -> graph.probe.asked.toList, "locs" -> locs.map(Observer.location))
  }

  private class Event(val json: JsonNode) {
    def int(field: String): Int = json.required(field).asInt
    def text(field: String): String = json.required(field).asText
    def rdd: ScriptedRdd = graph.rdds(int("rdd"))
    def executor: BlockManagerId = executors(text("executor"))
    def replica = (RDDBlockId(rdd.id, int("partition")), executor)
    def taskSet: TaskSet = observer.taskSets((text("stage"), int("attempt")))
    def task: Task[_] = taskSet.tasks.find(_.partitionId == int("partition")).get
  }
}

private object Player {
  val NoWork: (TaskContext, Iterator[(Int, Int)]) => Unit = (_, _) => ()
}
