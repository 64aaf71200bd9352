package spark_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/rdd"
)

const scala, python = program.Scala, program.Python

var pairs = inputs{
	scala:  "val a = sc.parallelize(1 to 99, 4).map(n => (n, n))\n",
	python: "a = sc.parallelize(range(99), 4).map(lambda n: (n, n))\n",
}

func (r *run) last() *rdd.RDD { return r.made[len(r.made)-1] }

func TestMistakesAreExplainedAtTheirLine(t *testing.T) {
	for _, test := range []struct {
		language   program.Language
		line, want string
	}{
		{scala, "a.zip(sc.parallelize(1 to 9, 3)).count()", "These have 4 and 3"},
		{python, "a.zip(sc.parallelize([1], 3))", "These have 4 and 3"},
		{scala, "a.repartition(0)", "at least 1 partition here, not 0"},
		{python, "a.reduceByKey(max, -2)", "at least 1 partition here, not -2"},
		{scala, "sc.parallelize(1 to 9, 2000000000)", "The limit here is 100000"},
		{python, "a.repartition(10 ** 15)", "The limit here is 100000"},
		{scala, "val b = a.repartition(99999); b.cartesian(b)", "The limit here is 100000"},
		{scala, "for (i <- 1 to 30000) a.map(x => x)", "more than 20000 RDDs"},
		{scala, "var b = a; while (true) b = b.map(x => x)", "more than 2000 RDDs long"},
		{python, "for i in range(2000): a = a.map(str)", "More than 1000 Python operators"},
		{python, "for i in range(6000): a.count()", "more than 5000 jobs"},
		{scala, "a.checkpoint()", "setCheckpointDir"},
		{scala, "a.cache().persist(StorageLevel.DISK_ONLY)", "already persisted as `MEMORY_ONLY`"},
		{scala, "a.treeReduce((x, y) => x, 0)", "depth of the tree"},
		{scala, "a.reduceBykey(_ + _)", "Did you mean `reduceByKey`"},
		{python, "sc.textfile('a')", "Did you mean `textFile`"},
		{python, "a.reduceByKey(max, numPartition=2)", "Did you mean `numPartitions`"},
		{python, "a.map(str, colour=2)", "no parameter `colour`"},
		{python, "a.join()", "`other` is missing"},
		{scala, "a.cogroup()", "`other` is missing"},
		{scala, "a.take(1, 2)", "one argument too many"},
		{scala, "a.join(3)", "needs an RDD here, not `Int`"},
		{python, "import db; a.union(db.load())", "cannot tell which RDD `db.load()` is"},
		{scala, "a.partitionBy(4)", "needs a partitioner"},
		{scala, "sc.emptyRDD[Int].first()", "This RDD is empty"},
		{python, "sc.union([])", "at least one RDD"},
		{python, "sc.range(0, 9, 0)", "cannot be 0"},
		{python, "sc.runJob(a, list, [7])", "no partition 7"},
		{python, "sc.stop(); SparkContext(conf=SparkConf().set('spark.default.parallelism', 'many'))", `refuses the value "many"`},
		{python, "a.persist(StorageLevel.MEMORY_ONLY_SER)", "Use `MEMORY_ONLY`"},
		{scala, "a.takeSample(false, Int.MaxValue)", "a sample this large"},
		{scala, "a.sample(false, 10)", "share of the rows"},
		{scala, "a.map(p => (Array(p._1), 1)).reduceByKey(_ + _)", "refuses an `Array` as a key"},
		{scala, `sc.textFile("f").map(_.split(" ")).distinct()`, "refuses an `Array` as a key"},
		{scala, "a.toDF().writeStream.start()", "`writeStream` belongs to Structured Streaming"},
	} {
		r := runInput(t, program.Input{Language: test.language, Text: pairs[test.language] + test.line})
		if !r.Failed() {
			t.Errorf("%s: no error, want %q", test.line, test.want)
			continue
		}
		got := r.Diagnostics[len(r.Diagnostics)-1]
		if text := english(got.Message); got.Span.Line != 2 || !strings.Contains(text, test.want) {
			t.Errorf("%s: line %d: %s\nwant line 2: %s", test.line, got.Span.Line, text, test.want)
		}
		if len(r.made) == 0 {
			t.Errorf("%s: the RDDs before the mistake are gone", test.line)
		}
	}
}

func TestADeepLineageIsWarnedOf(t *testing.T) {
	const chain = "sc.setCheckpointDir(\"c\"); var b = a; for (i <- 1 to %d) { b = b.map(x => x); if (i == %d) { b.checkpoint(); b.first() } }; b.first()"
	for _, test := range []struct{ maps, cutAt, warnings int }{{200, 0, 0}, {300, 0, 1}, {300, 150, 0}} {
		got := runInput(t, program.Input{Text: pairs[scala] + fmt.Sprintf(chain, test.maps, test.cutAt)}).Diagnostics
		if len(got) != test.warnings || len(got) > 0 && !strings.Contains(english(got[0].Message), "`checkpoint()`") {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestALongLiteralIsNoEndlessLoop(t *testing.T) {
	items := strings.Join(strings.Fields(strings.Trim(fmt.Sprint(rdd.Upto(20_000)), "[]")), ",")
	if r := mustRun(t, scala, "println(Seq("+items+").size + Set("+items+").size)"); r.Output() != "40000\n" {
		t.Errorf("got %q", r.Output())
	}
}

// A partitioner of n partitions suits an input of ten times as many only where the JVM's logarithms round that way.
func TestATenfoldRatioQualifiesForTheCountsThatSparkAccepts(t *testing.T) {
	var got []int
	for n := 1; n <= 200; n++ {
		sc := rdd.NewContext(rdd.Detached{}, 4)
		placed := sc.Parallelize(1, rdd.FromArgument).PartitionBy(rdd.Hash(n))
		if placed.Cogroup(nil, sc.Parallelize(10*n, rdd.FromArgument)).NumPartitions == n {
			got = append(got, n)
		}
	}
	if diff := cmp.Diff([]int{4, 5, 11, 12, 16, 21, 25, 26, 32, 34, 42, 45, 46, 52, 55, 56, 60, 68, 83, 90, 91, 92, 95, 98}, got); diff != "" {
		t.Error(diff)
	}
}

// shape is the partitions of the last RDD, and how many each job asked for.
func (r *run) shape() string {
	var jobs []int
	for _, job := range r.jobs {
		jobs = append(jobs, len(job.Partitions))
	}
	return fmt.Sprint(r.last().NumPartitions, jobs)
}

func TestWhatDependsOnTheDataIsAnEditableAssumption(t *testing.T) {
	for _, test := range []struct {
		language                     program.Language
		text, answer, before, edited string
	}{
		{scala, `sc.textFile("a.txt").count()`, "7", "2 [2]", "7 [7]"},
		{python, `sc.textFile("a.txt.gz", 8).count()`, "3", "1 [1]", "3 [3]"},
		{python, `sc.textFile("hdfs://logs/2024-*").count()`, "12", "2 [2]", "12 [12]"},
		{scala, `sc.parallelize(1 to 99, 10).filter(_ > 90).take(1)`, "10", "10 [1]", "10 [1 4 5]"},
		{python, `sc.range(99, numSlices=10).filter(bool).first()`, "3", "10 [1]", "10 [1 4]"},
		{scala, `sc.parallelize(1 to 99, 4).keyBy(_ % 2).sortByKey()`, "2", "4 [4]", "2 [4]"},
		{scala, `words.count()`, "6", "4 [4]", "6 [6]"},
	} {
		r := mustRun(t, test.language, test.text)
		if len(r.Assumptions) != 1 || r.shape() != test.before {
			t.Errorf("%s: got %s with assumptions %v, want %s with one", test.text, r.shape(), r.Assumptions, test.before)
			continue
		}
		answers := map[string]string{r.Assumptions[0].Key: test.answer}
		if got := runInput(t, program.Input{Language: test.language, Text: test.text, Assumptions: answers}).shape(); got != test.edited {
			t.Errorf("%s with %v: got %s, want %s", test.text, answers, got, test.edited)
		}
	}
}

func TestAListsLengthIsAssumedOnlyWhereItMatters(t *testing.T) {
	const source = "import db\na = sc.parallelize(db.rows())\n"
	if r := mustRun(t, python, source+"a.map(str).count()"); len(r.Assumptions) != 0 {
		t.Errorf("a map needs no length, but got %v", r.Assumptions)
	}
	if r := mustRun(t, python, source+"a.union(sc.parallelize([1])).count()"); len(r.Assumptions) != 1 {
		t.Errorf("a union compares batch sizes, but got %v", r.Assumptions)
	}
}

func TestDefaultParallelism(t *testing.T) {
	for _, test := range []struct {
		language program.Language
		context  string
		want     int
	}{
		{scala, `new SparkContext("local", "app")`, 1},
		{scala, `new SparkContext("local[6, 2]", "app")`, 6},
		{scala, `new SparkContext(new SparkConf().setMaster("local[*]"))`, 4},
		{scala, `new SparkContext(new SparkConf().setMaster("yarn"))`, 4},
		{scala, `SparkSession.builder.master("local[2]").config("spark.default.parallelism", 9).getOrCreate()`, 9},
		{python, `SparkContext(master="local[3]")`, 3},
		{python, `SparkContext("local[3]"); SparkContext.getOrCreate(SparkConf().setMaster("local[7]"))`, 3},
		{python, `SparkSession.builder.config(map={"spark.default.parallelism": 5}).getOrCreate()`, 5},
	} {
		if got := mustRun(t, test.language, test.context+"\nsc.range(0, 99)").last().NumPartitions; got != test.want {
			t.Errorf("%s: %d slices, want %d", test.context, got, test.want)
		}
	}
}

func TestPreferredLocationsOfTheProgramAreHonoured(t *testing.T) {
	for _, text := range []string{
		`sc.makeRDD(Seq((1, Seq("h0")), (2, Seq("h1"))))`,
		`case class Slice(index: Int) extends Partition
		class Mine(sc: SparkContext) extends RDD[Int](sc, Nil) {
		  def getPartitions = Array(Slice(0), Slice(1))
		  def compute(split: Partition, task: TaskContext) = Iterator(1)
		  override def getPreferredLocations(split: Partition) = Seq("h" + split.index)
		}
		new Mine(sc)`,
	} {
		r := mustRun(t, scala, text).last()
		got := slices.Concat(r.PreferredLocations(0), r.PreferredLocations(1))
		if diff := cmp.Diff([]rdd.Location{{Host: "h0"}, {Host: "h1"}}, got); diff != "" {
			t.Errorf("%s\n%s", text, diff)
		}
	}
}

func TestAJoinRecordsWhereItCameFrom(t *testing.T) {
	const text = "val b = a.reduceByKey(_ + _, 8)\nval c = a.reduceByKey(_ max _, 2)\nval all = a\n  .cogroup(b, c)"
	r := mustRun(t, scala, pairs[scala]+text)
	grouped, all := r.made[len(r.made)-2], r.last()
	var reasons []rdd.Reason
	for _, dep := range grouped.Lineage() {
		reasons = append(reasons, dep.Reason)
	}
	got := fmt.Sprintf("%s %s line %d %s %v %v", all.Name, all.Operator, all.Call.Span.Line, grouped.Count, reasons, r.made[2].Call.Functions)
	const want = "all mapValues line 5 partitioner [noPartitioner equalPartitioner differentPartitioner] [_ + _]"
	if got != want || grouped.Call != all.Call {
		t.Errorf("got  %s\nwant %s, from one call", got, want)
	}
}

func TestAPythonRDDListsTheLearnersOperators(t *testing.T) {
	r := mustRun(t, python, pairs[python]+"b = a.reduceByKey(max)\nc = b.map(str).cache()\nidle = c.filter(bool)")
	var got []string
	for _, made := range r.made {
		for _, step := range made.Fused {
			got = append(got, fmt.Sprintf("%d: %s=%s drops:%v pending:%v", made.ID, step.Name, step.Call.Operator, step.DropsPartitioner, made.Pending))
		}
	}
	want := []string{
		"1: =parallelize drops:false pending:false", "1: a=map drops:false pending:false", "1: =reduceByKey drops:false pending:false",
		"5: b=reduceByKey drops:false pending:false", "5: c=map drops:true pending:false",
		"6: idle=filter drops:false pending:true",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFusedStepKnowsThatItSparedAShuffle(t *testing.T) {
	last := mustRun(t, python, pairs[python]+"a.partitionBy(3).reduceByKey(max).count()").last()
	if !last.Fused[0].SparedShuffle || last.Fused[1].SparedShuffle || last.Lineage()[0].Reason != rdd.EqualPartitioner {
		t.Errorf("got %+v, want only reduceByKey to have spared a shuffle", last.Fused)
	}
}

func TestPlacesOfADeepLineageOfDiamondsAreFoundAtOnce(t *testing.T) {
	r := mustRun(t, scala, `var a = sc.makeRDD(Seq((1, Seq("h")))); for (i <- 1 to 200) a = a.cartesian(a)`)
	if got := r.last().PreferredLocations(0); !slices.Equal(got, []rdd.Location{{Host: "h"}}) {
		t.Errorf("got %v, want the source's host", got)
	}
}

// Whatever a row is given, the answer is RDDs or a message, and never a panic.
func TestRowsSurviveAnyArguments(t *testing.T) {
	arguments := map[program.Language][]string{
		scala:  {"0", "-1", "3", "2.5", "99999999999L", "true", "null", `"x"`, "a", "none", "lib.x", "Seq()", "Seq(a, 1)", "0 to 2", "x => x", "new HashPartitioner(2)"},
		python: {"0", "-1", "3", "2.5", "10 ** 18", "True", "None", `"x"`, "a", "none", "lib.x", "[]", "[a, 1]", "range(3)", "len", "a.partitioner"},
	}
	setups := inputs{scala: "import some.lib\nval none = sc.emptyRDD[Int]\n", python: "import lib\nnone = sc.emptyRDD()\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, language := range languages {
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		callees := []string{"sc.union", "sc.runJob", "spark.range", "spark.createDataFrame", "spark.read.csv", "SparkContext", "RangePartitioner"}
		for _, operator := range program.Operators(language) {
			if operator.Kind == program.Source {
				callees = append(callees, "sc."+operator.Name)
			} else {
				callees = append(callees, "a."+operator.Name, "none."+operator.Name)
			}
		}
		for _, callee := range callees {
			for round := range 4 {
				var given []string
				for range round % 4 {
					given = append(given, pick(arguments[language]...))
				}
				line := callee + "(" + strings.Join(given, ", ") + ")" + pick("", ".count()", "(x)")
				t.Run(line, func(t *testing.T) {
					for _, diagnostic := range runInput(t, program.Input{Language: language, Text: pairs[language] + setups[language] + line}).Diagnostics {
						if !catalog.Has(diagnostic.Message.Key) || diagnostic.Span.Line != 4 {
							t.Errorf("line %d: %v", diagnostic.Span.Line, diagnostic.Message)
						}
					}
				})
			}
		}
	}
}

func TestDebugStringIndentsAtEachShuffle(t *testing.T) {
	r := mustRun(t, scala, pairs[scala]+"println(a.reduceByKey(_ + _, 12).keys.toDebugString)")
	const want = `(12) MapPartitionsRDD[3] at keys at ⟨unknown⟩
 |   ShuffledRDD[2] at reduceByKey at ⟨unknown⟩
 +-(4) MapPartitionsRDD[1] at map at ⟨unknown⟩
    |  ParallelCollectionRDD[0] at parallelize at ⟨unknown⟩`
	if len(r.Printed) != 1 || strings.TrimSpace(r.Printed[0].Text) != want {
		t.Errorf("got %v, want\n%s", r.Printed, want)
	}
}
