from pyspark.sql import Window, functions as F
orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").csv("orders.csv", header=True)
by_drink = Window.partitionBy("drink").orderBy(F.desc("cups"), "id")
ranked = orders.withColumn("place", F.row_number().over(by_drink))
ranked.filter("place <= 2").show()
