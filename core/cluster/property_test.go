package cluster_test

import (
	"encoding/json"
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
)

const seeds = 300

func TestRandomScenarios(t *testing.T) {
	said := map[string]vocab.Message{}
	for seed := range uint64(seeds) {
		scenario := randomScenario(seed)
		result := run(scenario)
		for _, property := range []func(engine.Scenario, *engine.Result) error{
			endsOrSaysWhy, submitsOnlyWhatIsReadyAndMissing, usesOnlyFreeLiveCores, copiesOnlyOntoOtherHosts, finishesWhatItClaims, repeatsItself, keepsThePast, staysWithinMemory,
		} {
			if err := property(scenario, result); err != nil {
				text, _ := json.Marshal(scenario)
				t.Fatalf("seed %d: %v\n%s", seed, err, text)
			}
		}
		for _, message := range messagesOf(result.Trace) {
			said[message.Key] = message
		}
	}
	for _, scenario := range append(competing(), failingFourTimes(), skewedAndSpeculating(), slowZombie()) {
		for _, message := range messagesOf(run(scenario).Trace) {
			said[message.Key] = message
		}
	}
	checkNarration(t, said)
}

// checkNarration wants every named line to have been reached, and every step to have words in each language.
func checkNarration(t *testing.T, said map[string]vocab.Message) {
	reached := map[string]bool{}
	for key, message := range said {
		parts := strings.Split(key, ".")
		reached[parts[0]+"."+parts[1]] = true
		for _, language := range messages.Languages() {
			if text := messages.Load(language).About(nil).Text(message); strings.Contains(text, key) || strings.Contains(text, "{") {
				t.Errorf("%s in %s reads %q", key, language, text)
			}
		}
	}
	for _, listing := range cluster.Listings() {
		for _, line := range listing.Lines {
			if key := listing.Name + "." + line.Name; line.Name != "" && !reached[key] {
				t.Errorf("no scenario reaches %s", key)
			}
		}
	}
}

func endsOrSaysWhy(scenario engine.Scenario, result *engine.Result) error {
	if result.Program.Failed() || len(result.History.Jobs) == 0 && len(scenario.Faults) == 0 {
		return fmt.Errorf("the program did not run: %v", result.Program.Diagnostics)
	}
	last := result.History.Jobs[len(result.History.Jobs)-1]
	someoneLives := slices.ContainsFunc(result.History.Executors, func(e *history.Executor) bool { return e.Until == trace.Never })
	switch status, notices := last.Status.Last(), result.Notices; {
	case status == history.JobSucceeded && len(notices) == 0:
		return nil
	case len(scenario.Faults) == 0 || len(notices) != 1:
	case status == history.JobFailed && notices[0].Message.Key == "engine.jobFailed":
		return nil
	case status == history.JobRunning && !someoneLives && strings.Contains(fmt.Sprint(notices[0].Message), "cluster.stuck.noExecutor"):
		return nil
	}
	return fmt.Errorf("the last job is %s, with the notices %v", last.Status.Last(), result.Notices)
}

func submitsOnlyWhatIsReadyAndMissing(_ engine.Scenario, result *engine.Result) error {
	h := result.History
	for _, stage := range h.Stages {
		for _, attempt := range stage.Attempts {
			if shuffle, missing := missingParent(h, h.RDD(stage.RDD), trace.Period{From: h.Job(stage.Job).From, Until: attempt.From}); missing {
				return fmt.Errorf("stage %d.%d was submitted without all of shuffle %d", stage.ID, attempt.Number, shuffle)
			}
			for _, partition := range attempt.Partitions {
				if isDone(h, stage, partition, attempt.From) {
					return fmt.Errorf("stage %d.%d holds partition %d, which is done", stage.ID, attempt.Number, partition)
				}
			}
		}
	}
	return nil
}

// missingParent looks for an incomplete shuffle at the period's end. A block that existed at any
// time in the period counts, because the scheduler is not told of evictions.
func missingParent(h *history.History, r *history.RDD, period trace.Period) (shuffle int, missing bool) {
	cached := map[int]bool{}
	for _, b := range h.Blocks {
		if b.Partition.RDD == r.ID && b.From <= period.Until && b.Until >= period.From {
			cached[b.Partition.Index] = true
		}
	}
	if _, checkpointed := r.Checkpoint.Latest(period.Until); checkpointed || len(cached) == r.Partitions {
		return 0, false
	}
	for _, dep := range r.Deps {
		if dep.Kind == history.Wide {
			shuffle = dep.Shuffle
			missing = slices.ContainsFunc(h.Shuffle(shuffle).Outputs, func(o trace.Timeline[string]) bool { return o.At(period.Until) == "" })
		} else {
			shuffle, missing = missingParent(h, h.RDD(dep.Parent), period)
		}
		if missing {
			break
		}
	}
	return shuffle, missing
}

func isDone(h *history.History, stage *history.Stage, partition, step int) bool {
	if !stage.Result {
		return h.Shuffle(stage.Shuffle).Outputs[partition].At(step) != ""
	}
	return slices.ContainsFunc(h.Tasks, func(t *history.Task) bool {
		return t.Stage == stage.ID && t.Partition == partition && t.Outcome == history.TaskSucceeded && t.Until <= step
	})
}

func usesOnlyFreeLiveCores(_ engine.Scenario, result *engine.Result) error {
	for _, e := range result.History.Executors {
		var earlier []*history.Task
		for _, t := range result.History.Tasks {
			if t.Executor != e.ID {
				continue
			}
			earlier = slices.DeleteFunc(earlier, func(other *history.Task) bool { return other.Until <= t.From && other.End <= t.Start })
			if !e.Holds(t.From) || t.Until > e.Until {
				return fmt.Errorf("task %d runs on %s while it is dead", t.ID, e.ID)
			}
			if len(earlier) >= e.Cores || slices.ContainsFunc(earlier, func(other *history.Task) bool { return other.Slot == t.Slot }) {
				return fmt.Errorf("task %d starts on a busy core of %s", t.ID, e.ID)
			}
			earlier = append(earlier, t)
		}
	}
	return nil
}

// copiesOnlyOntoOtherHosts also wants one winner: no launch goes on once another of its task has succeeded.
func copiesOnlyOntoOtherHosts(scenario engine.Scenario, result *engine.Result) error {
	hosts, earlier := map[string]string{}, map[[3]int][]*history.Task{}
	for _, e := range result.History.Executors {
		hosts[e.ID] = e.Host
	}
	for _, t := range result.History.Tasks {
		id := [3]int{t.Stage, t.StageAttempt, t.Index}
		for _, other := range earlier[id] {
			if t.Speculative && (hosts[other.Executor] == hosts[t.Executor] || !scenario.Cluster.Speculation.Enabled) {
				return fmt.Errorf("task %d is a copy on %s of task %d on %s", t.ID, t.Executor, other.ID, other.Executor)
			}
			if other.Holds(t.From) && other.Outcome == history.TaskSucceeded && t.Outcome == history.TaskSucceeded {
				return fmt.Errorf("tasks %d and %d both won their race", other.ID, t.ID)
			}
		}
		earlier[id] = append(earlier[id], t)
	}
	return nil
}

func finishesWhatItClaims(_ engine.Scenario, result *engine.Result) error {
	h := result.History
	for _, job := range h.Jobs {
		if job.Status.Last() != history.JobSucceeded {
			continue
		}
		final := h.Stage(job.Stages[len(job.Stages)-1])
		for _, partition := range final.Attempts[0].Partitions {
			if !isDone(h, final, partition, job.Until) {
				return fmt.Errorf("job %d succeeded without partition %d", job.ID, partition)
			}
		}
	}
	return nil
}

func repeatsItself(scenario engine.Scenario, result *engine.Result) error {
	if !reflect.DeepEqual(messagesOf(run(scenario).Trace), messagesOf(result.Trace)) {
		return fmt.Errorf("a second run took other steps")
	}
	if !reflect.DeepEqual(engine.Run(scenario, engine.Options{}).History, result.History) {
		return fmt.Errorf("the history differs when steps are not recorded")
	}
	return nil
}

func keepsThePast(scenario engine.Scenario, result *engine.Result) error {
	last := len(scenario.Faults) - 1
	if last < 0 {
		return nil
	}
	at := scenario.Faults[last].At
	scenario.Faults = scenario.Faults[:last]
	before := run(scenario).Trace
	step, _ := before.Find(at, 0)
	if result.Trace.Len() <= step || !reflect.DeepEqual(messagesOf(before)[:step+1], messagesOf(result.Trace)[:step+1]) {
		return fmt.Errorf("the last fault changed a step before its own, %d", step)
	}
	return nil
}
