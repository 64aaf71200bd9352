package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	jobsPerPage   = 5
	stagesPerPage = 10
	tasksPerPage  = 20
)

// jobsTab is the Spark UI's three pages in one: all jobs, one job's stages, one stage's tasks.
// Which job and stage follows the selection, or else the cursor.
func (s screen) jobsTab() g.Node {
	jobs := slices.DeleteFunc(slices.Clone(s.Run.History.Jobs), func(job *history.Job) bool { return job.Status.At(s.Step) == "" })
	if len(jobs) == 0 {
		return h.P(h.Class("dock-empty"), s.text("dock.noJobs"))
	}
	slices.Reverse(jobs)
	stage := s.SelectedStage()
	job := s.jobToShow(jobs, stage)
	rows := s.stageRows(job)
	if stage == nil {
		stage = latestStage(rows)
	}
	return h.Div(h.Class("spark-ui"), s.jobTable(jobs, job), s.stageTable(job, rows, stage), s.taskTable(stage),
		g.If(!s.Run.History.Recorded, h.P(h.Class("hint"), s.text("dock.simulated"))))
}

func (s screen) jobToShow(jobs []*history.Job, stage *history.Stage) *history.Job {
	if current := s.jobInView(); slices.Contains(jobs, current) {
		jobs = append([]*history.Job{current}, jobs...)
	}
	isSelected := func(job *history.Job) bool {
		return s.Selected == vocab.Job(job.ID) || stage != nil && slices.Contains(job.Stages, stage.ID)
	}
	return jobs[max(0, slices.IndexFunc(jobs, isSelected))]
}

// A stageRow is an attempt of a stage, or a stage that has none in this job.
type stageRow struct {
	stage   *history.Stage
	attempt *history.Attempt
}

// stageRows lists a job's stages at the cursor, last first. In a real application a job can
// share a stage with another; attempts from outside its own time are not its own.
func (s screen) stageRows(job *history.Job) (rows []stageRow) {
	for _, id := range job.Stages {
		stage, before := s.Run.History.Stage(id), len(rows)
		if stage == nil || stage.Created > s.Step {
			continue
		}
		for _, attempt := range stage.Attempts {
			if attempt.From <= min(s.Step, job.Until) && attempt.Until >= job.From {
				rows = append(rows, stageRow{stage, attempt})
			}
		}
		if len(rows) == before {
			rows = append(rows, stageRow{stage, nil})
		}
	}
	slices.Reverse(rows)
	return rows
}

func latestStage(rows []stageRow) (latest *history.Stage) {
	from := -1
	for _, row := range rows {
		if row.attempt != nil && row.attempt.From > from {
			latest, from = row.stage, row.attempt.From
		}
	}
	return latest
}

func (s screen) jobTable(jobs []*history.Job, current *history.Job) g.Node {
	shown, pager := paged(s, "jobs", jobs, jobsPerPage, slices.Index(jobs, current))
	return s.table(vocab.Say("dock.jobs"), pager,
		s.headings("dock.jobId", "dock.description", "dock.status", "dock.submitted", "dock.duration", "dock.stagesProgress", "dock.allTasksProgress"),
		h.TBody(g.Map(shown, func(job *history.Job) g.Node {
			stages, tasks := s.jobProgress(job)
			return s.tableRow(vocab.Job(job.ID), strconv.Itoa(job.ID), job == current,
				h.Td(h.Class("call-site"), g.Text(dockindex.CallSite(job.Call))), statusCell(string(job.Status.At(s.Step))),
				h.Td(s.timeLink(job.From, job.Start)), h.Td(g.If(job.Status.At(s.Step) != history.JobUnknown, s.elapsed(job.Period, job.Start, job.End))),
				h.Td(s.counts(stages)), h.Td(s.progressBar(tasks)))
		})),
	)
}

func (s screen) stageTable(job *history.Job, rows []stageRow, current *history.Stage) g.Node {
	if len(rows) == 0 {
		return nil
	}
	shown, pager := paged(s, "stages/"+strconv.Itoa(job.ID), rows, stagesPerPage, max(0, slices.IndexFunc(rows, func(r stageRow) bool { return r.stage == current })))
	return s.table(vocab.Say("dock.stagesOf", vocab.Job(job.ID)), pager,
		s.headings("dock.stageId", "dock.description", "dock.status", "dock.submitted", "dock.duration", "dock.tasksProgress", "dock.shuffleRead", "dock.shuffleWrite"),
		h.TBody(g.Map(shown, func(row stageRow) g.Node { return s.stageRow(job, row, row.stage == current) })),
	)
}

func (s screen) stageRow(job *history.Job, row stageRow, current bool) g.Node {
	id, progress := strconv.Itoa(row.stage.ID), s.stageProgress(job, row)
	times, failure := g.Group{h.Td(), h.Td()}, vocab.Message{}
	if a := row.attempt; a != nil {
		times = g.Group{h.Td(s.timeLink(a.From, a.Start)), h.Td(s.elapsed(a.Period, a.Start, a.End))}
		if a.Number > 0 {
			id = s.say.Say("dock.retry", vocab.Number(row.stage.ID), vocab.Number(a.Number))
		}
		if !a.Holds(s.Step) {
			failure = a.Failure
		}
	}
	return g.Group{
		s.tableRow(vocab.Stage(row.stage.ID), id, current,
			h.Td(h.Class("call-site"), g.Text(dockindex.StageSite(s.Run.History, row.stage))), statusCell(s.stageStatus(job, row)), times,
			h.Td(s.progressBar(tally{Progress: progress})), s.bytesCell(progress.ShuffleRead), s.bytesCell(progress.ShuffleWrite)),
		s.failureRow("dock.failureReason", failure, 8),
	}
}

func (s screen) taskTable(stage *history.Stage) g.Node {
	if stage == nil {
		return nil
	}
	tasks := s.DockIndex().TasksOf(stage.ID, s.Step)
	if len(tasks) == 0 {
		return nil
	}
	focus := slices.IndexFunc(tasks, func(t *history.Task) bool { return s.Selected == vocab.Task(t.ID) })
	if focus < 0 {
		focus = len(tasks) - 1
	}
	shown, pager := paged(s, "tasks/"+strconv.Itoa(stage.ID), tasks, tasksPerPage, focus)
	return s.table(vocab.Say("dock.tasksOf", vocab.Stage(stage.ID)), pager,
		s.headings("dock.index", "dock.taskId", "dock.attempt", "dock.status", "dock.locality", "dock.executorId", "dock.host",
			"dock.launchTime", "dock.duration", "dock.shuffleRead", "dock.shuffleWrite"),
		h.TBody(g.Map(shown, s.taskRow)),
	)
}

func (s screen) taskRow(t *history.Task) g.Node {
	var ended history.Task // what is known only once it has ended
	if !t.Holds(s.Step) {
		ended = *t
	}
	return g.Group{
		s.tableRow(vocab.Task(t.ID), strconv.Itoa(t.Index), false,
			h.Td(g.Text(strconv.Itoa(t.ID))), h.Td(g.Text(strconv.Itoa(t.Attempt)), g.If(t.Speculative, g.Text(" (speculative)"))), statusCell(string(s.taskStatus(t))),
			h.Td(h.Span(h.Class("locality "+localityClass(t.Locality)), g.Text(t.Locality))),
			h.Td(s.phrase(vocab.Executor(t.Executor))), h.Td(g.Text(dockindex.HostOf(s.Run.History, t.Executor))),
			h.Td(s.timeLink(t.From, t.Start)), h.Td(g.If(ended.Outcome != history.TaskUnknown, s.elapsed(t.Period, t.Start, t.End))), s.bytesCell(ended.ShuffleRead), s.bytesCell(ended.ShuffleWrite)),
		s.failureRow("dock.errors", ended.Failure, 11),
	}
}
