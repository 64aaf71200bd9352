val n = 200000
val links = sc.parallelize(1 to n, 4).map(x => (x, x + 1))
var front = sc.parallelize(1 to 8, 4).map(x => (x * 10, 0))
for (i <- 1 to 5) front = links.join(front).map { case (_, (to, hops)) => (to, hops + 1) }
front.count()
