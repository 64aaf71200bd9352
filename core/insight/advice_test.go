package insight

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
)

// The first line of each test program. It makes the RDDs a and b, of 8 partitions, and p, which has a partitioner,
// and imports some functions.
var preludes = map[string]string{
	"scala":  `val a = sc.textFile("a", 8).map(x => (x, 1)); val b = sc.textFile("b", 8).map(x => (x, 1)); val p = a.reduceByKey(_ + _, 4); import mine.{f, ok, clean}` + "\n",
	"python": `a = sc.textFile("a", 8).map(lambda x: (x, 1)); b = sc.textFile("b", 8).map(lambda x: (x, 1)); p = a.reduceByKey(max, 4); from mine import f, ok, clean` + "\n",
}

func read(t *testing.T, language, program string) *Reading {
	t.Helper()
	run := engine.Run(engine.Scenario{Program: preludes[language] + program, Language: language}, engine.Options{})
	for _, d := range run.Program.Diagnostics {
		t.Fatalf("%s: %s", program, messages.Load(messages.English).About(run.History).Text(d.Message))
	}
	return Read(run)
}

// An adviceCase is a program, the line that must get the advice or 0, and the program after "Try it", if that is offered.
type adviceCase struct {
	language, program string
	line              int
	tried             string
}

// checkAdvice also sees that each change silences its advice, and moves a figure the right way.
func checkAdvice(t *testing.T, kind string, figure, direction int, cases []adviceCase) {
	t.Helper()
	ofKind := func(r *Reading) (found []Advice) {
		for _, advice := range r.Suggest() {
			if advice.Title.Key == kind {
				found = append(found, advice)
			}
		}
		return found
	}
	for _, c := range cases {
		before := read(t, c.language, c.program)
		found := ofKind(before)
		if len(found) != min(c.line, 1) || c.line > 0 && found[0].Line != c.line {
			t.Errorf("%s\ngot %v, want advice at line %d", c.program, found, c.line)
			continue
		}
		if c.line == 0 {
			continue
		}
		tried := ""
		if found[0].Mechanical() {
			tried = strings.TrimPrefix(found[0].Apply(before.Run.Scenario.Program), preludes[c.language])
		}
		if tried != c.tried {
			t.Errorf("%s\nbecame\n%s\nwant\n%s", c.program, tried, c.tried)
		} else if tried != "" {
			after := read(t, c.language, tried)
			change := after.measure()[figure] - before.measure()[figure]
			if len(ofKind(after)) > 0 || int(max(-1, min(change, 1))) != direction {
				t.Errorf("%s\nchanges figure %d by %d, and has the advice %v", tried, figure, change, ofKind(after))
			}
		}
	}
}

func TestAMapThatDroppedAPartitioner(t *testing.T) {
	const sum, pySum = ".reduceByKey(_ + _).count()", ".reduceByKey(max).count()"
	checkAdvice(t, "advice.dropped", shuffles, -1, []adviceCase{
		{"scala", "p.map { case (k, v) => (k, v * 2) }" + sum, 2, "p.mapValues(v => v * 2)" + sum},
		{"scala", "p.map(x => (x._1, f(x._2, x._2)))" + sum, 2, "p.mapValues(v => f(v, v))" + sum},
		{"scala", "p.map { case (k, (m, n)) => (k, m) }" + sum, 2, "p.mapValues { case (m, n) => m }" + sum},
		{"scala", "p.map(x => (x._1, x._1.size))" + sum, 2, "p.mapPartitions(_.map(x => (x._1, x._1.size)), preservesPartitioning = true)" + sum},
		{"scala", "p.mapPartitions { rows => rows }" + sum, 2, "p.mapPartitions({ rows => rows }, preservesPartitioning = true)" + sum},
		{"scala", "val q = p\n  .map(clean)\nq.filter(ok).join(p).count()", 3, "val q = p\n  .mapPartitions(_.map(clean), preservesPartitioning = true)\nq.filter(ok).join(p).count()"},
		{"scala", `p.map { case (k, v) => (k, "swap (a, b)" + v) }` + sum, 2, `p.mapValues(v => "swap (a, b)" + v)` + sum},
		{"scala", `p.map(x => (x._1, "x._2" + x._2))` + sum, 2, `p.mapValues(v => "x._2" + v)` + sum},
		{"scala", "p.map { case ((x, y), v) => ((x, y), v + x) }" + sum, 2, "p.mapPartitions(_.map { case ((x, y), v) => ((x, y), v + x) }, preservesPartitioning = true)" + sum},
		{"scala", "val g = (r: (String, Int)) => (r._2, r._1)\np.map(g)" + sum, 0, ""},
		{"python", "p.map(clean,  # tidy\n)" + pySum, 2, "p.map(clean, preservesPartitioning=True,  # tidy\n)" + pySum},
		{"scala", "(p map clean)" + sum, 2, ""},
		{"scala", "p.map { case (k, v) => (v, k) }" + sum, 0, ""},
		{"scala", "p.map(_.swap)" + sum, 0, ""},
		{"scala", "p.map { case (k: String, v: Int) => (k, v + 1) }" + sum, 2, "p.mapValues(v => v + 1)" + sum},
		{"scala", "p.map { case (k, v) => k -> f(v) }" + sum, 2, "p.mapPartitions(_.map { case (k, v) => k -> f(v) }, preservesPartitioning = true)" + sum},
		{"scala", "p.mapPartitions(_.map { case (k, v) => (k, 1) })" + sum, 2, "p.mapPartitions(_.map { case (k, v) => (k, 1) }, preservesPartitioning = true)" + sum},
		{"scala", "p.map((x: (String, Int)) => (x._2, x._1))" + sum, 0, ""},
		{"scala", "p.map { case (k, v) => k.trim -> v }" + sum, 0, ""},
		{"scala", "p.map { case (k, v) if v > 3 => (k, v); case (k, v) => (\"rare\", v) }" + sum, 0, ""},
		{"scala", "p.map { case (k, v) =>\n  val short = k.trim\n  (short, v)\n}" + sum, 0, ""},
		{"scala", "p.map { case (k, v) => if (v > 9) (k, v) else (k.trim, v) }" + sum, 0, ""},
		{"scala", "p.flatMap { case (k, v) => Seq((k, v), (k.trim, v)) }" + sum, 0, ""},
		{"scala", "p.mapPartitions(rows => rows.map { case (k, v) => (v, k) })" + sum, 0, ""},
		{"scala", "p.flatMap { case (_, v) => v.links }" + sum, 0, ""},
		{"scala", "p.map(clean).map(_.swap)" + sum, 0, ""},
		{"scala", "p.map(clean).reduceByKey(_ + _, 5).count()", 0, ""},
		{"scala", "p.map(clean).sortByKey().count()", 0, ""},
		{"scala", "p.map(clean).count()", 0, ""},
		{"scala", "a.map(clean)" + sum, 0, ""},
		{"python", "p.map(lambda kv: (kv[0], kv[1] * 2))" + pySum, 2, "p.mapValues(lambda v: v * 2)" + pySum},
		{"python", "p.map(clean).join(p).count()", 2, "p.map(clean, preservesPartitioning=True).join(p).count()"},
		{"python", "p.map(clean).join(b).count()", 0, ""},
		{"python", "p.map(lambda kv: (kv[1], kv[0]))" + pySum, 0, ""},
		{"python", "p.map(lambda kv: [kv[1], kv[0]])" + pySum, 0, ""},
		{"python", "p.map(lambda kv: kv[::-1])" + pySum, 0, ""},
		{"python", "p.flatMap(lambda kv: [(kv[0].lower(), kv[1])])" + pySum, 0, ""},
		{"python", "def g(kv):\n  return kv[1], kv[0]\np.map(g)" + pySum, 0, ""},
		{"python", "def g(kv):\n  k, v = kv\n  return (k, v + 1)\np.map(g)" + pySum, 5, "def g(kv):\n  k, v = kv\n  return (k, v + 1)\np.map(g, preservesPartitioning=True)" + pySum},
		{"scala", "def g(r: (String, Int)): (Int, String) = {\n  val (k, v) = r\n  (v, k)\n}\np.map(g)" + sum, 0, ""},
		{"scala", "def g(r: (String, Int)) = (r._1, 0)\np.map(g)" + sum, 3, "def g(r: (String, Int)) = (r._1, 0)\np.mapPartitions(_.map(g), preservesPartitioning = true)" + sum},
		{"python", "a.sortByKey().map(clean)" + pySum, 0, ""},
		{"python", "a.map(clean)" + pySum, 0, ""},
	})
}

func TestAnRDDThatSeveralJobsCompute(t *testing.T) {
	const twice, cached = "q = b.filter(ok)\nq.count()\nq.map(f).collect()", "q = b.filter(ok).cache()\nq.count()\nq.map(f).collect()"
	checkAdvice(t, "advice.recomputed", sourceReads, -1, []adviceCase{
		{"scala", "val " + twice, 2, "val " + cached},
		{"scala", "b.filter(ok).sortByKey().collect()", 2, "b.filter(ok).cache().sortByKey().collect()"},
		{"scala", "val q = b.randomSplit(Array(1.0, 1.0))(0)\nq.count()\nq.count()", 2, ""},
		{"scala", "for (i <- 0 to 1) { val q = sc.textFile(\"c\"); if (i > 0) q.persist(StorageLevel.DISK_ONLY); q.count(); q.count() }", 2, ""},
		{"scala", "val " + cached, 0, ""},
		{"scala", "b.filter(ok).take(1000000)", 0, ""},
		{"scala", "b.first()\nb.count()", 0, ""},
		{"scala", "val n = sc.parallelize(1 to 9)\nn.count()\nn.count()", 0, ""},
		{"python", twice, 2, cached},
		{"python", cached, 0, ""},
		{"python", "a.count()\nb.count()", 0, ""},
	})
}

func TestACacheThatIsNeverRead(t *testing.T) {
	const loop = "var q = b\nfor (i <- 1 to 3) { q = q.map(f).cache(); q.count() }"
	checkAdvice(t, "advice.unread", cacheReads, 0, []adviceCase{
		{"scala", "b.cache().count()", 2, "b.count()"},
		{"scala", "b.count()\nb.persist(StorageLevel.DISK_ONLY)\na.count()", 3, "b.count()\na.count()"},
		{"scala", "val q = b\n  .cache\nq.count()", 3, "val q = b\nq.count()"},
		{"scala", "b.cache() // big\nb.count()", 2, "// big\nb.count()"},
		{"scala", "b.cache().count()\nb.count()", 0, ""},
		{"scala", "b.localCheckpoint().count()", 0, ""},
		{"scala", "b.cache().zip(b.map(f)).count()", 0, ""},
		{"scala", "b.cache()", 0, ""},
		{"scala", loop, 0, ""},
		{"python", "q = b \\\n  .cache()\nq.count()", 3, "q = b\nq.count()"},
		{"python", "if True:\n  b.cache()\nb.count()", 3, "if True:\n  pass\nb.count()"},
		{"python", "def main():\n  b.cache()  # big\n  b.count()\nmain()", 3, "def main():\n  # big\n  b.count()\nmain()"},
		{"python", "x = [b]\nif True:\n\tx[0].cache()\n\tb.count()", 4, "x = [b]\nif True:\n\tb.count()"},
		{"python", "b.cache(); b.count()", 2, "b.count()"},
		{"scala", "for (i <- 1 to 1) {\n  b.cache()\n  b.count()\n}", 3, "for (i <- 1 to 1) {\n  b.count()\n}"},
		{"scala", "if (true) {\n  b.cache()\n}\nb.count()", 3, "if (true) {\n}\nb.count()"},
		{"scala", "if (true) b.cache()\nb.count()", 2, "if (true) ()\nb.count()"},
		{"scala", "def kept() = {\n  b.cache()\n}\nkept().count()", 3, "def kept() = {\n  b\n}\nkept().count()"},
		{"python", "b.cache().count()\nb.count()", 0, ""},
	})
}

func TestGroupsThatAreOnlyAggregated(t *testing.T) {
	checkAdvice(t, "advice.grouped", combining, 1, []adviceCase{
		{"scala", "b.groupByKey().mapValues(_.sum).count()", 2, "b.reduceByKey(_ + _).count()"},
		{"scala", "b.groupByKey(3).map { case (k, vs) => (k, vs.size) }.count()", 2, "b.mapValues(_ => 1).reduceByKey(_ + _, 3).count()"},
		{"scala", "val g = b.groupByKey\nval m = g.mapValues(v => v.max)\nm.count()", 2, "val g = b.reduceByKey((a, b) => Seq(a, b).max)\nval m = g\nm.count()"},
		{"scala", "b.groupByKey().mapValues(v => v.sum / v.size).count()", 2, ""},
		{"scala", "b.groupByKey().mapValues(_.toList.sorted).count()", 0, ""},
		{"scala", "val g = b.groupByKey()\ng.mapValues(_.sum).count()\ng.collect()", 0, ""},
		{"scala", "p.groupByKey().mapValues(_.sum).count()", 0, ""},
		{"python", "b.groupByKey().mapValues(sum).count()", 2, "b.reduceByKey(lambda a, b: a + b).count()"},
		{"python", "b.groupByKey(3).map(lambda kv: (kv[0], min(kv[1]))).collect()", 2, "b.reduceByKey(min, 3).collect()"},
		{"python", "b.groupByKey() \\\n  .mapValues(max) \\\n  .count()", 2, "b.reduceByKey(max) \\\n  .count()"},
		{"scala", "b.groupByKey().mapValues(v => v.take(v.size - 1)).count()", 0, ""},
		{"python", "b.groupByKey(partitionFunc=len).mapValues(max).count()", 2, "b.reduceByKey(max, partitionFunc=len).count()"},
		{"python", "b.groupByKey().mapValues(list).count()", 0, ""},
		{"python", "g = b.groupByKey()\ng.mapValues(len).count()\ng.collect()", 0, ""},
	})
}

func TestAJoinThatShufflesTheSameSideEachTurn(t *testing.T) {
	scala := func(links string, turns int) string {
		return fmt.Sprintf("val links = b.filter(ok)%s\nvar r = a\nfor (i <- 1 to %d) r = links.join(r).map(f)\nr.count()", links, turns)
	}
	python := func(links, join string) string {
		return fmt.Sprintf("links = b.filter(ok)%s\nr = a\nfor i in range(3):\n  r = %s.map(f)\nr.count()", links, join)
	}
	const once, pyOnce = ".partitionBy(new org.apache.spark.HashPartitioner(8)).cache()", ".partitionBy(8).cache()"
	checkAdvice(t, "advice.loop", mapTasks, -1, []adviceCase{
		{"scala", scala("", 3), 4, scala(once, 3)},
		{"scala", scala(".cache()", 3), 4, scala(once, 3)},
		{"scala", scala("", 1), 0, ""},
		{"scala", scala(once, 3), 0, ""},
		{"python", python("", "links.join(r)"), 5, python(pyOnce, "links.join(r.partitionBy(8))")},
		{"python", python("", "r.join(links, 8)"), 5, python(pyOnce, "r.partitionBy(8).join(links, 8)")},
		{"python", python(pyOnce, "links.join(r)"), 5, python(pyOnce, "links.join(r.partitionBy(8))")},
		{"python", python(pyOnce, "links.join(r.partitionBy(8))"), 0, ""},
	})
}

func TestACoalesceThatSqueezesAStage(t *testing.T) {
	for _, language := range []string{"scala", "python"} {
		checkAdvice(t, "advice.squeezed", tasks, 1, []adviceCase{
			{language, "b.coalesce(1).count()", 2, "b.repartition(1).count()"},
			{language, "b.coalesce(4).count()", 0, ""},
			{language, "b.repartition(1).count()", 0, ""},
			{language, `sc.textFile("c", 8).coalesce(1).count()`, 0, ""},
			{language, "b.cache().count()\nb.coalesce(1).count()", 0, ""},
		})
	}
}

func TestARepartitionBeforeAnotherShuffle(t *testing.T) {
	checkAdvice(t, "advice.twice", shuffles, -1, []adviceCase{
		{"scala", "b.repartition(16).reduceByKey(_ + _).count()", 2, "b.reduceByKey(_ + _, 16).count()"},
		{"scala", "b.repartition(16).map(f).groupByKey(2).count()", 2, "b.map(f).groupByKey(2).count()"},
		{"scala", "b.repartition(16).join(a).count()", 2, "b.join(a, 16).count()"},
		{"scala", "b.repartition(16).map(f).count()", 0, ""},
		{"scala", "b.reduceByKey(_ + _).repartition(16).count()", 0, ""},
		{"scala", "val q = b.repartition(16)\nq.groupByKey().count()\nq.count()", 0, ""},
		{"python", "b.repartition(16).groupByKey().count()", 2, "b.groupByKey(numPartitions=16).count()"},
		{"python", "b.repartition(16).map(f).count()", 0, ""},
	})
}

func TestAProgramThatStopsEarlyGetsNoAdvice(t *testing.T) {
	run := engine.Run(engine.Scenario{Program: preludes["scala"] + "b.cache().count()\nb.cuont()"}, engine.Options{})
	if advice := Read(run).Suggest(); len(advice) > 0 || len(run.History.Jobs) != 1 {
		t.Errorf("got %v after %d jobs", advice, len(run.History.Jobs))
	}
}

func TestAJobThatReadsACheckpointIsNotSaidToComputeIt(t *testing.T) {
	for language := range preludes {
		r := read(t, language, "sc.setCheckpointDir(\"d\")\nb.checkpoint()\nb.count()\nb.count()\nb.count()")
		advice := r.Suggest()
		if len(advice) != 1 {
			t.Fatalf("%s: got %v", language, advice)
		}
		got := messages.Load(messages.English).About(r.h).Text(advice[0].Finding)
		if !strings.HasPrefix(got, "Each of job 0 and job 1 computes b") || !strings.Contains(got, "here job 1") {
			t.Errorf("%s: %s", language, got)
		}
	}
}
