# Both files are larger than this. But the filter leaves few customers, which Spark learns only as it runs.
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "128")
orders = spark.read.schema("id INT, customer INT, drink STRING, cups INT").csv("orders.csv", header=True)
customers = spark.read.schema("customer INT, name STRING, city STRING").csv("customers.csv", header=True)
in_oslo = customers.filter("city = 'Oslo'")
for row in orders.join(in_oslo, "customer", "left").collect():
    print(row.id, row.name)
