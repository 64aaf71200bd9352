package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/tests/catalogcheck"
)

const futureImports = "import scala.concurrent._, scala.concurrent.duration._, ExecutionContext.Implicits.global\n"

func TestEachWayToOverlapSharesTheRunningStage(t *testing.T) {
	const (
		scala  = futureImports + "val r = sc.parallelize(1 to 8, 4).map((_, 1)).reduceByKey(_ + _)\n"
		python = "import concurrent.futures, multiprocessing.pool, threading\nr = sc.parallelize(range(8), 4).map(lambda n: (n, 1)).reduceByKey(max)\n"
	)
	for _, text := range []string{
		scala + "List(r.countAsync(), r.countAsync()).foreach(_.get())",
		scala + "List(r.foreachAsync(_ => ()), r.collectAsync()).foreach(_.get())",
		scala + "Await.result(Future(r.count()).zip(Future(r.count())), Duration.Inf)",
		scala + "List(1, 2).par.foreach(_ => r.count())",
		scala + "for (_ <- 1 to 2) new Thread(() => r.count()).start()",
		scala + "val pool = java.util.concurrent.Executors.newFixedThreadPool(2)\nfor (_ <- 1 to 2) pool.execute(() => r.count())\npool.shutdown()",
		python + "for _ in range(2): threading.Thread(target=r.count).start()",
		python + "with concurrent.futures.ThreadPoolExecutor() as pool: pool.map(lambda _: r.count(), [1, 2])",
		python + "multiprocessing.pool.ThreadPool(2).map(lambda _: r.count(), [1, 2])",
	} {
		t.Run(text[strings.LastIndex(text, "\n")+1:], func(t *testing.T) {
			result := record(engine.Scenario{Program: text})
			if len(result.Program.Diagnostics)+len(result.Notices) > 0 {
				t.Errorf("got %v and %v", result.Program.Diagnostics, result.Notices)
			}
			wantStates(t, result.History, "created running done", "created waiting running done", "created waiting running done")
		})
	}
}

func TestAPoolOfOneThreadRunsItsJobsInTurn(t *testing.T) {
	h := record(engine.Scenario{Program: `from concurrent.futures import ThreadPoolExecutor
r = sc.parallelize([(1, 1)], 2).reduceByKey(max)
with ThreadPoolExecutor(1) as pool: pool.map(lambda _: r.count(), [1, 2])`}).History
	wantStates(t, h, "created running done", "created waiting running done", "created skipped", "created running done")
}

func TestFairSchedulingLetsAShortJobOvertake(t *testing.T) {
	const text = `def slow(tasks: Int) = sc.parallelize(1 to tasks, tasks).foreachAsync(_ => Thread.sleep(1000))
		val long = slow(16)
		sc.setLocalProperty("spark.scheduler.pool", "short")
		List(slow(1), long).foreach(_.get())`
	for mode, overtakes := range map[placement.SchedulingMode]bool{placement.FIFO: false, placement.Fair: true} {
		jobs := record(engine.Scenario{Program: text, Cluster: cluster.Spec{SchedulerMode: mode}}).History.Jobs
		if long, short := jobs[0].End, jobs[1].End; short < long != overtakes {
			t.Errorf("under %s the long job ends at %v and the short one at %v", mode, long, short)
		}
	}
}

func TestEachWaitingThreadKeepsItsStack(t *testing.T) {
	steps := record(engine.Scenario{Program: catalogcheck.Threads}).Trace
	at, _ := steps.Find(trace.Moment{Function: "runTask", Line: "result"}, 0)
	var got []string
	for _, paused := range steps.PausedThreads(at) {
		step := steps.Step(paused)
		got = append(got, step.Frame.Root().Thread+" "+step.Message().Key)
	}
	if want := []string{"first runJob.wait", "second runJob.wait"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if left := steps.PausedThreads(steps.Len() - 1); len(left) > 0 {
		t.Errorf("threads still wait at the end, at the steps %v", left)
	}
}

func TestAProgramThatWouldHangSaysSo(t *testing.T) {
	for text, key := range map[string]string{
		futureImports + "Await.result(Promise[Int]().future, Duration.Inf)": "threads.deadlock",
		"from queue import Queue\nQueue().get()":                            "threads.deadlock",
	} {
		found := engine.Run(engine.Scenario{Program: text}, engine.Options{}).Program.Diagnostics
		if len(found) != 1 || found[0].Severity != program.Error || found[0].Message.Key != key || found[0].Span.Line != 2 {
			t.Errorf("%s\ngot %v, want %s at line 2", text, found, key)
		}
	}
}

// overlapping returns one of the programs of withRows with each action done twice: first in turn,
// and then with all of them at once, in random pools, and the results printed in the same order.
func overlapping(text string, random *rand.Rand) (inTurn, atOnce string) {
	atOnce = futureImports
	var printing string
	for line := range strings.Lines(text) {
		name, rest, isAction := strings.Cut(line, ".collect()")
		if !isAction {
			inTurn, atOnce = inTurn+line, atOnce+line
			continue
		}
		for i := range 2 {
			pool := fmt.Sprintf(`sc.setLocalProperty("spark.scheduler.pool", "p%d")`, random.IntN(3))
			form := []string{"val %s_%d = Future { %s; %[1]s.collect() }\n", "val %s_%d = { %s; %[1]s.collectAsync() }\n"}[random.IntN(2)]
			inTurn, atOnce = inTurn+line, atOnce+fmt.Sprintf(form, name, i, pool)
			printing += fmt.Sprintf("Await.result(%s_%d, Duration.Inf)%s", name, i, rest)
		}
	}
	return inTurn, atOnce + printing
}

func TestOverlappingJobsKeepTheRulesAndLoseNoRow(t *testing.T) {
	recovered := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		scenario := withRows(randomScenario(random), random)
		sound := engine.Scenario{Cluster: scenario.Cluster, Files: scenario.Files}
		sound.Program, scenario.Program = overlapping(scenario.Program, random)
		scenario.Cluster.SchedulerMode = []placement.SchedulingMode{placement.FIFO, placement.Fair}[random.IntN(2)]
		scenario.Faults = append(scenario.Faults, engine.Fault{Kind: cluster.LoseMapOutput, At: resultStageStarts, Shuffle: random.IntN(2)})

		result := record(scenario)
		problems := brokenRules(scenario, result)
		got, want := result.Program.Output(), engine.Run(sound, engine.Options{}).Program.Output()
		if want == "" || got != want && (!result.Stopped() || !strings.HasPrefix(want, got)) {
			problems = append(problems, fmt.Sprintf("it printed\n%s\nand in turn, without faults\n%s", got, want))
		}
		for _, problem := range problems {
			t.Fatalf("seed %d: %s\n%s\n%+v", seed, problem, scenario.Program, scenario.Faults)
		}
		if !result.Stopped() && retriesASharedStage(result.History) {
			recovered++
		}
	}
	if recovered < 10 {
		t.Errorf("only %d runs retried a stage that jobs share: the faults hardly test recovery", recovered)
	}
}

func retriesASharedStage(h *history.History) bool {
	return slices.ContainsFunc(h.Jobs, func(job *history.Job) bool {
		return slices.ContainsFunc(job.Stages, func(id int) bool { return h.Stage(id).Job != job.ID && len(h.Stage(id).Attempts) > 1 })
	})
}

func TestAFunctionCannotTakeItsRunnableAlong(t *testing.T) {
	const start = "val r = sc.parallelize(1 to 4, 2)\n"
	inRunnable := func(code string) string {
		return "for (k <- Seq(2)) new Runnable { def run(): Unit = { " + code + " } }.run()"
	}
	for text, refused := range map[string]bool{
		inRunnable("r.filter(_ > k).count()"): true,
		"class W(k: Int) extends Thread { override def run() = r.map(_ + k).count() }\nnew W(1).run()":            true,
		inRunnable("val own = k; r.filter(_ > own).count()"):                                                      false,
		inRunnable("r.keyBy(_ % 2).map { case (k, v) => k }.count()"):                                             false,
		"for (k <- Seq(2)) new Thread(() => r.filter(_ > k).count()).start()":                                     false,
		"class W(k: Int) extends Runnable with Serializable { def run() = r.map(_ + k).count() }\nnew W(1).run()": false,
	} {
		result := engine.Run(engine.Scenario{Program: start + text}, engine.Options{})
		said := slices.ContainsFunc(result.Program.Diagnostics, func(d program.Diagnostic) bool { return d.Message.Key == "rows.dragsInstance" })
		if said != refused || (len(result.History.Jobs) == 0) != refused {
			t.Errorf("%s\nran %d jobs, with %v", text, len(result.History.Jobs), result.Program.Diagnostics)
		}
	}
}

func TestAnUncaughtExceptionEndsOnlyItsThread(t *testing.T) {
	report := engine.Run(engine.Scenario{Program: "from threading import Thread\nThread(target=lambda: 1 // 0, name='t').start()\nprint('on')"}, engine.Options{}).Program
	if report.Output() != "on\n" || len(report.Diagnostics) != 1 {
		t.Fatalf("printed %q, with %v", report.Output(), report.Diagnostics)
	}
	said := messages.Load(messages.English).About(nil).Text(report.Diagnostics[0].Message)
	if !strings.HasPrefix(said, "Nothing catches ZeroDivisionError") || !strings.Contains(said, "the thread t,") {
		t.Errorf("said %q", said)
	}
}
