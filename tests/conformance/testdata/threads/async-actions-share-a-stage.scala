import scala.concurrent.Await
import scala.concurrent.duration._

val sums = sc.parallelize(1 to 8, 4).map { n => Thread.sleep(300); (n % 3, n) }.reduceByKey(_ + _, 2)
val first = sums.countAsync()
val second = sums.collectAsync()
println(first.isCompleted)
println(Await.result(second, 5.minutes).sorted.mkString(" "))
println(first.get())
println(first.value)
println(second.jobIds.mkString(","))
val some = sc.parallelize(1 to 20, 5).filter(_ > 9).takeAsync(3)
println(some.get().mkString(" "))
println(some.jobIds.size)
