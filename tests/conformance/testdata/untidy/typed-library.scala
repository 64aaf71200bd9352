package pipeline

import java.sql.Timestamp
import org.apache.spark.sql.{Dataset, SparkSession}

final case class Visit(user: String, page: String, at: Timestamp, ms: Option[Long])
final case class Summary(user: String, pages: Int, ms: Long)

object Sessions {
  def summarise(visits: Dataset[Visit])(implicit spark: SparkSession): Dataset[Summary] = {
    import spark.implicits._
    visits
      .filter(v => !v.page.startsWith("/health"))
      .groupByKey(_.user)
      .mapGroups { case (user, it) =>
        val all = it.toSeq
        Summary(user, all.map(_.page).distinct.size, all.flatMap(_.ms).sum)
      }
  }
}
