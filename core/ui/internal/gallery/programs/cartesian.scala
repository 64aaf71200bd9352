val sizes = sc.parallelize(Seq("S", "M", "L"), 3)
val colours = sc.parallelize(Seq("red", "blue"), 2)
val shirts = sizes.cartesian(colours)
shirts.collect().foreach(println)
