// Package status counts jobs, stages and tasks by the rules of Spark's History Server, quirks included.
package status

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
)

// A Summary uses the names of Spark's REST API.
type Summary struct {
	App    App      `json:"app"`
	Jobs   []*Job   `json:"jobs"`
	Stages []*Stage `json:"stages"`
}

// An App is Completed if its end is in the log.
type App struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	SparkVersion string `json:"sparkVersion"`
	Completed    bool   `json:"completed"`
}

// A Job counts the events of its stages.
type Job struct {
	ID              int    `json:"jobId"`
	Name            string `json:"name"`
	Status          string `json:"status"`
	StageIDs        []int  `json:"stageIds"`
	Tasks           int    `json:"numTasks"`
	CompletedTasks  int    `json:"numCompletedTasks"`
	FailedTasks     int    `json:"numFailedTasks"`
	KilledTasks     int    `json:"numKilledTasks"`
	SkippedTasks    int    `json:"numSkippedTasks"`
	CompletedStages int    `json:"numCompletedStages"`
	FailedStages    int    `json:"numFailedStages"`
	SkippedStages   int    `json:"numSkippedStages"`

	completed, skipped map[int]bool
}

// A Stage is one attempt of a stage.
type Stage struct {
	ID                  int            `json:"stageId"`
	Attempt             int            `json:"attemptId"`
	Name                string         `json:"name"`
	Status              string         `json:"status"`
	Tasks               int            `json:"numTasks"`
	CompleteTasks       int            `json:"numCompleteTasks"`
	FailedTasks         int            `json:"numFailedTasks"`
	KilledTasks         int            `json:"numKilledTasks"`
	RDDs                []int          `json:"rddIds"`
	InputRecords        int64          `json:"inputRecords"`
	ShuffleReadRecords  int64          `json:"shuffleReadRecords"`
	ShuffleWriteRecords int64          `json:"shuffleWriteRecords"`
	Locality            map[string]int `json:"locality"`
	TasksByExecutor     map[string]int `json:"tasksByExecutor"`

	jobs   []*Job
	active int
}

const (
	running, succeeded, failed         = "RUNNING", "SUCCEEDED", "FAILED"
	pending, active, complete, skipped = "PENDING", "ACTIVE", "COMPLETE", "SKIPPED"
)

type attemptID struct{ stage, number int }

// A Listener takes the events in order.
type Listener struct {
	app    App
	jobs   map[int]*Job
	stages map[attemptID]*Stage
	// live has the attempts that events still count for, by stage and number.
	live map[int]map[int]*Stage
	// holders has the running jobs that list each stage.
	holders map[int][]*Job
	started map[int]bool
}

// NewListener returns a listener that has heard nothing.
func NewListener() *Listener {
	return &Listener{
		jobs: map[int]*Job{}, stages: map[attemptID]*Stage{},
		live: map[int]map[int]*Stage{}, holders: map[int][]*Job{}, started: map[int]bool{},
	}
}

// Summary returns the counts so far, in order of id.
func (l *Listener) Summary() Summary {
	s := Summary{l.app, slices.AppendSeq([]*Job{}, maps.Values(l.jobs)), slices.AppendSeq([]*Stage{}, maps.Values(l.stages))}
	slices.SortFunc(s.Jobs, func(a, b *Job) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(s.Stages, func(a, b *Stage) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Attempt, b.Attempt)) })
	return s
}

// Hear counts one event.
func (l *Listener) Hear(e *event.Event) {
	switch e.Kind {
	case event.LogStart:
		l.app.SparkVersion = e.Version
	case event.ApplicationStart:
		l.app.ID, l.app.Name = e.AppID, e.Name
	case event.ApplicationEnd:
		l.app.Completed = true
	case event.JobStart:
		l.onJobStart(e)
	case event.JobEnd:
		l.onJobEnd(e)
	case event.StageSubmitted:
		for _, info := range e.Stages {
			l.onStageSubmitted(info)
		}
	case event.StageCompleted:
		for _, info := range e.Stages {
			l.onStageCompleted(info)
		}
	case event.TaskStart:
		l.onTaskStart(&e.Task)
	case event.TaskEnd:
		l.onTaskEnd(&e.Task)
	}
}

// liveStage finds an attempt, or begins it anew if it is no longer live.
func (l *Listener) liveStage(info event.Stage) *Stage {
	if l.live[info.ID] == nil {
		l.live[info.ID] = map[int]*Stage{}
	}
	stage := l.live[info.ID][info.Attempt]
	if stage == nil {
		stage = &Stage{ID: info.ID, Attempt: info.Attempt, Status: pending, Locality: map[string]int{}, TasksByExecutor: map[string]int{}}
		l.live[info.ID][info.Attempt], l.stages[attemptID{info.ID, info.Attempt}] = stage, stage
	}
	stage.Name, stage.Tasks, stage.RDDs = info.Name, info.Tasks, make([]int, len(info.RDDs))
	for i, r := range info.RDDs {
		stage.RDDs[i] = r.ID
	}
	return stage
}

func (l *Listener) retire(stage *Stage) {
	if delete(l.live[stage.ID], stage.Attempt); len(l.live[stage.ID]) == 0 {
		delete(l.live, stage.ID)
	}
	stage.jobs = nil
}

func (l *Listener) onJobStart(e *event.Event) {
	job := &Job{ID: e.ID, Status: running, StageIDs: []int{}, completed: map[int]bool{}, skipped: map[int]bool{}}
	l.jobs[e.ID] = job
	slices.SortFunc(e.Stages, func(a, b event.Stage) int { return cmp.Compare(a.ID, b.ID) })
	for _, info := range e.Stages {
		job.Name, job.StageIDs = info.Name, append(job.StageIDs, info.ID)
		if info.Completed == 0 {
			job.Tasks += info.Tasks
		}
		stage := l.liveStage(info)
		stage.jobs, l.holders[info.ID] = append(stage.jobs, job), append(l.holders[info.ID], job)
	}
}

func (l *Listener) onJobEnd(e *event.Event) {
	job := l.jobs[e.ID]
	if job == nil || job.Status != running {
		return
	}
	for _, id := range job.StageIDs {
		for _, stage := range l.live[id] {
			if stage.Status == pending {
				stage.Status = skipped
				job.countStage(stage)
				l.retire(stage)
			}
		}
		if l.holders[id] = slices.DeleteFunc(l.holders[id], func(j *Job) bool { return j == job }); len(l.holders[id]) == 0 {
			delete(l.holders, id)
		}
	}
	job.Status = succeeded
	if e.Failed {
		job.Status = failed
	}
	l.store(job)
}

// store saves the counts of a job that has ended. The server does so again only as one of its
// stages loses its last task, which is how tasks that are killed after the job's end get counted.
func (l *Listener) store(job *Job) {
	if job.Status != running {
		stored := *job
		stored.completed, stored.skipped = nil, nil
		l.jobs[job.ID] = &stored
	}
}

func (j *Job) countStage(stage *Stage) {
	switch {
	case stage.Status == complete:
		j.completed[stage.ID] = true
		j.CompletedStages = len(j.completed)
	case stage.Status == skipped:
		j.skipped[stage.ID] = true
		j.SkippedStages, j.SkippedTasks = len(j.skipped), j.SkippedTasks+stage.Tasks
	default:
		j.FailedStages++
	}
}

// onStageSubmitted takes back the completion of a stage that has to run again.
func (l *Listener) onStageSubmitted(info event.Stage) {
	stage := l.liveStage(info)
	stage.Status, stage.jobs = active, slices.Clone(l.holders[info.ID])
	for _, job := range stage.jobs {
		delete(job.completed, stage.ID)
		job.CompletedStages = len(job.completed)
	}
}

func (l *Listener) onStageCompleted(info event.Stage) {
	if l.live[info.ID][info.Attempt] == nil {
		return
	}
	stage := l.liveStage(info)
	switch {
	case info.Failed:
		stage.Status = failed
	case info.Submitted != 0:
		stage.Status = complete
	default:
		stage.Status = skipped
	}
	for _, job := range stage.jobs {
		job.countStage(stage)
	}
	if stage.active == 0 {
		l.retire(stage)
	}
}

func (l *Listener) onTaskStart(task *event.Task) {
	if stage := l.live[task.Stage][task.StageAttempt]; stage != nil && task.ID >= 0 {
		l.started[task.ID] = true
		stage.active++
		stage.Locality[task.Locality]++
		stage.TasksByExecutor[task.Executor]++
	}
}

func (l *Listener) onTaskEnd(task *event.Task) {
	stage, started := l.live[task.Stage][task.StageAttempt], l.started[task.ID]
	delete(l.started, task.ID)
	if stage == nil || task.ID < 0 {
		return
	}
	if started {
		stage.InputRecords += task.Metrics.InputRecords
		stage.ShuffleReadRecords += task.Metrics.ShuffleReadRecords
		stage.ShuffleWriteRecords += task.Metrics.ShuffleWriteRecords
	}
	countTask(task.End, &stage.CompleteTasks, &stage.KilledTasks, &stage.FailedTasks)
	for _, job := range stage.jobs {
		countTask(task.End, &job.CompletedTasks, &job.KilledTasks, &job.FailedTasks)
	}
	if task.End.Reason != "Resubmitted" { // which is a second end for a task that had finished
		stage.active--
	}
	if stage.active == 0 && (stage.Status == complete || stage.Status == failed) {
		for _, job := range stage.jobs {
			l.store(job)
		}
		l.retire(stage)
	}
}

func countTask(end event.End, completed, killed, failed *int) {
	switch end.Reason {
	case "Success":
		*completed++
	case "TaskKilled", "TaskCommitDenied":
		*killed++
	default:
		*failed++
	}
}
