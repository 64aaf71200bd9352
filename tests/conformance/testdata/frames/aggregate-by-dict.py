parcels = spark.createDataFrame(
    [("north", 3, 40, 12, 7, 2, 19.5), ("south", 5, 25, 9, 4, 1, 8.0), ("north", 1, 31, 20, 6, 3, 11.25)],
    ["depot", "weight", "length", "width", "height", "days", "price"],
)
parcels.groupBy("depot").agg({"weight": "sum", "price": "max", "days": "min", "*": "count"}).show()
parcels.agg({"weight": "sum", "length": "max", "width": "min", "height": "avg", "days": "max", "price": "sum"}).show()
