package dockindex

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
)

type taskIndex struct {
	byStage map[int][]*history.Task      // in order of id
	lanes   map[string][][]*history.Task // by executor and core, in order of time
	typical map[int]time.Duration        // by stage: the mean duration of a task
}

func indexTasks(h *history.History) taskIndex {
	index := taskIndex{map[int][]*history.Task{}, map[string][][]*history.Task{}, map[int]time.Duration{}}
	for _, e := range h.Executors {
		index.lanes[e.ID] = make([][]*history.Task, max(1, e.Cores))
	}
	for _, t := range h.Tasks {
		index.byStage[t.Stage] = append(index.byStage[t.Stage], t)
		index.typical[t.Stage] += max(0, t.End-t.Start)
		lanes := index.lanes[t.Executor]
		for len(lanes) <= t.Slot {
			lanes = append(lanes, nil)
		}
		lanes[t.Slot] = append(lanes[t.Slot], t)
		index.lanes[t.Executor] = lanes
	}
	for stage, tasks := range index.byStage {
		index.typical[stage] /= time.Duration(len(tasks))
	}
	for _, lanes := range index.lanes {
		for _, lane := range lanes {
			slices.SortStableFunc(lane, func(a, b *history.Task) int { return cmp.Compare(a.Start, b.Start) })
		}
	}
	return index
}

// TasksOf returns the launches of a stage's tasks up to a step.
func (j *Index) TasksOf(stage, step int) []*history.Task {
	return slices.DeleteFunc(slices.Clone(j.tasks().byStage[stage]), func(t *history.Task) bool { return t.From > step })
}

// Lanes returns, for each core of an executor, all the tasks that run on it.
func (j *Index) Lanes(executor string) [][]*history.Task { return j.tasks().lanes[executor] }

// TypicalDuration returns how long a task of the job's slowest stage takes, on average.
func (j *Index) TypicalDuration(job *history.Job) (typical time.Duration) {
	for _, stage := range job.Stages {
		typical = max(typical, j.tasks().typical[stage])
	}
	return typical
}

// Progress counts tasks as the Spark UI's progress bars do.
type Progress struct {
	Succeeded, Running, Failed, Killed, Total int
	ShuffleRead, ShuffleWrite                 int64
}

// ProgressOf counts an attempt's tasks at a step. A task that succeeds twice counts once.
func (j *Index) ProgressOf(stage int, attempt *history.Attempt, step int) Progress {
	p := Progress{Total: len(attempt.Partitions)}
	succeeded := make([]bool, p.Total)
	for _, t := range j.tasks().byStage[stage] {
		switch {
		case t.StageAttempt != attempt.Number || t.From > step:
		case t.Holds(step):
			p.Running++
		case t.Outcome == history.TaskKilled:
			p.Killed++
		case t.Outcome != history.TaskSucceeded:
			p.Failed++
		default:
			p.ShuffleRead, p.ShuffleWrite = p.ShuffleRead+t.ShuffleRead, p.ShuffleWrite+t.ShuffleWrite
			if t.Index >= 0 && t.Index < p.Total && !succeeded[t.Index] {
				succeeded[t.Index] = true
				p.Succeeded++
			}
		}
	}
	return p
}

// LatestJob returns the job that began last, at or before a step, or nil.
func LatestJob(h *history.History, step int) *history.Job {
	if begun := sort.Search(len(h.Jobs), func(i int) bool { return h.Jobs[i].From > step }); begun > 0 {
		return h.Jobs[begun-1]
	}
	return nil
}

// AttemptOf returns the attempt that a task belongs to, or nil.
func AttemptOf(h *history.History, t *history.Task) *history.Attempt {
	if stage := h.Stage(t.Stage); stage != nil {
		for _, attempt := range stage.Attempts {
			if attempt.Number == t.StageAttempt {
				return attempt
			}
		}
	}
	return nil
}

// HostOf returns the host of an executor.
func HostOf(h *history.History, executor string) string {
	if i := slices.IndexFunc(h.Executors, func(e *history.Executor) bool { return e.ID == executor }); i >= 0 {
		return h.Executors[i].Host
	}
	return ""
}

// CallSite writes a call as Spark does, such as "collect at <console>:12".
func CallSite(call history.Call) string {
	return cmp.Or(call.Label, call.Operator+" at <console>:"+strconv.Itoa(call.Site.Line))
}

// StageSite is a stage's name in Spark: the action for a result stage, and else the call that made its last RDD.
func StageSite(h *history.History, stage *history.Stage) string {
	if h.Recorded {
		return stage.Label
	}
	if job := h.Job(stage.Job); stage.Result && job != nil {
		return CallSite(job.Call)
	}
	if r := h.RDD(stage.RDD); r != nil {
		return CallSite(r.Call)
	}
	return ""
}
