orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").csv("orders.csv", header=True)
customers = spark.read.schema("customer INT, name STRING, city STRING").csv("customers.csv", header=True)
joined = orders.join(customers, "customer")
joined.filter("city = 'Oslo'").select("name", "drink").show()
