import scala.collection.parallel.CollectionConverters._
import scala.collection.parallel.ForkJoinTaskSupport
import java.util.concurrent.ForkJoinPool

val numbers = sc.parallelize(1 to 30, 2)
println(List(2, 3, 5).par.map(k => numbers.filter(_ % k == 0).count()).toList)
val divisors = (1 to 6).par
divisors.tasksupport = new ForkJoinTaskSupport(new ForkJoinPool(2))
println(divisors.filter(k => numbers.filter(_ % k == 0).count() > 7).map(_ * 10).sum)
val seen = new java.util.concurrent.atomic.AtomicLong()
for (k <- Array(1, 2).par) seen.addAndGet(numbers.map(_ * k).reduce(_ + _))
println(seen.get)
println((1 to 100).par.count(_ % 7 == 0))
