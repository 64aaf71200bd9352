def sizes(r):
    print(r.glom().map(len).collect())

scattered = sc.parallelize(range(1, 3001), 6).map(lambda n: n * 7919 % 1009)
sizes(scattered.sortBy(lambda n: n, True, 5))
sizes(scattered.sortBy(str, False, 3))
heavy = sc.parallelize(range(900), 3).map(lambda n: (5 if n % 10 < 8 else n % 13, n)).sortByKey(True, 6)
sizes(heavy)
print(heavy.take(8), heavy.lookup(12))
ties = sc.parallelize(["pear", "Fig", "plum", "kiwi", "Lime", "date", "nut", "apple"], 3)
print(ties.sortBy(len).collect(), ties.sortBy(len, False).collect())
print(ties.map(lambda w: (w, 1)).sortByKey(keyfunc=str.lower).keys().glom().collect())
print(ties.top(3, key=len), ties.takeOrdered(3, key=len), ties.max(key=len), ties.min(key=len))
print(ties.keyBy(len).repartitionAndSortWithinPartitions(2, lambda k: k // 2, False).glom().collect())
