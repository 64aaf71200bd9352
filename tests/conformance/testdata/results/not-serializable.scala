import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext, SparkException}

class Scale(val by: Int) { def of(n: Int): Int = n * by }
class SafeScale(by: Int) extends Serializable { def of(n: Int): Int = n * by }
class Wrapper(scale: Scale) extends Serializable { def of(n: Int): Int = scale.of(n) }
class Copied(scale: Scale) extends Serializable { val by = scale.by; def of(n: Int): Int = n * by }
class Lazy extends Serializable { @transient lazy val scale = new Scale(4); def of(n: Int): Int = scale.of(n) }
case class Box(scale: Scale)

class Job(limit: Int) {
  def isLarge(n: Int): Boolean = n > limit
  def byField(numbers: RDD[Int]) = numbers.filter(_ > limit)
  def byMethod(numbers: RDD[Int]) = numbers.filter(isLarge)
  def byThis(numbers: RDD[Int]) = numbers.filter(n => this.isLarge(n))
  def byCopy(numbers: RDD[Int]) = { val own = limit; numbers.filter(_ > own) }
  def byParameter(numbers: RDD[Int], limit: Int) = numbers.filter(_ > limit)
  def byNothing(numbers: RDD[Int]) = numbers.filter(_ > 1)
}

object Main {
  def attempt(name: String)(make: => RDD[Int]): Unit =
    try println(name + ": " + make.collect().mkString(","))
    catch { case e: SparkException => println(name + ": " + e.getMessage) }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("sending").setMaster("local[4]"))
    val numbers = sc.parallelize(1 to 4, 2)
    val (scale, safe, job) = (new Scale(2), new SafeScale(3), new Job(2))
    val (wrapper, copied, late, box) = (new Wrapper(scale), new Copied(scale), new Lazy, Box(scale))
    val scales = List(scale)
    def twice(n: Int) = scale.of(n)
    attempt("a value")(numbers.map(n => scale.of(n)))
    attempt("its method")(numbers.map(scale.of))
    attempt("its field")(numbers.map(_ * scale.by))
    attempt("through a def")(numbers.map(twice))
    attempt("in a list")(numbers.map(scales.head.of(_)))
    attempt("in a case class")(numbers.map(box.scale.of(_)))
    attempt("in a field")(numbers.map(wrapper.of))
    attempt("serializable")(numbers.map(safe.of))
    attempt("not kept")(numbers.map(copied.of))
    attempt("transient")(numbers.map(late.of))
    attempt("made there")(numbers.mapPartitions { rows => val scale = new Scale(5); rows.map(scale.of) })
    attempt("rows that stay")(numbers.map(new Scale(_)).map(_.by))
    attempt("own field")(job.byField(numbers))
    attempt("own method")(job.byMethod(numbers))
    attempt("this")(job.byThis(numbers))
    attempt("a copy")(job.byCopy(numbers))
    attempt("a parameter")(job.byParameter(numbers, 3))
    attempt("nothing")(job.byNothing(numbers))
  }
}
