val edges = sc.textFile("web.txt", 2).map(_.split(" ")).map(e => (e(0), e(1)))
val links = edges.groupByKey().cache()
var ranks = links.mapValues(_ => 1.0)
for (round <- 1 to 10) {
  val shares = links.join(ranks).flatMap { case (_, (targets, rank)) =>
    targets.map(target => (target, rank / targets.size))
  }
  ranks = shares.reduceByKey(_ + _).mapValues(0.15 + 0.85 * _)
}
for ((page, rank) <- ranks.collect().sorted) println(f"$page $rank%.2f")
