val points = sc.parallelize(1 to 90, 3).map(_.toDouble).cache()
var centres = Seq(10.0, 50.0)
for (round <- 1 to 3) {
  val known = centres
  val nearest = points.map(p => (known.minBy(c => (c - p).abs), (p, 1)))
  val sums = nearest.reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2), 2)
  centres = sums.values.collect().toSeq.map { case (sum, n) => sum / n }
  println(centres.mkString(" "))
}
