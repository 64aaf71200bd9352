// Each println gives what Scala gives. Record by running Driver with Spark's Scala compiler.
import scala.collection.mutable
import scala.collection.mutable.ArrayBuffer
import scala.util.{Failure, Success, Try}
import scala.util.control.Breaks._

sealed trait Shape { def sides: Int; def label = s"$sides sides" }
case class Polygon(sides: Int, name: String = "polygon") extends Shape
case object Circle extends Shape { val sides = 0; override def label = "round, " + super.label }

class Counter(var count: Int) {
  def this() = this(10)
  def add(n: Int): Counter = { count += n; this }
  def add(text: String): Counter = add(text.length)
  def apply(times: Int) = count * times
}
object Counter { def apply(): Counter = new Counter }

object Driver {
  implicit class Doubling(n: Int) { def twice = n * 2 }
  def show(xs: Iterable[Any]) = println(xs.mkString("[", " ", "]"))
  def repeat(times: Int)(body: => Unit): Unit = for (_ <- 1 to times) body
  def scaled(n: Int)(implicit factor: Int) = n * factor
  def total(xs: Int*) = xs.sum
  def firstOver(xs: Seq[Int], limit: Int): Int = { for (x <- xs) if (x > limit) return x; -1 }
  def length(xs: List[Int]): Int = xs match { case Nil => 0; case _ :: rest => 1 + length(rest) }

  def main(args: Array[String]): Unit = {
    println((7 / 2, -7 / 2, -7 % 3, 7 / 2.0, 1 << 4, 3 max 5, math.pow(2, 3).toInt, math.ceil(2.1), math.round(2.5), "12".toInt))
    println((1 < 2 && !(2 < 1), true ^ true, "a" + 1 + 2, "ab" * 2, "abc".substring(1), " a ".trim.toUpperCase, "abc".take(2)))
    println(f"${3.14159}%.2f ${7}%03d " + "%s=%d".format("n", 4) + s" ${1 + 1}")
    show("a,b,,".split(","))
    show((1 to 10 by 3) ++ (0 until 10 by 5) ++ (3 to 1 by -1) ++ Range(0, 2) ++ ('a' to 'c'))
    println(((1 to 2000000000).size, (1 to 100).sum, (1 to 5).product, (1 to 5).last))
    val xs = List(3, 1, 2)
    show(0 :: xs.sorted ::: xs.reverse ++ xs.tail :+ xs.head)
    show(xs.map(_ * 2).filter(_ > 2).flatMap(x => Seq(x, x)).distinct.zipWithIndex)
    println((xs.foldLeft("")(_ + _), xs.foldRight("")(_ + _), xs.reduce(_ - _), xs.exists(_ > 2), xs.forall(_ > 2), xs.count(_ > 1)))
    println((xs.maxBy(-_), xs.min, xs.indexOf(2), xs.contains(4), xs.find(_ < 3).get, xs.lift(7).getOrElse(0), xs.sortBy(-_).head))
    show(xs.scanLeft(0)(_ + _) ++ xs.slice(1, 9) ++ xs.takeRight(1) ++ xs.updated(0, 9) ++ xs.collect { case x if x > 1 => -x })
    show((1 to 5).grouped(2).map(_.sum).toList ++ (1 to 4).sliding(3).map(_.sum) ++ xs.combinations(2).map(_.sum))
    show(Seq.fill(2)("x") ++ Seq.tabulate(2, 2)(_ + _).flatten ++ List.iterate(1, 4)(_ * 3) ++ xs.zip("ab").unzip._2)
    show(for { i <- 1 to 3; j <- 1 until i; sum = i + j if sum != 4 } yield (i, j))
    show(xs.takeWhile(_ > 1) ++ xs.dropWhile(_ > 1) ++ xs.sortWith(_ > _) ++ xs.reduceOption(_ + _) ++ xs.collectFirst { case 1 => 0 })
    show(Iterator.iterate(1)(_ * 2).drop(2).take(3).toList ++ LazyList.from(1).map(_ * 3).takeWhile(_ < 7) ++ Iterator.from(5).find(_ % 4 == 0))
    show(Array.ofDim[Int](2, 2).flatten.toList ++ new Array[Int](1) ++ List(xs, xs).transpose.map(_.sum) ++ mutable.Stack(1).push(2))
    val buffer = ArrayBuffer(1)
    buffer += 2
    buffer ++= Seq(3, 4)
    buffer -= 2
    buffer(0) = 7
    buffer.append(8)
    show(buffer)
    var sizes = Map("a" -> 1)
    val before = sizes
    sizes += "b" -> 2
    val counts = mutable.Map[String, Int]().withDefaultValue(0)
    for (word <- "x y x".split(" ")) counts(word) += 1
    println((before.size, sizes("b"), sizes.getOrElse("c", 3), sizes.get("c").isEmpty, counts("x"), counts.getOrElseUpdate("z", 5)))
    show(sizes.map { case (k, v) => v -> k }.keys ++ (sizes - "a").values.map(_ + 5) ++ Set(1, 2).intersect(Set(2)).map(_ + 9))
    println((Some(2).map(_ + 1).getOrElse(0), Option(null).isDefined, None.orElse(Some(1)).get, Some(1).fold(0)(_ + 5)))
    for (shape <- Seq(Polygon(3).copy(name = "triangle"), Polygon(5), Circle)) println(shape match {
      case Polygon(n, name) if n < 4 => name
      case p: Polygon => p.label
      case Circle => shape.label
    })
    val Array(a, b, rest @ _*) = Array(1, 2, 3, 4)
    val (c, (d, _)) = (5, (6, 7))
    println((a, b, rest.size, c, d, Polygon(3) == Polygon(3), length(xs), firstOver(xs, 2), firstOver(xs, 5), total(xs: _*), total()))
    implicit val factor: Int = 3
    lazy val late = { println("computed"); 4 }
    println((Counter().add(1).add("ab").count, new Counter(2)(4), scaled(2), 4.twice))
    println(late + late)
    repeat(2) { println("again") }
    val inc = (n: Int) => n + 1
    println(((inc andThen inc)(1), xs.map(inc).last, later(2)))
    var i = 0
    do i += 1 while (i < 0)
    breakable { while (true) { i *= 2; if (i > 5) break } }
    println(i)
    Try(xs(9)) match { case Success(x) => println(x); case Failure(_) => println("failed") }
    try { require(i < 0); println("unreached") } catch { case e: IllegalArgumentException => println("caught") } finally println("finally")
  }

  def later(n: Int, by: Int = 10) = n + by
}
