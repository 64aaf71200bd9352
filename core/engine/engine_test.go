package engine_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/tests/catalogcheck"
)

var resultStageStarts = trace.Moment{Function: "submitMissingTasks", Line: "submit.result"}

func record(scenario engine.Scenario) *engine.Result {
	return engine.Run(scenario, engine.Options{Record: true})
}

// transcript returns the sentence of each step.
func transcript(result *engine.Result) []string {
	speaker := messages.Load(messages.English).About(result.History)
	sentences := make([]string, result.Trace.Len())
	for i := range sentences {
		sentences[i] = speaker.Text(result.Trace.Step(i).Message())
	}
	return sentences
}

func states(stage *history.Stage) string {
	var names []string
	for _, change := range stage.State {
		names = append(names, string(change.Value))
	}
	return strings.Join(names, " ")
}

func wantStates(t *testing.T, h *history.History, want ...string) {
	t.Helper()
	var got []string
	for _, stage := range h.Stages {
		got = append(got, states(stage))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the stages went through %q, want %q", got, want)
	}
}

// wantStopped checks that the run ended for one reason, which is not blamed on the text.
func wantStopped(t *testing.T, result *engine.Result, key string, line int) {
	t.Helper()
	if n := result.Notices; len(n) != 1 || n[0].Message.Key != key || !n[0].Stopped || n[0].Span.Line != line {
		t.Errorf("got the notices %v, want %s at line %d", n, key, line)
	}
	if result.Program.Failed() {
		t.Errorf("got the diagnostics %v, want none", result.Program.Diagnostics)
	}
}

func TestEveryLineOfTheDriverIsReachedAndNarrated(t *testing.T) {
	coverage := catalogcheck.NewCoverage(t)
	for _, scenario := range catalogcheck.Scenarios() {
		result := record(scenario)
		coverage.Add(result.Trace, result.History)
	}
	for _, file := range []string{"engine.txt", "threads.txt"} {
		coverage.Require(engine.Listings()[:4], "../messages/catalogs/en/"+file)
	}
}

func TestTheTextbookJobRunsTwoStagesSideBySide(t *testing.T) {
	result := record(engine.Scenario{Program: catalogcheck.Textbook})
	h := result.History
	wantStates(t, h, "created running done", "created running done", "created waiting running done")
	waits, _ := result.Trace.Find(trace.Moment{Function: "submitStage", Line: "wait", Subject: "stage:2"}, 0)
	if h.Stage(0).State.At(waits) != history.StageRunning || h.Stage(1).State.At(waits) != history.StageRunning {
		t.Error("stages 0 and 1 are not both running when stage 2 begins to wait")
	}
	if first := result.Trace.Step(h.Job(0).From); first.Mark != "action" || h.Source.At(h.Job(0).From).Line != 8 {
		t.Errorf("the job begins at %s, want the action on line 8", first.Message().Key)
	}
}

func TestTheCallStackShowsWhereEachCallerIs(t *testing.T) {
	steps := record(engine.Scenario{Program: catalogcheck.Textbook}).Trace
	at, _ := steps.Find(trace.Moment{Function: "getMissingParentStages", Line: "pop", Subject: "rdd:0"}, 0)
	var stack []string
	for frame := steps.Step(at).Frame; frame.Parent != nil; frame = frame.Parent {
		stack = append(stack, steps.Step(frame.CallSite()).Message().Key)
	}
	want := "submitStage.walk submitStage.parent.next handleJobSubmitted.submit onReceive.job runJob.wait driver.action"
	if got := strings.Join(stack, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASkippedStageSaysWhy(t *testing.T) {
	h := record(engine.Scenario{Program: `val a = sc.parallelize(Seq((1, 1)), 2).groupByKey(2).groupByKey(3)
		a.count()
		a.cache().count()
		a.count()`}).History
	want := map[int]vocab.Value{3: vocab.Stage(4), 4: vocab.Shuffle(0), 6: vocab.Stage(7), 7: vocab.RDD(2)}
	for _, stage := range h.Stages {
		if stage.SkippedFor != want[stage.ID] || (states(stage) == "created skipped") != (want[stage.ID] != nil) {
			t.Errorf("stage %d went through %s for %#v, want it skipped for %#v", stage.ID, states(stage), stage.SkippedFor, want[stage.ID])
		}
	}
}

func TestAStageThatOnePathHidesAndAnotherNeedsIsNeverShownAsSkipped(t *testing.T) {
	result := record(engine.Scenario{
		Program: `val a = sc.parallelize(Seq((1, 1)), 2).groupByKey(2)
			val b = a.mapValues(_.size).persist(StorageLevel.MEMORY_ONLY_2)
			b.count()
			a.zip(b).count()`,
		Faults: []engine.Fault{{Kind: cluster.KillExecutor, Executor: "exec-1", At: trace.Moment{Function: "runJob", Line: "return"}}},
	})
	if _, found := result.Trace.Find(trace.Moment{Function: "getMissingParentStages", Line: "cached", Subject: "rdd:2"}, result.History.Job(1).From); !found {
		t.Fatal("the walk does not look at the cached RDD")
	}
	if stage := result.History.Stage(2); states(stage) != "created running done" || stage.SkippedFor != nil {
		t.Errorf("the shuffle's stage went through %s", states(stage))
	}
}

func TestALostExecutorRerunsOnlyWhatWasLost(t *testing.T) {
	healthy, broken := record(engine.Scenario{Program: catalogcheck.Textbook}), record(catalogcheck.Scenarios()["lost-executor"])
	h, at := broken.History, broken.Faults[0].Step
	if at < 0 || !slices.Equal(transcript(healthy)[:at], transcript(broken)[:at]) {
		t.Fatalf("the fault at step %d changed the past", at)
	}
	for _, shuffle := range h.Shuffles {
		var lost []int
		for partition, output := range shuffle.Outputs {
			if output.At(at) == "exec-1" {
				lost = append(lost, partition)
			}
		}
		writer := h.Stages[slices.IndexFunc(h.Stages, func(s *history.Stage) bool { return s.Shuffle == shuffle.ID })]
		var again []int
		for _, attempt := range writer.Attempts[1:] {
			again = append(again, attempt.Partitions...)
		}
		if len(lost) == 0 || !slices.Equal(again, lost) {
			t.Errorf("stage %d ran %v again, want %v", writer.ID, again, lost)
		}
	}
	if h.Job(0).Status.Last() != history.JobSucceeded || len(broken.Notices) > 0 {
		t.Errorf("the job is %s, with the notices %v", h.Job(0).Status.Last(), broken.Notices)
	}
}

func TestAFaultThatCannotHappenSaysWhy(t *testing.T) {
	result := record(engine.Scenario{Program: catalogcheck.Textbook, Faults: []engine.Fault{
		{Kind: cluster.KillExecutor, Executor: "exec-1", At: trace.Moment{Function: "submitStage", Subject: "stage:9"}},
		{Kind: cluster.KillExecutor, Executor: "exec-9", At: resultStageStarts},
		{Kind: cluster.KillExecutor, Executor: "exec-1", At: trace.Moment{Function: "driver", Line: "end"}},
	}})
	for i, want := range []string{"engine.noMoment", "cluster.missing.executor", "engine.tooLate"} {
		if got := result.Faults[i]; got.Step != -1 || got.Problem.Key != want {
			t.Errorf("fault %d: got %v, want %s", i, got, want)
		}
	}
	if !slices.Equal(transcript(result), transcript(record(engine.Scenario{Program: catalogcheck.Textbook}))) {
		t.Error("faults that did not happen changed the run")
	}
}

func TestFaultsPastTheLimitAreRefused(t *testing.T) {
	faults := slices.Repeat([]engine.Fault{{Kind: cluster.FailTask, At: resultStageStarts}}, engine.MaxFaults)
	result := record(engine.Scenario{Program: catalogcheck.Textbook, Faults: append(faults, engine.Fault{Kind: cluster.CancelJob, At: resultStageStarts})})
	if got := result.Faults[engine.MaxFaults]; got.Problem.Key != "engine.tooManyFaults" || len(result.Notices) > 0 {
		t.Errorf("got %v and the notices %v", got, result.Notices)
	}
}

func TestAFaultBetweenJobsIsFeltByTheNext(t *testing.T) {
	h := record(engine.Scenario{
		Program: "val a = sc.parallelize(Seq((1, 1)), 4).groupByKey()\na.count()\na.count()",
		Faults:  []engine.Fault{{Kind: cluster.KillExecutor, Executor: "exec-2", At: trace.Moment{Function: "runJob", Line: "return"}}},
	}).History
	if attempts := h.Stage(2).Attempts; len(attempts) != 1 || len(attempts[0].Partitions) != 1 {
		t.Errorf("got the attempts %v, want one with the one lost partition", attempts)
	}
}

func TestAFailedJobEndsTheProgram(t *testing.T) {
	result := record(engine.Scenario{Program: catalogcheck.Textbook + "g.count()", Faults: []engine.Fault{{Kind: cluster.CancelJob, At: resultStageStarts}}})
	wantStopped(t, result, "engine.jobFailed", 8)
	wantStates(t, result.History, "created running done", "created running done", "created waiting running failed")
	if jobs := result.History.Jobs; len(jobs) != 1 || jobs[0].Status.Last() != history.JobFailed {
		t.Errorf("got the jobs %v, want one that failed", jobs)
	}
}

func TestLosingTheLastExecutorIsExplained(t *testing.T) {
	wantStopped(t, record(engine.Scenario{
		Program: catalogcheck.Textbook,
		Cluster: cluster.Spec{Hosts: []cluster.Host{{Name: "h", Executors: []cluster.Executor{{ID: "e", Cores: 1}}}}},
		Faults:  []engine.Fault{{Kind: cluster.KillExecutor, Executor: "e", At: resultStageStarts}},
	}), "engine.stuck", 8)
}

func TestAnImpossibleClusterIsExplained(t *testing.T) {
	wantStopped(t, record(engine.Scenario{Program: catalogcheck.Textbook, Cluster: cluster.Spec{Hosts: []cluster.Host{}}}), "cluster.noExecutors", 0)
}

func TestAMistakeKeepsWhatCameBefore(t *testing.T) {
	result := record(engine.Scenario{Program: catalogcheck.Textbook + "g.cuont()"})
	if h := result.History; !result.Program.Failed() || len(h.RDDs) != 9 || h.Job(0).Status.Last() != history.JobSucceeded {
		t.Errorf("got %d RDDs and the diagnostics %v", len(h.RDDs), result.Program.Diagnostics)
	}
}

func TestWithoutAnActionNothingRuns(t *testing.T) {
	result := record(catalogcheck.Scenarios()["no-action"])
	if n := result.Notices; len(result.History.RDDs) != 2 || len(n) != 1 || n[0].Message.Key != "engine.noAction" || n[0].Stopped {
		t.Errorf("got %d RDDs and the notices %v", len(result.History.RDDs), n)
	}
}

func chain(length, partitions int, operator string) string {
	return fmt.Sprintf("var r = sc.parallelize(Seq((1, 1)), %d)\nfor (i <- 1 to %d) r = r.%s\nr.count()", partitions, length, operator)
}

func TestTheStepLimitNamesItsLine(t *testing.T) {
	result := record(engine.Scenario{Program: chain(1000, 1000, "map(x => x)")})
	wantStopped(t, result, "engine.tooManySteps", 3)
	if result.Trace.Len() != engine.MaxSteps || result.Cancelled {
		t.Errorf("got %d steps, cancelled: %v", result.Trace.Len(), result.Cancelled)
	}
}

func TestProgressCanCancel(t *testing.T) {
	for name, text := range map[string]string{
		"in the scheduler": chain(100, 100, "map(x => x)"),
		"in the program":   "var n = 0\nfor (i <- 1 to 50000) n += i\nsc.parallelize(1 to 2).count()",
	} {
		calls := 0
		result := engine.Run(engine.Scenario{Program: text}, engine.Options{Record: true, Progress: func(int) bool { calls++; return calls < 2 }})
		if !result.Cancelled || calls != 2 || len(result.History.Tasks) > 0 {
			t.Errorf("%s: cancelled: %v, after %d calls and %d tasks", name, result.Cancelled, calls, len(result.History.Tasks))
		}
	}
}

func TestLongChainsRunToTheirEnd(t *testing.T) {
	for operator, stages := range map[string]int{"map(x => x)": 1, "groupByKey(1 + i % 2)": 1901} {
		result := record(engine.Scenario{Program: chain(1900, 2, operator)})
		if h := result.History; len(h.Stages) != stages || len(result.Notices) > 0 || h.Job(0).Status.Last() != history.JobSucceeded {
			t.Errorf("%s: got %d stages, %v and %v", operator, len(h.Stages), result.Notices, result.Program.Diagnostics)
		}
	}
}

func TestPartitionEdgesAreInTheHistory(t *testing.T) {
	h := record(engine.Scenario{Program: "val a = sc.parallelize(1 to 9, 2)\nval b = sc.parallelize(1 to 9, 3)\na.union(b)\na.cartesian(b)"}).History
	var got [][]int
	for _, id := range []int{2, 3} {
		for _, dep := range h.RDD(id).Deps {
			got = append(got, dep.ParentPartitions(4))
		}
	}
	if want := [][]int{nil, {2}, {1}, {1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("partition 4 reads %v, want %v", got, want)
	}
}
