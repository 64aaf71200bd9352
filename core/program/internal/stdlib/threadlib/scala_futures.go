package threadlib

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func startFuture(l *Library, c *Call) Value {
	l.use()
	return l.context(c).submit(c.Span, scalaFuture, func() Value { return l.Apply(c.Span, first(c)) })
}

func (l *Library) completed(o outcome) *future {
	f := l.newFuture(scalaFuture)
	f.complete(o)
	return f
}

// asFuture takes anything that is not a future, such as an unknown, for one whose result is unknown.
func (l *Library) asFuture(v Value) *future {
	if f, ok := v.(*future); ok {
		return f
	}
	return l.completed(outcome{result: &Unknown{}})
}

func awaitReady(l *Library, c *Call) Value {
	l.use()
	f, atMost := l.asFuture(first(c)), c.Value(1, "atMost")
	l.blocking(c.Span, func() {
		if !f.await(c.Span, lengthOf(atMost, 0)) {
			l.Throw(c.Span, "TimeoutException", "Future timed out after ["+stdlib.Sketch(l.shared.Text(c.Span, atMost))+"]")
		}
	})
	return f
}

func awaitResult(l *Library, c *Call) Value { return awaitReady(l, c).(*future).value(c.Span) }

func runBlocking(l *Library, c *Call) (result Value) {
	l.blocking(c.Span, func() { result = l.Apply(c.Span, first(c)) })
	return result
}

func sequence(l *Library, c *Call) Value { return l.sequence(c, first(c)) }

func (l *Library) sequence(c *Call, collection Value) Value {
	l.use()
	futures, ok := l.futuresIn(collection)
	if !ok {
		return l.asFuture(nil)
	}
	return l.all(scalaFuture, futures, func(results []Value) Value { return l.shared.Rebuild(collection, l.shared.Make(value.List, results)) })
}

func traverse(l *Library, outer *Call) Value {
	return &value.Builtin{Inert: true, NeedsArguments: true, TakesImplicits: true, Run: func(c *Call) Value {
		return l.sequence(c, cmp.Or[Value](l.Invoke(c.Span, first(outer), "map", first(c)), &Unknown{}))
	}}
}

func firstCompleted(l *Library, c *Call) Value {
	l.use()
	futures, ok := l.futuresIn(first(c))
	if !ok {
		return l.asFuture(nil)
	}
	winner := l.newFuture(scalaFuture)
	for _, f := range futures {
		winner.follow(f)
	}
	return winner
}

// follow completes f as another future does.
func (f *future) follow(other *future) { other.whenDone(func() { f.complete(other.outcome) }) }

// asTry is the outcome as a Success or a Failure.
func (o outcome) asTry() Value {
	if o.thrown != nil {
		return &value.Instance{Class: "Failure", Case: true, Fields: []Value{o.thrown}}
	}
	return &value.Instance{Class: "Success", Case: true, Fields: []Value{o.result}}
}

func outcomeOf(try Value) outcome {
	switch instance, ok := try.(*value.Instance); {
	case !ok || len(instance.Fields) != 1:
		return outcome{result: &Unknown{}}
	case instance.Class == "Failure":
		return outcome{thrown: instance.Fields[0]}
	default:
		return outcome{result: instance.Fields[0]}
	}
}

// A step is what a combinator does once its future is complete. It returns the future that the new one follows.
type step func(f *future, c *Call) *future

// then makes a method that takes its step on a thread of the ExecutionContext.
func then(next step) func(*future, *Call) Value {
	return func(f *future, c *Call) Value {
		l := f.lib
		context, derived := l.context(c), l.newFuture(scalaFuture)
		run := func() {
			if o := l.attempt(func() Value { return next(f, c) }); o.thrown != nil {
				derived.complete(o)
			} else {
				derived.follow(o.result.(*future))
			}
		}
		f.whenDone(func() {
			if thrown := l.Catch(func() { context.execute(c.Span, work{run: run}) }); thrown != nil {
				derived.complete(outcome{thrown: thrown})
			}
		})
		return derived
	}
}

// callback makes a method whose step is for its effect. What that throws is reported.
func callback(effect func(f *future, c *Call)) func(*future, *Call) Value {
	method := then(func(f *future, c *Call) *future {
		f.lib.Outermost(func() { effect(f, c) })
		return f
	})
	return func(f *future, c *Call) Value { method(f, c); return None{} }
}

func (l *Library) successful(result Value) *future { return l.completed(outcome{result: result}) }

// applied is the call's function at the future's result. It throws if the future failed.
func (f *future) applied(c *Call) Value { return c.Apply(c.Span, first(c), f.value(c.Span)) }

func recovering(wrap func(*Library, Value) *future) step {
	return func(f *future, c *Call) *future {
		next := f
		if f.thrown != nil {
			f.lib.IfDefined(c.Span, first(c), f.thrown, func(v Value) { next = wrap(f.lib, v) })
		}
		return next
	}
}

func filterFuture(f *future, c *Call) *future {
	if !c.Flag(value.Arg{Value: f.applied(c), Span: c.Span}, true) {
		c.Throw(c.Span, "Future$$anon$2", "Future.filter predicate is not satisfied")
	}
	return f
}

// scalaFutureMethods is a function because its methods make futures, whose methods these are.
func scalaFutureMethods() methods[*future] {
	return methods[*future]{
		"isCompleted": isDone,
		"value": func(f *future, _ *Call) Value {
			if !f.done {
				return value.NewOption()
			}
			return value.NewOption(f.asTry())
		},
		"map":         then(func(f *future, c *Call) *future { return f.lib.successful(f.applied(c)) }),
		"flatMap":     then(func(f *future, c *Call) *future { return f.lib.asFuture(f.applied(c)) }),
		"flatten":     then(func(f *future, c *Call) *future { return f.lib.asFuture(f.value(c.Span)) }),
		"filter":      then(filterFuture),
		"withFilter":  then(filterFuture),
		"recover":     then(recovering((*Library).successful)),
		"recoverWith": then(recovering((*Library).asFuture)),
		"transform": then(func(f *future, c *Call) *future {
			if len(c.Args) == 1 {
				return f.lib.completed(outcomeOf(c.Apply(c.Span, first(c), f.asTry())))
			} else if f.thrown != nil && len(c.Args) == 2 {
				c.Raise(c.Span, c.Apply(c.Span, c.Args[1].Value, f.thrown))
			}
			return f.lib.successful(f.applied(c))
		}),
		"transformWith": then(func(f *future, c *Call) *future { return f.lib.asFuture(c.Apply(c.Span, first(c), f.asTry())) }),
		"andThen": then(func(f *future, c *Call) *future {
			f.lib.Outermost(func() { f.lib.IfDefined(c.Span, first(c), f.asTry(), func(Value) {}) })
			return f
		}),
		"onComplete": callback(func(f *future, c *Call) { c.Apply(c.Span, first(c), f.asTry()) }),
		"foreach": callback(func(f *future, c *Call) {
			if f.thrown == nil {
				f.applied(c)
			}
		}),
		"zip": func(f *future, c *Call) Value {
			return f.lib.all(scalaFuture, []*future{f, f.lib.asFuture(first(c))}, func(both []Value) Value { return value.NewTuple(both...) })
		},
		"mapTo": func(f *future, _ *Call) Value { return f },
	}
}

// A promise is the side of a future from which the program completes it.
type promise struct {
	object
	future *future
}

func (p *promise) Member(c *Call) Value { return find(&p.object, p, c, promiseMethods) }

// completing makes the two methods that complete a promise: one throws if it was complete, and the other says so.
func completing(strict bool, read func(Value) outcome) func(*promise, *Call) Value {
	return func(p *promise, c *Call) Value {
		completed := p.future.complete(read(first(c)))
		if !strict {
			return Bool(completed)
		} else if !completed {
			c.Throw(c.Span, "IllegalStateException", "Promise already completed.")
		}
		return p
	}
}

func success(v Value) outcome { return outcome{result: v} }
func failure(v Value) outcome { return outcome{thrown: v} }

var promiseMethods = methods[*promise]{
	"future":      func(p *promise, _ *Call) Value { return p.future },
	"isCompleted": func(p *promise, _ *Call) Value { return Bool(p.future.done) },
	"success":     completing(true, success), "trySuccess": completing(false, success),
	"failure": completing(true, failure), "tryFailure": completing(false, failure),
	"complete": completing(true, outcomeOf), "tryComplete": completing(false, outcomeOf),
	"completeWith": func(p *promise, c *Call) Value { p.future.follow(p.lib.asFuture(first(c))); return p },
}
