import scala.util.Try
import scala.util.matching.Regex
val Date = """(\d{4})-(\d\d)-(\d\d)""".r
val Word = "[a-z]+".r
val Sized = """(\w+)(?::(\d+))?""".r
val Anywhere = """id=(\d+)""".r.unanchored
def read(text: String) = text match {
  case Date(year, _, "01") => s"first in $year"
  case Date(parts @ _*) => parts.toString
  case Word() => "word"
  case Sized(name, size) => s"$name ${Option(size)}"
  case Anywhere(id) => s"id $id"
  case s"$key = $rest" => s"$key is $rest"
  case _ => "other"
}
List("2024-03-01", "2024-03-09", "abc", "A1", "A:12", "x id=7 y", "a = b = c", "?").map(read).foreach(println)
val Date(y, m, d) = "1999-12-31"
println((y, m, d, Date, Date.regex, Date.matches("2000-01-01"), Date.pattern.matcher("x").matches, Date.unapplySeq("2000-01-02")))
val text = "on 2024-03-01 and 2025-04-02"
println((Date.findFirstIn(text), Date.findFirstIn("none"), Date.findAllIn(text).toList, Word.findAllIn(text).length, Word.findPrefixOf(text), Word.findAllIn(text).mkString("+")))
println((Date.findFirstMatchIn(text).map(m => (m.group(1), m.start, m.end, m.matched, m.groupCount, m.subgroups, m.before, m.start(2), m)), Date.findAllMatchIn(text).map(_.group(3)).toList, Date.findAllIn(text).matchData.map(_.group(2)).toList))
println((Date.replaceAllIn(text, "$3/$2"), Date.replaceFirstIn(text, "X"), Word.replaceAllIn(text, m => m.matched.toUpperCase), Word.replaceAllIn(text, _.group(0).length.toString), "\\s+".r.split(text).toList))
println((new Regex("(a)(b)", "first", "second").findFirstMatchIn("ab").get.group("second"), "(?<n>\\d+)".r.findFirstMatchIn("a12").get.group("n"), Regex.quote("a.b"), "a.b".split(java.util.regex.Pattern.quote(".")).toList, "(?i)ERROR".r.findFirstIn("an error")))
for (Date(year, month, _) <- Date.findAllIn(text)) println(year + month)
for (Date(year, _, _) <- Date.findAllMatchIn(text)) println(year)
println(List("2020-01-01", "no").collect { case Date(year, _, _) => year.toInt })
val matcher = java.util.regex.Pattern.compile("(\\w)(\\d)").matcher("a1 b2")
println(Try(matcher.group(1)))
while (matcher.find()) println((matcher.group(), matcher.group(2), matcher.start(), matcher.end()))
println((java.util.regex.Pattern.matches("a+", "aa"), java.util.regex.Pattern.compile("a", java.util.regex.Pattern.CASE_INSENSITIVE).matcher("A").matches(), Try("a".replaceAll("a", "$2")), "abc".replaceAll("", "-"), "a b".replaceAll("\\p{Punct}|\\s", "")))
