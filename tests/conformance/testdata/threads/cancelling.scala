import scala.concurrent.{Await, TimeoutException}
import scala.concurrent.duration._
import scala.util.Try

def slow = sc.parallelize(1 to 1, 1).map { n => Thread.sleep(4000); n }
def report(future: org.apache.spark.FutureAction[Long]): Unit =
  println(Try(Await.result(future, 5.minutes)).fold(e => e.getClass.getSimpleName + ": " + e.getMessage, _.toString))

val plain = slow.countAsync()
try Await.result(plain, 200.millis) catch { case e: TimeoutException => println(e.getMessage) }
plain.cancel()
report(plain)
println(plain.isCancelled)

sc.setJobGroup("night", "the nightly report", true)
println(sc.getLocalProperty("spark.jobGroup.id"))
val grouped = slow.countAsync()
sc.cancelJobGroup("night")
report(grouped)
val explained = slow.countAsync()
sc.cancelJobGroup("night", "because it is morning")
report(explained)
sc.cancelJobGroupAndFutureJobs("night")
report(slow.countAsync())
sc.clearJobGroup()
println(sc.getLocalProperty("spark.jobGroup.id"))

sc.setInterruptOnCancel(true)
sc.addJobTag("red")
sc.addJobTag("blue")
sc.removeJobTag("blue")
println(sc.getJobTags())
val tagged = slow.countAsync()
sc.cancelJobsWithTag("red")
report(tagged)
sc.clearJobTags()
println(Try(sc.addJobTag("a,b")).failed.get.getMessage)
println(Try(sc.addJobTag("")).failed.get.getMessage)

val byId = slow.countAsync()
sc.cancelJob(byId.jobIds.head, "on a whim")
report(byId)
val any = slow.countAsync()
sc.cancelAllJobs()
report(any)
val staged = slow.countAsync()
sc.cancelStage(6)
report(staged)
