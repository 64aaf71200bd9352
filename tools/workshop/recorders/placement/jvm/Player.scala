package org.apache.spark.scheduler

import java.nio.ByteBuffer
import java.util.Properties

import scala.collection.immutable.ListMap
import scala.collection.mutable

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark._
import org.apache.spark.TaskState.TaskState
import org.apache.spark.internal.config.TASK_MAX_FAILURES
import org.apache.spark.resource.ResourceProfile
import org.apache.spark.storage.BlockManager
import org.apache.spark.util.ManualClock

/** Turns the events of one scenario into the calls that a cluster backend makes on the scheduler. */
private class Player(sc: SparkContext, listener: Listener, input: JsonNode, luck: Luck) extends Playing {
  import Json._

  private class Executor(val id: String, val host: String, val cores: Int)
  private class Running(val task: Task[_], val info: TaskInfo)

  private val noData = ByteBuffer.allocate(0)
  private val executors = mutable.ArrayBuffer[Executor]()
  private val running = mutable.ArrayBuffer[Running]()
  private val clock = new ManualClock(1000000) // Spark rejects a finish time of 0
  private val backend = new Backend

  private val settings = fields(input.path("settings")) ++ Speculation.settings(input.path("speculation"))
  for ((key, value) <- settings) {
    sc.conf.set(key, if (key.startsWith("spark.locality.wait")) s"${value}ms" else value)
  }
  setShuffleService(input.path("externalShuffleService").asBoolean)

  Pools.configure(sc.conf, input)
  private val racks = fields(input.path("racks")).map { case (h, r) => luck.alias(h) -> luck.alias(r) }
  private val scheduler = new Scheduler(sc, sc.conf.get(TASK_MAX_FAILURES), clock, racks, luck)
  scheduler.initialize(backend)
  scheduler.setDAGScheduler(listener)
  listener.clear()
  items(input.required("executors")).foreach(addExecutor)

  /** Plays one event to completion and reports what followed. */
  def play(event: JsonNode): Map[String, Any] = {
    listener.clear()
    backend.killed.clear()
    event.required("op").asText match {
      case "submit" => scheduler.submitTasks(taskSet(event))
      case "advance" => clock.advance(int(event, "ms"))
      case "offer" => backend.reviveOffers()
      case "taskSucceeded" => succeed(event)
      case "taskFailed" => fail(event, new ExceptionFailure(new RuntimeException("scripted"), Nil))
      case "fetchFailed" => fail(event, FetchFailed(null, 0, 0L, 0, 0, "scripted"))
      case "taskKilled" => fail(event, TaskKilled("another attempt succeeded"), TaskState.KILLED)
      case "heartbeat" => heartbeat(event)
      case "checkSpeculation" => scheduler.checkSpeculatableTasks()
      case "partitionCompleted" =>
        scheduler.handlePartitionCompleted(int(event, "stage"), int(event, "partition"))
      case "executorAdded" => addExecutor(event.required("executor"))
      case "executorLost" => loseExecutor(event)
    }
    if (backend.reviveWanted) {
      backend.reviveWanted = false
      offer(executors.toSeq, everything = true)
    }
    ListMap(
      "launched" -> listener.started.toList.map { case (task, info) =>
        name(task, info) ++ Seq("executor" -> luck.label(info.executorId), "locality" -> info.taskLocality.toString) ++
          Option.when(info.speculative)("speculative" -> true)
      },
      "resubmitted" -> listener.resubmitted.toList.map { case (task, info) => name(task, info) },
      "aborted" -> listener.aborted.toList.map(set => ListMap("stage" -> set.stageId, "attempt" -> set.stageAttemptId)),
      "speculatable" -> listener.speculatable.toList.map { case (task, index) => name(task, index) },
      "killed" -> backend.killed.toList.map(id => running.find(_.info.taskId == id).get).map { loser =>
        name(loser.task, loser.info) + ("executor" -> luck.label(loser.info.executorId))
      })
  }

  def close(): Unit = {
    scheduler.stop()
    settings.keys.foreach(sc.conf.remove)
    setShuffleService(false)
  }

  private def int(json: JsonNode, field: String): Int = json.required(field).asInt
  private def alias(json: JsonNode, field: String): String = luck.alias(json.required(field).asText)

  private def name(task: Task[_], info: TaskInfo): ListMap[String, Any] = name(task, info.index)

  private def name(task: Task[_], index: Int): ListMap[String, Any] =
    ListMap("stage" -> task.stageId, "attempt" -> task.stageAttemptId, "index" -> index)

  /** Only the flag that the scheduler reads; no shuffle service is started or contacted. */
  private def setShuffleService(enabled: Boolean): Unit = {
    val flag = classOf[BlockManager].getDeclaredField("externalShuffleServiceEnabled")
    flag.setAccessible(true)
    flag.setBoolean(sc.env.blockManager, enabled)
  }

  private def taskSet(event: JsonNode): TaskSet = {
    val (stage, attempt) = (int(event, "stage"), int(event, "attempt"))
    val locs = items(event.required("locs")).map(items(_).map(text => location(text.asText)))
    val artifacts = JobArtifactSet.getActiveOrDefault(sc)
    val tasks = Array.tabulate[Task[_]](locs.size) { index =>
      val slice = new Slice(event.path("partitions").path(index).asInt(index))
      event.required("kind").asText match {
        case "ShuffleMapTask" => new ShuffleMapTask(
          stage, attempt, null, slice, locs.size, locs(index), artifacts, new Properties, null)
        case "ResultTask" => new ResultTask[Int, Int](
          stage, attempt, null, slice, locs.size, locs(index), index, artifacts, new Properties, null)
      }
    }
    new TaskSet(tasks, stage, attempt, int(event, "priority"), Pools.properties(event),
      ResourceProfile.DEFAULT_RESOURCE_PROFILE_ID, Option.when(tasks(0).isInstanceOf[ShuffleMapTask])(stage))
  }

  private def location(text: String): TaskLocation = text.split(':').toList match {
    case List("host", host) => HostTaskLocation(luck.alias(host))
    case List("hdfs", host) => HDFSCacheTaskLocation(luck.alias(host))
    case List("executor", host, id) => ExecutorCacheTaskLocation(luck.alias(host), luck.alias(id))
    case _ => throw new IllegalArgumentException(s"bad location $text")
  }

  private def offer(some: Seq[Executor], everything: Boolean): Unit = {
    val before = listener.started.size
    def taken(e: Executor) = scheduler.CPUS_PER_TASK * running.count(_.info.executorId == e.id)
    val offers = some.map(e => WorkerOffer(e.id, e.host, e.cores - taken(e)))
    scheduler.resourceOffers(offers.toIndexedSeq, everything)
    for ((task, info) <- listener.started.drop(before)) {
      require(!running.exists(r => (r.task eq task) && r.info.executorId == info.executorId),
        "two copies of one task are running on one executor")
      running += new Running(task, info)
      scheduler.statusUpdate(info.taskId, TaskState.RUNNING, noData)
    }
  }

  private def addExecutor(spec: JsonNode): Unit = {
    executors += new Executor(alias(spec, "id"), alias(spec, "host"), int(spec, "cores"))
    offer(Seq(executors.last), everything = false)
  }

  private def loseExecutor(event: JsonNode): Unit = {
    val id = alias(event, "executor")
    require(executors.exists(_.id == id), "no such executor")
    executors.filterInPlace(_.id != id)
    running.filterInPlace(_.info.executorId != id)
    scheduler.executorLost(id, ExecutorProcessLost("scripted", None, event.path("causedByApp").asBoolean(true)))
  }

  private def metrics(event: JsonNode) =
    Speculation.metrics(event.path("records").asLong, clock.getTimeMillis() - running(find(event)).info.launchTime)

  private def heartbeat(event: JsonNode): Unit = {
    val info = running(find(event)).info
    scheduler.executorHeartbeatReceived(info.executorId, Array(info.taskId -> metrics(event)), null, mutable.Map())
  }

  private def succeed(event: JsonNode): Unit = {
    val sent = metrics(event)
    val (manager, id) = release(event, TaskState.FINISHED)
    val value = sc.env.serializer.newInstance().serialize(0)
    scheduler.handleSuccessfulTask(manager, id, new DirectTaskResult[Int](value, sent, Array.empty[Long]))
  }

  private def fail(event: JsonNode, why: TaskFailedReason, state: TaskState = TaskState.FAILED): Unit = {
    val (manager, id) = release(event, state)
    scheduler.handleFailedTask(manager, id, state, why)
  }

  /** The place of the event's task among the running ones. */
  private def find(event: JsonNode): Int = {
    val at = running.indexWhere { r =>
      name(r.task, r.info).forall { case (key, n) => int(event, key) == n } &&
        (!event.has("on") || alias(event, "on") == r.info.executorId)
    }
    require(at >= 0, s"no such running task: $event")
    at
  }

  /** Frees the core of the event's task and offers its executor, before the outcome is known. */
  private def release(event: JsonNode, state: TaskState): (TaskSetManager, Long) = {
    val info = running.remove(find(event)).info
    val manager = scheduler.taskIdToTaskSetManager.get(info.taskId)
    scheduler.statusUpdate(info.taskId, state, noData)
    offer(executors.filter(_.id == info.executorId).toSeq, everything = false)
    (manager, info.taskId)
  }
}
