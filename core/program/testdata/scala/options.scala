import scala.util.{Failure, Success, Try}
import scala.util.control.NonFatal
for (o <- List(Some(2), None)) {
  println((o, o.map(_ + 1), o.flatMap(x => Option(x).filter(_ > 5)), o.filterNot(_ > 5), o.getOrElse(0), o.orElse(Some(9)), o.isDefined, o.isEmpty, o.contains(2), o.exists(_ > 1), o.forall(_ > 5), o.fold("none")(_.toString), Try(o.get)))
  println((o.toList, o.toSeq, o.size, o.toRight("no"), o.toLeft("no"), o.zip(Some("a")), o.collect { case 2 => "two" }, o.map(_.toString).orNull, Some(o).flatten, o ++ List(1), o.sum, o.mkString, for (a <- o; b <- Some(3) if a < b) yield a * b))
}
println((Option(null), Option.empty[Int], Option.when(true)(1), Option.unless(true)(1), Some(1, 2), Some((1, 2)).map(_._2), Some(List(5)).get(0)))
for (t <- List(Try("4".toInt), Try("x".toInt))) {
  println((t, t.isSuccess, t.toOption, t.getOrElse(0), t.map(_ / 0), t.flatMap(x => Try(x + 1)), t.filter(_ > 5), t.orElse(Try(1)), t.toEither, t.fold(_.getMessage, _.toString), t.failed.isSuccess))
  println((t.recover { case _: NumberFormatException => -1 }, t.recover { case _: ArithmeticException => -1 }, t.recoverWith { case e => Success(0) }, for (a <- t; b <- Try(a * 2)) yield a + b, for (a <- t if a > 9) yield a, Try(t.get)))
  t.foreach(println)
}
for (e <- List[Either[String, Int]](Right(1), Left("bad")))
  println((e, e.isRight, e.map(_ + 1), e.flatMap(x => Left("later")), e.getOrElse(0), e.fold(_.length, _ * 2), e.swap, e.toOption, e.left.map(_.toUpperCase), e.left.toOption, e.left.getOrElse("fine"), e.right.toOption, e.contains(1), e.exists(_ > 0), e.filterOrElse(_ > 5, "small"), e.merge, for (a <- e; b <- Right(2)) yield a + b))
println((Either.cond(true, 1, "no"), List(Right(1), Left("a")).collect { case Right(x) => x }))
class BadRow(val line: Int, message: String) extends IllegalArgumentException(s"line $line: $message")
case class Missing(key: String) extends Exception("no " + key)
class Wrapped(cause: Throwable) extends RuntimeException("wrapped", cause)
def attempt(body: => Any): Unit =
  try println(body)
  catch {
    case e: BadRow if e.line > 1 => println(s"late ${e.getMessage} ${e.getClass.getSimpleName}")
    case Missing(key) => println(s"missing $key")
    case e @ (_: ArithmeticException | _: IndexOutOfBoundsException) => println(s"either $e")
    case e: IllegalArgumentException => println(s"illegal ${e.getClass.getSimpleName} ${e.getMessage}")
    case e: NullPointerException => println("null")
    case e: RuntimeException => println(s"runtime ${e.getClass.getSimpleName} ${e.getMessage} ${e.getCause}")
    case e: Exception => println(s"checked $e ${e.getClass.getName}")
    case NonFatal(e) => println(s"error $e")
  } finally print("")
val nothing: String = null
attempt(throw new BadRow(2, "x")); attempt(throw new BadRow(1, "y")); attempt(throw Missing("k")); attempt(Array(1)(1)); attempt("x".toInt); attempt(nothing.length); attempt(nothing.toInt)
attempt(throw new Wrapped(new Exception("inner"))); attempt(throw new RuntimeException(new Error("deep"))); attempt(throw new IllegalStateException); attempt(throw new java.io.FileNotFoundException("f"))
attempt(require(1 > 2)); attempt(require(1 > 2, "why")); attempt(assert(1 > 2, "so")); attempt(assume(false)); attempt(sys.error("boom")); attempt(???); attempt(None.get); attempt(Map(1 -> 2)(3))
attempt((5: Any) match { case "a" => 1 }); attempt("b" match { case "a" => 1 }); attempt((1, "a") match { case (2, _) => 1 }); attempt(List(1) match { case Nil => 1 }); attempt { val Some(x) = Option.empty[Int]; x }
attempt(Try(("a": Any).asInstanceOf[Int]).failed.get.getClass.getSimpleName); attempt(new Exception("a").isInstanceOf[RuntimeException]); attempt(Try(throw new Exception("a")) match { case Failure(e: RuntimeException) => 1; case Failure(e) => e.getMessage; case _ => 3 })
println(List[Any]("a", (1, "a"), Some(1), Missing("a"), Array(1), Array("a"), BigInt(1)).map(_.getClass.getSimpleName) :+ "a".getClass :+ 1.getClass)
