package eventlog

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// checkAnyInput wants either a problem or a report whose records refer only to each other.
func checkAnyInput(t *testing.T, content string) {
	log, err := folder{"log": content}.read(Options{MaxTasks: 1000})
	if _, isProblem := errors.AsType[*logreport.Problem](err); isProblem {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	told, _ := logreport.Decode(logreport.Encode(log.Report(), nil), func() {})
	h := told.History
	for _, job := range h.Jobs {
		for _, id := range job.Stages {
			if h.Stage(id) == nil || job.End < job.Start {
				t.Errorf("job %+v lacks a stage or ends before it starts", job)
			}
		}
	}
	for _, name := range logreport.TableNames() {
		told.Table(name).Select(logreport.Selection{Search: "absent"}, func(vocab.Value) string { return "" })
	}
	logreport.Compare(told, told)
	for _, task := range h.Tasks {
		if h.Stage(task.Stage) == nil || h.Task(task.ID) != task || task.Slot < 0 || task.From >= told.Trace.Len() {
			t.Errorf("task %+v has no place", task)
		}
	}
}

func TestAQuerysEventsInAnyOrder(t *testing.T) {
	lines := linesOf(t, application(t, "join-changed-4.1"))
	for seed := range uint64(30) {
		random, mixed := rand.New(rand.NewPCG(seed, 3)), slices.Clone(lines)
		for range seed {
			mixed[random.IntN(len(mixed))] = lines[random.IntN(len(lines))]
		}
		checkAnyInput(t, strings.Join(mixed, "\n"))
	}
}

func FuzzContainers(f *testing.F) {
	for _, suffix := range []string{".zstd", ".gz", ".lz4", ".snappy", ".lzf"} {
		f.Add(wordCount(f, suffix)[:1500])
	}
	line := newScript().String()
	f.Add(gzipped(line))
	f.Add(folder{"v2/events_1_a": line, "v2/events_2_a.gz": gzipped(line), "v2/appstatus_a": ""}.zipped())
	f.Fuzz(checkAnyInput)
}

// FuzzEvents picks lines of one log by its bytes, so that events come in any order, twice or not at all.
func FuzzEvents(f *testing.F) {
	s := newScript()
	s.startJob(0, `"spark.sql.execution.id":"1"`, stageInfo(0, ""), stageInfo(1, "0"))
	s.startJob(1, `"spark.sql.execution.id":"1"`, stageInfo(0, ""), stageInfo(2, "0,1"))
	for stage, reason := range []string{"Resubmitted", "FetchFailed", "ExceptionFailure"} {
		s.submit(stage)
		s.task(stage, 0, 10, "Success", "")
		s.task(stage, 1, 500, "Success", "")
		s.task(stage, 2, 10, reason, "")
		s.complete(stage, 500)
		s.event("StageSubmitted", `"Stage Info":{"Stage ID":%d,"Stage Attempt ID":1}`, stage)
		s.endJob(stage)
	}
	s.event("UnpersistRDD", `"RDD ID":1`)
	s.event("ExecutorRemoved", `"Executor ID":"1"`)
	lines := strings.SplitAfter(s.String(), "\n")
	inOrder := make([]byte, len(lines))
	for i := range inOrder {
		inOrder[i] = byte(i)
	}
	f.Add(inOrder, lines[1])
	f.Fuzz(func(t *testing.T, order []byte, first string) {
		log := first
		for _, i := range order {
			log += lines[int(i)%len(lines)]
		}
		checkAnyInput(t, log)
	})
}
