// Package insight reads a finished run and says why it went as it did, and what to change.
//
// It answers in messages, so the page and "stagewalk explain" say the same.
package insight

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Reading is a run with the indexes that questions about it need.
type Reading struct {
	Run *engine.Result

	h      *history.History
	source source         // unless the run is an event log
	usage  map[int]*usage // by RDD
	// cacheHits lists the RDDs that each stage read from a cache, and stagesOf the stages that write each shuffle.
	cacheHits, stagesOf map[int][]int
	succeeded           map[int][]*history.Task // by stage
	operations          []*operation            // parents first
	byCall              map[int]*operation      // by Call.Number
}

// usage is what the tasks did with one RDD.
type usage struct {
	computed, cacheHits int   // counted in partitions
	jobs                []int // that computed any
	computedToKeep      bool  // a task succeeded in computing it while it was persisted
}

// Read indexes a run, in time linear in its size.
func Read(run *engine.Result) *Reading {
	h := run.History
	r := &Reading{Run: run, h: h, usage: map[int]*usage{}, cacheHits: map[int][]int{}, stagesOf: map[int][]int{}, byCall: map[int]*operation{}}
	r.succeeded = map[int][]*history.Task{}
	for _, record := range h.RDDs {
		r.usage[record.ID] = &usage{}
	}
	for _, stage := range h.Stages {
		r.stagesOf[stage.Shuffle] = append(r.stagesOf[stage.Shuffle], stage.ID)
	}
	for _, task := range h.Tasks {
		r.count(task)
	}
	if !h.Recorded {
		r.source = sourceOf(run)
		r.findOperations()
	}
	return r
}

func (r *Reading) count(task *history.Task) {
	stage := r.h.Stage(task.Stage)
	if task.Outcome == history.TaskSucceeded && !r.h.Recorded {
		r.succeeded[task.Stage] = append(r.succeeded[task.Stage], task)
	}
	for _, partition := range task.Computed {
		if u := r.usage[partition.RDD]; u != nil {
			u.computed, u.jobs = u.computed+1, with(u.jobs, stage.Job)
			u.computedToKeep = u.computedToKeep || task.Outcome == history.TaskSucceeded && r.h.RDD(partition.RDD).Persisted.At(task.From)
		}
	}
	for _, partition := range task.CacheHits {
		if u := r.usage[partition.RDD]; u != nil {
			u.cacheHits++
			r.cacheHits[task.Stage] = with(r.cacheHits[task.Stage], partition.RDD)
		}
	}
	for _, repeat := range task.Repeats {
		if u := r.usage[repeat.Partition.RDD]; repeat.Cached {
			u.cacheHits += repeat.Extra
		} else {
			u.computed += repeat.Extra
		}
	}
}

func (r *Reading) ran(stage int) bool { return r.h.Stage(stage).Ran() }

// writers returns the stages that ran to write a shuffle, and those that were skipped.
func (r *Reading) writers(shuffle int) (ran, skipped vocab.List) {
	for _, id := range r.stagesOf[shuffle] {
		if r.ran(id) {
			ran = append(ran, vocab.Stage(id))
		} else if r.h.Stage(id).Skipped() {
			skipped = append(skipped, vocab.Stage(id))
		}
	}
	return ran, skipped
}

// shuffleEdge returns the RDD that reads a shuffle, or nil, and the dependency by which it does.
func shuffleEdge(h *history.History, id int) (*history.RDD, history.Dependency) {
	if shuffle := h.Shuffle(id); shuffle != nil && h.RDD(shuffle.Reader) != nil {
		reader := h.RDD(shuffle.Reader)
		for _, dep := range reader.Deps {
			if dep.Kind == history.Wide && dep.Shuffle == id {
				return reader, dep
			}
		}
	}
	return nil, history.Dependency{}
}

// with adds a number to an ascending set.
func with(set []int, n int) []int {
	if len(set) > 0 && set[len(set)-1] == n { // as for each task of a job but the first
		return set
	}
	if i, found := slices.BinarySearch(set, n); !found {
		return slices.Insert(set, i, n)
	}
	return set
}

// among reports whether a word is one of some that spaces separate.
func among(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

func jobList(ids []int) (jobs vocab.List) {
	for _, id := range ids {
		jobs = append(jobs, vocab.Job(id))
	}
	return jobs
}

// place names a call: "`join` at line 3", or an event log's own words for it.
func place(call history.Call) vocab.Value {
	switch {
	case call.Site.Line > 0:
		return vocab.Say("why.call", vocab.Code(call.Operator), vocab.Line(call.Site.Line))
	case call.Label != "":
		return vocab.Code(call.Label)
	case call.Operator != "":
		return vocab.Code(call.Operator)
	}
	return vocab.Say("why.someCall")
}
