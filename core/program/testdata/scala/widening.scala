import scala.collection.mutable
val big: Long = 2000000000
val whole: Double = 3
val small: Float = 1
val code: Int = 'a'
println((big * 2, whole, small, code, (1: Double), { val n: BigInt = 2; n.pow(70) }, { val d: BigDecimal = 2; d / 4 }))
def half(x: Double) = x / 2
def one: Double = 1
def sign(n: Int): Double = { if (n < 0) return -1; 1 }
def all(xs: Double*) = xs.mkString(" ")
println((half(3), one, sign(-2), all(1, 2), ((x: Long) => x * x)(100000)))
case class Item(name: String, price: Double, stock: Long = 0)
println((Item("pen", 2), Item("ink", 1.5, 3).copy(price = 4), Item("a", 1) == Item("a", 1.0)))
var total = 0L
total = 2000000000
var mean = 0.0
mean = 7 / 2
var anything: Any = 1.5
anything = 2
println((total * 2, mean, anything))
println((Seq(1, 2.5), List(1, 2L).map(_ * 2000000000), Array(1, 2.5f).toList, List('a', 1), List[Double](1, 2), List[Any](1, 2.5), List(1, "a", 2.5), Set(1, 2.0)))
val pair: (Double, Long) = (1, 2)
val prices: Map[String, Double] = Map("a" -> 1, "b" -> 2.5)
val maybe: Option[Double] = Some(1)
val rows: List[(String, Double)] = List(("a", 1.5), ("b", 2))
println((pair, prices, maybe, rows, Map[String, Double]("x" -> 1)))
val sums = mutable.Map[String, Double]()
sums("a") = 1
sums += "b" -> 2
sums.getOrElseUpdate("c", 3)
val counts = mutable.Map.empty[String, Double].withDefaultValue(0)
val cells = Array(1.5, 2.5)
cells(0) = 1
val buffer = mutable.ArrayBuffer[Double]()
buffer += 1
println((sums, counts("z"), cells.toList, buffer, new Array[Double](1).toList, Array.fill[Double](2)(1).toList, new Array[String](1).toList, Array.ofDim[Long](1, 1).map(_.toList).toList))
def ratio(a: Double, n: Int) = if (n == 0) 0 else a / n
def grade(s: String) = s match { case "a" => 4; case "b" => 3.5; case _ => 0 }
val chosen = if (big > 0) 1 else 2.5
println((ratio(1, 0), grade("a"), chosen, List(0, 2).map(n => if (n == 0) 0 else 1.0 / n)))
println(if (big > 0) 1 else 2.5)
val parsed = try "x".toDouble catch { case _: NumberFormatException => 0 }
println(parsed)
val items = List(Item("pen", 2))
println((List[Double]().sum, List.empty[Int].sum, List(1.5).filter(_ > 2).sum, items.filter(_.price > 5).map(_.price).sum, List[Double]().product, (1 to 0).sum, Array(1.5).drop(1).sum))
def added(xs: Seq[Double]) = xs.sum
println((added(Nil), List(List(1.5), Nil).map(_.sum), List(1, 2).iterator.filter(_ > 5).sum, "".map(_.toUpper), items.drop(1).map(_.name.length).sum))
class Account { var balance: Double = _; var owner: String = _; var visits: Int = _; var open: Boolean = _ }
val account = new Account
println((account.balance, account.owner, account.visits, account.open))
account.balance = 5
println(account.balance)
println((2.7.asInstanceOf[Int], 2.asInstanceOf[Double], (3: Any).asInstanceOf[Int] + 1))
