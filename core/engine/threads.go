package engine

import (
	"time"

	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file makes the run the threads.World of the program, and tells of its threads.

var threadCode = trace.NewListing("Thread.thread(name)", `
	start | start: run beside the other threads
	wait  | join, await or lock: sleep until ready
	sleep | sleep: let some time pass
	wake  | then go on from the same place
	end   | when its code returns: end`)

// A story is what has been told of the running thread.
type story struct {
	// introduced is set once it has used Spark. One that never does takes no steps.
	introduced bool
	// lastWait is where it last waited, if it has done nothing else since. A loop that polls is told once.
	lastWait vocab.Span
}

func (r *run) hostThreads(set *threads.Set) {
	r.threads, set.World, r.story.introduced = set, r, true
	set.Keep(func() func() {
		driver, story, resume := r.driver, r.story, r.recorder.Pause()
		return func() {
			r.driver, r.story = driver, story
			resume()
		}
	})
}

func (r *run) Run(t *threads.Thread, body func()) {
	r.driver, r.story = r.recorder.CallOnNewThread(t.Name, driverCode), story{}
	defer r.driver.Return()
	if body(); r.story.introduced {
		r.tellThread("end", t.StartedAt).Return()
	}
}

// introduceThread precedes each use of Spark that takes a step.
func (r *run) introduceThread() {
	if at := r.threads.Current.StartedAt; !r.story.introduced {
		r.recorder.Chapter("chapter.program", -1)
		r.tellThread("start", at, vocab.Line(at.Line)).Return()
	}
	r.story = story{introduced: true}
}

func (r *run) tellThread(mark string, at vocab.Span, details ...vocab.Value) *trace.Frame {
	name := vocab.Code(r.threads.Current.Name)
	r.history.Source.Set(r.recorder.Now(), at)
	call := r.recorder.Call(threadCode, name)
	call.Event(mark, append([]vocab.Value{name}, details...)...)
	return call
}

func (r *run) Block(w threads.Wait, block func() (ready bool)) {
	if !r.story.introduced || w.At == r.story.lastWait && (w.Sleep > 0 || w.Timeout != nil) {
		block()
		return
	}
	var call *trace.Frame
	if r.story.lastWait = w.At; w.Sleep > 0 {
		call = r.tellThread("sleep", w.At, vocab.Duration(w.Sleep))
	} else {
		call = r.tellThread("wait", w.At, w.For)
	}
	defer call.Return()
	ready := block()
	if r.stoppedBy != nil {
		return
	}
	r.history.ReturnTo(r.recorder.Now(), w.At)
	if name := vocab.Code(r.threads.Current.Name); ready {
		call.Step("wake", name)
	} else if w.Timeout != nil {
		call.Event("wake.timeout", name, vocab.Duration(*w.Timeout))
	}
}

func (r *run) Now() time.Duration             { return r.cluster.Now() }
func (r *run) Busy() bool                     { return r.scheduler.Busy() }
func (r *run) TasksSleepUntil() time.Duration { return r.cluster.TasksSleepUntil() }

// Advance does the next one thing: the faults that are due, or an event, or else something in the cluster.
func (r *run) Advance(limit time.Duration) *threads.Halt {
	if r.interruption() == nil && !r.applyFaults() && !r.scheduler.HandleNextEvent() {
		if reason, ok := r.cluster.AdvanceUntil(limit); !ok {
			id := r.runningJob(-1)
			r.stop(vocab.Say("engine.stuck", vocab.Job(id), reason), r.jobCalls[id].Span)
		}
	}
	if r.stoppedBy == nil {
		return nil
	}
	return &threads.Halt{Message: r.stoppedBy.Message, At: r.stoppedBy.Span}
}
