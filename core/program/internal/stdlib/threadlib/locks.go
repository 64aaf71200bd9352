package threadlib

import (
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A lock is a lock, a monitor or a semaphore.
type lock struct {
	object
	permits int
	// A reentrant lock has an owner, which may take it again.
	reentrant bool
	owner     *threads.Thread
}

func newLock(class string, reentrant bool) func(*Library, *Call) Value {
	return func(l *Library, _ *Call) Value {
		return &lock{object: l.object(class), permits: 1, reentrant: reentrant}
	}
}

func newSemaphore(l *Library, c *Call) Value {
	return &lock{object: l.object("Semaphore"), permits: count(c, 0, "value", 1)}
}

func (k *lock) isFree() bool { return k.permits > 0 || k.reentrant && k.owner == k.lib.set.Current }

func (k *lock) acquire(at vocab.Span, timeout *time.Duration) bool {
	if !k.isFree() && !k.lib.wait(at, vocab.Say("threads.for.lock"), timeout, func() bool { return k.permits > 0 }) {
		return false
	}
	k.permits, k.owner = k.permits-1, k.lib.set.Current
	return true
}

func (k *lock) release(at vocab.Span) {
	switch held := k.permits < 1 && (!k.reentrant || k.owner == k.lib.set.Current); {
	case held || k.class == "Semaphore":
		k.permits++
	case !k.lib.python:
		k.lib.Throw(at, "IllegalMonitorStateException", "")
	case k.reentrant:
		k.lib.Throw(at, "RuntimeError", "cannot release un-acquired lock")
	default:
		k.lib.Throw(at, "RuntimeError", "release unlocked lock")
	}
}

func (k *lock) Enter(at vocab.Span) { k.lib.use(); k.acquire(at, nil) }
func (k *lock) Exit(at vocab.Span)  { k.release(at) }

func (k *lock) Member(c *Call) Value {
	if k.lib.python {
		return find(&k.object, k, c, pythonLockMethods)
	}
	return find(&k.object, k, c, javaLockMethods)
}

// patience reads Python's two arguments that say whether to block, and for how long.
func (l *Library) patience(c *Call, position int, name string) *time.Duration {
	if c.Value(position, name) == Bool(false) {
		return noWait()
	}
	return l.timeoutAt(c, position+1)
}

func releaseLock(k *lock, c *Call) Value { k.release(c.Span); return None{} }
func isLocked(k *lock, _ *Call) Value    { return Bool(k.permits < 1) }

var pythonLockMethods = methods[*lock]{
	"acquire": func(k *lock, c *Call) Value { return Bool(k.acquire(c.Span, k.lib.patience(c, 0, "blocking"))) },
	"release": releaseLock, "locked": isLocked,
}

// perPermit repeats a method of a Java semaphore for each permit that the call names.
func perPermit(method func(*lock, vocab.Span)) func(*lock, *Call) Value {
	return func(k *lock, c *Call) Value {
		for range count(c, 0, "", 1) {
			c.Spend(1)
			method(k, c.Span)
		}
		return None{}
	}
}

func tryLock(k *lock, c *Call) Value {
	if len(c.Args) == 0 {
		return Bool(k.isFree() && k.acquire(c.Span, nil))
	}
	return Bool(k.acquire(c.Span, k.lib.timeoutAt(c, 0)))
}

var javaLockMethods = methods[*lock]{
	"lock": perPermit((*lock).Enter), "unlock": releaseLock, "tryLock": tryLock, "isLocked": isLocked,
	"acquire": perPermit((*lock).Enter), "release": perPermit((*lock).release), "tryAcquire": tryLock,
	"availablePermits": func(k *lock, _ *Call) Value { return Int(k.permits) },
}

// Synchronized is Scala's method of that name on a receiver.
func (l *Library) Synchronized(receiver Value) Value {
	return &value.Builtin{Inert: true, ByName: true, NeedsArguments: true, Run: func(c *Call) (result Value) {
		l.Exclusively(c.Span, receiver, func() { result = l.Apply(c.Span, first(c)) })
		return result
	}}
}

// Exclusively runs code while it holds the monitor of a subject.
func (l *Library) Exclusively(at vocab.Span, subject any, code func()) {
	if l.InTask() {
		code()
		return
	}
	monitor := l.monitors[subject]
	if monitor == nil {
		monitor = &lock{object: l.object("Monitor"), permits: 1, reentrant: true}
		l.monitors[subject] = monitor
	}
	monitor.acquire(at, nil)
	defer func() {
		if monitor.permits++; monitor.permits == 1 && l.set.Alone() {
			delete(l.monitors, subject)
		}
	}()
	code()
}

// A latch is Java's CountDownLatch, or Python's Event, which counts from one.
type latch struct {
	object
	count int
}

func newLatch(class string) func(*Library, *Call) Value {
	return func(l *Library, c *Call) Value { return &latch{l.object(class), count(c, 0, "", 1)} }
}

func (t *latch) Member(c *Call) Value { return find(&t.object, t, c, latchMethods) }

func countDown(t *latch, _ *Call) Value { t.count = max(0, t.count-1); return None{} }

func awaitLatch(t *latch, c *Call) Value {
	return Bool(t.lib.wait(c.Span, vocab.Say("threads.for.signal"), t.lib.timeoutAt(c, 0), func() bool { return t.count <= 0 }))
}

var latchMethods = methods[*latch]{
	"countDown": countDown, "await": awaitLatch, "getCount": func(t *latch, _ *Call) Value { return value.Long(t.count) },
	"set": countDown, "wait": awaitLatch, "is_set": func(t *latch, _ *Call) Value { return Bool(t.count == 0) },
	"clear": func(t *latch, _ *Call) Value { t.count = 1; return None{} },
}
