val orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").option("header", true).csv("orders.csv")
val customers = spark.read.schema("customer INT, name STRING, city STRING").option("header", true).csv("customers.csv")
orders.createOrReplaceTempView("orders")
customers.createOrReplaceTempView("customers")
spark.sql("""
  SELECT city, sum(cups) AS cups
  FROM orders JOIN customers USING (customer)
  WHERE drink = 'tea'
  GROUP BY city
  ORDER BY cups DESC""").show()
