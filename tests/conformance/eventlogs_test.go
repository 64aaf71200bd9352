package conformance

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagewalk/stagewalk/core/eventlog"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
)

// eachEventLog reads every container of every log, and passes it on with what the History Server says of it.
func eachEventLog(t *testing.T, check func(t *testing.T, log *eventlog.Log, expected []byte)) {
	paths, _ := filepath.Glob("testdata/eventlogs/*/*")
	if len(paths) < 26 {
		t.Fatalf("found only %d logs", len(paths))
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, "testdata/eventlogs/"), func(t *testing.T) {
			expected, err := os.ReadFile(filepath.Dir(path) + ".expected.json")
			if err != nil {
				t.Fatal(err)
			}
			check(t, readEventLog(t, path), expected)
		})
	}
}

func readEventLog(t *testing.T, path string) *eventlog.Log {
	var files []eventlog.File
	err := filepath.Walk(path, func(name string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files = append(files, eventlog.File{Name: name, Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.Open(name) }})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	log, err := eventlog.Read(files, eventlog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestEventLogsAgreeWithTheHistoryServer(t *testing.T) {
	idsInAnyOrder := cmp.FilterValues(
		func(a, b []any) bool { return len(a) > 0 && len(b) > 0 && isNumber(a[0]) },
		cmpopts.SortSlices(func(a, b any) bool { return a.(float64) < b.(float64) }))
	eachEventLog(t, func(t *testing.T, log *eventlog.Log, expected []byte) {
		var want, got any
		written, _ := json.Marshal(log.Summary)
		if json.Unmarshal(expected, &want) != nil || json.Unmarshal(written, &got) != nil {
			t.Fatal("not JSON")
		}
		if diff := cmp.Diff(want, got, idsInAnyOrder); diff != "" {
			t.Errorf("(-History Server +got):\n%s", diff)
		}
		if warned := len(log.Warnings) > 0; warned == log.Summary.App.Completed {
			t.Errorf("completed is %t, with the warnings %v", log.Summary.App.Completed, log.Warnings)
		}
	})
}

func isNumber(value any) bool {
	_, is := value.(float64)
	return is
}

// The story is built apart from the History Server's counts, so each checks the other.
func TestAReportAgreesWithTheCounts(t *testing.T) {
	eachEventLog(t, func(t *testing.T, log *eventlog.Log, _ []byte) {
		h := log.Report().History
		for _, job := range log.Summary.Jobs {
			if told := h.Job(job.ID); string(told.Status.Last()) != job.Status || !slices.Equal(told.Stages, job.StageIDs) {
				t.Errorf("job %d is %s with the stages %v", job.ID, told.Status.Last(), told.Stages)
			}
		}
		for _, stage := range log.Summary.Stages {
			skipped := slices.ContainsFunc(h.Stage(stage.ID).State, func(c trace.Change[history.StageState]) bool {
				return c.Value == history.StageSkipped || c.Value == history.StageUnreached
			})
			if stage.Attempt == 0 && stage.Status != "PENDING" && skipped != (stage.Status == "SKIPPED") {
				t.Errorf("stage %d is %s, but skipped is %t", stage.ID, stage.Status, skipped)
			}
			succeeded := 0
			for _, task := range h.Tasks {
				if task.Stage == stage.ID && task.StageAttempt == stage.Attempt && task.Outcome == history.TaskSucceeded {
					succeeded++
				}
			}
			if succeeded != stage.CompleteTasks {
				t.Errorf("stage %d.%d has %d successful tasks, want %d", stage.ID, stage.Attempt, succeeded, stage.CompleteTasks)
			}
		}
	})
}

func TestAReportReachesThePageWhole(t *testing.T) {
	eachEventLog(t, func(t *testing.T, log *eventlog.Log, _ []byte) {
		sent := log.Report()
		received, _ := logreport.Decode(logreport.Encode(sent, nil), func() {})
		if diff := cmp.Diff(sent, received, cmpopts.EquateEmpty(), cmp.Transformer("steps", stepsOf)); diff != "" {
			t.Errorf("(-sent +received):\n%s", diff)
		}
		say := messages.Load(messages.English).About(received.History)
		for i := range received.Trace.Len() {
			if text := say.Text(received.Trace.Step(i).Message()); strings.Contains(text, "{") || strings.HasPrefix(text, "log.") {
				t.Errorf("step %d says %q", i, text)
			}
		}
	})
}

func stepsOf(t *trace.Trace) []any {
	steps := []any{t.Chapters}
	for i := range t.Len() {
		steps = append(steps, t.Step(i).Message(), t.Shows(i, trace.Events))
	}
	return steps
}

// The edges are those of tools/workshop/recorders/eventlogs/sources/Edges.scala.
func TestEdgesOfAnEventLog(t *testing.T) {
	h := readEventLog(t, "testdata/eventlogs/edges-4.1").Report().History
	got := map[string][]history.DependencyKind{}
	for _, r := range h.RDDs {
		for _, dep := range r.Deps {
			if r.Class != "MapPartitionsRDD" {
				got[r.Class] = append(got[r.Class], dep.Kind)
			}
		}
	}
	narrow, wide := history.Unmapped, history.Wide
	want := map[string][]history.DependencyKind{
		"ShuffledRDD": {wide, wide}, "CoGroupedRDD": {narrow, wide}, "UnionRDD": {narrow, narrow}, "CoalescedRDD": {narrow},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
