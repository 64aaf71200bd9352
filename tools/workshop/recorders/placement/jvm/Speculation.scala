package org.apache.spark.scheduler

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.executor.TaskMetrics
import org.apache.spark.util.AccumulatorV2

private object Speculation {
  private val Names = Map(
    "enabled" -> "",
    "quantile" -> ".quantile",
    "multiplier" -> ".multiplier",
    "minTaskRuntimeMs" -> ".minTaskRuntime",
    "durationThresholdMs" -> ".task.duration.threshold",
    "efficiency" -> ".efficiency.enabled",
    "processRateMultiplier" -> ".efficiency.processRateMultiplier",
    "longRunTaskFactor" -> ".efficiency.longRunTaskFactor")

  /** A scenario's "speculation", under Spark's names. */
  def settings(json: JsonNode): Map[String, String] =
    Json.fields(json).map { case (name, value) => s"spark.speculation${Names(name)}" -> value }

  /** The metrics that a task sends with a heartbeat or with its result. */
  def metrics(recordsRead: Long, runTimeMs: Long): Seq[AccumulatorV2[_, _]] = {
    val metrics = TaskMetrics.empty
    metrics.inputMetrics.incRecordsRead(recordsRead)
    metrics.setExecutorRunTime(runTimeMs)
    metrics.accumulators()
  }
}
