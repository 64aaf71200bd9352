import scala.util.{Random, Try}
val r = new Random(42)
println((r.nextInt(), r.nextInt(10), r.nextInt(16), r.nextLong(), r.nextDouble(), r.nextFloat(), r.nextBoolean(), r.nextGaussian(), r.nextGaussian(), r.nextInt))
println((r.between(5, 10), r.between(1.0, 2.0), r.nextLong(100L), r.nextLong(10000000000L), r.shuffle(List(1, 2, 3, 4, 5)), r.shuffle((1 to 5).toVector), r.alphanumeric.take(6).mkString, r.nextPrintableChar(), Try(r.nextInt(0))))
Random.setSeed(7)
println((Random.nextInt(100), Random.shuffle(List("a", "b", "c")), Seq.fill(3)(Random.nextInt(6)), new java.util.Random(1L).nextInt(50), new scala.util.Random(3L).nextDouble))
