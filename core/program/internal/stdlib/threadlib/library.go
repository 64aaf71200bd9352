// Package threadlib is the part of both standard libraries that runs things at the same time: threads, pools, futures
// and locks. The mechanisms are shared, and each language has its tables of methods. Package threads takes the turns.
package threadlib

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Machine is the evaluator, as this library sees it. Within a task, a thread runs to its end as soon as it starts.
type Machine interface {
	stdlib.Machine
	// InTask and Rehearsing report whether the running code is a task's, or a trial that will be undone.
	InTask() bool
	Rehearsing() bool

	Start(t *threads.Thread, at vocab.Span, body func())
	// Outermost runs a thread's own code. What that throws is reported, and ends nothing else.
	Outermost(run func())
	// Wait reports whether the wait ended in time.
	Wait(w threads.Wait) bool
	// ImplicitContexts returns the implicit values in the sight of the running call that may be an ExecutionContext.
	ImplicitContexts(at vocab.Span) []Value
	// Imported is what a path of any library leads to.
	Imported(path string) Value
	// IfDefined applies a partial function, if it is defined at arg.
	IfDefined(at vocab.Span, f, arg Value, then func(result Value))
}

// The value types are on nearly every line here, so they go by their short names.
type (
	Value   = value.Value
	Call    = value.Call
	Unknown = value.Unknown
	None    = value.None
	Bool    = value.Bool
	Int     = value.Int
	Str     = value.Str
)

// A Library is the threads of one run.
type Library struct {
	Machine
	shared *stdlib.Library
	set    *threads.Set
	python bool

	handles  map[*threads.Thread]*thread
	monitors map[any]*lock
	global   *pool
	// These number the names that threads and pools get.
	threadsMade, poolsMade int
	orderNoted             bool
}

// New returns the library of a language.
func New(machine Machine, shared *stdlib.Library, set *threads.Set, python bool) *Library {
	l := &Library{Machine: machine, shared: shared, set: set, python: python, monitors: map[any]*lock{}}
	if python {
		set.Main.Name = "MainThread"
	}
	l.handles = map[*threads.Thread]*thread{set.Main: {object: l.object("Thread"), Thread: set.Main, named: true, state: alive}}
	return l
}

// Global finds a function, class or constant by its path. It returns nil if there is none.
func (l *Library) Global(path string) Value {
	if l.python {
		return l.pythonGlobal(path)
	}
	return l.scalaGlobal(path)
}

// functions are those of a library, by their paths.
type functions map[string]func(l *Library, c *Call) Value

func (l *Library) function(path string, run func(*Library, *Call) Value) *value.Builtin {
	return &value.Builtin{Name: path, Inert: true, Run: func(c *Call) Value { return run(l, c) }}
}

// unmodelled stands for a means of waiting that is not modelled, and says so.
func unmodelled(l *Library, c *Call) Value {
	l.Warn(c.NameSpan, vocab.Say("threads.notModelled", vocab.Code(c.Name)))
	return &Unknown{}
}

// An object is what all of this library's objects share.
type object struct {
	lib   *Library
	class string
	// ofTask is set if a task made it. A task cannot use one of the driver's.
	ofTask bool
}

func (l *Library) object(class string) object { return object{l, class, l.InTask()} }

func (o *object) TypeName() string { return o.class }

// Inert keeps the evaluator from preparing arguments as it does for Spark. Each method calls use instead.
func (*object) Inert(string) bool { return true }

// use must precede whatever a rehearsal could not undo.
func (l *Library) use() {
	if !l.InTask() {
		l.Touch()
	}
}

// methods are those of one class, by name.
type methods[T any] map[string]func(self T, c *Call) Value

// universals are the methods that Scala gives every value.
var universals = []string{"toString", "hashCode", "equals", "eq", "ne", "getClass"}

// find binds the method c.Name to self, whose object is o.
func find[T any](o *object, self T, c *Call, tables ...methods[T]) Value {
	if o.lib.InTask() && !o.ofTask {
		o.lib.GiveUp(&value.Gap{At: c.Span, Message: vocab.Say("rows.notModelled", vocab.Code(c.Name))})
	}
	for _, table := range tables {
		if method := table[c.Name]; method != nil {
			return &value.Builtin{TakesImplicits: !o.lib.python, Run: func(c *Call) Value {
				o.lib.use()
				return method(self, c)
			}}
		}
	}
	if slices.Contains(universals, c.Name) {
		return nil
	} else if strings.HasPrefix(c.Name, "__") {
		return &Unknown{}
	}
	return unmodelled(o.lib, c)
}

// A Manager can stand in Python's with statement.
type Manager interface {
	Value
	Enter(at vocab.Span)
	Exit(at vocab.Span)
}

// A Settable has attributes that can be assigned to.
type Settable interface{ Set(name string, v Value) }

// wait stops the current thread until something holds, and reports whether that came in time.
func (l *Library) wait(at vocab.Span, what vocab.Message, timeout *time.Duration, until func() bool) bool {
	return l.interruptibly(threads.Wait{At: at, For: what, Timeout: timeout, Until: until})
}

func (l *Library) interruptibly(w threads.Wait) bool {
	me, until := l.current(), w.Until
	w.Until = func() bool { return me.interrupted || until() }
	ready := l.Wait(w)
	if me.interrupted && !l.InTask() {
		me.interrupted = false
		l.Raise(w.At, &value.Exception{Class: "InterruptedException", Args: []Value{&Unknown{}}})
	}
	return ready
}

// sleep lets time pass, but no longer than anything else can happen: the rest would only stretch the timeline.
func (l *Library) sleep(at vocab.Span, length *time.Duration) Value {
	if length != nil && *length > 0 {
		me := l.set.Current
		alone := func() bool { return me == l.set.Main && l.set.Alone() }
		l.interruptibly(threads.Wait{At: at, For: vocab.Say("threads.for.time"), Sleep: *length, Until: alone})
	}
	return None{}
}

// lengthOf reads a number of some unit, or a Duration. It returns nil for anything else, which means no limit.
func lengthOf(v Value, unit time.Duration) *time.Duration {
	var count float64
	switch v := value.Current(v).(type) {
	case duration:
		count, unit = v.count, v.unit.length
	case Int:
		count = float64(v)
	case value.Long:
		count = float64(v)
	case value.Float:
		count = float64(v)
	default:
		return nil
	}
	if !(count >= 0) { // as Python's timeout=-1
		return nil
	}
	return new(time.Duration(min(count*float64(unit), float64(threads.Longest))))
}

// timeoutAt reads the timeout among a call's arguments: seconds in Python, and a number with a TimeUnit in Scala.
func (l *Library) timeoutAt(c *Call, position int) *time.Duration {
	if l.python {
		return lengthOf(c.Value(position, "timeout"), time.Second)
	} else if unit, given := c.Value(position+1, "").(timeUnit); given {
		return lengthOf(c.Value(position, ""), unit.length)
	}
	return lengthOf(c.Value(position, ""), time.Millisecond)
}

// count reads an argument that says how many there are of something, if it is given.
func count(c *Call, position int, name string, otherwise int) int {
	if arg, given := c.Arg(position, name); given && arg.Value != (None{}) {
		return c.Count(arg, otherwise)
	}
	return otherwise
}

// first is a call's first argument, or an unknown if it has none.
func first(c *Call) Value { return cmp.Or[Value](c.Value(0, ""), &Unknown{}) }

// invoke calls a function with some of the arguments of the call that was given it.
func (l *Library) invoke(c *Call, f Value, args []value.Arg) Value {
	return l.Call(f, &Call{Runtime: c.Runtime, Args: slices.Clone(args), Span: c.Span, NameSpan: c.NameSpan})
}

// spread makes arguments of Python's args and kwargs, either of which may be missing.
func (l *Library) spread(c *Call, positional, named Value) (args []value.Arg) {
	if positional != nil && positional != (None{}) {
		l.Each(c.Span, positional, func(item Value) { args = append(args, value.Arg{Value: item, Span: c.Span}) })
	}
	if dict, ok := named.(*value.Map); ok {
		for i, key := range dict.Keys {
			name, _ := key.(Str)
			args = append(args, value.Arg{Name: string(name), Value: dict.Values[i], Span: c.Span})
		}
	}
	return args
}

// runnable is the code of a Scala function of no arguments, a Runnable or a Callable.
func (l *Library) runnable(at vocab.Span, code Value) func() Value {
	return func() Value {
		if instance, ok := code.(*value.Instance); ok {
			for _, method := range []string{"call", "run"} {
				if l.Defines(instance, method) {
					return l.Invoke(at, instance, method)
				}
			}
		}
		return l.Apply(at, code)
	}
}
