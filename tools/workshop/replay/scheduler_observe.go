package main

// The answers are read from the trace and the history wherever those hold them,
// so what is compared with Spark is what a learner is shown.

import (
	"fmt"
	"iter"
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A schedulerStep is what one event led to, and the state after it.
type schedulerStep struct {
	Created   []createdStage           `json:"created,omitempty"`
	Calls     []string                 `json:"calls,omitempty"`
	Walks     map[string][]int         `json:"walks,omitempty"`
	Submitted []submittedSet           `json:"submitted,omitempty"`
	Ended     map[int]scheduler.Ending `json:"ended,omitempty"`
	Removed   []string                 `json:"removed,omitempty"`
	Answer    *queryAnswer             `json:"answer,omitempty"`

	Waiting    []string          `json:"waiting"`
	Running    []string          `json:"running"`
	Failed     []string          `json:"failed"`
	MapOutputs map[int][]*string `json:"mapOutputs"`
	Epoch      int               `json:"epoch"`
	Timers     int               `json:"timers"`
}

type createdStage struct {
	Stage   string   `json:"stage"`
	Parents []string `json:"parents"`
}

type submittedSet struct {
	Stage      string     `json:"stage"`
	Attempt    int        `json:"attempt"`
	Kind       string     `json:"kind"`
	Partitions []int      `json:"partitions"`
	Locs       [][]string `json:"locs"`
}

type queryAnswer struct {
	Visited  []int    `json:"visited,omitempty"`
	Shuffles []int    `json:"shuffles,omitempty"`
	Asked    [][2]int `json:"asked,omitempty"`
	Locs     []string `json:"locs,omitempty"`
}

func (p *schedulerPlayer) observe(firstStep int, submitted []*scheduler.TaskSet, answer *queryAnswer) schedulerStep {
	step := schedulerStep{
		Answer: answer, Ended: p.takeEndings(), MapOutputs: p.mapOutputs(), Epoch: p.dag.Tracker.Epoch(), Timers: len(p.timers),
		Waiting: p.stageSet("waitingStages"), Running: p.stageSet("runningStages"), Failed: p.stageSet("failedStages"),
	}
	step.Calls, step.Walks = p.submissions(firstStep)
	for _, stage := range p.history.Stages {
		if stage.Created >= firstStep && stage.Removed != trace.Never {
			continue // a recording compares the stages before and after an event, and so misses one that lived only within it
		}
		if stage.Created >= firstStep {
			step.Created = append(step.Created, createdStage{p.stageName(stage.ID), p.stageNames(stage.Parents)})
		}
		if stage.Removed >= firstStep && stage.Removed != trace.Never {
			step.Removed = append(step.Removed, p.stageName(stage.ID))
		}
	}
	for _, set := range submitted {
		step.Submitted = append(step.Submitted, p.describe(set))
	}
	return step
}

// stepsOf yields the steps that a function has taken since firstStep.
func (p *schedulerPlayer) stepsOf(function string, firstStep int) iter.Seq[trace.Step] {
	return func(yield func(trace.Step) bool) {
		t := p.recorder.Trace()
		for i := firstStep; i < t.Len(); i++ {
			if step := t.Step(i); step.Frame.Listing.Name == function && !yield(step) {
				return
			}
		}
	}
}

// submissions returns the calls of submitStage, and each stage's last walk for missing parents.
func (p *schedulerPlayer) submissions(firstStep int) (calls []string, walks map[string][]int) {
	nameOf := func(step trace.Step) string { return p.stageName(int(step.Frame.Args[0].(vocab.Stage))) }
	for step := range p.stepsOf("submitStage", firstStep) {
		if step.Line() == "known" || step.Line() == "walk" {
			calls = append(calls, nameOf(step))
		}
	}
	walks = map[string][]int{}
	for step := range p.stepsOf("getMissingParentStages", firstStep) {
		switch name := nameOf(step); step.Line() {
		case "start":
			walks[name] = nil
		case "visit":
			walks[name] = append(walks[name], int(step.Args[0].(vocab.RDD)))
		}
	}
	return calls, walks
}

func (p *schedulerPlayer) queryShuffleDependencies(event schedulerEvent) (*queryAnswer, error) {
	r, err := p.graph.rdd(event.RDD)
	if err != nil {
		return nil, err
	}
	answer, firstStep := &queryAnswer{}, p.recorder.Now()
	for _, dep := range p.dag.GetShuffleDependencies(r) {
		answer.Shuffles = append(answer.Shuffles, dep.ShuffleID)
	}
	for step := range p.stepsOf("getShuffleDependencies", firstStep) {
		if step.Line() == "visit" {
			answer.Visited = append(answer.Visited, int(step.Args[0].(vocab.RDD)))
		}
	}
	return answer, nil
}

func (p *schedulerPlayer) queryPreferredLocs(event schedulerEvent) (*queryAnswer, error) {
	r, err := p.graph.rdd(event.RDD, event.Partition)
	if err != nil {
		return nil, err
	}
	firstStep := p.recorder.Now()
	answer := &queryAnswer{Locs: locationNames(p.dag.PeekPreferredLocs(r, event.Partition))}
	for step := range p.stepsOf("getPreferredLocsInternal", firstStep) {
		if step.Line() == "own" {
			asked := step.Args[0].(vocab.Partition)
			answer.Asked = append(answer.Asked, [2]int{asked.RDD, asked.Index})
		}
	}
	return answer, nil
}

func (p *schedulerPlayer) describe(set *scheduler.TaskSet) submittedSet {
	described := submittedSet{Stage: p.stageName(set.Stage), Attempt: set.Attempt, Kind: "ShuffleMapTask"}
	if set.Shuffle == scheduler.NoShuffle {
		described.Kind = "ResultTask"
	}
	for _, task := range set.Tasks {
		described.Partitions = append(described.Partitions, task.Partition)
		described.Locs = append(described.Locs, locationNames(task.Preferred))
	}
	return described
}

func (p *schedulerPlayer) takeEndings() map[int]scheduler.Ending {
	endings := map[int]scheduler.Ending{}
	p.waiters = slices.DeleteFunc(p.waiters, func(waiter *scheduler.JobWaiter) bool {
		if waiter.Ending != "" {
			endings[waiter.JobID] = waiter.Ending
		}
		return waiter.Ending != ""
	})
	return endings
}

func (p *schedulerPlayer) mapOutputs() map[int][]*string {
	outputs := map[int][]*string{}
	for _, shuffle := range p.history.Shuffles {
		outputs[shuffle.ID] = make([]*string, len(shuffle.Outputs))
		for i, output := range shuffle.Outputs {
			if executor := output.Last(); executor != "" {
				outputs[shuffle.ID][i] = &executor
			}
		}
	}
	return outputs
}

func (p *schedulerPlayer) stageSet(name string) []string {
	globals := p.recorder.Trace().Globals
	set := globals[slices.IndexFunc(globals, func(v *trace.Variable) bool { return v.Name == name })]
	var ids []int
	for _, member := range set.At(p.recorder.Now() - 1) {
		if !member.Removed {
			ids = append(ids, int(member.Value.(vocab.Stage)))
		}
	}
	return p.stageNames(ids)
}

// stageName names a stage by what it makes, since ids vary between real runs.
func (p *schedulerPlayer) stageName(id int) string {
	stage := p.history.Stage(id)
	if stage.Result {
		return fmt.Sprint("job:", stage.Job)
	}
	return fmt.Sprint("shuffle:", stage.Shuffle)
}

func (p *schedulerPlayer) stageNames(ids []int) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = p.stageName(id)
	}
	return names
}

func locationNames(locations []rdd.Location) []string {
	names := make([]string, len(locations))
	for i, location := range locations {
		switch {
		case location.HDFSCache:
			names[i] = "hdfs:" + location.Host
		case location.Executor != "":
			names[i] = "executor:" + location.Host + ":" + location.Executor
		default:
			names[i] = "host:" + location.Host
		}
	}
	return names
}
