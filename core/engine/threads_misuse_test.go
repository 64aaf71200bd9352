package engine_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
)

// A misuse is the makings of programs that call a thread library in any way, right or wrong.
type misuse struct {
	language                 program.Language
	start                    string
	objects, methods, values []string
}

var misuses = []misuse{
	{
		program.Scala, futureImports + "import java.util.concurrent.{Executors, Semaphore, CountDownLatch, ArrayBlockingQueue}\nval r = sc.parallelize(1 to 4, 2)\n",
		strings.Fields(`r.countAsync() r.takeAsync(3) Future(r.count()) Future Await Promise[Int]() List(1,2).par Executors Executors.newFixedThreadPool(2)
			Thread Thread.currentThread() sc 2.seconds Duration`),
		strings.Fields(`get cancel map flatMap filter recover transform zip onComplete andThen sequence traverse firstCompletedOf result ready success failure
			complete completeWith foreach count submit execute invokeAll awaitTermination newFixedThreadPool sleep join start interrupt synchronized
			cancelJob cancelStage cancelJobGroup setJobGroup setLocalProperty getLocalProperty addJobTag apply toMillis`),
		strings.Fields(`0 -1 1e300 "a" null None Nil List(1) r Future(1) r.countAsync() 1.second Duration.Inf (x=>x) (()=>r.count()) com.acme.x`),
	},
	{
		program.Python, "import acme, time, queue, threading, pyspark, concurrent.futures as cf\nfrom multiprocessing.pool import ThreadPool\nr = sc.parallelize(range(4), 2)\n",
		strings.Fields(`threading time cf pyspark sc cf.ThreadPoolExecutor(2) cf.ThreadPoolExecutor().submit(r.count) ThreadPool(2) queue.Queue(1)
			threading.Thread(target=r.count) threading.Lock() threading.Event()`),
		strings.Fields(`Thread Timer Semaphore sleep wait as_completed ThreadPoolExecutor InheritableThread inheritable_thread_target submit map starmap imap
			imap_unordered apply apply_async map_async shutdown result exception add_done_callback put get start join acquire release setJobGroup cancelJobGroup`),
		strings.Fields(`0 -1 1e300 "a" None [] [1,2] [(1,2)] {1:2} r r.count abs acme.x`),
	},
}

func TestMisusedThreadsEndTheRunInGoodOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	anyOf := func(choices []string) string { return choices[random.IntN(len(choices))] }
	for _, m := range misuses {
		for _, object := range m.objects {
			for _, method := range m.methods {
				args := make([]string, random.IntN(4))
				for i := range args {
					args[i] = anyOf(m.values)
				}
				text := m.start + "print(" + object + "." + method + "(" + strings.Join(args, ", ") + "))"
				wantEveryJobEnded(t, engine.Scenario{Program: text, Language: string(m.language)})
			}
		}
	}
}

func wantEveryJobEnded(t *testing.T, scenario engine.Scenario) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%s\npanics: %v", scenario.Program, cause)
		}
	}()
	for _, job := range engine.Run(scenario, engine.Options{}).History.Jobs {
		if job.Status.Last() == history.JobRunning {
			t.Errorf("%s\nleaves job %d running", scenario.Program, job.ID)
		}
	}
}
