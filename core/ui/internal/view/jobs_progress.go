package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// stageStatus is in the Spark UI's words.
func (s screen) stageStatus(job *history.Job, row stageRow) string {
	switch {
	case row.attempt == nil && (row.stage.State.At(s.Step) == history.StageSkipped || job.Until <= s.Step):
		return "SKIPPED"
	case row.attempt == nil:
		return "PENDING"
	case row.attempt.Holds(s.Step):
		return "ACTIVE"
	case row.attempt.Failure.Key != "":
		return "FAILED"
	}
	return "COMPLETE"
}

func (s screen) stageProgress(job *history.Job, row stageRow) dockindex.Progress {
	if row.attempt != nil {
		return s.DockIndex().ProgressOf(row.stage.ID, row.attempt, s.Step)
	}
	if r := s.Run.History.RDD(row.stage.RDD); r != nil && !row.stage.Result {
		return dockindex.Progress{Total: r.Partitions}
	}
	return dockindex.Progress{Total: job.Partitions}
}

// A tally is progress, with what was skipped and so is not in the total.
type tally struct {
	dockindex.Progress
	skipped int
}

// jobProgress counts a stage or a task that ran again only once, but every failure.
func (s screen) jobProgress(job *history.Job) (stages, tasks tally) {
	rows := s.stageRows(job)
	succeeded, complete := 0, false // over the attempts of the stage in hand
	for i, row := range rows {
		progress, status := s.stageProgress(job, row), s.stageStatus(job, row)
		if status == "SKIPPED" {
			stages.skipped, tasks.skipped = stages.skipped+1, tasks.skipped+progress.Total
			continue
		}
		if status == "FAILED" {
			stages.Failed++
		}
		succeeded, complete = succeeded+progress.Succeeded, complete || status == "COMPLETE"
		tasks.Running, tasks.Failed, tasks.Killed = tasks.Running+progress.Running, tasks.Failed+progress.Failed, tasks.Killed+progress.Killed
		if isFirstAttempt := i+1 == len(rows) || rows[i+1].stage != row.stage; isFirstAttempt {
			stages.Total, tasks.Total = stages.Total+1, tasks.Total+progress.Total
			tasks.Succeeded += min(succeeded, progress.Total)
			if complete {
				stages.Succeeded++
			}
			succeeded, complete = 0, false
		}
	}
	return stages, tasks
}

func (s screen) counts(t tally) g.Node {
	note := func(key string, count int) g.Node {
		return g.If(count > 0, g.Text(" "+s.say.Say(key, vocab.Number(count))))
	}
	return g.Group{g.Textf("%d/%d", t.Succeeded, t.Total),
		note("dock.running", t.Running), note("dock.failed", t.Failed), note("dock.killed", t.Killed), note("dock.skipped", t.skipped)}
}

func (s screen) progressBar(t tally) g.Node {
	percent := func(count int) int { return min(100, 100*count/max(1, t.Total)) }
	return h.Div(h.Class("task-progress"), css("--succeeded:%d%%;--started:%d%%", percent(t.Succeeded), percent(t.Succeeded+t.Running)), s.counts(t))
}
