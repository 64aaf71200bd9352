words = sc.textFile("breakfast.txt", 3).flatMap(str.split)
counts = words.map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b, 2)
print(counts.count())
# Nothing is cached, yet this job skips a stage.
print(counts.collect())
