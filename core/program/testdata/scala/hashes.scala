import scala.collection.mutable
case class Cell(row: Int, name: String)
case class Mixed(a: Long, b: Double, c: Boolean, d: Char, e: Option[Int], f: Float)
case class Empty()
case object Lone
object Colour extends Enumeration { val Red, Green = Value }
class Key(val id: Int) {
  override def hashCode = id * 31
  override def equals(other: Any) = other match { case k: Key => k.id == id; case _ => false }
  override def toString = s"Key$id"
}
val keys = List[Any](0, -5, -1L, 5000000000L, 1.0, 0.5, -0.0, 1e10, 0.1, 1.5f, 3f, 'a', true, false, (), "", "apple", BigInt(7), BigInt(2).pow(80), BigInt(-5000000000L), BigDecimal(2), BigDecimal("2.5"),
  (1, 2), ("a", 1L, 2.0), ((1, "x"), -1L), (null, 1), Cell(1, "x"), Mixed(-1L, 2.0, true, 'c', None, 0.5f), Empty(), Lone, Colour.Green, new Key(2), Some(1), None, Left("a"), scala.util.Success(1),
  Nil, List(1), List(1, 2), List(1, 2, 3), List(1, 2, 4), List(5, 5, 5), Vector("a", "b", "c"), 1 to 3, 1 to 1, 0 until 10 by 3, mutable.ArrayBuffer(3, 1, 2), Set(), Set(1, 2), Set("a", "b", "c", "d", "e"), Map(), Map("a" -> 1, "b" -> 2), mutable.Map(1 -> 2))
for (key <- keys) println(s"$key ${key.hashCode} ${key.##}")
println((List(1, 2) == Vector(1, 2), List(1, 2) == (1 to 2), Array(1) == Array(1), Array(1).sameElements(Array(1)), Set(1, 2) == Set(2, 1), Map(1 -> 2) == mutable.Map(1 -> 2), Some(1) == List(1), (1, 2) == List(1, 2), Nil == None, List(1) == Set(1)))
println((new Key(1) == new Key(1), new Key(1) != new Key(2), Set(new Key(1), new Key(1), new Key(2)), List(new Key(1), new Key(1)).distinct, Map(new Key(3) -> 1).get(new Key(3)), Cell(1, "x") eq Cell(1, "x"), null == "a", "a" != null))
