sizes = sc.parallelize(["S", "M", "L"], 3)
colours = sc.parallelize(["red", "blue"], 2)
shirts = sizes.cartesian(colours)
print(shirts.collect())
