package org.apache.spark.scheduler

/** A request that starts a scenario may pin its "siblingOrder" and "reverseLocations". */
object Recorder {
  def main(args: Array[String]): Unit = {
    val sc = new IdleContext(Protocol.conf("scheduler-recorder")
      .set("spark.cleaner.referenceTracking", "false")
      .set("spark.shuffle.mapOutput.dispatcher.numThreads", "1"))
    Protocol.serve(sc) { request =>
      val order = Option.when(request.hasNonNull("siblingOrder"))(Json.ints(request.get("siblingOrder")))
      new Player(sc, request.get("input"), Luck(order, request.path("reverseLocations").asBoolean))
    }
  }
}
