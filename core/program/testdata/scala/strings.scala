import scala.util.Try
val s = "Hello, World"
println((s.length, s.size, s(1), s.charAt(4), s.head, s.last, s.tail, s.init, s.take(3), s.drop(7), s.takeRight(2), s.dropRight(2), s.slice(2, 5), s.reverse, s.substring(7), s.substring(0, 5)))
println((s.indexOf("o"), s.indexOf('o', 5), s.lastIndexOf("o"), s.lastIndexOf('o', 5), s.indexOf("z"), s.contains("World"), s.contains('z'), s.startsWith("He"), s.endsWith("d"), s.startsWith("W", 7), s.isEmpty, s.nonEmpty, " ".isBlank))
println((s.toUpperCase, s.toLowerCase(), "straße".toUpperCase, "word up".capitalize, " \ta b\n".trim, "\u2003a ".strip, " a ".stripLeading + "|", " a ".stripTrailing + "|", s.stripPrefix("Hello"), s.stripSuffix("x"), "a\n".stripLineEnd, s.toLowerCase(java.util.Locale.ROOT)))
println((s.replace("l", "L"), s.replace('o', '0'), "ab".replace("", "-"), s.replaceAll("[aeiou]", "*"), s.replaceFirst("l+", "_"), "a1b22".replaceAll("(\\d+)", "<$1>"), "a.b".replaceAll("\\.", "\\$"), s.matches("H.*d"), s.matches("H")))
println((s.compareTo("Help"), "a".compareTo("abc"), "a" < "B", "a".compareToIgnoreCase("B"), "a".equalsIgnoreCase("A"), "a".compare("c"), s.concat("!"), "ab" * 3, "-".repeat(2), "a" ++ "b", "a" :+ 'b', 'b' +: "a", "a" + null + () + 1.0 + None))
for ((text, by) <- List("a,b,,c,," -> ",", ",a" -> ",", "" -> ",", ",," -> ",", " a  b " -> " ", " a  b " -> "\\s+", "abc" -> "", "a.b" -> ".", "a.b" -> "\\.", "a|b" -> "|", "a::b" -> "::", "a1b22c" -> "\\d", "aXbY" -> "(?=[A-Z])", "a, b;c" -> "[,;] ?"))
  println(text.split(by).map("<" + _ + ">").mkString + " " + text.split(by, -1).length + " " + text.split(by, 2).toList)
println(("a|b|".split('|').toList, "a b,c".split(Array(' ', ',')).toList, "a\nb\r\nc\n".linesIterator.toList, "a,\"b,c\",d".split(",(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)").toList, "a,b".split(",")(1), "a,b".split(",").last(0)))
println((s.filter(_.isLetter), s.filterNot("aeiou".contains(_)), s.map(_.toUpper), s.map(_.toInt).take(2), s.flatMap(c => s"$c$c").take(4), s.count(_ == 'l'), s.exists(_.isDigit), s.forall(_ < 'z'), s.distinct, s.sorted, s.sortBy(-_), s.max))
println((s.takeWhile(_ != ','), s.dropWhile(_ != ' '), s.span(_.isLetter), s.partition(_.isUpper), s.splitAt(5), s.find(_.isLower), s.headOption, "".headOption, s.indexWhere(_ == 'W'), s.foldLeft(0)(_ + _), "abc".zipWithIndex, "ab".zip("cd")))
println(("abc".toList, "abc".toSeq, "abc".toSet, "abc".toCharArray.mkString("-"), "abc".mkString("[", ",", "]"), "abcde".grouped(2).toList, "abcd".sliding(3).toList, "abc".padTo(5, '.'), "abc".updated(1, 'X'), "abc".diff("b"), "abc".intersect("cbx"), "abc".indices))
println(("hello".groupBy(identity), "mississippi river".groupBy(identity).map { case (c, all) => c -> all.length }, "abc".permutations.toList, "abc".combinations(2).toList, "abc".collect { case 'a' => 'A' }, "ab".flatMap(c => List(c, c)), "abc".getBytes.toList, "é".getBytes("UTF-8").length))
println(("北京😀".length, "北京😀".take(2), "北京😀".indexOf("😀"), "a😀b".indexOf('b'), "a😀b".reverse, "北京".hashCode, "😀".hashCode, "北京".toList, "😀" < "\uFFFD", "a😀b".substring(1, 3), "a😀".map(_.toInt)))
println(List(Try(s.substring(20)), Try(s.substring(3, 2)), Try(s.charAt(12)), Try(s(-1)), Try("".head), Try("".last), Try("".tail), Try("".max)).mkString("\n"))
println("""|one
           |  two""".stripMargin + "#a\n #b".stripMargin('#') + raw"a\n$s" + s"${1 + 1}$$")
println((String.valueOf(1.5), String.join("-", "a", "b"), new String(Array('h', 'i')), new String("hi".getBytes), String.format("%s!", "a"), s.toString, s.intern, s.codePointAt(0)))
val builder = new StringBuilder
builder.append("a").append(1).append(2.5).append('c')
builder += 'd'
builder ++= "ef"
println((builder.toString, builder.length, builder.nonEmpty, builder(0), builder.reverse, builder.result(), builder.indexOf("c")))
builder.insert(0, ">").deleteCharAt(1).setLength(4)
println(builder)
builder.clear()
List("x", "y").foreach(builder.append)
println((builder.mkString, new StringBuilder("ab").append("c").dropRight(1), new java.lang.StringBuilder("abc").reverse.toString, new StringBuffer().append(1).length()))
