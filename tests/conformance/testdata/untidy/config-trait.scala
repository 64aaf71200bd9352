import com.typesafe.config.ConfigFactory
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.{functions => F, _}
import scala.util.{Failure, Success, Try}

trait WithSpark {
  lazy val spark: SparkSession = SparkSession.builder().enableHiveSupport().getOrCreate()
}

object Balances extends WithSpark {
  private val conf = ConfigFactory.load()

  def running(df: DataFrame): DataFrame = {
    val w = Window.partitionBy("account").orderBy("booked").rowsBetween(Long.MinValue, 0)
    df.withColumn("balance", F.sum("amount").over(w))
  }

  def main(args: Array[String]): Unit = {
    Try {
      spark.table(conf.getString("tables.ledger"))
        .where(s"booked >= '${conf.getString("since")}'")
        .transform(running)
        .repartition(conf.getInt("files"))
        .write.mode("append").insertInto(conf.getString("tables.balances"))
    } match {
      case Success(_) => println("done")
      case Failure(e) => e.printStackTrace(); sys.exit(1)
    }
  }
}
