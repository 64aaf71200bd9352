// Package eventlog reads the event log of a real Spark application.
//
// Read streams the log once and keeps a small record of each job, stage and task. From those
// come two accounts: the History Server's counts, and a report that says what happened and why.
package eventlog

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/container"
	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/eventlog/internal/status"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// MaxFiles is the most files that a folder or an archive may hold.
	MaxFiles = container.MaxFiles
	// maxTasks is the usual limit on tasks. It also bounds all other records, taken together.
	maxTasks = 5_000_000
)

type (
	// A File is a log, an archive, or one of the files in a rolling log's folder.
	File = container.File
	// A Summary marshals to the JSON of "stagewalk log --json".
	Summary = status.Summary
)

// Options may be left zero.
type Options struct {
	// MaxTasks replaces the usual limit.
	MaxTasks int
	// Progress is told often how many of the stored bytes have been read.
	Progress func(done, total int64)
}

// A Log is as much of an application as its log holds.
type Log struct {
	// Summary agrees with Spark's History Server.
	Summary Summary
	// Warnings say what is missing.
	Warnings []logreport.Problem

	records *records
}

// Read reads the one log that the files make up. Its error is a *logreport.Problem.
func Read(files []File, options Options) (*Log, error) {
	r := reader{listener: status.NewListener(), records: newRecords(), limit: cmp.Or(options.MaxTasks, maxTasks)}
	source := container.Reader{Visit: r.visit, Progress: options.Progress}
	if err := source.Read(files); err != nil {
		return nil, err
	}
	switch {
	case r.events == 0 && len(source.Warnings) > 0:
		return nil, &logreport.Problem{Message: vocab.Say("log.error.cutEarly")}
	case r.events == 0 && len(r.broken) > 0:
		return nil, &r.broken[0]
	case r.events == 0 && r.cut != nil:
		return nil, r.cut
	case r.events == 0:
		return nil, &logreport.Problem{Message: vocab.Say("log.error.empty")}
	case r.records.origin == 0 && len(r.records.entries) == 0 && r.listener.Summary().App == status.App{}:
		return nil, &logreport.Problem{Message: vocab.Say("log.error.notSpark")}
	}
	log := &Log{Summary: r.listener.Summary(), records: r.records}
	r.records.settle(log.Summary.App.Completed)
	log.Warnings = r.warnings(&source, log.Summary.App.Completed)
	return log, nil
}

func beginsAsEvent(line []byte) bool {
	const start = `{"Event"`
	return strings.HasPrefix(start, string(line[:min(len(line), len(start))]))
}

type reader struct {
	decoder  event.Decoder
	event    event.Event
	listener *status.Listener
	records  *records
	limit    int
	events   int
	// skipped counts the lines that were no event, and broken has the first few of them.
	skipped int
	broken  []logreport.Problem
	// cut is the latest line, if that is no event. It is skipped too if another follows.
	cut *logreport.Problem
	// rollovers has the numbers of the parts of a Databricks log.
	rollovers []int
}

func (r *reader) visit(line container.Line) error {
	if r.cut != nil {
		if r.skipped++; r.skipped <= mostBrokenLines {
			r.broken = append(r.broken, *r.cut)
		}
		r.cut = nil
	}
	problem := func(message vocab.Message) *logreport.Problem {
		return &logreport.Problem{File: line.File, Line: line.Number, Message: message}
	}
	if why, ok := r.decode(line); !ok && r.events+r.skipped == 0 && !beginsAsEvent(line.Text) {
		return problem(vocab.Say("log.error.notLog"))
	} else if !ok {
		r.cut = problem(why)
		return nil
	}
	if r.events++; r.event.Rollover >= 0 {
		r.rollovers = append(r.rollovers, r.event.Rollover)
	}
	r.listener.Hear(&r.event)
	r.records.add(&r.event)
	if max(len(r.records.tasks), r.records.promised) > r.limit {
		return problem(vocab.Say("log.error.manyTasks", vocab.Number(r.limit)))
	} else if r.records.others > r.limit {
		return problem(vocab.Say("log.error.manyRecords", vocab.Number(r.limit)))
	}
	return nil
}

func (r *reader) decode(line container.Line) (whyNot vocab.Message, ok bool) {
	if line.Overlong {
		return vocab.Say("log.error.longLine", vocab.Bytes(container.MaxLine)), false
	}
	if err := r.decoder.Decode(line.Text, &r.event); err != nil {
		return vocab.Say("log.error.brokenLine", vocab.Text(err.Error())), false
	}
	return whyNot, true
}
