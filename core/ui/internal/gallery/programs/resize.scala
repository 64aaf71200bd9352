val numbers = sc.parallelize(1 to 600, 6)
val squares = numbers.map(n => n * n)
// Narrow: the map runs in two tasks as well.
println(squares.coalesce(2).count())
// A shuffle: the map keeps its six tasks.
println(squares.repartition(2).count())
