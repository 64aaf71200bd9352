import java.io.{BufferedWriter, File, FileWriter, PrintWriter}
import scala.io.Source
val out = new PrintWriter(new File("written.txt"))
out.println("one"); out.print(2); out.write("\r\nthree"); out.close()
val more = new BufferedWriter(new FileWriter("written.txt", true))
more.newLine(); more.write("four"); more.close()
val source = Source.fromFile("written.txt", "UTF-8")
println(source.getLines().toList)
source.close()
println(scala.io.Source.fromFile(new File("written.txt")).mkString.length)
println(scala.util.Using.resource(Source.fromString("a\n\nb\n"))(_.getLines().map(_.length).toVector))
new File("written.txt").delete()
