package catalogcheck

import (
	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
)

// Textbook is the graph of the RDD paper: three stages, of which two run side by side.
const Textbook = `val a = sc.parallelize(Seq((1, 1)), 3)
val b = a.groupByKey(3)
val c = sc.parallelize(Seq((1, 1)), 2)
val d = c.map(x => x)
val e = sc.parallelize(Seq((1, 1)), 2)
val f = d.union(e)
val g = b.join(f)
g.collect()
`

const caching = `val lines = sc.textFile("book.txt")
val counts = lines.map(w => (w, 1)).reduceByKey(_ + _).cache()
counts.count()
counts.reduceByKey(_ + _).count()
counts.unpersist()
counts.count()
`

const checkpoint = `sc.setCheckpointDir("saved")
val sums = sc.parallelize(Seq((1, 1)), 2).reduceByKey(_ + _)
sums.checkpoint()
sums.count()
sums.count()
`

const extraJobs = `val numbers = sc.parallelize(1 to 100, 2)
numbers.sortBy(x => x).zipWithIndex().first()
numbers.keyBy(x => x).groupByKey().keys.glom().count()
numbers.map(_.toDouble).histogram(4)
numbers.take(60)
spark.read.json("people.json").rdd
`

const broadcast = `val rate = sc.broadcast(2)
sc.parallelize(1 to 4, 1).map(_ * rate.value).count()
rate.unpersist()
rate.destroy()
`

const python = `words = sc.textFile("book.txt").flatMap(lambda line: line.split())
counts = words.map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b)
counts.collect()
`

// Threads has two threads whose jobs share a stage, and a main thread that waits for them in several ways.
const Threads = `val sums = sc.parallelize(1 to 4, 2).map { n => Thread.sleep(2000); (n % 2, n) }.reduceByKey(_ + _)
val first = new Thread(() => println(sums.count()), "first")
val second = new Thread(() => println(sums.values.sum()), "second")
first.start()
second.start()
Thread.sleep(100)
first.join(500)
first.join()
second.join()
`

const cancelling = `object Cancelling extends App {
  val sums = sc.parallelize(Seq((1, 1)), 2).reduceByKey(_ + _)
  val dropped = sums.countAsync()
  val kept = sums.countAsync()
  dropped.cancel()
  kept.get()
  sums.countAsync()
}
`

// The last job is missed by cancelAllJobs, because the stage that it waits for was created by another.
const cancellingSeveral = `val sums = sc.parallelize(Seq((1, 1)), 2).reduceByKey(_ + _)
sc.setJobGroup("night", "")
sums.countAsync()
sc.cancelJobGroupAndFutureJobs("night")
sums.countAsync()
sc.clearJobGroup()
sc.addJobTag("red")
sums.countAsync()
sc.cancelJobsWithTag("red")
sums.countAsync()
sc.cancelStage(4)
sums.countAsync()
sums.countAsync()
sc.cancelAllJobs()
`

// Scenarios returns small runs that between them take each step of the driver, by name.
func Scenarios() map[string]engine.Scenario {
	resultStageStarts := trace.Moment{Function: "submitMissingTasks", Line: "submit.result"}
	firstResult := trace.Moment{Function: "handleTaskCompletion", Line: "result"}
	broken := func(faults ...engine.Fault) engine.Scenario {
		return engine.Scenario{Program: Textbook, Faults: faults}
	}
	return map[string]engine.Scenario{
		"threads":       {Program: Threads},
		"cancelling":    {Program: cancelling},
		"cancelSeveral": {Program: cancellingSeveral},
		"textbook":      {Program: Textbook},
		"caching":       {Program: caching},
		"checkpoint":    {Program: checkpoint},
		"extra-jobs":    {Program: extraJobs, Assumptions: map[string]string{"take.take": "2"}},
		"broadcast":     {Program: broadcast},
		"python":        {Program: python},
		"no-action":     {Program: "val a = sc.parallelize(1 to 4, 2).map(_ + 1)"},
		"mistake":       {Program: "val a = sc.parallelize(1 to 4, 1)\na.cuont()"},
		"lost-executor": broken(engine.Fault{Kind: cluster.KillExecutor, Executor: "exec-1", At: resultStageStarts}),
		"failed-task":   broken(engine.Fault{Kind: cluster.FailTask, Stage: 2, Partition: 2, At: firstResult}),
		"cancelled":     broken(engine.Fault{Kind: cluster.CancelJob, At: resultStageStarts}),
	}
}
