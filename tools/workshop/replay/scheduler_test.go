package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/tests/catalogcheck"
)

// Of the runs that Spark can make, the recordings' main one visits sibling shuffles by id, as the scheduler does.
func TestTheSchedulerDoesWhatSparkDid(t *testing.T) {
	for _, recorded := range readRecordings(t, "scheduler") {
		p, err := playScheduler(recorded.Input)
		if err != nil {
			t.Errorf("%s: %v", recorded.Name, err)
			continue
		}
		steps := decode[struct{ Steps []json.RawMessage }](t, recorded.Expect).Steps
		if len(steps) != len(p.steps) {
			t.Fatalf("%s: got %d steps, want %d", recorded.Name, len(p.steps), len(steps))
		}
		want := schedulerStep{MapOutputs: map[int][]*string{}}
		for i, raw := range steps {
			want = stateOf(want) // a recording leaves out the state that has not changed
			if err := json.Unmarshal(raw, &want); err != nil {
				t.Fatal(err)
			}
			free := decode[freeOrders](t, raw)
			if diff := cmp.Diff(free.normalize(want), free.normalize(p.steps[i]), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s, event %d (-Spark +ours):\n%s", recorded.Name, i, diff)
				break
			}
		}
	}
}

func stateOf(s schedulerStep) schedulerStep {
	return schedulerStep{Waiting: s.Waiting, Running: s.Running, Failed: s.Failed, MapOutputs: s.MapOutputs, Epoch: s.Epoch, Timers: s.Timers}
}

// freeOrders names the lists of places that Spark keeps in hash tables.
type freeOrders struct {
	Submitted []struct{ AnyOrder []int }
	Answer    struct{ AnyOrder bool }
}

// normalize sorts the sets of a step, and drops the shuffles that have no output.
func (free freeOrders) normalize(step schedulerStep) schedulerStep {
	for _, set := range [][]string{step.Waiting, step.Running, step.Failed, step.Removed} {
		slices.Sort(set)
	}
	for _, created := range step.Created {
		slices.Sort(created.Parents)
	}
	for i, set := range step.Submitted {
		for task, partition := range set.Partitions {
			if i < len(free.Submitted) && slices.Contains(free.Submitted[i].AnyOrder, partition) {
				slices.Sort(set.Locs[task])
			}
		}
	}
	if step.Answer != nil && free.Answer.AnyOrder {
		slices.Sort(step.Answer.Locs)
	}
	maps.DeleteFunc(step.MapOutputs, func(_ int, outputs []*string) bool {
		return !slices.ContainsFunc(outputs, func(executor *string) bool { return executor != nil })
	})
	return step
}

func TestEveryLineOfTheSchedulerIsReachedAndNarrated(t *testing.T) {
	coverage := catalogcheck.NewCoverage(t)
	for _, recorded := range readRecordings(t, "scheduler") {
		p, err := playScheduler(recorded.Input)
		if err != nil {
			t.Fatal(err)
		}
		coverage.Add(p.recorder.Trace(), p.history)
	}
	// Scripts have no driver, no files and no checkpoints.
	for _, scenario := range catalogcheck.Scenarios() {
		result := engine.Run(scenario, engine.Options{Record: true})
		coverage.Add(result.Trace, result.History)
	}
	repeated := engine.Run(engine.Scenario{Program: "sc.runJob(sc.range(0, 9), (it: Iterator[Long]) => it.sum, Seq(0, 0))"}, engine.Options{Record: true})
	coverage.Add(repeated.Trace, repeated.History)
	coverage.Require(scheduler.Listings(), "../../../core/messages/catalogs/en/scheduler.txt")
}

func TestAWrongScenarioIsNamedAndTheOthersAreStillPlayed(t *testing.T) {
	const graph = `"executors":[{"id":"e1","host":"h1"}],"rdds":[{"id":0,"partitions":1}]`
	const job = `{"op":"submitJob","rdd":0,"partitions":[0]},`
	for input, want := range map[string]string{
		`"rdds":[{"id":1,"deps":[{"kind":"oneToOne","rdd":0}]}]`:              "rdd 1: there is no rdd 0",
		graph + `,"events":[{"op":"dance"}]`:                                  "event 0, dance: unknown op",
		graph + `,"events":[{"op":"submitJob","rdd":0,"partitions":[1]}]`:     "rdd 0 has no partition 1",
		graph + `,"events":[{"op":"executorLost","executor":"e9"}]`:           `there is no executor "e9"`,
		graph + `,"events":[{"op":"resubmitTimer"}]`:                          "no timer is pending",
		graph + `,"events":[{"op":"taskSucceeded","stage":"job:0"}]`:          "attempt 0 of job:0 was never submitted",
		graph + `,"events":[` + job + `{"op":"fetchFailed","stage":"job:0"}]`: "does not read shuffle 0",
	} {
		var out strings.Builder
		err := replay(replayScheduler, strings.NewReader(`{"name":"bad","input":{`+input+`}} {"name":"good","input":{}}`), &out)
		if err == nil || !strings.Contains(err.Error(), `scenario 1, "bad"`) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", input, err, want)
		}
		if !strings.Contains(out.String(), `"name":"good"`) {
			t.Errorf("%s: the next scenario was not played", input)
		}
	}
}
