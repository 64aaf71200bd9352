spark.conf.set("spark.sql.files.maxPartitionBytes", "128") // so that a small file has 3 partitions
val orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").option("header", true).csv("orders.csv")
val totals = orders.groupBy("drink").sum("cups")
totals.show()
