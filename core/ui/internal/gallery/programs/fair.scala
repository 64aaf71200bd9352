// Change FAIR to FIFO, and the short job ends last.
val conf = new SparkConf().set("spark.scheduler.mode", "FAIR")
val sc = new SparkContext(conf)

def start(name: String, tasks: Int) = new Thread(() => {
  sc.setLocalProperty("spark.scheduler.pool", name)
  sc.parallelize(1 to tasks, tasks).foreach(_ => Thread.sleep(1000))
  println(s"$name is done")
}, name).start()

start("long", 16)
start("short", 2)
