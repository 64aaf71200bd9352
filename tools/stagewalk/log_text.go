package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A reportWriter prints an application as an outline: queries, jobs, stages, and the notes on each.
type reportWriter struct {
	out     io.Writer
	history *history.History
	say     messages.Speaker
	notes   map[vocab.Value][]logreport.Note
}

func writeReport(out io.Writer, s *logreport.Report, catalog *messages.Catalog) {
	h := s.History
	w := reportWriter{out, h, catalog.About(h), map[vocab.Value][]logreport.Note{}}
	for _, note := range s.Notes {
		w.notes[note.About] = append(w.notes[note.About], note)
	}
	w.line(0, s.Title())
	w.line(0, s.Counts())
	for _, group := range s.Groups {
		depth := 0
		if group.Query >= 0 {
			fmt.Fprintln(out)
			w.line(0, vocab.Say("log.text.query", vocab.Number(group.Query), vocab.Text(group.Description)))
			w.explain(1, group.Notes)
			depth = 1
		}
		for _, id := range group.Jobs {
			fmt.Fprintln(out)
			w.job(depth, h.Job(id))
		}
	}
}

// line keeps a message on one line, whatever a log put in it.
func (w reportWriter) line(depth int, message vocab.Message) {
	fmt.Fprintln(w.out, strings.Repeat("  ", depth)+strings.ReplaceAll(harmless(sentence(w.say, message)), "\n", `\n`))
}

func (w reportWriter) explain(depth int, notes []logreport.Note) {
	for _, note := range notes {
		w.line(depth, vocab.Say("log.text.note", note.Basis(), vocab.Text(sentence(w.say, note.Message))))
	}
}

func (w reportWriter) job(depth int, job *history.Job) {
	w.line(depth, vocab.Say("log.text.job", vocab.Job(job.ID), vocab.Text(job.Call.Label), vocab.Text(job.Status.Last()), vocab.Duration(job.End-job.Start)))
	w.explain(depth+1, w.notes[vocab.Job(job.ID)])
	for _, id := range job.Stages {
		if stage := w.history.Stage(id); stage.Job == job.ID {
			w.stage(depth+1, stage)
		}
	}
}

func (w reportWriter) stage(depth int, stage *history.Stage) {
	tasks := 0
	if last := w.history.RDD(stage.RDD); last != nil {
		tasks = last.Partitions
	}
	if len(stage.Attempts) > 0 && stage.Attempts[0].Number == 0 {
		tasks = len(stage.Attempts[0].Partitions)
	}
	status := map[history.StageState]vocab.Text{
		history.StageCreated: "PENDING", history.StageRunning: "ACTIVE", history.StageDone: "COMPLETE",
		history.StageFailed: "FAILED", history.StageSkipped: "SKIPPED", history.StageUnreached: "SKIPPED",
	}[stage.State.Last()]
	w.line(depth, vocab.Say("log.text.stage", vocab.Stage(stage.ID), vocab.Text(stage.Label), status, vocab.Number(tasks)))
	w.explain(depth+1, w.notes[vocab.Stage(stage.ID)])
}
