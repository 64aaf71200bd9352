df2 = df.groupBy("store", "week").agg(F.sum("units").alias("units"))
df3 = df2.join(stores, df2.store == stores.id, "left").select(df2["*"], stores.city)
df3.orderBy(desc("units")).show(5, False)
