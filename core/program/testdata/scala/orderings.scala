case class Person(name: String, age: Int)
val people = List(Person("Cy", 30), Person("al", 25), Person("Bo", 30), Person("Di", 25))
println((List("b", "A", "a").sorted, List(2.5, -0.0, 0.0, Double.NaN, -1).sorted, List(true, false).sorted, List(Some(2), None, Some(1)).sorted, List((2, "a"), (1, "z"), (1, "b")).sorted, List('b', 'a').max, List(3L, 1L).min))
println((people.sortBy(_.age), people.sortBy(p => (-p.age, p.name)), people.sortBy(_.age)(Ordering[Int].reverse), people.sortWith(_.age > _.age), people.maxBy(_.age), people.minBy(_.age), people.sortBy(p => (p.age, p.name))(Ordering.Tuple2(Ordering.Int, Ordering.String.reverse))))
println((people.sorted(Ordering.by((p: Person) => p.name.toLowerCase)), people.max(Ordering.by[Person, String](_.name)), people.sorted(Ordering[Int].on[Person](_.age).reverse), people.sorted(Ordering.fromLessThan[Person](_.name > _.name)), people.sorted(Ordering.by[Person, Int](_.age).orElseBy(_.name))))
object ByName extends Ordering[Person] { def compare(a: Person, b: Person) = a.name compare b.name }
val byAge = new Ordering[Person] { override def compare(a: Person, b: Person): Int = a.age - b.age }
val byLength: Ordering[String] = (a, b) => a.length - b.length
println((people.sorted(ByName), people.sorted(ByName.reverse), people.min(byAge), byAge.lt(people(1), people(0)), ByName.max(people(0), people(1)), Ordering.Int.compare(1, 2), Ordering[(Int, String)].compare((1, "a"), (1, "c")), List("ccc", "a").sorted(byLength), List(1.5, 2.5).sorted(Ordering.Double.TotalOrdering.reverse)))
class Version(val major: Int, val minor: Int) extends Ordered[Version] {
  def compare(that: Version) = if (major != that.major) major - that.major else minor - that.minor
  override def toString = s"$major.$minor"
}
case class Score(points: Int) extends Comparable[Score] { def compareTo(o: Score) = o.points.compareTo(points) }
val versions = List(new Version(2, 1), new Version(1, 9), new Version(2, 0))
println((versions.sorted, versions.max, versions(0) > versions(1), versions(0) <= versions(2), versions(0).compareTo(versions(1)), List(Score(1), Score(3)).sorted, versions.map(v => (v, 1)).sorted))
case class Card(rank: Int)
object Card { implicit val highFirst: Ordering[Card] = Ordering.by(-_.rank) }
println((List(Card(1), Card(5)).sorted, List((Card(1), 1), (Card(5), 1)).min))
def oldest(): Unit = {
  implicit val order: Ordering[Person] = Ordering.by(p => (p.age, p.name))
  println((people.sorted, people.max, List(2, 1).sorted, collection.immutable.TreeSet(people: _*).head))
}
oldest()
def downwards(): Unit = {
  implicit val down = Ordering.Int.reverse
  println((List(1, 3, 2).sorted, List("a", "b").max, people.sortBy(_.age).head))
}
downwards()
def caseless(): Unit = {
  implicit object Caseless extends Ordering[String] { def compare(a: String, b: String) = a.compareToIgnoreCase(b) }
  println(people.map(_.name).sorted)
}
caseless()
def best[T](xs: Seq[T], n: Int)(implicit order: Ordering[T]) = xs.sorted(order.reverse).take(n)
def least[T](xs: Seq[T])(implicit order: Ordering[T]) = xs.min
def middle[T: Ordering](xs: Seq[T]) = xs.sorted.apply(xs.size / 2)
println((List(1, 3, 2).sorted, best(List(1, 3, 2), 2), best(people, 1)(ByName), least(people)(ByName), middle(List("c", "a", "b")), implicitly[Ordering[Int]].reverse.compare(1, 2)))
