sc.setCheckpointDir("checkpoints")
words = sc.textFile("breakfast.txt", 2).flatMap(str.split)
counts = words.map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b)
counts.checkpoint()
print(counts.count())
# This job starts from the checkpoint.
print(counts.filter(lambda count: count[1] > 3).collect())
