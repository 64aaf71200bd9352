import java.util.concurrent.{Callable, CountDownLatch, ExecutionException, Executors, LinkedBlockingQueue, TimeUnit}
import scala.collection.mutable
import scala.concurrent.{Await, ExecutionContext, Future}
import scala.concurrent.duration._

val numbers = sc.parallelize(1 to 12, 2)
val totals = mutable.Map[Int, Long]()
sc.setLocalProperty("owner", "main")
// These fail: their function reaches k through the Runnable, which is not serializable.
val workers = (1 to 3).map { k =>
  new Thread(new Runnable {
    def run(): Unit = {
      val count = numbers.filter(_ % k == 0).count()
      totals.synchronized { totals(k) = count }
    }
  })
}
workers.foreach(_.start())
workers.foreach(_.join())
println(totals.toList.sorted)

val child = new Thread("child") {
  override def run(): Unit = {
    println(getName + " inherits " + sc.getLocalProperty("owner"))
    sc.setLocalProperty("owner", "child")
  }
}
sc.setLocalProperty("owner", "later")
child.start()
child.join()
println(sc.getLocalProperty("owner") + " " + child.isAlive)

val single = Executors.newSingleThreadExecutor()
def ask(): String = single.submit(new Callable[String] { def call(): String = sc.getLocalProperty("owner") }).get()
println(ask())
sc.setLocalProperty("owner", "last")
println(ask())
try single.submit(new Callable[Int] { def call(): Int = throw new IllegalStateException("no") }).get()
catch { case e: ExecutionException => println(e.getMessage) }
single.shutdown()
println(single.awaitTermination(1, TimeUnit.MINUTES))

val two = Executors.newFixedThreadPool(2)
implicit val context: ExecutionContext = ExecutionContext.fromExecutor(two)
var running, most = 0
val gate = new Object
val jobs = (1 to 5).map { _ =>
  Future {
    gate.synchronized { running += 1; most = most max running }
    Thread.sleep(200)
    numbers.count()
    gate.synchronized { running -= 1 }
  }
}
Await.ready(Future.sequence(jobs), 5.minutes)
println(most)
two.shutdown()

val latch = new CountDownLatch(1)
val answers = new LinkedBlockingQueue[Long]()
new Thread(() => { latch.await(); answers.put(numbers.count()) }).start()
println(answers.poll())
latch.countDown()
println(answers.take())

val sleeper = new Thread(() => try Thread.sleep(60000) catch { case _: InterruptedException => println("interrupted") })
sleeper.start()
sleeper.interrupt()
sleeper.join()
sc.setLocalProperty("owner", null)
