trips = spark.table("trips")
stations = spark.table("stations")
busiest = trips.join(stations, "station").groupBy(stations.district).count()
busiest.write.parquet("busiest")
