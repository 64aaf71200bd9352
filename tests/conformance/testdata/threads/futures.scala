import scala.concurrent._
import scala.concurrent.duration._
import scala.concurrent.ExecutionContext.Implicits.global
import scala.util.{Failure, Success, Try}

val numbers = sc.parallelize(1 to 30, 2)
val counts = List(2, 3, 5).map(k => Future(numbers.filter(_ % k == 0).count()))
println(Await.result(Future.sequence(counts), Duration.Inf))
val both = for { a <- counts(0); b <- counts(1) if b > 0 } yield a + b
println(Await.result(both, 1.minute))
println(Await.result(counts(0).zip(counts(2)), Duration(60, SECONDS)))
println(Await.result(Future.traverse(Vector(1, 2))(k => Future(numbers.map(_ * k).sum())), 2.minutes))

val broken = Future(numbers.map(n => 1 / (n - 7)).count())
println(Await.result(broken.recover { case e: org.apache.spark.SparkException => e.getCause.getMessage }, 1.minute))
val told = Promise[String]()
broken.onComplete {
  case Success(n) => told.success("counted " + n)
  case Failure(e) => told.success("failed")
}
println(Await.result(told.future, 1.minute))
println(told.trySuccess("again"))
println(Try(Await.result(counts(0).filter(_ < 0), 1.minute)))
println(Await.ready(Future.successful(1).map(_ + 1), 1.second).value)
println(Await.result(Future.firstCompletedOf(Seq(Future { Thread.sleep(2000); "slow" }, Future("quick"))), 1.minute))
println(Try(Await.result(Promise[Int]().future, 1.second)))
