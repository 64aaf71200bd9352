import java.io.{ByteArrayOutputStream, PrintWriter, StringWriter}
import java.nio.file.{Files, Paths}

import scala.tools.nsc.Settings
import scala.tools.nsc.interpreter.{IMain, Results}
import scala.tools.nsc.interpreter.shell.ReplReporterImpl

/** Runs each script as spark-shell's `:paste` does. One with an object Driver then has its main called. */
object Scripts {
  def main(paths: Array[String]): Unit = sys.exit(if (paths.map(record).forall(identity)) 0 else 1)

  private def record(path: String): Boolean = {
    val settings = new Settings
    settings.processArgumentString("-usejavacp -Yrepl-class-based -nowarn")
    val (messages, printed) = (new StringWriter, new ByteArrayOutputStream)
    val reporter = new ReplReporterImpl(settings, new PrintWriter(messages))
    reporter.togglePrintResults()
    val script = Files.readString(Paths.get(path))
    val code = if (script.contains("object Driver")) script + "\nDriver.main(Array())" else script
    val ran = Console.withOut(printed)(new IMain(settings, reporter).interpret(code)) == Results.Success
    if (ran) Files.write(Paths.get(path + ".out"), printed.toByteArray)
    else System.err.println(s"$path failed:\n$messages")
    ran
  }
}
