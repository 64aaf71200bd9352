val n = 100000
val links = sc.parallelize(1 to n, 4).map(x => (x, List.tabulate(20)(x + _ + 1)))
var front = sc.parallelize(1 to 8, 4).map(x => (x * 10, 0))
for (i <- 1 to 8) front = links.join(front).map { case (_, (to, hops)) => (to.head, hops + 1) }
front.count()
