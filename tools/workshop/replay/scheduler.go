package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type schedulerInput struct {
	Executors              []struct{ ID, Host string }
	ExternalShuffleService bool
	RDDs                   []scriptedRDD
	Events                 []schedulerEvent
}

type schedulerEvent struct {
	Op, Stage, Executor                             string
	Job, RDD, Attempt, Partition, Shuffle, MapIndex int
	Partitions                                      []int
	Sizes                                           []int64
	Group                                           *string
	Tag                                             string
	Tags                                            []string
	FutureJobs                                      bool
	WorkerLost                                      bool
}

// A schedulerPlayer stands in for the cluster: the script says what it reports, and when.
type schedulerPlayer struct {
	recorder *trace.Recorder
	history  *history.History
	dag      *scheduler.DAGScheduler
	graph    *scriptedGraph

	hosts    map[string]string // by executor
	blocks   map[vocab.Partition][]vocab.Location
	timers   []scheduler.Event
	taskSets []*scheduler.TaskSet
	waiters  []*scheduler.JobWaiter // of the jobs whose end has not been reported
	steps    []schedulerStep
}

func replayScheduler(raw json.RawMessage) (any, error) {
	p, err := playScheduler(raw)
	if err != nil {
		return nil, err
	}
	return map[string]any{"steps": p.steps}, nil
}

func playScheduler(raw json.RawMessage) (p *schedulerPlayer, err error) {
	var input schedulerInput
	if err := json.Unmarshal(raw, &input); err != nil {
		return nil, err
	}
	p = &schedulerPlayer{
		recorder: trace.NewRecorder(trace.Options{Record: true}), history: &history.History{},
		hosts: map[string]string{}, blocks: map[vocab.Partition][]vocab.Location{},
	}
	p.dag = scheduler.New(p.recorder, p.history)
	p.dag.Start(scheduler.Environment{Tasks: p, Blocks: p, Timer: p, ShuffleService: input.ExternalShuffleService})
	for _, executor := range input.Executors {
		p.hosts[executor.ID] = executor.Host
	}
	if p.graph, err = newScriptedGraph(input.RDDs, p.dag.Tracker); err != nil {
		return nil, err
	}
	for i, event := range input.Events {
		firstStep, firstSet := p.recorder.Now(), len(p.taskSets)
		answer, err := p.play(event)
		if err != nil {
			return nil, fmt.Errorf("event %d, %s: %w", i, event.Op, err)
		}
		for p.dag.HandleNextEvent() {
		}
		p.steps = append(p.steps, p.observe(firstStep, p.taskSets[firstSet:], answer))
	}
	return p, nil
}

// play carries out one event. Only a query has an answer.
func (p *schedulerPlayer) play(event schedulerEvent) (*queryAnswer, error) {
	host, known := p.hosts[event.Executor]
	if !known && event.Executor != "" {
		return nil, fmt.Errorf("there is no executor %q", event.Executor)
	}
	executor := vocab.Location{Host: host, Executor: event.Executor}
	block := vocab.Partition{RDD: event.RDD, Index: event.Partition}

	switch event.Op {
	case "submitJob":
		r, err := p.graph.rdd(event.RDD, event.Partitions...)
		if err != nil {
			return nil, err
		}
		p.waiters = append(p.waiters, p.dag.SubmitJob(rdd.Job{RDD: r, Partitions: event.Partitions, Properties: event.properties()}))
	case "submitMapStage":
		dep := p.graph.shuffles[event.Shuffle]
		if dep == nil {
			return nil, fmt.Errorf("there is no shuffle %d", event.Shuffle)
		}
		p.waiters = append(p.waiters, p.dag.SubmitMapStage(rdd.Job{RDD: dep.Parent, Partitions: rdd.Upto(dep.Parent.NumPartitions), MapStage: dep}))
	case "taskSucceeded", "fetchFailed", "taskResubmitted", "taskSetAborted":
		return nil, p.report(event, executor)
	case "executorLost":
		p.dag.Post(scheduler.ExecutorLost{Executor: executor, WorkerLost: event.WorkerLost})
	case "blockCached":
		if !slices.Contains(p.blocks[block], executor) {
			p.blocks[block] = append(p.blocks[block], executor)
		}
	case "blockEvicted":
		p.evict(block, event.Executor)
	case "resubmitTimer":
		if len(p.timers) == 0 {
			return nil, errors.New("no timer is pending")
		}
		p.dag.Post(p.timers[0])
		p.timers = p.timers[1:]
	case "cancelJob":
		p.dag.Post(scheduler.JobCancelled{Job: event.Job})
	case "cancelJobGroup", "cancelJobsWithTag", "cancelStage", "cancelAllJobs":
		return nil, p.cancel(event)
	case "queryShuffleDependencies":
		return p.queryShuffleDependencies(event)
	case "queryPreferredLocs":
		return p.queryPreferredLocs(event)
	default:
		return nil, errors.New("unknown op")
	}
	return nil, nil
}

// report posts what a task scheduler would say of a task or a task set.
func (p *schedulerPlayer) report(event schedulerEvent, executor vocab.Location) error {
	set := p.latestTaskSet(event.Stage, event.Attempt)
	if set == nil {
		return fmt.Errorf("attempt %d of %s was never submitted", event.Attempt, event.Stage)
	}
	if event.Op == "taskSetAborted" {
		p.dag.Post(scheduler.TaskSetFailed{Set: set, Reason: vocab.Say("job.cancelled")})
		return nil
	}
	if !slices.ContainsFunc(set.Tasks, func(t scheduler.Task) bool { return t.Partition == event.Partition }) {
		return fmt.Errorf("the task set has no partition %d", event.Partition)
	}
	reason, err := p.endReason(event, set, executor)
	if err == nil {
		task := set.Tasks[slices.IndexFunc(set.Tasks, func(t scheduler.Task) bool { return t.Partition == event.Partition })]
		p.dag.Post(scheduler.CompletionEvent{Set: set, Partition: task.Partition, Output: task.Output, Reason: reason})
	}
	return err
}

func (p *schedulerPlayer) endReason(event schedulerEvent, set *scheduler.TaskSet, executor vocab.Location) (scheduler.TaskEndReason, error) {
	switch {
	case event.Op == "taskResubmitted":
		return scheduler.Resubmitted{}, nil
	case event.Op == "fetchFailed" && event.Executor == "":
		return scheduler.FetchFailed{Shuffle: event.Shuffle, MapIndex: -1}, p.checkReads(set, event.Shuffle)
	case event.Op == "fetchFailed":
		return scheduler.FetchFailed{Shuffle: event.Shuffle, MapIndex: event.MapIndex, From: executor}, p.checkReads(set, event.Shuffle, event.MapIndex)
	case set.Shuffle == scheduler.NoShuffle:
		return scheduler.Success{}, nil
	case event.Sizes == nil:
		event.Sizes = slices.Repeat([]int64{1}, set.Reducers)
	case len(event.Sizes) != set.Reducers:
		return nil, fmt.Errorf("sizes has %d entries for %d reducers", len(event.Sizes), set.Reducers)
	}
	return scheduler.Success{Status: &scheduler.MapStatus{Location: executor, Size: func(reducer int) int64 { return event.Sizes[reducer] }}}, nil
}

// checkReads refuses a fetch that the task set could not have tried.
func (p *schedulerPlayer) checkReads(set *scheduler.TaskSet, shuffle int, mapIndex ...int) error {
	for _, parent := range p.history.Stage(set.Stage).Parents {
		if p.history.Stage(parent).Shuffle == shuffle {
			return checkPartitions(p.graph.shuffles[shuffle].Parent, mapIndex...)
		}
	}
	return fmt.Errorf("the stage does not read shuffle %d", shuffle)
}

func (p *schedulerPlayer) latestTaskSet(stage string, attempt int) *scheduler.TaskSet {
	for _, set := range slices.Backward(p.taskSets) {
		if p.stageName(set.Stage) == stage && set.Attempt == attempt {
			return set
		}
	}
	return nil
}

func (p *schedulerPlayer) evict(block vocab.Partition, executor string) {
	p.blocks[block] = slices.DeleteFunc(p.blocks[block], func(l vocab.Location) bool { return l.Executor == executor })
}

func (p *schedulerPlayer) SubmitTasks(set *scheduler.TaskSet) { p.taskSets = append(p.taskSets, set) }
func (p *schedulerPlayer) KillAllTaskAttempts(int)            {}
func (p *schedulerPlayer) NotifyPartitionCompletion(int, int) {}

func (p *schedulerPlayer) Schedule(_ time.Duration, event scheduler.Event) {
	p.timers = append(p.timers, event)
}

func (p *schedulerPlayer) Locations(block vocab.Partition) []vocab.Location {
	return slices.Clone(p.blocks[block])
}

func (p *schedulerPlayer) RemoveExecutor(executor string) {
	for block := range p.blocks {
		p.evict(block, executor)
	}
}
