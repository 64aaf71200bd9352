package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A reportWriter prints an application: its findings, then an outline of queries, jobs and stages with the notes on each.
type reportWriter struct {
	out    io.Writer
	report *logreport.Report
	say    messages.Speaker
}

func (w reportWriter) application() {
	s, notes, queries := w.report, map[vocab.Value][]logreport.Note{}, map[int]*history.Query{}
	for _, note := range s.Notes {
		notes[note.About] = append(notes[note.About], note)
	}
	for _, q := range s.History.Queries {
		if len(q.Jobs) > 0 {
			queries[q.Jobs[0]] = q
		}
	}
	w.line(0, s.Title())
	w.line(0, s.Counts())
	w.findings()
	for _, group := range s.Groups {
		depth := 0
		if group.Query >= 0 {
			fmt.Fprintln(w.out)
			w.line(0, vocab.Say("log.text.query", vocab.Number(group.Query), vocab.Text(group.Description)))
			w.explain(1, group.Notes)
			depth = 1
		}
		for _, id := range group.Jobs {
			if q := queries[id]; q != nil {
				fmt.Fprintln(w.out)
				w.line(depth, vocab.Say("log.plan.title", vocab.Number(q.ID)))
				w.plan(depth, q, logreport.Outline(q.Final()), "")
			}
			fmt.Fprintln(w.out)
			w.job(depth, s.History.Job(id), notes)
		}
	}
}

// oneSafeLine keeps a text on one line, whatever a log put in it.
func oneSafeLine(text string) string { return strings.ReplaceAll(harmless(text), "\n", `\n`) }

func (w reportWriter) line(depth int, message vocab.Message) {
	fmt.Fprintln(w.out, strings.Repeat("  ", depth)+oneSafeLine(sentence(w.say, message)))
}

func (w reportWriter) heading(key string) {
	fmt.Fprintln(w.out)
	w.line(0, vocab.Say(key))
}

func (w reportWriter) explain(depth int, notes []logreport.Note) {
	for _, note := range notes {
		w.line(depth, vocab.Say("log.text.note", note.Basis(), vocab.Text(sentence(w.say, note.Message))))
	}
}

func (w reportWriter) findings() {
	if len(w.report.Findings) > 0 {
		w.heading("log.page.findings")
	}
	advised := map[logreport.Kind]bool{}
	for i, f := range w.report.Findings {
		title := f.Kind.Title()
		if place := w.report.Place(f); place != nil {
			title = vocab.Say("log.text.placed", title, place)
		}
		w.line(1, vocab.Say("log.text.finding", vocab.Number(i+1), title))
		w.explain(2, []logreport.Note{f.Note})
		if !advised[f.Kind] {
			advised[f.Kind] = true
			w.line(2, vocab.Say("log.text.advice", f.Kind.Advice(), vocab.Text(logreport.Lessons()[f.Kind])))
		}
		if f.More > 0 {
			w.line(2, vocab.Say("log.page.more", vocab.Number(f.More)))
		}
	}
}

// plan begins each line that differs from another plan's with the mark.
func (w reportWriter) plan(depth int, q *history.Query, lines []logreport.PlanLine, mark string) {
	for _, line := range lines {
		margin, indent := "  ", strings.Repeat("   ", line.Depth)
		if line.Differs {
			margin = mark
		}
		if line.Branch {
			indent = indent[3:] + "└─ "
		}
		parts := []string{strings.TrimSpace(line.Name + " " + line.Detail)}
		for _, figure := range w.report.Figures(q, line.Operator) {
			parts = append(parts, w.say.Text(figure))
		}
		fmt.Fprintln(w.out, strings.Repeat("  ", depth)+margin+indent+oneSafeLine(strings.Join(parts, " · ")))
		for _, reason := range line.Reasons {
			fmt.Fprintln(w.out, strings.Repeat("  ", depth+2)+strings.Repeat("   ", line.Depth)+oneSafeLine(sentence(w.say, reason)))
		}
	}
}

func (w reportWriter) job(depth int, job *history.Job, notes map[vocab.Value][]logreport.Note) {
	w.line(depth, vocab.Say("log.text.job", vocab.Job(job.ID), vocab.Text(job.Call.Label), vocab.Text(job.Status.Last()), logreport.JobTook(job)))
	w.explain(depth+1, notes[vocab.Job(job.ID)])
	stages := w.report.History.Stages
	for _, id := range job.Stages {
		place, _ := slices.BinarySearchFunc(stages, id, func(s *history.Stage, id int) int { return cmp.Compare(s.ID, id) })
		if stage := stages[place]; stage.Job == job.ID {
			w.line(depth+1, vocab.Say("log.text.stage", vocab.Stage(id), vocab.Text(stage.Label), logreport.StatusOf(stage), vocab.Number(w.report.Stages[place].Tasks)))
			w.explain(depth+2, notes[vocab.Stage(id)])
		}
	}
}
