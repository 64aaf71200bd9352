scores = sc.parallelize(range(300), 3).map(lambda n: (n * 7 % 300, n))
ordered = scores.sortByKey()
ranked = ordered.zipWithIndex()
print(ranked.take(3))
