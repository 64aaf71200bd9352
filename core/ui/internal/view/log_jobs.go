package view

import (
	"fmt"
	"slices"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	logJobsPerPage  = 8
	logNotesPerPage = 12
)

// logJobs lists all the jobs, whatever the step, each under its query.
func (s screen) logJobs() g.Node {
	jobs, current := s.Log.Jobs, s.jobInView()
	focus, longest := stayPut, time.Duration(1)
	for i, job := range jobs {
		if longest = max(longest, job.End-job.Start); job.Job == current && !s.Log.LongestFirst {
			focus = i
		}
	}
	shown, pager := paged(s, "log.jobs", jobs, logJobsPerPage, focus)
	var rows g.Group
	for i, job := range shown {
		if group := job.Group; s.underQuery(job) && (i == 0 || shown[i-1].Group != group) {
			rows = append(rows, h.Li(h.Class("log-query"), h.Title(group.Description), s.text("log.text.query", vocab.Number(group.Query), vocab.Text(group.Description))))
		}
		rows = append(rows, s.logJob(job, job.Job == current, longest))
	}
	return h.Div(h.ID("log-jobs"), h.Class("block"),
		h.Div(h.Class("log-head"), h.H2(h.Class("eyebrow"), s.text("log.page.jobs")),
			g.If(len(jobs) > 1, s.button("log.page.longest", "log.sort", h.Class("quiet toggle"), pressed(s.Log.LongestFirst)))),
		h.Ul(rows), pager,
	)
}

// underQuery reports whether the list shows a job beside the others of its query.
func (s screen) underQuery(job state.LogJob) bool {
	return len(job.Group.Jobs) > 1 && !s.Log.LongestFirst
}

func (s screen) logJob(job state.LogJob, current bool, longest time.Duration) g.Node {
	took, name := job.End-job.Start, job.Call.Label
	if !s.underQuery(job) && job.Group.Description != "" {
		name = job.Group.Description
	}
	return h.Li(classes(when(s.underQuery(job), "in-query")),
		h.Button(h.Class("log-job"), act("log.job", job.ID), h.Aria("current", fmt.Sprint(current)), h.Title(job.Call.Label),
			css("--share:%.1f%%", 100*float64(took)/float64(longest)),
			h.B(s.text("log.page.job", vocab.Number(job.ID))), h.Span(h.Class("site"), g.Text(name)),
			g.If(job.Status.Last() != history.JobSucceeded, h.Small(classes(when(job.Status.Last() == history.JobFailed, "failed")), g.Text(string(job.Status.Last())))),
			h.Span(s.phrase(logreport.JobTook(job.Job))),
		))
}

// logNotes explains the selected stage, or else the job in view with its stages and its query.
func (s screen) logNotes() g.Node {
	job := s.jobInView()
	if job == nil {
		return nil
	}
	var about vocab.Value = vocab.Job(job.ID)
	var stageTools g.Group
	if stage := s.SelectedStage(); stage != nil && slices.Contains(job.Stages, stage.ID) && len(s.Log.Notes[vocab.Stage(stage.ID)]) > 0 {
		about = vocab.Stage(stage.ID)
		stageTools = g.Group{
			g.If(stage.Ran(), s.button("log.table.ofStage", "log.tasks", h.Class("quiet"), argument([]any{stage.ID}))),
			s.button("log.page.wholeJob", "select", h.Class("quiet")),
		}
	}
	notes, group := s.Log.Notes[about], &logreport.Group{}
	if about == vocab.Job(job.ID) {
		notes = slices.Concat(notes, s.stageNotes(job))
		group = s.Log.Jobs[slices.IndexFunc(s.Log.Jobs, func(j state.LogJob) bool { return j.Job == job })].Group
	}
	return h.Div(h.ID("log-notes"),
		s.logRDD(),
		s.noteList(vocab.Say("log.page.about", about), vocab.SubjectOf(about), notes,
			stageTools,
			s.button("log.page.replay", "seek", h.Class("quiet"), argument([]any{job.From}))),
		s.noteList(vocab.Say("log.page.aboutQuery", vocab.Number(group.Query)), "query", group.Notes),
		h.P(h.Class("hint"), s.sentence(vocab.Say("log.page.legend"))),
	)
}

// logRDD gives the selected RDD's call site, for which the graph has no room.
func (s screen) logRDD() g.Node {
	id, isRDD := s.Selected.(vocab.RDD)
	r := s.Run.History.RDD(int(id))
	if !isRDD || r == nil {
		return nil
	}
	facts := vocab.Say("log.page.rdd", id, vocab.Number(r.Partitions), vocab.Code(r.Class))
	if r.Call.Label != "" {
		facts = vocab.Say("log.page.rddSite", facts, vocab.Code(r.Call.Label))
	}
	return s.noteList(vocab.Say("log.page.about", vocab.Text(fmt.Sprint("RDD ", r.ID))), "rdd", []logreport.Note{{Message: facts}})
}

// stageNotes has those of the stages that ran before those of the skipped ones, which can be many.
func (s screen) stageNotes(job *history.Job) []logreport.Note {
	var ran, skipped []logreport.Note
	for _, id := range job.Stages {
		if notes := s.Log.Notes[vocab.Stage(id)]; len(s.Run.History.Stage(id).Attempts) > 0 {
			ran = append(ran, notes...)
		} else {
			skipped = append(skipped, notes...)
		}
	}
	return append(ran, skipped...)
}

func (s screen) noteList(title vocab.Message, list string, notes []logreport.Note, tools ...g.Node) g.Node {
	if len(notes) == 0 {
		return nil
	}
	shown, pager := paged(s, "log.notes/"+list, notes, logNotesPerPage, stayPut)
	return h.Div(h.Class("block"),
		h.Div(h.Class("log-head"), h.H2(h.Class("eyebrow"), g.Text(s.say.Text(title))), g.Group(tools)),
		h.Ul(g.Map(shown, func(note logreport.Note) g.Node {
			return h.Li(classes("log-note log-evidence", when(note.Inferred, "inferred")), s.logEvidence(note))
		})),
		pager,
	)
}
