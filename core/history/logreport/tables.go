package logreport

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// TableNames lists the tables of a report.
func TableNames() []string { return []string{"jobs", "stages", "tasks", "failures", "executors"} }

// Table returns one of those.
func (s *Report) Table(name string) *Table {
	return map[string]func() *Table{
		"jobs": s.jobTable, "stages": s.stageTable, "tasks": s.taskTable, "failures": s.failureTable, "executors": s.executorTable,
	}[name]()
}

// JobTook is how long a job ran, as far as the log shows.
func JobTook(job *history.Job) vocab.Value {
	return atLeast(job.Status.Last() == history.JobRunning || job.Status.Last() == history.JobUnknown, vocab.Duration(job.End-job.Start))
}

// StatusOf is a stage's last state in the Spark UI's words.
func StatusOf(stage *history.Stage) vocab.Text {
	if stage.State.Last() == history.StageRunning && stage.Attempts[len(stage.Attempts)-1].Until != trace.Never {
		return "UNKNOWN"
	}
	return map[history.StageState]vocab.Text{
		history.StageCreated: "PENDING", history.StageRunning: "ACTIVE", history.StageDone: "COMPLETE",
		history.StageFailed: "FAILED", history.StageSkipped: "SKIPPED", history.StageUnreached: "SKIPPED",
	}[stage.State.Last()]
}

func ifAny(message vocab.Message) vocab.Value {
	if message.Key == "" {
		return nil
	}
	return message
}

func (s *Report) jobTable() *Table {
	jobs, descriptions := s.History.Jobs, map[int]string{}
	for _, group := range s.Groups {
		for _, id := range group.Jobs {
			descriptions[id] = group.Description
		}
	}
	return &Table{Rows: len(jobs), Failed: func(i int) bool { return jobs[i].Status.Last() == history.JobFailed }, Columns: []Column{
		{"job", func(i int) vocab.Value { return vocab.Job(jobs[i].ID) }},
		{"name", func(i int) vocab.Value { return vocab.Text(cmp.Or(descriptions[jobs[i].ID], jobs[i].Call.Label)) }},
		{"status", func(i int) vocab.Value { return vocab.Text(jobs[i].Status.Last()) }},
		{"start", func(i int) vocab.Value { return Moment(jobs[i].Start) }},
		{"duration", func(i int) vocab.Value { return JobTook(jobs[i]) }},
		{"stages", func(i int) vocab.Value { return vocab.Number(len(jobs[i].Stages)) }},
		{"why", func(i int) vocab.Value { return ifAny(jobs[i].Failure) }},
	}}
}

// stageTotals has those of all the attempts of each stage, in the history's order.
func (s *Report) stageTotals() []totals {
	byID := totalsBy(s, func(task *history.Task) int { return task.Stage })
	all := make([]totals, len(s.Stages))
	for i, stage := range s.History.Stages {
		all[i] = byID[stage.ID]
		all[i].short = all[i].short || s.Stages[i].Partial
	}
	return all
}

func (s *Report) stageTable() *Table {
	stages, sums := s.History.Stages, s.stageTotals()
	ran := func(cell func(i int) vocab.Value) func(int) vocab.Value {
		return func(i int) vocab.Value {
			if !stages[i].Ran() {
				return nil
			}
			return cell(i)
		}
	}
	return &Table{Rows: len(stages), Failed: func(i int) bool { return sums[i].failed > 0 || StatusOf(stages[i]) == "FAILED" }, Columns: append([]Column{
		{"stage", func(i int) vocab.Value { return vocab.Stage(stages[i].ID) }},
		{"name", func(i int) vocab.Value { return vocab.Text(stages[i].Label) }},
		{"job", func(i int) vocab.Value { return vocab.Job(stages[i].Job) }},
		{"status", func(i int) vocab.Value { return StatusOf(stages[i]) }},
		{"duration", ran(func(i int) vocab.Value { return s.stageTook(i) })},
		{"tasks", func(i int) vocab.Value { return vocab.Number(s.Stages[i].Tasks) }},
		{"failed", ran(func(i int) vocab.Value { return atLeast(s.Stages[i].Partial, vocab.Number(sums[i].failed)) })},
		{"longest", ran(func(i int) vocab.Value { return atLeast(s.Stages[i].Partial, vocab.Duration(sums[i].longest)) })},
	}, metricColumns(func(i int) totals { return sums[i] })...)}
}

// stageTook adds up the attempts of the stage at a place in the history.
func (s *Report) stageTook(place int) vocab.Value {
	var took vocab.Duration
	stage := s.History.Stages[place]
	for _, attempt := range stage.Attempts {
		took += vocab.Duration(attempt.End - attempt.Start)
	}
	return atLeast(stage.State.Last() == history.StageRunning || s.Stages[place].EndLost, took)
}

func (s *Report) taskTable() *Table {
	tasks := s.History.Tasks
	return &Table{Rows: len(tasks), Failed: func(i int) bool { return hasFailed(tasks[i]) }, Columns: slices.Concat([]Column{
		{"task", func(i int) vocab.Value { return vocab.Task(tasks[i].ID) }},
		{"stage", func(i int) vocab.Value { return vocab.Stage(tasks[i].Stage) }},
		{"status", func(i int) vocab.Value { return vocab.Text(cmp.Or(tasks[i].Outcome, "RUNNING")) }},
		{"executor", func(i int) vocab.Value { return vocab.Executor(tasks[i].Executor) }},
		{"start", func(i int) vocab.Value { return Moment(tasks[i].Start) }},
		{"duration", func(i int) vocab.Value {
			if tasks[i].Outcome == history.TaskUnknown {
				return unknown
			}
			return atLeast(tasks[i].Outcome == "", vocab.Duration(tasks[i].End-tasks[i].Start))
		}},
	}, metricColumns(s.totalsOf), []Column{
		{"why", func(i int) vocab.Value { return ifAny(tasks[i].Failure) }},
	})}
}

func (s *Report) failureTable() *Table {
	causes := s.Causes
	return &Table{Rows: len(causes), Failed: func(int) bool { return true }, Columns: []Column{
		{"failed", func(i int) vocab.Value { return atLeast(s.Partial, vocab.Number(causes[i].Tasks)) }},
		{"first", func(i int) vocab.Value { return vocab.Task(causes[i].First) }},
		{"stages", func(i int) vocab.Value { return causes[i].Stages }},
		{"why", func(i int) vocab.Value { return causes[i].Why }},
	}}
}

func (s *Report) executorTable() *Table {
	executors, sums := s.History.Executors, totalsBy(s, func(task *history.Task) string { return task.Executor })
	of := func(i int) totals {
		sum := sums[executors[i].ID]
		sum.short = sum.short || s.Partial
		return sum
	}
	return &Table{Rows: len(executors), Failed: func(i int) bool { return of(i).failed > 0 }, Columns: slices.Concat([]Column{
		{"executor", func(i int) vocab.Value { return vocab.Executor(executors[i].ID) }},
		{"host", func(i int) vocab.Value { return vocab.Text(executors[i].Host) }},
		{"added", func(i int) vocab.Value { return Moment(s.Executors[i].Added) }},
		{"removed", func(i int) vocab.Value {
			if s.Executors[i].Why.Key == "" {
				return nil
			}
			return Moment(s.Executors[i].Removed)
		}},
		{"tasks", func(i int) vocab.Value { return atLeast(s.Partial, vocab.Number(of(i).launched)) }},
		{"failed", func(i int) vocab.Value { return atLeast(s.Partial, vocab.Number(of(i).failed)) }},
	}, metricColumns(of), []Column{
		{"why", func(i int) vocab.Value { return ifAny(s.Executors[i].Why) }},
	})}
}
