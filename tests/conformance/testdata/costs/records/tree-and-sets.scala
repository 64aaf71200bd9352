val numbers = sc.parallelize(1 to 300, 12)
numbers.treeReduce(_ + _)
numbers.map(_ % 40).distinct(3).subtract(numbers.filter(_ % 3 == 0)).count()
numbers.intersection(numbers.map(_ * 2), 4).count()
