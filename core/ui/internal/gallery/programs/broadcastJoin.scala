val orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").option("header", true).csv("orders.csv")
val customers = spark.read.schema("customer INT, name STRING, city STRING").option("header", true).csv("customers.csv")
val joined = orders.join(customers, "customer")
joined.filter($"city" === "Oslo").select("name", "drink").show()
