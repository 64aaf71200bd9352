from pyspark.sql import functions as F

sales = spark.createDataFrame([("tea", "north", 3), ("jam", "south", 5), ("oil", "north", 8), ("tea", "south", 1), ("jam", "north", 4)], "item string, shop string, n int")
by_shop = sales.repartition("shop")
by_shop.sortWithinPartitions(F.desc("n")).write.partitionBy("shop").csv("lost")
print(spark.read.csv("lost/shop=north", schema="item string, n int").collect())
by_shop.sortWithinPartitions("shop", F.desc("n")).write.partitionBy("shop").csv("kept")
print(spark.read.csv("kept/shop=north", schema="item string, n int").collect())
print(sales.groupBy("item").pivot("shop").sum("n").columns)
