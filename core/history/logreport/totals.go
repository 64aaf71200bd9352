package logreport

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// totals adds up some tasks.
type totals struct {
	launched, failed, measured int
	// short is set if a task's figures are missing.
	short            bool
	working, longest time.Duration
	read, written    int64
	Metrics
}

// totalsBy adds up the tasks that have the same key.
func totalsBy[K comparable](s *Report, key func(*history.Task) K) map[K]totals {
	all := map[K]totals{}
	for i, task := range s.History.Tasks {
		k := key(task)
		all[k] = all[k].plus(s.totalsOf(i))
	}
	return all
}

// totalsOf is those of the one task at a place in the history.
func (s *Report) totalsOf(place int) totals {
	task, m := s.History.Tasks[place], s.Metrics[place]
	t := totals{launched: 1, short: !m.Known, read: task.ShuffleRead, written: task.ShuffleWrite, Metrics: m}
	if task.Outcome != history.TaskUnknown {
		t.working, t.longest = task.End-task.Start, task.End-task.Start
	}
	if hasFailed(task) {
		t.failed = 1
	}
	if m.Known {
		t.measured = 1
	}
	return t
}

func hasFailed(task *history.Task) bool {
	return slices.Contains([]history.Outcome{history.TaskFailed, history.TaskFetchFailed, history.TaskLost}, task.Outcome)
}

func (t totals) plus(u totals) totals {
	return totals{
		t.launched + u.launched, t.failed + u.failed, t.measured + u.measured, t.short || u.short,
		t.working + u.working, max(t.longest, u.longest), t.read + u.read, t.written + u.written,
		Metrics{Input: t.Input + u.Input, Output: t.Output + u.Output, Spilled: t.Spilled + u.Spilled, Garbage: t.Garbage + u.Garbage},
	}
}

// metricColumns are the same for a task, a stage and an executor.
func metricColumns(of func(row int) totals) []Column {
	column := func(name string, figure func(totals) vocab.Value) Column {
		return Column{name, func(row int) vocab.Value {
			switch t := of(row); {
			case t.launched == 0 && !t.short:
				return nil
			case t.measured == 0:
				return unknown
			default:
				return atLeast(t.short, figure(t))
			}
		}}
	}
	return []Column{
		column("input", func(t totals) vocab.Value { return vocab.Bytes(t.Input) }),
		column("output", func(t totals) vocab.Value { return vocab.Bytes(t.Output) }),
		column("read", func(t totals) vocab.Value { return vocab.Bytes(t.read) }),
		column("written", func(t totals) vocab.Value { return vocab.Bytes(t.written) }),
		column("spill", func(t totals) vocab.Value { return vocab.Bytes(t.Spilled) }),
		column("gc", func(t totals) vocab.Value { return vocab.Duration(t.Garbage) }),
	}
}
