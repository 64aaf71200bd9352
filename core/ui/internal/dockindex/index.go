// Package dockindex reads a run in the ways that the dock shows it: as the driver's log, as calls
// between Spark's parts, and as tasks by stage and by core. Each index is built on first use,
// so that drawing a step costs the same in a run of any length.
package dockindex

import (
	"slices"
	"sync"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Index is the indexes of one run.
type Index struct {
	History *history.History
	trace   *trace.Trace

	logSteps, callSteps func() []int
	tasks               func() taskIndex
}

// New returns the index of a run.
func New(h *history.History, t *trace.Trace) *Index {
	return &Index{
		History: h, trace: t,
		logSteps:  sync.OnceValue(func() []int { return stepsIn(t, logWriters()) }),
		callSteps: sync.OnceValue(func() []int { return stepsIn(t, callWriters()) }),
		tasks:     sync.OnceValue(func() taskIndex { return indexTasks(h) }),
	}
}

// A site is a line of a listing, or one mark of it.
type site struct{ function, mark string }

// A moment is one step, for a writer to describe.
type moment struct {
	*Index
	trace.Step
	at int
}

// writers say what the steps at some sites add to a view.
type writers[T any] map[site]func(moment) []T

// find prefers a writer for the exact mark to one for its line.
func (w writers[T]) find(function, mark string) func(moment) []T {
	if write, found := w[site{function, mark}]; found {
		return write
	}
	return w[site{function, trace.Step{Mark: mark}.Line()}]
}

func stepsIn[T any](t *trace.Trace, w writers[T]) []int {
	return slices.Collect(t.Where(func(function, mark string) bool { return w.find(function, mark) != nil }))
}

// An Entry is what one step adds to a view.
type Entry[T any] struct {
	Step  int
	Items []T
}

// tail describes the last few of the steps up to the cursor, and reports whether there are earlier ones.
func tail[T any](j *Index, steps []int, w writers[T], cursor, most int) (entries []Entry[T], earlier bool) {
	end, _ := slices.BinarySearch(steps, cursor+1)
	for _, at := range steps[max(0, end-most):end] {
		step := j.trace.Step(at)
		entries = append(entries, Entry[T]{at, w.find(step.Frame.Listing.Name, step.Mark)(moment{j, step, at})})
	}
	return entries, end > most
}

// arg returns the step's first argument of a type.
func arg[V vocab.Value](m moment) (value V) {
	for _, a := range m.Args {
		if v, ok := a.(V); ok {
			return v
		}
	}
	return value
}

func (m moment) task() *history.Task { return m.History.Task(int(arg[vocab.Task](m))) }

func (m moment) stage() *history.Stage { return m.History.Stage(int(arg[vocab.Stage](m))) }

// job returns the job that began last.
func (m moment) job() *history.Job { return LatestJob(m.History, m.at) }

// variable returns what a variable of the step's call holds.
func (m moment) variable(name string) vocab.Value {
	for _, v := range m.Frame.Variables(m.at) {
		if members := v.At(m.at); v.Name == name && len(members) > 0 {
			return members[len(members)-1].Value
		}
	}
	return nil
}
