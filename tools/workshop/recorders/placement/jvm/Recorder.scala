package org.apache.spark.scheduler

import org.apache.spark.SparkContext

/** A request that starts a scenario may pin its "aliases", "taskOrder" and "sortRacks". */
object Recorder {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(Protocol.conf("placement-recorder").set("spark.executor.cores", "2"))
    val listener = new Listener(sc)
    Protocol.serve(sc) { request =>
      val luck = new Luck(Json.fields(request.path("aliases")), request.path("taskOrder").asText("native"),
        request.path("sortRacks").asBoolean)
      new Player(sc, listener, request.get("input"), luck)
    }
  }
}
