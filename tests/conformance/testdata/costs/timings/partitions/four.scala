val n = 6000000
sc.parallelize(1 to n, 4).map { x =>
  var a = x.toLong
  var b = 0
  while (b < 40) { b += 1; a = (a * 31 + b) % 1000003 }
  a
}.reduce(_ + _)
