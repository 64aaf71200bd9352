// Package logreport is a real application as Stagewalk tells it: its history, a sentence for
// each event, and explanations. Package eventlog writes one in a web worker, and the page
// reads it from Encode's bytes, so that the page needs no codec and no parser of logs.
package logreport

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Report is one application.
type Report struct {
	Name, ID, SparkVersion string
	History                *history.History
	// Trace has a step for each event of the log that is told, and no calls or variables.
	Trace *trace.Trace
	// Groups has every job once, in order of each group's first job.
	Groups   []Group
	Notes    []Note
	Warnings []Problem
	// Findings answer why it failed or was slow, the most pressing first.
	Findings []Finding
	// Causes groups the tasks that failed, the commonest first.
	Causes []Cause
	// Completed is set if the log holds the application's end.
	Completed bool
	// Partial is set if events are missing from the log, other than after its end.
	Partial bool

	// These add to the history's tasks, stages and executors, place by place.
	Metrics   []Metrics
	Stages    []Stage
	Executors []Executor
}

// Metrics are a task's own. Sizes are in bytes, and Spilled is the size on disk.
type Metrics struct {
	// Known is false if it reported none.
	Known                  bool
	Input, Output, Spilled int64
	Garbage                time.Duration
}

// A Stage has Tasks when it runs whole. It is Partial if some of its events are missing, and EndLost if an attempt's end is.
type Stage struct {
	Tasks            int
	Partial, EndLost bool
}

// An Executor has a Why if it was Removed.
type Executor struct {
	Added, Removed time.Duration
	Why            vocab.Message
}

// A Cause is one reason for which tasks failed. First is the id of one of them.
type Cause struct {
	Tasks, First int
	Stages       vocab.List
	Why          vocab.Message
}

// Title names the application.
func (s *Report) Title() vocab.Message {
	return vocab.Say("log.text.app", vocab.Text(cmp.Or(s.Name, "?")), vocab.Text(cmp.Or(s.ID, "?")), vocab.Text(cmp.Or(s.SparkVersion, "?")))
}

// Counts says how large it was.
func (s *Report) Counts() vocab.Message {
	h := s.History
	return vocab.Say("log.text.counts", vocab.Number(len(h.Jobs)), vocab.Number(len(h.Stages)), vocab.Number(len(h.Tasks)),
		vocab.Number(len(h.Executors)), vocab.Duration(h.Clock.Last()))
}

// A Group is the jobs of one SQL query, or one job that is part of none.
type Group struct {
	// Query is the SQL execution's id, or -1.
	Query       int
	Description string
	Jobs        []int
	// Notes say why a query became several jobs.
	Notes []Note
}

// A Note explains something about a job or a stage.
type Note struct {
	// About is a vocab.Job or a vocab.Stage, or in a finding about the whole application nil.
	About vocab.Value
	// Inferred is false if the log itself says all that the message does.
	Inferred bool
	// Partial is set if events that bear on it are missing.
	Partial bool
	Message vocab.Message
}

// Basis is the word that marks a note as recorded or inferred.
func (n Note) Basis() vocab.Message {
	basis := vocab.Say("log.recorded")
	if n.Inferred {
		basis = vocab.Say("log.inferred")
	}
	if n.Partial {
		return vocab.Say("log.partial", basis)
	}
	return basis
}

// A Problem is what is wrong with a log, and where. File and Line are zero if they do not apply.
type Problem struct {
	File    string
	Line    int
	Message vocab.Message
}

// Error gives the place and the message's key. For people, say the Message.
func (p *Problem) Error() string { return p.File + ":" + strconv.Itoa(p.Line) + ": " + p.Message.Key }

// A Narrator records the steps of a report.
type Narrator struct {
	*trace.Recorder
	frame *trace.Frame
}

// area begins the key of every step's message.
const area = "log"

// NewNarrator returns a narrator who has said nothing.
func NewNarrator() Narrator {
	recorder := trace.NewRecorder(trace.Options{Record: true})
	return Narrator{recorder, recorder.Call(&trace.Listing{Name: area})}
}

// Tell adds a step. A minor one is passed over when only events are followed.
func (n Narrator) Tell(message vocab.Message, minor bool) {
	if mark := strings.TrimPrefix(message.Key, area+"."); minor {
		n.frame.Step(mark, message.Args...)
	} else {
		n.frame.Event(mark, message.Args...)
	}
}
