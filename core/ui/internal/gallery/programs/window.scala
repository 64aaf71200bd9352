import org.apache.spark.sql.expressions.Window
val orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").option("header", true).csv("orders.csv")
val byDrink = Window.partitionBy("drink").orderBy($"cups".desc, $"id")
val ranked = orders.withColumn("place", row_number().over(byDrink))
ranked.filter($"place" <= 2).show()
