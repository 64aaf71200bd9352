spark.conf.set("spark.sql.files.maxPartitionBytes", "128")  # so that a small file has 3 partitions
orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").csv("orders.csv", header=True)
totals = orders.groupBy("drink").sum("cups")
totals.show()
