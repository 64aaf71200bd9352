points = sc.parallelize(range(90), 3).map(float).cache()
centres = [10.0, 50.0]
for _ in range(3):
    nearest = points.map(lambda p: (min(centres, key=lambda c: abs(c - p)), (p, 1)))
    sums = nearest.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]), 2)
    centres = [total / n for total, n in sums.values().collect()]
    print(centres)
