val trips = spark.table("trips")
val stations = spark.table("stations")
val busiest = trips.join(stations, "station").groupBy(stations("district")).count()
busiest.write.parquet("busiest")
