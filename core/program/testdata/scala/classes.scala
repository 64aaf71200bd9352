import scala.annotation.tailrec
sealed trait Expr
case class Num(n: Int) extends Expr
case class Add(a: Expr, b: Expr) extends Expr
case object Zero extends Expr
def value(e: Expr): Int = e match { case Num(n) => n; case Add(a, b) => value(a) + value(b); case Zero => 0 }
val sum = Add(Num(1), Add(Zero, Num(2)))
println((sum, value(sum), sum.copy(b = Zero), Num(1).productPrefix, sum.productIterator.toList, sum.productArity, Num.unapply(Num(1)), List(1, 2).map(Num), List(1).map(Num.apply), (Add.apply _).tupled((Zero, Zero)), List((Zero, Zero)).map(Add.tupled), sum.productElementNames.toList))
case class Stats(var count: Int, var total: Double) {
  def add(x: Double): Stats = { count += 1; total += x; this }
  def +(o: Stats) = Stats(count + o.count, total + o.total)
  def unary_- = Stats(-count, -total)
  lazy val mean = total / count
}
val stats = Stats(0, 0).add(2).add(3)
stats.count = 4
var running = Stats(1, 1)
running += stats
println((stats, stats == Stats(4, 5), -stats, running, stats.mean, stats.copy(), stats match { case Stats(n, _) => n }))
abstract class Animal(val name: String) { def sound: String; def speak = s"$name says $sound"; override def toString = s"Animal($name)" }
trait Loud extends Animal { override def speak = super.speak.toUpperCase }
class Dog(name: String) extends Animal(name) { val sound = "woof" }
class Bag { private var items = List.empty[Int]; def +=(x: Int): this.type = { items ::= x; this }; def size = items.size; def apply(i: Int) = items(i); def update(i: Int, x: Int): Unit = items = items.updated(i, x) }
val bag = new Bag
bag += 1; bag += 2; bag(0) = 7
println((new Dog("Rex").speak, (new Dog("Max") with Loud).speak, List(new Dog("a")), new Dog("a").isInstanceOf[Animal], new Dog("a").isInstanceOf[Loud], bag.size, bag(0)))
class Point(val x: Int, val y: Int) { var label = "plain"; def this(x: Int) = { this(x, 0); label = "on the axis" } }
println((new Point(1).label, new Point(1, 2).label))
object Day extends Enumeration { type Day = Value; val Mon, Tue = Value; val Sun = Value(7, "Sunday"); val Next = Value }
println((Day.Mon, Day.Sun, Day.Next.id, Day.withName("Tue"), Day(7), Day.values.toList, Day.Mon < Day.Tue, List(Day.Sun, Day.Mon).sorted, Day.maxId, scala.util.Try(Day.withName("x")), Day.Tue match { case Day.Mon => 1; case Day.Tue => 2 }))
object Even { def unapply(n: Int) = n % 2 == 0 }
object Email { def unapply(s: String): Option[(String, String)] = s.split("@") match { case Array(a, b) => Some((a, b)); case _ => None } }
object AsInt { def unapply(s: String) = s.toIntOption }
object Words { def unapplySeq(s: String): Option[Seq[String]] = Some(s.split(" ").toSeq) }
val Limit = 10
def describe(x: Any): String = x match {
  case null => "null"
  case Limit => "the limit"
  case 0 | 1 => "bit"
  case n @ Even() => s"even $n"
  case n: Int if n < 0 => "negative"
  case _: Int => "int"
  case _: Long => "long"
  case d: Double => s"double $d"
  case _: Char | _: Boolean => "small"
  case Email(user, host) => s"$user at $host"
  case AsInt(n) => s"number $n"
  case Words(first, _, _*) => s"starts with $first"
  case s: String => s
  case Nil => "empty"
  case List(a) => s"just $a"
  case a :: b :: rest => s"$a, $b and $rest"
  case Vector(a, rest @ _*) => s"vector $a $rest"
  case Array(a, _*) => s"array $a"
  case init :+ last => s"$init then $last"
  case (a, b) => s"pair $a $b"
  case Some((a, _)) => s"some pair $a"
  case Some(_) | None => "option"
  case m: Map[_, _] => s"map ${m.size}"
  case _: Iterable[_] => "iterable"
  case _: Product => "product"
  case _ => "other"
}
List[Any](null, 10, 1, 4, -3, 3, 3L, 2.5, 'c', "a@b", "12", "x y z", "x", Vector(), List(1), List(1, 2, 3), Vector(1, 2), Array(1), 1 to 3, (1, 2), Some((1, 2)), Some(1), None, Map(1 -> 2), Set(1), (1, 2, 3), Zero, new Bag, ()).map(describe).foreach(println)
val inverse: PartialFunction[Int, Double] = { case n if n != 0 => 1.0 / n }
val fallback: PartialFunction[Int, Double] = { case _ => 0.0 }
println((inverse.isDefinedAt(0), inverse.lift(2), List(0, 4).collect(inverse), List(0, 4).map(inverse orElse fallback), inverse.applyOrElse(0, (_: Int) => -1.0), List(0, 1).collect(inverse.andThen(_ + 1)), List("a", "b").collect(Map("a" -> 1)), scala.util.Try(List(0).collect { case n => 1 / n })))
def add(a: Int)(b: Int) = a + b
val plus = (a: Int, b: Int) => a + b
@tailrec def gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)
@tailrec def count(n: Int, total: Long = 0): Long = n match { case 0 => total; case _ => count(n - 1, total + n) }
println((List(1).map(add(2)), plus.curried(1)(2), plus.tupled((1, 2)), (plus(1, _: Int))(5), gcd(12, 18), count(5000), List(1, 2).reduce(plus), List(1, 5).reduce(math.max), List(-1).map(math.abs), List("1").map(Integer.parseInt)))
object Syntax { implicit class Shouting(s: String) { def shout = s.toUpperCase + "!"; def ~(o: String) = s + "~" + o } }
import Syntax._
object Registry { private var n = 0; def next() = { n += 1; n } }
case class Money(cents: Long) { override def toString = f"$$${cents / 100.0}%.2f" }
object Money { def apply(text: String): Money = Money((text.toDouble * 100).round); val zero = Money(0) }
println(("a".shout, "a" ~ "b", Registry.next(), Registry.next(), Money("1.5"), Money.zero, List(Money(5)), Money(5) match { case Money(c) => c }))
