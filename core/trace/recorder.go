// Package trace records the steps of a run once, so that they can be visited in any order.
//
// Code that is stepped through changes its state first and marks the line afterwards:
//
//	call := recorder.Call(listing, vocab.RDD(rdd.ID))
//	defer call.Return()
//	waitingForVisit := call.Declare("waitingForVisit", trace.Stack)
//	waitingForVisit.Add(vocab.RDD(rdd.ID))
//	call.Step("start", vocab.RDD(rdd.ID))
package trace

import (
	"errors"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the reasons for which a recorder stops.
var (
	ErrCancelled    = errors.New("the run was cancelled")
	errTooManySteps = errors.New("the run has too many steps")
)

// progressInterval is a few milliseconds of work in a browser, even where each step makes an RDD.
const progressInterval = 64

// Options configure a Recorder. With the zero value it only counts steps.
type Options struct {
	Record   bool
	MaxSteps int // 0 for no limit
	// Progress is called every few dozen steps. It returns false to cancel.
	Progress func(steps int) bool
}

// A Recorder takes down a run.
type Recorder struct {
	options Options
	trace   *Trace
	frame   *Frame
	steps   int
	err     error
	watches []*watch
}

// NewRecorder returns a recorder that has taken no step.
func NewRecorder(options Options) *Recorder {
	return &Recorder{options: options, trace: &Trace{store: store{packer: newPacker(), indexOf: map[*Listing]int32{}}}}
}

// Trace returns what has been recorded.
func (r *Recorder) Trace() *Trace { return r.trace }

// Recording reports whether steps are kept. Ask before building a costly argument.
func (r *Recorder) Recording() bool { return r.options.Record && r.err == nil }

// Now returns the number of the next step: the first to show a change that is made now.
func (r *Recorder) Now() int { return r.steps }

// Err says why the recorder has stopped, if it has. The run should then end soon.
func (r *Recorder) Err() error { return r.err }

// Call enters a function.
func (r *Recorder) Call(listing *Listing, args ...vocab.Value) *Frame {
	f := &Frame{Listing: listing, Parent: r.frame, Period: Since(r.steps), recorder: r, callSite: none, lastStep: none}
	if f.Parent != nil {
		f.callSite = f.Parent.lastStep
	}
	if r.Recording() {
		f.store, f.index = &r.trace.store, r.trace.store.addFrame(f, args)
	}
	r.frame = f
	return f
}

// Global makes a set that belongs to no call, such as waitingStages.
func (r *Recorder) Global(name string) *Variable {
	v := r.newVariable(name, Set)
	if v != nil {
		r.trace.Globals = append(r.trace.Globals, v)
	}
	return v
}

// Chapter starts a part of the scrubber at the next step, unless that part is already open.
// The job is -1 outside any job.
func (r *Recorder) Chapter(key string, job int) {
	chapter := Chapter{Key: key, Job: job}
	if r.Recording() && r.trace.Chapters.Last() != chapter {
		r.trace.Chapters.Set(r.steps, chapter)
	}
}

func (r *Recorder) newVariable(name string, shape Shape) *Variable {
	if !r.Recording() {
		return nil
	}
	return &Variable{Name: name, Shape: shape, recorder: r, store: &r.trace.store, index: r.trace.store.addVariable(name, shape)}
}

func (r *Recorder) record(f *Frame, mark string, args []vocab.Value, event bool) {
	if r.err != nil {
		return
	}
	if r.options.Record {
		r.trace.add(f, mark, args, event)
	}
	for _, w := range r.watches {
		if w.moment.isAt(f.Listing.Name, mark) {
			w.see(subjectIn(args))
		}
	}
	f.lastStep = int32(r.steps)
	r.steps++
	if r.steps == r.options.MaxSteps {
		r.err = errTooManySteps
	} else if r.steps%progressInterval == 0 && r.options.Progress != nil && !r.options.Progress(r.steps) {
		r.err = ErrCancelled
	}
}
