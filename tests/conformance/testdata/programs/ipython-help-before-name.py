import math

roots = sc.parallelize(range(30), 3).map(math.sqrt)
print(roots.map(int).distinct().count())
