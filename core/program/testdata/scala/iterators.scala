import scala.util.Try
val it = List(1, 2, 3, 4).iterator
println((it.hasNext, it.next(), it.next(), it, it.toList, it.hasNext, it.toList, it.isEmpty, Try(it.next())))
val loud = Iterator(1, 2, 3).map { x => println(s"making $x"); x * 2 }
println("nothing yet")
println(loud.next())
loud.filter(_ > 4).foreach(println)
val counted = List(1, 2, 3).iterator.filter(_ > 0)
println((counted.size, counted.sum))
def numbers = Iterator.range(1, 7)
println((numbers.drop(1).take(2).toList, numbers.slice(1, 3).toSeq, numbers.grouped(4).toList, numbers.sliding(5).toList, numbers.zipWithIndex.toMap, numbers.zip(Iterator.from(10)).toVector, (numbers ++ Iterator.single(0)).mkString, numbers.flatMap(x => List.fill(x % 3)(x)).toArray.toList))
println((numbers.takeWhile(_ < 3).toList, numbers.dropWhile(_ < 5).toList, numbers.collect { case 2 => "b" }.toList, numbers.scanLeft(0)(_ + _).toList, numbers.find(_ > 2), numbers.exists(_ > 9), numbers.max, numbers.foldLeft(1)(_ * _), numbers.count(_ > 2), numbers.contains(3), numbers.length, numbers.nextOption(), Iterator.empty.nonEmpty))
println((Iterator.continually(1).take(2).toList, Iterator.iterate(1)(_ * 3).dropWhile(_ < 50).next(), Iterator.fill(2)("a").toList, Iterator.tabulate(3)(_ * 2).toList, Iterator.from(1).map(_ * 2).grouped(2).next(), Iterator.from(5, 5).indexWhere(_ > 12), numbers.map(_ % 2).distinct.toList, Iterator(List(1), List(2)).flatten.toList))
val (evens, odds) = numbers.partition(_ % 2 == 0)
val (first, second) = numbers.duplicate
val ahead = numbers.buffered
println((evens.toList, odds.toList, first.sum, second.size, ahead.head, ahead.next(), ahead.head, Try(Iterator[Int]().max), Try(Iterator[Int]().reduce(_ + _)), numbers.toIterable, numbers.toSet))
val rows = List("head", "a", "b").iterator
val header = rows.next()
while (rows.hasNext) println(header + rows.next())
val lazily = for (x <- Iterator(1, 2); y <- List("a", "b") if x > 0) yield { println("yielding"); y + x }
println(lazily.next())
println(lazily.toList)
class Countdown(var n: Int) extends Iterator[Int] { def hasNext = n > 0; def next() = { n -= 1; n + 1 } }
println((new Countdown(3).toList, new Countdown(4).map(_ * 2).filter(_ > 2).sum, (for (n <- new Countdown(2)) yield -n).toList, List(1, 2).flatMap(new Countdown(_))))
val view = List(1, 2, 3).view.map { x => println(s"seeing $x"); x + 1 }
println(view.take(1).toList)
println((view.sum, (1 to 1000000000).view.filter(_ % 7 == 0).map(_ * 2).take(2).toList, (1 to 5).view.map(_ * 2).to(Vector)))
val squares = LazyList.from(1).map { x => println(s"squaring $x"); x * x }
println((squares.take(2).toList, squares.take(3).toList, squares(1), squares.head, LazyList(1, 2).sum))
List(1, 2).withFilter { x => println(s"testing $x"); true }.foreach(println)
println((List(1, 2, 3).withFilter(_ > 1).map(_ * 2), List(1, 2, 3).reverseIterator.toList, Map(1 -> 2).valuesIterator.toList, Some(1).iterator.toList))
