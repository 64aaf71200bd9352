// Package history holds plain records of what happened in a run, simulated or real.
//
// Each change carries the step that first shows it, so a view can ask about any step.
// Records are complete: one that exists at the end is there from the start, with its step of creation.
package history

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A History is one application. Its lists are in ascending order of id, with gaps only in an event log.
type History struct {
	RDDs      []*RDD
	Shuffles  []*Shuffle
	Jobs      []*Job
	Stages    []*Stage
	Tasks     []*Task
	Executors []*Executor
	Blocks    []*Block
	Sources   []*Source
	Queries   []*Query
	// Broadcasts holds the program's own. An event log has none.
	Broadcasts []*Broadcast

	// Recorded is true for a real application's log, and false when times and sizes are simulated.
	Recorded bool
	// Clock is the time since the application began.
	Clock trace.Timeline[time.Duration]
	// Source is the call in the program that the driver is at.
	Source trace.Timeline[vocab.Span]
}

// RDD returns the RDD with that id, or nil. The other lookups are alike.
func (h *History) RDD(id int) *RDD { return find(h.RDDs, id, func(r *RDD) int { return r.ID }) }

func (h *History) Shuffle(id int) *Shuffle {
	return find(h.Shuffles, id, func(s *Shuffle) int { return s.ID })
}

func (h *History) Job(id int) *Job { return find(h.Jobs, id, func(j *Job) int { return j.ID }) }

func (h *History) Stage(id int) *Stage { return find(h.Stages, id, func(s *Stage) int { return s.ID }) }

func (h *History) Task(id int) *Task { return find(h.Tasks, id, func(t *Task) int { return t.ID }) }

// ReturnTo notes that a call goes on after a wait, if other threads have moved the Source meanwhile.
// Otherwise nothing is noted, because a breakpoint stops at each change.
func (h *History) ReturnTo(step int, call vocab.Span) {
	if h.Source.Last() != call {
		h.Source.Set(step, call)
	}
}

// AddShuffle returns the record of a shuffle, first putting one in its place if there is none.
func (h *History) AddShuffle(id, mapRDD, maps int) *Shuffle {
	i, found := slices.BinarySearchFunc(h.Shuffles, id, func(s *Shuffle, id int) int { return s.ID - id })
	if !found {
		h.Shuffles = slices.Insert(h.Shuffles, i, &Shuffle{ID: id, MapRDD: mapRDD, Reader: mapRDD, Outputs: make([]trace.Timeline[string], maps)})
	}
	return h.Shuffles[i]
}

func find[T any](records []*T, id int, idOf func(*T) int) *T {
	i, found := slices.BinarySearchFunc(records, id, func(r *T, id int) int { return idOf(r) - id })
	if !found {
		return nil
	}
	return records[i]
}
