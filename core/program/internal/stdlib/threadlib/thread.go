package threadlib

import (
	"fmt"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A thread is Java's Thread or Python's.
type thread struct {
	object
	*threads.Thread
	state threadState
	// named is set if a real run gives it the same name.
	named bool
	// inherits makes it take the local properties of the thread that starts it, as PySpark's InheritableThread does.
	inherits    bool
	interrupted bool

	target func()
	// instance is set if the program's own class extends it, and pool if it is a worker.
	instance *value.Instance
	pool     *pool
}

type threadState int

const (
	unstarted threadState = iota
	alive
	ended
)

// newThread makes one that is a daemon if its maker is. On the JVM it also takes its maker's local properties.
func (l *Library) newThread() *thread {
	t := &thread{object: l.object("Thread"), Thread: &threads.Thread{Kind: l.set.Current.Kind}, target: func() {}}
	if l.python {
		t.named = true
	} else {
		t.Properties = l.set.Current.Properties
	}
	return t
}

func (l *Library) current() *thread { return l.handles[l.set.Current] }

func currentThread(l *Library, _ *Call) Value {
	if l.InTask() {
		return &Unknown{}
	}
	return l.current()
}

// run starts a thread whose code the program can see running.
func (l *Library) run(t *thread, at vocab.Span, body func()) {
	if !l.orderNoted && !l.InTask() {
		l.orderNoted = true
		l.Note(&value.Gap{At: at, Message: vocab.Say("threads.oneOrder")})
	}
	l.runUnseen(t, at, body)
}

func (l *Library) runUnseen(t *thread, at vocab.Span, body func()) {
	t.state, l.handles[t.Thread] = alive, t
	l.Start(t.Thread, at, func() {
		body()
		t.state = ended
		delete(l.handles, t.Thread)
	})
}

func (t *thread) start(c *Call) Value {
	l := t.lib
	if t.state != unstarted && l.python {
		l.Throw(c.Span, "RuntimeError", "threads can only be started once")
	} else if t.state != unstarted {
		l.Throw(c.Span, "IllegalThreadStateException", "")
	}
	if t.inherits {
		t.Properties = l.set.Current.Properties
	}
	code := t.target
	if own := t.instance; own != nil {
		code = func() { l.Invoke(c.Span, own, "run") }
		for _, attribute := range []string{"name", "daemon"} {
			if l.python && l.Defines(own, attribute) {
				t.Set(attribute, l.Invoke(c.Span, own, attribute))
			}
		}
	}
	l.run(t, c.Span, func() { l.Outermost(code) })
	return None{}
}

func (t *thread) join(c *Call) Value {
	timeout := t.lib.timeoutAt(c, 0)
	if t.lib.python && t.state == unstarted {
		t.lib.Throw(c.Span, "RuntimeError", "cannot join thread before it is started")
	} else if !t.lib.python && timeout != nil && *timeout == 0 {
		timeout = nil
	}
	t.lib.wait(c.Span, vocab.Say("threads.for.thread", vocab.Code(t.Name)), timeout, func() bool { return t.state != alive })
	return None{}
}

func (t *thread) name() Value {
	if t.named {
		return Str(t.Name)
	}
	return &Unknown{Type: value.Type{Name: "String"}}
}

func (t *thread) Set(attribute string, v Value) {
	switch name, isText := v.(Str); {
	case attribute == "name" && isText:
		t.Name, t.named = value.Shorten(string(name)), len(name) < 100
	case attribute == "daemon" && v == Bool(true):
		t.Kind = threads.Daemon
	case attribute == "daemon" && v == Bool(false):
		t.Kind = threads.Joined
	}
}

func (t *thread) Member(c *Call) Value {
	switch {
	case t.lib.python && c.Name == "name":
		return t.name()
	case t.lib.python && c.Name == "daemon":
		return Bool(t.Kind != threads.Joined)
	case c.Name == "ident" || c.Name == "getId":
		return &Unknown{}
	}
	return find(&t.object, t, c, threadMethods)
}

func setting(attribute string) func(*thread, *Call) Value {
	return func(t *thread, c *Call) Value { t.Set(attribute, first(c)); return None{} }
}

func isAlive(t *thread, _ *Call) Value { return Bool(t.state == alive) }

var threadMethods = methods[*thread]{
	"start": (*thread).start, "join": (*thread).join, "isAlive": isAlive, "is_alive": isAlive,
	"run":     func(t *thread, _ *Call) Value { t.target(); return None{} },
	"getName": func(t *thread, _ *Call) Value { return t.name() }, "setName": setting("name"),
	"isDaemon": func(t *thread, _ *Call) Value { return Bool(t.Kind != threads.Joined) }, "setDaemon": setting("daemon"),
	"interrupt":     func(t *thread, _ *Call) Value { t.interrupted = t.state == alive; return None{} },
	"isInterrupted": func(t *thread, _ *Call) Value { return Bool(t.interrupted) },
	"cancel":        func(t *thread, _ *Call) Value { t.interrupted = t.class == "Timer" && t.state != ended; return None{} },
	"__init__":      (*thread).initialise,
}

// initialise reads the arguments of a constructor.
func (t *thread) initialise(c *Call) Value {
	l := t.lib
	l.threadsMade++
	t.Name = fmt.Sprint("Thread-", l.threadsMade)
	if !l.python {
		for _, arg := range c.Positional() {
			if _, isName := arg.(Str); isName {
				t.Set("name", arg)
			} else if !value.IsUnknown(arg) {
				t.target = func() { l.runnable(c.Span, arg)() }
			}
		}
		return None{}
	}
	target := c.Value(1, "target")
	if t.inherits {
		target = c.Value(0, "target")
	}
	if target != nil && target != (None{}) {
		args := l.spread(c, c.Value(3, "args"), c.Value(4, "kwargs"))
		t.target = func() { l.invoke(c, target, args) }
	}
	if f, ok := target.(*value.Function); ok && f.Name != "" {
		t.Name += " (" + f.Name + ")"
	}
	t.named = target == nil || !t.inherits && t.Name != fmt.Sprint("Thread-", l.threadsMade)
	t.Set("name", c.Value(2, "name"))
	t.Set("daemon", c.Value(-1, "daemon"))
	return None{}
}

func constructThread(inherits bool) func(*Library, *Call) Value {
	return func(l *Library, c *Call) Value {
		t := l.newThread()
		t.inherits = inherits
		t.initialise(c)
		return t
	}
}

// Extend returns the base of an instance whose class extends a library class, or nil if that is no thread.
// Python calls its __init__ later, so there the call is nil.
func (l *Library) Extend(base string, instance *value.Instance, c *Call) value.Object {
	if base != "Thread" && base != "InheritableThread" {
		return nil
	}
	t := l.newThread()
	if t.instance, t.inherits = instance, base != "Thread"; c != nil {
		t.initialise(c)
	}
	return t
}

// newTimer is Python's Timer: a thread that waits before it calls its function, unless it is cancelled.
func newTimer(l *Library, c *Call) Value {
	t := l.newThread()
	l.threadsMade++
	t.class, t.Name = "Timer", fmt.Sprint("Thread-", l.threadsMade)
	f, args := c.Value(1, "function"), l.spread(c, c.Value(2, "args"), c.Value(3, "kwargs"))
	t.target = func() {
		if l.Catch(func() { l.sleep(c.Span, lengthOf(c.Value(0, "interval"), time.Second)) }) == nil && f != nil {
			l.invoke(c, f, args)
		}
	}
	return t
}

// inheritableTarget is PySpark's inheritable_thread_target. The function that it returns runs
// with the local properties that held when it was wrapped.
func inheritableTarget(l *Library, c *Call) Value {
	f, properties := first(c), l.set.Current.Properties
	if f.TypeName() == "SparkSession" {
		return l.function("", inheritableTarget)
	}
	return l.function("", func(l *Library, c *Call) Value {
		l.use()
		l.set.Current.Properties = properties
		return l.invoke(c, f, c.Args)
	})
}
