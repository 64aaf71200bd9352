// Both files are larger than this. But the filter leaves few customers, which Spark learns only as it runs.
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "128")
val orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").option("header", true).csv("orders.csv")
val customers = spark.read.schema("customer INT, name STRING, city STRING").option("header", true).csv("customers.csv")
val inOslo = customers.filter($"city" === "Oslo")
orders.join(inOslo, Seq("customer"), "left").collect().foreach(println)
