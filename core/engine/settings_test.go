package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
)

// remarks lists the diagnostics and the notices of a run, each by its line.
func remarks(r *engine.Result) string {
	var all []string
	for _, d := range r.Program.Diagnostics {
		all = append(all, fmt.Sprintf("%d:%s", d.Span.Line, d.Message.Key))
	}
	for _, n := range r.Notices {
		all = append(all, fmt.Sprintf("%d:%s", n.Span.Line, n.Message.Key))
	}
	return strings.Join(all, " ")
}

func TestEachSourceOfSettingsCountsInSparksOrder(t *testing.T) {
	const scalaJob, pythonJob = "\nsc.parallelize(1 to 9).count()", "\nsc.parallelize([1]).count()"
	const submitArguments = "import os\nos.environ['PYSPARK_SUBMIT_ARGS'] = '--master local[5] pyspark-shell'\n"
	flag := map[string]string{"spark.master": "local[3]"}
	for _, test := range []struct {
		program string
		conf    map[string]string
		cores   int // of the one executor, or 0 for the default cluster
	}{
		{"val sc = new SparkContext()" + scalaJob, nil, 0},
		{"val n = 1" + scalaJob, flag, 3},
		{"$ spark-shell --master local[2]\nscala> val n = 1\nscala> sc.parallelize(1 to 9).count()", nil, 2},
		{"$ spark-shell --master local[2]\nscala> val n = 1\nscala> sc.parallelize(1 to 9).count()", flag, 3},
		{"$ ./bin/spark-submit \\\n  --master 'local[7]' \\\n  job.py\nsc = SparkContext()" + pythonJob, nil, 7},
		{submitArguments + "sc = SparkContext()" + pythonJob, nil, 5},
		{submitArguments + "sc = SparkContext()" + pythonJob, flag, 3},
		{"SparkContext.setSystemProperty('spark.master', 'local[6]')\nsc = SparkContext(conf=SparkConf()).getOrCreate()" + pythonJob, flag, 6},
		{`System.setProperty("spark.master", "local[6]"); val sc = new SparkContext(new SparkConf())` + scalaJob, flag, 6},
		{`sys.props("spark.master") = "local[6]"; val sc = SparkSession.builder.getOrCreate().sparkContext` + scalaJob, flag, 6},
		{`val c = new SparkConf(); System.setProperty("spark.master", "local[6]"); val sc = new SparkContext(c)` + scalaJob, flag, 3},
		{`System.setProperty("spark.master", "local[6]"); val sc = new SparkContext(new SparkConf().setMaster("local[2]"))` + scalaJob, flag, 2},
		{`val c = new SparkConf().setMaster("local[2]"); c.clone.setMaster("local[8]"); val sc = new SparkContext(c)` + scalaJob, nil, 2},
		{`val sc = new SparkContext(new SparkConf().setMaster("local[2]").set("spark.task.cpus", "8").remove("spark.task.cpus"))` + scalaJob, nil, 2},
		{"SparkContext('local[8]').stop()\nwith SparkContext('local[7]'):\n    pass\nsc = SparkContext('local[2]')" + pythonJob, nil, 2},
	} {
		r := engine.Run(engine.Scenario{Program: test.program, Conf: test.conf}, engine.Options{})
		want := fmt.Sprint(1, test.cores, test.cores)
		if test.cores == 0 {
			want = "4 1 4"
		}
		if got := fmt.Sprint(len(r.History.Executors), r.History.Executors[0].Cores, len(r.History.Tasks)); got != want || remarks(r) != "" {
			t.Errorf("%s with %v: executors, cores and tasks are %s, want %s. %s", test.program, test.conf, got, want, remarks(r))
		}
	}
}

func TestWhatSparkRefusesOrIgnoresIsSaidAtItsLine(t *testing.T) {
	const job = "\nsc.parallelize([1]).count()"
	for program, want := range map[string]string{
		"c = SparkConf()\nc.setMaster('local [2]')\nsc = SparkContext(conf=c)":                          "2:settings.badMaster",
		"sc = SparkContext('local')\nsc = SparkContext('local')":                                        "2:settings.secondContext",
		"sc.parallelize([1]).count()\nsc = SparkContext('local')":                                       "2:settings.secondContext",
		"SparkContext('local')\ntry: SparkContext('local')\nexcept ValueError: pass" + job:              "",
		"sc = SparkContext(conf=SparkConf()).getOrCreate()" + job:                                       "",
		"sc = SparkContext('local')\nsc.stop()" + job:                                                   "3:settings.stoppedContext",
		"sc = SparkContext('local')\nSparkSession.builder.master('local[2]').getOrCreate()" + job:       "2:settings.tooLate",
		"spark.conf.set('spark.sql.shuffle.partitions', 2)\nspark.conf.set('spark.task.cpus', 2)" + job: "2:settings.fixedAtStart",
		"b = SparkSession.builder\nb.config('spark.shuffle.push.enabled', True).getOrCreate()" + job:    "2:settings.notModelled",
		"sc.setLocalProperty('spark.checkpoint.checkpointAllMarkedAncestors', 'true')" + job:            "1:settings.notModelled",
		"a = sc.parallelize([1])\na.barrier()":                                                          "2:operators.unsupported",
		"a = sc.parallelize([1])\na.withResources(None)":                                                "2:operators.unsupported",

		"import sys\na = sc.parallelize([1])\nif len(sys.argv) > 1:\n    a.count()":       "3:program.idle.arguments",
		"a = sc.parallelize([1])\nif 1 > 2:\n    a.count()":                               "2:program.idle.condition",
		"if __name__ == '__main__':\n    sc.parallelize([1]).map(lambda s: s.count('a'))": "0:engine.noAction",
	} {
		if got := remarks(engine.Run(engine.Scenario{Program: program, Language: "python"}, engine.Options{})); got != want {
			t.Errorf("%s\ngot %q, want %q", program, got, want)
		}
	}
}

func TestSettingsChangeTheSchedule(t *testing.T) {
	tasks := func(r *engine.Result) int { return len(r.History.Tasks) }
	count := func(holds func(*history.Task) bool) func(*engine.Result) int {
		return func(r *engine.Result) (n int) {
			for _, task := range r.History.Tasks {
				if holds(task) {
					n++
				}
			}
			return n
		}
	}
	atOnce := count(func(task *history.Task) bool { return task.Start == 0 })
	nodeLocal := count(func(task *history.Task) bool { return task.Locality == "NODE_LOCAL" })
	jobs := func(r *engine.Result) int { return len(r.History.Jobs) }
	const throws, wide = "sc.parallelize(Seq(0), 1).map(1 / _).count()", "sc.parallelize(1 to 99, 20)"
	const onHostA = `sc.makeRDD((1 to 3).map(n => (n, Seq("host-a")))).count()`
	for _, test := range []struct {
		program, conf string
		measure       func(*engine.Result) int
		without, with int
	}{
		{throws, "master=local[2]", tasks, 4, 1},
		{throws, "master=local[2,3]", tasks, 4, 3},
		{throws, "task.maxFailures=6", tasks, 4, 6},
		{wide + ".count()", "master=local[7] task.cpus=2", atOnce, 4, 3},
		{wide + ".count()", "executor.instances=2 executor.cores=5 task.cpus=3", atOnce, 4, 2},
		{onHostA, "locality.wait=0", atOnce, 1, 3},
		{onHostA, "locality.wait.node=0", atOnce, 1, 2},
		{"sc.parallelize(1 to 9, 1).repartition(1).count()", "shuffle.reduceLocality.enabled=false", nodeLocal, 1, 0},
		{wide + ".filter(_ > 98).take(1)", "rdd.limit.initialNumPartitions=20", jobs, 3, 1},
		{wide + ".filter(_ > 98).take(1)", "rdd.limit.scaleUpFactor=1", jobs, 3, 4},
		{"val a = " + wide + "; a.checkpoint(); a.count()", "checkpoint.dir=saved", jobs, 0, 2},
	} {
		scenario := engine.Scenario{Program: test.program, Language: "scala", Conf: map[string]string{}}
		without := test.measure(engine.Run(scenario, engine.Options{}))
		for _, pair := range strings.Fields(test.conf) {
			name, text, _ := strings.Cut(pair, "=")
			scenario.Conf["spark."+name] = text
		}
		if with := test.measure(engine.Run(scenario, engine.Options{})); without != test.without || with != test.with {
			t.Errorf("%s with %s: %d becomes %d, want %d and %d", test.program, test.conf, without, with, test.without, test.with)
		}
	}
}

func TestAStageGetsAsManyAttemptsAsItsSettingAllows(t *testing.T) {
	scenario := engine.Scenario{Program: "sc.parallelize(1 to 9, 2).map((_, 1)).reduceByKey(_ + _).count()"}
	scenario.Faults = []engine.Fault{{Kind: cluster.LoseMapOutput}}
	scenario.Faults[0].At.Function, scenario.Faults[0].At.Line, scenario.Faults[0].At.Subject = "submitMissingTasks", "submit", "stage:1"
	for attempts, wantStopped := range map[string]bool{"1": true, "2": false} {
		scenario.Conf = map[string]string{"spark.stage.maxConsecutiveAttempts": attempts}
		if r := engine.Run(scenario, engine.Options{}); r.Stopped() != wantStopped {
			t.Errorf("with %s attempts the run stopped: %v", attempts, r.Stopped())
		}
	}
}
