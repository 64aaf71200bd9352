package threadlib

import (
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A future is a result that may not be there yet, in any of the libraries.
type future struct {
	object
	futureClass futureClass
	outcome
	begun, done, cancelled bool
	listeners              []func()
	// action is set if it is the result of an asynchronous action.
	action *value.Action
}

// An outcome is what code returned, or else what it threw.
type outcome struct{ result, thrown Value }

// A futureClass decides which methods a future has.
type futureClass int

const (
	scalaFuture futureClass = iota
	javaFuture
	pythonFuture
	asyncResult
)

func (l *Library) newFuture(class futureClass) *future {
	return &future{object: l.object("Future"), futureClass: class}
}

func (f *future) Member(c *Call) Value {
	switch {
	case f.action != nil:
		return find(&f.object, f, c, futureActionMethods, scalaFutureMethods())
	case f.futureClass == scalaFuture:
		return find(&f.object, f, c, scalaFutureMethods())
	case f.futureClass == javaFuture:
		return find(&f.object, f, c, javaFutureMethods)
	case f.futureClass == pythonFuture:
		return find(&f.object, f, c, pythonFutureMethods)
	}
	return find(&f.object, f, c, asyncResultMethods)
}

func (l *Library) attempt(code func() Value) (o outcome) {
	o.thrown = l.Catch(func() { o.result = code() })
	return o
}

// compute runs the future's code, unless it has been cancelled.
func (f *future) compute(code func() Value) {
	if !f.done {
		f.begun = true
		f.complete(f.lib.attempt(code))
	}
}

// complete reports false if the future was complete already.
func (f *future) complete(o outcome) bool {
	if f.done {
		return false
	}
	f.done, f.outcome = true, o
	for _, listener := range f.listeners {
		listener()
	}
	f.listeners = nil
	return true
}

func (f *future) whenDone(listener func()) {
	if f.done {
		listener()
	} else {
		f.listeners = append(f.listeners, listener)
	}
}

// cancel ends a future with the exception for that. Code that has begun runs on.
func (f *future) cancel() bool {
	class := "CancellationException"
	if f.lib.python {
		class = "CancelledError"
	}
	f.cancelled = f.cancelled || !f.done
	f.complete(outcome{thrown: &value.Exception{Class: class}})
	return f.cancelled
}

// await reports whether the future was complete in time.
func (f *future) await(at vocab.Span, timeout *time.Duration) bool {
	what := vocab.Say("threads.for.future")
	if f.action != nil && len(f.action.Jobs) > 0 {
		what = vocab.Say("threads.for.job", vocab.Job(f.action.Jobs[len(f.action.Jobs)-1]))
	}
	return f.lib.wait(at, what, timeout, func() bool { return f.done })
}

// awaitCall is await with the timeout that a call gives first. It throws if that runs out.
func (f *future) awaitCall(c *Call) {
	switch ready := f.await(c.Span, f.lib.timeoutAt(c, 0)); {
	case !ready && f.lib.python:
		f.lib.Throw(c.Span, "TimeoutError", "")
	case !ready:
		f.lib.Throw(c.Span, "TimeoutException", "")
	}
}

// value returns the result of a future that is complete, or throws what its code threw.
func (f *future) value(at vocab.Span) Value {
	if f.thrown != nil {
		f.lib.Raise(at, f.thrown)
	}
	return f.result
}

func getResult(f *future, c *Call) Value {
	f.awaitCall(c)
	return f.value(c.Span)
}

func isDone(f *future, _ *Call) Value      { return Bool(f.done) }
func isCancelled(f *future, _ *Call) Value { return Bool(f.cancelled) }

// futuresIn returns the futures of a collection, or reports that it holds something else.
func (l *Library) futuresIn(collection Value) (futures []*future, ok bool) {
	items, known := l.shared.Items(collection)
	if set, isSet := value.Current(collection).(*value.Seq); isSet && set.Kind == value.Set {
		items, known = set.Items, true // any order will do
	}
	for _, item := range items {
		f, isFuture := item.(*future)
		if !isFuture {
			return nil, false
		}
		futures = append(futures, f)
	}
	return futures, known
}

// all completes with the results of some futures, or with the first failure among them.
func (l *Library) all(class futureClass, futures []*future, gather func(results []Value) Value) *future {
	whole, results, left := l.newFuture(class), make([]Value, len(futures)), len(futures)
	for i, part := range futures {
		part.whenDone(func() {
			if results[i], left = part.result, left-1; part.thrown != nil {
				whole.complete(part.outcome)
			} else if left == 0 && !whole.done {
				whole.compute(func() Value { return gather(results) })
			}
		})
	}
	if len(futures) == 0 {
		whole.compute(func() Value { return gather(nil) })
	}
	return whole
}

// Async returns the FutureAction of an action that Spark has begun. A thread of its own awaits it.
func (l *Library) Async(at vocab.Span, action *value.Action) Value {
	f, waiter := l.newFuture(scalaFuture), l.newThread()
	f.class, f.action = "FutureAction", action
	waiter.Thread = &threads.Thread{Name: "AsyncRDDActions-future", Kind: threads.Background}
	l.runUnseen(waiter, at, func() { f.compute(action.Await) })
	return f
}

var futureActionMethods = methods[*future]{
	"get": getResult, "isCancelled": isCancelled,
	"cancel": func(f *future, c *Call) Value {
		f.cancelled = true
		f.action.Cancel(c)
		return None{}
	},
	"jobIds": func(f *future, _ *Call) Value {
		return &value.Seq{Class: "List", Items: mapped(f.action.Jobs, func(id int) Value { return Int(id) })}
	},
}

func mapped[T any](items []T, convert func(T) Value) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return values
}

func asValues(futures []*future) []Value { return mapped(futures, func(f *future) Value { return f }) }
