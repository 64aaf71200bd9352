package conformance

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
)

// A stageRecords is how many records of a shuffle each task of a stage wrote and read.
type stageRecords struct {
	Job, RDD      int
	Written, Read []int64
}

func TestShufflesMoveAsManyRecordsAsSparks(t *testing.T) {
	recordings, err := filepath.Glob("testdata/costs/records/*.jsonl")
	if err != nil || len(recordings) < 20 {
		t.Fatalf("%d recordings: %v", len(recordings), err)
	}
	for _, recording := range recordings {
		path := strings.TrimSuffix(recording, ".jsonl")
		t.Run(filepath.Base(path), func(t *testing.T) {
			var want []stageRecords
			for line := range strings.Lines(readText(t, recording)) {
				want = append(want, decoded[stageRecords](t, line))
			}
			var scenario engine.Scenario
			if text, err := os.ReadFile(path); err == nil {
				scenario.Program = string(text)
			} else {
				scenario = scenarioWithData(t, filepath.Join("testdata/results", filepath.Base(path)))
			}
			got := recordsOf(engine.Run(scenario, engine.Options{ForOutput: true}).History)
			if diff := gocmp.Diff(want, got); diff != "" || len(want) == 0 {
				t.Errorf("(-Spark +ours)\n%s", diff)
			}
		})
	}
}

func recordsOf(h *history.History) (all []stageRecords) {
	for _, stage := range h.Stages {
		records := stageRecords{Job: stage.Job, RDD: stage.RDD}
		for _, task := range tasksOf(h, stage.ID) {
			records.Written, records.Read = append(records.Written, task.Written.Records), append(records.Read, task.Fetched().Records)
		}
		if slices.Max(slices.Concat(records.Written, records.Read, []int64{0})) > 0 {
			all = append(all, records)
		}
	}
	slices.SortFunc(all, func(a, b stageRecords) int { return cmp.Or(a.Job-b.Job, a.RDD-b.RDD) })
	return all
}

// tasksOf lists a stage's tasks in the order of their partitions.
func tasksOf(h *history.History, stage int) []*history.Task {
	tasks := slices.DeleteFunc(slices.Clone(h.Tasks), func(task *history.Task) bool { return task.Stage != stage })
	slices.SortFunc(tasks, func(a, b *history.Task) int { return a.Index - b.Index })
	return tasks
}

func decoded[T any](t *testing.T, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	return v
}
