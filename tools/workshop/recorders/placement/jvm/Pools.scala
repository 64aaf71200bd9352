package org.apache.spark.scheduler

import java.nio.file.Files
import java.util.Properties

import com.fasterxml.jackson.databind.JsonNode

import org.apache.spark.{SparkConf, SparkContext}

/** Gives Spark a scenario's scheduler mode and pools, the way that a user does. */
private object Pools {
  private val Mode = "spark.scheduler.mode"
  private val AllocationFile = "spark.scheduler.allocation.file"

  def configure(conf: SparkConf, input: JsonNode): Unit = {
    conf.set(Mode, input.path("schedulerMode").asText("FIFO")).remove(AllocationFile)
    if (input.has("pools")) {
      val file = Files.createTempFile("pools", ".xml")
      file.toFile.deleteOnExit()
      Files.writeString(file, Json.items(input.get("pools")).map(element).mkString("<allocations>", "", "</allocations>"))
      conf.set(AllocationFile, file.toUri.toString)
    }
  }

  def properties(event: JsonNode): Properties = {
    val properties = new Properties
    if (event.has("pool")) properties.setProperty(SparkContext.SPARK_SCHEDULER_POOL, event.get("pool").asText)
    properties
  }

  private def element(pool: JsonNode): String = {
    val tags = Seq("mode" -> "schedulingMode", "weight" -> "weight", "minShare" -> "minShare")
    val children = for ((field, tag) <- tags if pool.has(field)) yield s"<$tag>${pool.get(field).asText}</$tag>"
    children.mkString(s"""<pool name="${pool.required("name").asText}">""", "", "</pool>")
  }
}
