import scala.util.Try
import scala.collection.mutable.{ArrayBuffer, ListBuffer}
val all: List[collection.Seq[Int]] = List(List(3, 1, 2, 3), Vector(3, 1, 2, 3), Array(3, 1, 2, 3).toSeq, ArrayBuffer(3, 1, 2, 3), ListBuffer(3, 1, 2, 3), 1 to 4)
for (xs <- all) {
  println((xs, xs.map(_ + 1), xs.filter(_ > 1), xs.flatMap(x => List(x, x)), xs.collect { case 3 => "c" }, xs.reverse, xs.sorted, xs.distinct, xs.zipWithIndex, xs.zip("ab")))
  println((xs.take(2), xs.drop(3), xs.tail, xs.init, xs.slice(1, 3), xs.takeRight(1), xs.dropRight(3), xs.splitAt(1), xs.takeWhile(_ != 2), xs.dropWhile(_ != 2), xs.span(_ > 2), xs.partition(_ > 2), xs.take(0), xs.drop(9)))
  println((xs :+ 9, 9 +: xs, xs ++ List(9), xs.updated(0, 9), xs.patch(1, List(8, 9), 2), xs.padTo(5, 0), xs.diff(List(3)), xs.intersect(List(3, 2)), xs.scanLeft(0)(_ + _), xs.scanRight(0)(_ + _), xs.sortBy(-_), xs.sortWith(_ > _)))
  println((xs.grouped(3).toList, xs.sliding(3).toList, xs.sliding(2, 3).toList, xs.groupBy(_ % 2), xs.groupMap(_ % 2)(_ * 2), xs.groupMapReduce(_ % 2)(_ => 1)(_ + _), xs.combinations(3).toList, xs.toSeq, xs.toIndexedSeq, xs.toBuffer, xs.toSet, xs.indices))
  println(List(Try(xs(4)), Try(xs(-1)), Try(xs.take(0).head), Try(xs.take(0).last), Try(xs.take(0).max), Try(xs.take(0).reduce(_ + _)), Try(xs.take(0).minBy(-_)), Try(xs.take(0).tail)).map(_.failed.get).mkString("\n"))
}
val xs = List(3, 1, 2, 3)
println((xs.head, xs.last, xs.headOption, xs.lastOption, xs.lift(9), xs.size, xs.sum, xs.product, xs.min, xs.maxBy(-_), xs.maxOption, xs.minByOption(-_), xs.count(_ == 3), xs.find(_ < 3), xs.findLast(_ < 3), xs.collectFirst { case x if x < 3 => -x }))
println((xs.indexOf(3, 1), xs.lastIndexOf(3), xs.indexWhere(_ < 3), xs.lastIndexWhere(_ < 3), xs.contains(2), xs.containsSlice(List(1, 2)), xs.indexOfSlice(List(2, 3)), xs.startsWith(List(3)), xs.endsWith(List(3, 3)), xs.isDefinedAt(4), xs.lengthCompare(2), xs.corresponds(xs)(_ == _)))
println((xs.fold(0)(_ + _), xs.foldRight("")(_ + _), xs.reduceRight(_ - _), xs.reduceOption(_ max _), xs.aggregate(0)(_ + _, _ + _), xs.scan(1)(_ * _), xs.distinctBy(_ % 2), xs.zipAll(List("a"), 0, "z"), xs.partitionMap(x => if (x > 2) Left(x) else Right(-x))))
println((0 :: xs, xs ::: xs, xs.::(7), xs.appended(1), xs.prepended(1), xs.concat(Some(1)), List(1) ++: Vector(2), xs.tails.toList, List(1, 2).inits.toList, List(1, 2, 1).permutations.toList, xs.to(Vector), xs.to(Set), xs.lazyZip(xs).map(_ * _), (xs, xs).zipped.map(_ + _)))
println((List(List(1, 2), List(3, 4)).transpose, List(Some(1), None).flatten, List("ab", "c").flatten, List(1 -> "a", 2 -> "b").unzip, List((1, 2, 3)).unzip3, List(1, 2).flatMap(x => if (x > 1) Some(x) else None), xs.map(xs), List(1, 5).filter(xs.contains), xs.filter(Set(1, 2))))
val a = Array(3, 1, 2)
println((a.map(_ * 2).toSeq, a.sorted.toList, a.zip(a).toMap, a.groupBy(_ % 2).map { case (k, v) => k -> v.toList }, a.toIndexedSeq, a.toVector, a.toIterable, (a ++ a).length, a.clone.toList, a.sliding(2).map(_.sum).toList, a.reverse(0), a.sorted.head, a.toBuffer))
println(List(Try(a(3)), Try(a(-1) = 0), Try(a.take(0).head), Try(a.take(0).last), Try(a.take(0).max), Try(a.take(0).reduce(_ + _)), Try(a.take(0).tail), Try(a.take(0).maxBy(-_))).map(_.failed.get).mkString("\n"))
scala.util.Sorting.quickSort(a)
println((a.toList, java.util.Arrays.toString(a), Array.concat(a, a).toList, Array.range(0, 6, 2).toList, Array.tabulate(2, 2)(_ * _).map(_.toList).toList, Array.empty[Int].toSeq))
println((Seq(1), IndexedSeq(1), Iterable(1), Seq.empty[Int], Vector.fill(2)("a"), List.range(1, 4), List.tabulate(3)(i => i * i), List.iterate(1, 4)(_ * 2), List.concat(xs, Nil), List.from(1 to 2), List.unfold(1)(n => if (n < 9) Some((n, n * 2)) else None), collection.mutable.Seq(1)))
println((1 to 5, 1 until 5, 1 to 10 by 3, 1 to 10 by 4, 0 until 10 by 2, 0 until 9 by 2, 5 to 1, 5 to 1 by -1, Range(0, 3), Range.inclusive(1, 3), 1.to(7, 2), 1L to 3L, 'a' to 'c', (1L to 3L).map(_ * 2000000000), ('a' to 'e' by 2).mkString, (1 to 100000).sum, (1 to 9).contains(4), Try(1 to 2 by 0)))
println(((1, "a")._2, (1, "a").swap, (1, 2, 3).productIterator.toList, (1, 2).productArity, (1, 2).copy(_2 = 5), 1 -> 2 -> 3, Tuple1(1), Tuple2(1, 2), (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)._11, (1, 2).productElement(1)))
def rest(xs: Int*) = xs
println((rest(1, 2), rest(), for (x <- Vector(1, 2); y <- List(x, 5)) yield x * y, for (i <- 1 to 3 if i != 2) yield i, for (c <- "ab") yield c.toUpper, for (x <- List(1, 2); y <- Set(1, 3)) yield y % 2, for ((k, v) <- Map(1 -> 2)) yield v -> k, for (Some(x) <- List(Some(1), None)) yield x))
