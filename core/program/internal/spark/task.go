package spark

import (
	"cmp"
	"errors"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/frames"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A task is what the host knows of the one that is running.
type task struct {
	own func(value.Value) value.Value
	// tallies holds what it has added to each accumulator.
	tallies []*tally
	// parents holds the partitions that the compute of the program's own RDDs may read.
	parents []rdd.Block
	// read holds the ids of the broadcasts whose value it has asked for.
	read []int
	// steps is its work, without the copying of its functions, which does not grow with the data.
	steps int
}

func (l *language) Attempt(run func()) data.Outcome {
	h, t := l.host, &task{own: l.Copier()}
	h.task, l.at, l.row = t, h.sc.Call().Span, nil
	end := l.RunTask(func() {
		h.startCustomAccumulators()
		defer func() { t.steps += l.Steps() }()
		run()
	})
	h.task = nil
	outcome := data.Outcome{Gap: end.Gap, Spent: end.Spent, Steps: t.steps, Slept: end.Slept, Deliver: func(e data.Ending) {
		end.Deliver(e.Task, e.Executor)
		if e.Counts && end.Gap == nil {
			h.updates = append(h.updates, update{e, t.tallies})
		}
	}}
	if outcome.Shared.Broadcasts = t.read; end.Gap == nil {
		outcome.Shared.Additions = t.additions()
	}
	if end.Thrown != nil {
		outcome.Failure = &data.Failure{Exception: end.Thrown, Message: l.describe(end)}
	}
	return outcome
}

// describe says what a task threw, at which line, and on which row. Showing these may run
// the program's own code, which is no work of the driver's, so it too runs as a task.
func (l *language) describe(end value.TaskEnd) vocab.Message {
	thrown, row := end.Thrown.TypeName(), ""
	l.RunTask(func() {
		thrown = l.Summary(end.At, end.Thrown, thrown)
		if l.row != nil && l.row.TypeName() != "generator" {
			row = value.Shorten(stdlib.Sketch(l.dialect.Text(end.At, l.row)))
		}
	})
	if row == "" {
		return vocab.Say("rows.threw", vocab.Code(thrown), vocab.Line(end.At.Line))
	}
	return vocab.Say("rows.threw.row", vocab.Code(thrown), vocab.Line(end.At.Line), vocab.Code(row))
}

func (l *language) Own(v data.Row) data.Row {
	if l.host.task == nil {
		return v
	}
	t, before := l.host.task, l.Steps()
	defer func() { t.steps -= l.Steps() - before }()
	return t.own(v)
}

func (l *language) Missed(gap *data.Gap) {
	l.Runtime.Missed(gap)
	l.host.forgoAccumulators(gap)
}

// do runs operators, and throws or ends the program if Spark would.
func (h *Host) do(record *rdd.Call, operators func()) { h.doWith(record, operators, h.jobFailure) }

func (h *Host) doWith(record *rdd.Call, operators func(), exceptionOf func(*rdd.Error) value.Value) {
	h.language.at = record.Span
	err := h.sc.Do(record, operators)
	h.mergeUpdates()
	var rejected *rdd.Error
	switch {
	case err == nil:
	case !errors.As(err, &rejected):
		panic(value.Failure{At: record.Span, Message: vocab.Say("operators.jobFailed", vocab.Code(record.Operator))})
	case rejected.Class == "AnalysisException" || rejected.Class == "ParseException":
		class := pick(h.python, rejected.Class, "AnalysisException")
		h.language.Raise(rejected.Span, frames.Exception(rejected.Span, class, strings.Trim(rejected.Text, "[]"), rejected.Message))
	case rejected.Failure != nil:
		h.language.Raise(record.Span, exceptionOf(rejected))
	case h.python && strings.HasPrefix(rejected.Class, "Spark"): // it comes from the JVM
		h.throw(record.Span, "", "Py4JJavaError", rejected.Message)
	case rejected.Class != "":
		h.language.Raise(record.Span, &value.Exception{Class: rejected.Class, Args: []value.Value{value.Str(rejected.Text)}, Explained: rejected.Message})
	default:
		panic(value.Failure{At: cmp.Or(rejected.Span, record.Span), Message: rejected.Message})
	}
}

// jobFailure is the exception of a job that failed. Unless it was cancelled, its text holds a stack trace, and so is not known.
func (h *Host) jobFailure(failed *rdd.Error) value.Value {
	text := &value.Unknown{Why: &value.Gap{At: failed.Span, Message: vocab.Say("rows.stackTrace")}}
	thrown, cause := &value.Exception{Class: "Py4JJavaError", Args: []value.Value{text}, Explained: failed.Message}, failed.Failure.Exception
	text.Sketch = "Job aborted due to stage failure: " + value.Mark
	if h.python {
		text.Sketch = value.Mark + text.Sketch
	} else {
		thrown.Class, thrown.Cause = "SparkException", cause
	}
	if failed.Text != "" && h.python {
		text.Sketch = value.Mark + failed.Text + value.Mark
	} else if failed.Text != "" {
		thrown.Args[0] = value.Str(failed.Text)
	}
	if cause != nil {
		own := stdlib.Sketch(h.language.dialect.Text(failed.Span, cause))
		if h.python {
			own = cause.TypeName() + strings.TrimSuffix(": "+own, ": ")
		}
		text.Sketch += own + value.Mark
	}
	return thrown
}

// refuse throws the exception with which Spark answers a call, and says in our words what is wrong.
func (c *call) refuse(message vocab.Message, class, text string) { c.sc.Refuse(message, class, text) }
