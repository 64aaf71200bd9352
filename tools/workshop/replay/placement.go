package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// recordersSlots is the spark.executor.cores of the recorder.
const recordersSlots = 2

type placementInput struct {
	Executors              []placementExecutor
	Racks                  map[string]string
	Settings               map[string]int
	Speculation            *cluster.Speculation
	ExternalShuffleService bool
	SchedulerMode          placement.SchedulingMode
	Pools                  []placement.Pool
	Events                 []placementEvent
}

type placementExecutor struct {
	ID, Host string
	Cores    int
}

type placementEvent struct {
	Op string
	placedTask
	Priority, Ms, Partition int
	Pool                    string
	Kind                    string
	Locs                    [][]string
	Partitions              []int
	Executor                json.RawMessage // an object when added, an id when lost
	CausedByApp             *bool
	On                      string // the executor, if the task has two launches running
	Records                 int64
}

type placedSet struct {
	Stage   int `json:"stage"`
	Attempt int `json:"attempt"`
}

type placedTask struct {
	placedSet
	Index int `json:"index"`
}

type placedLaunch struct {
	placedTask
	Executor    string `json:"executor"`
	Locality    string `json:"locality"`
	Speculative bool   `json:"speculative,omitempty"`
}

type placedKill struct {
	placedTask
	Executor string `json:"executor"`
}

type placementStep struct {
	Launched     []placedLaunch `json:"launched,omitempty"`
	Resubmitted  []placedTask   `json:"resubmitted,omitempty"`
	Aborted      []placedSet    `json:"aborted,omitempty"`
	Speculatable []placedTask   `json:"speculatable,omitempty"`
	Killed       []placedKill   `json:"killed,omitempty"`
}

// placementPlayer is a backend with a manual clock, and a DAGScheduler that only listens.
type placementPlayer struct {
	scheduler *placement.TaskSchedulerImpl
	now       time.Duration
	launches  []*placement.TaskInfo // by task id
	running   []*placement.TaskInfo
	step      placementStep
}

// replayPlacement plays one scenario's events to the task scheduler, and reports what each caused.
func replayPlacement(raw json.RawMessage) (any, error) {
	var input placementInput
	if err := json.Unmarshal(raw, &input); err != nil {
		return nil, err
	}
	player := newPlacementPlayer(input)
	if input.Speculation != nil {
		player.scheduler.Speculation = new(input.Speculation.Settings())
		player.scheduler.Speculation.SlotsPerExecutor = recordersSlots
	}
	steps := make([]placementStep, len(input.Events))
	for i, event := range input.Events {
		if err := player.play(event); err != nil {
			return nil, fmt.Errorf("event %d (%s): %w", i, event.Op, err)
		}
		steps[i], player.step = player.step, placementStep{}
	}
	return map[string]any{"steps": steps}, nil
}

func newPlacementPlayer(input placementInput) *placementPlayer {
	setting := func(name string, fallback int) int {
		if value, set := input.Settings[name]; set {
			return value
		}
		return fallback
	}
	wait := func(level string) time.Duration {
		return time.Duration(setting("spark.locality.wait."+level, setting("spark.locality.wait", 3000))) * time.Millisecond
	}
	p := &placementPlayer{}
	p.scheduler = placement.New(placement.Config{
		ProcessWait: wait("process"), NodeWait: wait("node"), RackWait: wait("rack"),
		CPUsPerTask:    setting("spark.task.cpus", 1),
		MaxFailures:    setting("spark.task.maxFailures", placement.DefaultMaxFailures),
		ShuffleService: input.ExternalShuffleService, Racks: input.Racks, Mode: input.SchedulerMode, Pools: input.Pools,
		Backend: p, Events: p, Recorder: trace.NewRecorder(trace.Options{}),
	})
	for _, e := range input.Executors {
		p.scheduler.ExecutorAdded(e.ID, e.Host, e.Cores)
	}
	return p
}

func (p *placementPlayer) play(event placementEvent) error {
	switch event.Op {
	case "submit":
		return p.submit(event)
	case "advance":
		p.now += time.Duration(event.Ms) * time.Millisecond
	case "offer":
		p.scheduler.MakeOffers()
	case "taskSucceeded":
		return p.endTask(event, scheduler.Success{})
	case "taskFailed":
		return p.endTask(event, scheduler.TaskFailed{})
	case "fetchFailed":
		return p.endTask(event, scheduler.FetchFailed{})
	case "taskKilled":
		return p.endTask(event, scheduler.TaskKilled{})
	case "heartbeat":
		_, err := p.hearFrom(event)
		return err
	case "checkSpeculation":
		for _, info := range p.scheduler.CheckSpeculatableTasks() {
			p.step.Speculatable = append(p.step.Speculatable, placedTaskOf(info))
		}
	case "partitionCompleted":
		p.scheduler.NotifyPartitionCompletion(event.Stage, event.Partition)
	case "executorAdded":
		var e placementExecutor
		if err := json.Unmarshal(event.Executor, &e); err != nil {
			return err
		}
		p.scheduler.ExecutorAdded(e.ID, e.Host, e.Cores)
	case "executorLost":
		var lost vocab.Location
		if err := json.Unmarshal(event.Executor, &lost.Executor); err != nil {
			return err
		}
		p.running = slices.DeleteFunc(p.running, func(info *placement.TaskInfo) bool { return info.Executor.Executor == lost.Executor })
		p.scheduler.ExecutorLost(scheduler.ExecutorLost{Executor: lost}, event.CausedByApp == nil || *event.CausedByApp)
	default:
		return fmt.Errorf("unknown op %q", event.Op)
	}
	return nil
}

func (p *placementPlayer) submit(event placementEvent) error {
	if event.Partitions == nil {
		event.Partitions = rdd.Upto(len(event.Locs))
	}
	if len(event.Partitions) != len(event.Locs) {
		return fmt.Errorf("got %d partitions, want one for each of the %d tasks", len(event.Partitions), len(event.Locs))
	}
	set := &scheduler.TaskSet{Stage: event.Stage, Attempt: event.Attempt, Priority: event.Priority}
	if event.Pool != "" {
		set.Job.Properties = threads.Properties{threads.PoolKey: event.Pool}
	}
	if event.Kind == "ResultTask" {
		set.Shuffle = scheduler.NoShuffle
	}
	for index, locs := range event.Locs {
		task := scheduler.Task{Partition: event.Partitions[index]}
		for _, loc := range locs {
			kind, place, _ := strings.Cut(loc, ":")
			host, executor, _ := strings.Cut(place, ":")
			task.Preferred = append(task.Preferred, rdd.Location{Host: host, Executor: executor, HDFSCache: kind == "hdfs"})
		}
		set.Tasks = append(set.Tasks, task)
	}
	p.scheduler.SubmitTasks(set)
	return nil
}

// hearFrom passes on the records that an event's task has read, and returns its place among the running ones.
func (p *placementPlayer) hearFrom(event placementEvent) (int, error) {
	i := slices.IndexFunc(p.running, func(info *placement.TaskInfo) bool {
		return placedTaskOf(info) == event.placedTask && (event.On == "" || event.On == info.Executor.Executor)
	})
	if i < 0 {
		return 0, fmt.Errorf("task %d of stage %d.%d is not running", event.Index, event.Stage, event.Attempt)
	}
	p.scheduler.Heartbeat(p.running[i], event.Records)
	return i, nil
}

func (p *placementPlayer) endTask(event placementEvent, reason scheduler.TaskEndReason) error {
	i, err := p.hearFrom(event)
	if err != nil {
		return err
	}
	info := p.running[i]
	p.running = slices.Delete(p.running, i, i+1)
	p.scheduler.StatusUpdate(info, reason)
	return nil
}

func placedTaskOf(info *placement.TaskInfo) placedTask {
	return placedTask{placedSet{info.Set.Stage, info.Set.Attempt}, info.Index}
}

func (p *placementPlayer) Now() time.Duration { return p.now }

func (p *placementPlayer) ReviveOffers() { p.scheduler.MakeOffers() }

func (p *placementPlayer) LaunchTask(info *placement.TaskInfo) {
	p.launches, p.running = append(p.launches, info), append(p.running, info)
	p.step.Launched = append(p.step.Launched, placedLaunch{placedTaskOf(info), info.Executor.Executor, info.Locality.String(), info.Speculative})
}

func (p *placementPlayer) KillTask(info *placement.TaskInfo) {
	p.step.Killed = append(p.step.Killed, placedKill{placedTaskOf(info), info.Executor.Executor})
}

func (p *placementPlayer) Post(event scheduler.Event) {
	switch e := event.(type) {
	case scheduler.TaskSetFailed:
		p.step.Aborted = append(p.step.Aborted, placedSet{e.Set.Stage, e.Set.Attempt})
	case scheduler.CompletionEvent:
		if e.Reason == (scheduler.Resubmitted{}) {
			p.step.Resubmitted = append(p.step.Resubmitted, placedTaskOf(p.launches[e.TaskID]))
		}
	}
}
