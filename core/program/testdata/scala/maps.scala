import scala.util.Try
import scala.collection.mutable
import scala.collection.immutable.{HashMap, HashSet, ListMap, SortedMap, SortedSet, TreeMap, TreeSet}
val words = "the quick brown fox jumps over a lazy dog and runs far away from home again today".split(" ").toList
val pairs = words.map(w => w -> w.length)
for (n <- List(0, 3, 4, 5, 11, 12, 17)) println((words.take(n).toSet, pairs.take(n).toMap, mutable.Set(words.take(n): _*), mutable.Map(pairs.take(n): _*), words.take(n).to(mutable.Set)))
println(((1 to 70).toSet, (1 to 40).map(_ * 1000L).to(mutable.Set), Set(1.5, 2.5, 3.5, 4.5, 5.5), (1 to 6).map(i => (i, "x")).toSet, Set("Aa", "BB", "a", "b", "c"), words.groupBy(_.length), words.toArray.groupBy(_.length).keys.toList))
val maps: List[collection.Map[String, Int]] = List(pairs.take(3).toMap, pairs.take(6).toMap, mutable.Map(pairs.take(4): _*), mutable.LinkedHashMap(pairs.take(5): _*), ListMap(pairs.take(5): _*))
for (m <- maps) {
  println((m, m.keys, m.keySet, m.values, m.toList, m.toSeq, m.head, m.last, m.size, m.toMap, m.keys.map(_.length), m.values.map(_ + 1), m.keys.toList, m.values.sum, m.keys.toSeq, m.values.toSeq, m.mkString(";")))
  println((m.map { case (k, v) => (v, k) }, m.map(_._2), m.filter(_._2 > 3), m.flatMap { case (k, v) => List(k -> v, k * 2 -> v) }, m.collect { case (k, 3) => k }, m.take(2), m.drop(2), m.partition(_._2 > 3), m ++ Map("z" -> 0), m.zipWithIndex, m.groupBy(_._2), m.unzip))
  println((m.get("the"), m.get("z"), m.getOrElse("z", 0), m.contains("the"), Try(m("z")), m.maxBy(_._2), m.count(_._2 > 3), m.mapValues(_ * 2), m.mapValues(_ * 2).toMap, m.view.filterKeys(_ < "r").toList, m.view.mapValues(_ + 1)("the"), m.keySet.filter(_ < "r"), m.toSeq.sortBy(_._1)))
}
val m = Map("a" -> 1, "b" -> 2)
println((m + ("c" -> 3), m + ("a" -> 9), m - "a", m -- List("a", "b"), m.updated("z", 0), m.removed("b"), m.transform((k, v) => k + v), m.withDefaultValue(0)("z"), m.withDefault(_.length)("zz"), m.updatedWith("a")(_.map(_ + 1)), m + ("c" -> 3, "d" -> 4), List("a", "z").flatMap(m.get), List("a").map(m)))
println((HashMap(1 -> 2), HashSet(2, 1), pairs.take(5).toMap - "the", m.withDefaultValue(0) + ("q" -> 1), (m.withDefaultValue(7) + ("q" -> 1))("z"), Map.empty[Int, Int], SortedMap(2 -> 1, 1 -> 2), TreeMap(1 -> 1, 2 -> 2)(Ordering[Int].reverse), ListMap(pairs.take(3).sortBy(_._1): _*), m ++ pairs.take(6).toMap, m.map(_.swap).apply(1)))
var grown = Map.empty[String, Int]
for (w <- words.take(6)) { grown += w -> w.length; println(grown) }
val counts = mutable.Map[String, Int]()
for (w <- words.take(11) :+ "the") { counts(w) = counts.getOrElse(w, 0) + 1; if (counts.size > 9) println(counts) }
println((counts.put("a", 5), counts.put("new", 1), counts.remove("a"), counts.remove("a"), counts.getOrElseUpdate("b", 2), counts.updateWith("b")(_.map(_ + 1)), counts.clone().size))
counts -= "the"; counts --= List("dog"); counts ++= List("x" -> 1); counts += (("y", 2)); counts.filterInPlace((k, _) => k.length < 4); counts.mapValuesInPlace((_, v) => v * 2)
println((counts, mutable.Map("a" -> 1).withDefaultValue(0), new mutable.HashMap[Int, Int]() += 1 -> 2))
val sets: List[collection.Set[Int]] = List(Set(3, 1, 2), Set(5, 4, 3, 2, 1), mutable.Set(30, 1, 2), mutable.LinkedHashSet(3, 1, 2))
for (s <- sets) println((s, s.map(_ % 2), s.filter(_ > 1), s ++ List(9, 8), s | Set(7), s & Set(1, 2), s &~ Set(1), s.diff(Set(2)), s(1), s.subsetOf(Set(1, 2, 3)), s.head, s.toList, s.toSeq, s.toSet, s.sum, s.max, s.take(2), s.zipWithIndex, s.flatMap(x => List(x, -x))))
println((Set(1) + 2 + 1, Set(1, 2) - 1, Set(1, 2, 3, 4) + 5, Set(1, 2) -- List(1), Set(1, 2, 3).subsets(2).toList, SortedSet("b", "a") + "c", TreeSet(1, 5, 9).rangeFrom(4), TreeSet(1, 5, 9).range(1, 9), TreeMap(1 -> 2, 0 -> 1).firstKey, Set.empty[Int], Set(1).union(Set(1, 2, 3, 4, 5))))
val (tree, sorted, changing) = (TreeMap(pairs.take(5): _*), TreeSet(3, 1, 2), mutable.TreeMap(pairs.take(3): _*))
println((tree, tree.keys, tree.values, tree.map(_.swap), tree.map(_._2), tree.filter(_._2 > 3), tree + ("a" -> 1), tree - "fox", tree.take(2), tree.last, tree.toMap, tree.zipWithIndex, tree.groupBy(_._2), tree.mapValues(_ + 1).toList))
println((sorted.map(-_), sorted.filter(_ > 1), sorted ++ List(0), sorted - 2, sorted.last, sorted.toSet, sorted.zipWithIndex, changing += "a" -> 1, changing.keys, changing.map(_._2), mutable.SortedSet(2, 1) += 0, TreeSet("b", "cc", "a")(Ordering.by(_.length))))
val seen = mutable.Set[String]()
println((seen.add("a"), seen.add("a"), seen += "b", seen.remove("a"), seen ++= words.take(3), seen.contains("the")))
val table = new java.util.HashMap[String, Int]()
for ((w, n) <- pairs.take(14)) table.put(w, n)
val list = new java.util.ArrayList[String]()
list.add("x"); list.add("y")
import scala.jdk.CollectionConverters._
println((table, table.get("the"), table.getOrDefault("z", 0), table.containsKey("a"), table.size(), table.asScala.toList.take(2), list, list.get(1), list.size(), list.asScala.toList, List(1).asJava))
