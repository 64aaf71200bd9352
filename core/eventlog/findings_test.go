package eventlog

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

// application returns the one file of a recorded application.
func application(t *testing.T, name string) string {
	paths, _ := filepath.Glob(recordings + name + "/*")
	if len(paths) != 1 {
		t.Fatalf("%s has the files %v", name, paths)
	}
	return recorded(t, strings.TrimPrefix(paths[0], recordings))
}

func reportOf(t *testing.T, log string) *logreport.Report {
	t.Helper()
	return folder{"log": log}.mustRead(t).Report()
}

// wantFindings checks that the first screen begins with these, each as part of "Title: place: evidence".
func wantFindings(t *testing.T, log string, wanted ...string) {
	t.Helper()
	told := reportOf(t, log)
	say := messages.Load(messages.English).About(told.History)
	var lines []string
	for _, f := range told.Findings {
		lines = append(lines, fmt.Sprintf("%s: %s: %s", say.Text(f.Kind.Title()), say.Text(told.Place(f)), messages.Plain(say.Sentence(f.Message))))
	}
	for i, want := range wanted {
		if i >= len(lines) || !strings.Contains(lines[i], want) {
			t.Errorf("finding %d does not say %q:\n%s", i+1, want, strings.Join(lines, "\n"))
		}
	}
}

const timeFinding = "Where the time went"

func TestTheFirstScreenOfRealApplications(t *testing.T) {
	for name, findings := range map[string][]string{
		"skew-4.1": {
			"The longest is stage 2, with 83% of the time.",
			"Skewed data: stage 2 (Sort, SortMergeJoin, SortAggregate): Task 5.0 of stage 2 is a straggler: 2.9 s on executor driver. The stage waited 2.2 s for it alone. It read 15.7 MiB and the median task 98.3 KiB",
		},
		"spill-4.1": {timeFinding, "Spill to disk: stage 1 (Sort, OverwriteByExpression): In stage 1, 2 tasks spilled 31 MiB to disk."},
		"out-of-memory-4.1": {
			"Job 0 failed: Job aborted due to stage failure: Task 0 in stage 0.0 failed 2 times: java.lang.OutOfMemoryError: Java heap space.",
			"Out of memory: stage 0 (Range, ObjectHashAggregate): 2 tasks of stage 0 failed.",
			"Out of memory: stage 0 (Range, ObjectHashAggregate): 1 task of stage 0 failed. The first was task 0.1: its executor was lost",
			"Executors 0 and 1 were removed, the first at 54.2 s: Command exited with code 52. That is the code with which a Spark executor exits when it runs out of memory.",
		},
		"join-changed-4.1":    {timeFinding, "stage 5 (BroadcastHashJoin, HashAggregate): Adaptive execution replaced the planned SortMergeJoin with a BroadcastHashJoin, once one side had turned out to be only 800 B."},
		"join-multiplies-4.1": {timeFinding, "BroadcastHashJoin took 20000 and 2000 rows, and gave 4000000."},
		"python-error-4.1":    {"failed 1 times: ZeroDivisionError: division by zero.", "PythonException: ZeroDivisionError: division by zero."},
	} {
		wantFindings(t, application(t, name), findings...)
	}
	wantFindings(t, recorded(t, lostExecutor), "Executor 1 was removed at 14.2 s: Command exited with code 137.",
		"2 tasks of stage 1 failed. The first was task 3.0: it could not fetch", "1 task of stage 1 failed. The first was task 2.0: its executor was lost",
		timeFinding, "Repeated work: stage 1", "Repeated work: stage 0")
	if findings := reportOf(t, application(t, "skew-mended-4.1")).Findings; len(findings) != 1 {
		t.Errorf("with the skew mended, the findings are %v", findings)
	}
}

func TestEveryKindOfFindingHasItsWords(t *testing.T) {
	english := messages.Load(messages.English)
	for kind := range logreport.Lessons() {
		if !english.Has(kind.Title().Key) || !english.Has(kind.Advice().Key) {
			t.Errorf("%s lacks a title or advice", kind)
		}
	}
}

func TestStagesAndRDDsAreNamedByTheirOperators(t *testing.T) {
	h := reportOf(t, recorded(t, "join-aqe-4.1/eventLogs-local-1798211413703.zip")).History
	for _, id := range []int{4, 7} { // the one that ran, and its skipped copy
		if label := h.Stage(id).Label; label != "Sort, SortMergeJoin, HashAggregate" {
			t.Errorf("stage %d is called %q", id, label)
		}
	}
	if i := slices.IndexFunc(h.RDDs, func(r *history.RDD) bool { return strings.HasPrefix(r.Call.Operator, "WholeStageCodegen") }); i >= 0 {
		t.Errorf("RDD %d is called %s", h.RDDs[i].ID, h.RDDs[i].Call.Operator)
	}
	q := h.Queries[0]
	join := operatorsOf(q.Final(), isJoin)[0]
	if stages := h.StagesOf(q, join); len(stages) != 2 || stages[0].ID != 4 || q.PlanAt(h.Job(0).From).Phase != history.Physical {
		t.Errorf("the join is in the stages %v", stages)
	}
}

func TestTooFewTasksAndIdleCores(t *testing.T) {
	s := newScript()
	s.event("ExecutorAdded", `"Executor ID":"1","Timestamp":1000,"Executor Info":{"Total Cores":12}`)
	s.startJob(0, "", stageInfo(0, ""))
	s.submit(0)
	for index := range 3 {
		s.task(0, index, 20_000, "Success", `"JVM GC Time":4000`)
	}
	s.complete(0, 20_000)
	s.endJob(0)
	wantFindings(t, s.String(), timeFinding, "Stage 0 ran alone for 20 s with 3 tasks, where 12 could have run at once.",
		"spent 12 s of their 60 s in garbage collection, which is 20%.", "tasks used 25% of the executors' cores")
}

func TestAnRDDThatTwoJobsCompute(t *testing.T) {
	for level, repeats := range map[string]bool{`{}`: true, `{"Use Memory":true}`: false} {
		s := newScript()
		for id := range 2 {
			s.startJob(id, "", fmt.Sprintf(`{"Stage ID":%d,"RDD Info":[{"RDD ID":1,"Parent IDs":[0],"Number of Partitions":3,"Storage Level":%s},{"RDD ID":0}]}`, id, level))
			s.submit(id)
			s.complete(id, 900)
			s.endJob(id)
		}
		if found := slices.ContainsFunc(reportOf(t, s.String()).Findings, func(f logreport.Finding) bool { return f.Kind == logreport.Repeated }); found != repeats {
			t.Errorf("with the storage level %s, repeated work is found: %t", level, found)
		}
	}
}
