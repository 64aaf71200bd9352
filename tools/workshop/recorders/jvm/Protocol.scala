package org.apache.spark.scheduler

import scala.io.Source
import scala.util.control.NonFatal

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import com.fasterxml.jackson.module.scala.DefaultScalaModule

import org.apache.spark.{SparkConf, SparkContext}

/** One scenario, being played on a scheduler of its own. */
trait Playing {
  def play(event: JsonNode): Any
  def close(): Unit
}

/**
 * Answers one JSON request a line with {"steps"} or {"error"}. A request plays its "events".
 * If it has an "input" it first starts a fresh scheduler; otherwise it continues the last one.
 */
object Protocol {
  private val mapper = new ObjectMapper().registerModule(DefaultScalaModule)

  def conf(name: String): SparkConf = new SparkConf(false)
    .setMaster("local[1]")
    .setAppName(name)
    .set("spark.driver.host", "127.0.0.1")
    .set("spark.driver.bindAddress", "127.0.0.1")
    .set("spark.ui.enabled", "false")

  def serve(sc: SparkContext)(start: JsonNode => Playing): Unit = {
    var current: Option[Playing] = None

    def answer(request: JsonNode): Seq[Any] = {
      if (request.has("input")) {
        current.foreach(_.close())
        current = None
        current = Some(start(request))
      }
      Json.items(request.path("events")).map(current.get.play)
    }

    try {
      for (line <- Source.stdin.getLines()) {
        try reply("steps" -> answer(mapper.readTree(line)))
        catch { case NonFatal(e) => reply("error" -> s"$e at ${e.getStackTrace.take(4).mkString(" < ")}") }
      }
    } finally {
      current.foreach(_.close())
      sc.stop()
    }
  }

  private def reply(field: (String, Any)): Unit = println(mapper.writeValueAsString(Map(field)))
}
