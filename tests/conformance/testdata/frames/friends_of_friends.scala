val follows = Seq((1, 2), (1, 3), (2, 3), (2, 4), (3, 5), (4, 5), (5, 6)).toDF("src", "dst")
val edges = follows.union(follows.select($"dst", $"src")).cache()

val twoHops = edges.as("a")
  .join(edges.as("b"), $"a.dst" === $"b.src" && $"a.src" =!= $"b.dst")
  .select($"a.src".as("src"), $"b.dst".as("dst"))

val suggestions = twoHops.join(edges, Seq("src", "dst"), "left_anti").groupBy("src", "dst").agg(count(lit(1)).as("mutual"))
suggestions.orderBy($"src", $"mutual".desc, $"dst").show()
