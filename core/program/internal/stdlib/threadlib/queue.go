package threadlib

import (
	"cmp"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A queue is Python's Queue, or one of Java's concurrent queues.
type queue struct {
	object
	items    []Value
	capacity int
	// unfinished counts the items for which task_done has not been called.
	unfinished int
}

func newQueue(l *Library, c *Call) Value {
	q := &queue{object: l.object("Queue"), capacity: count(c, 0, "maxsize", 0)}
	if q.capacity <= 0 {
		q.capacity = unbounded
	}
	return q
}

func (q *queue) Member(c *Call) Value {
	if q.lib.python {
		return find(&q.object, q, c, pythonQueueMethods)
	}
	return find(&q.object, q, c, javaQueueMethods)
}

func (q *queue) put(c *Call, timeout *time.Duration) bool {
	if !q.lib.wait(c.Span, vocab.Say("threads.for.room"), timeout, func() bool { return len(q.items) < q.capacity }) {
		return false
	}
	q.items, q.unfinished = append(q.items, first(c)), q.unfinished+1
	return true
}

// take returns nil if no item came in time.
func (q *queue) take(c *Call, timeout *time.Duration) (item Value) {
	if q.lib.wait(c.Span, vocab.Say("threads.for.item"), timeout, func() bool { return len(q.items) > 0 }) {
		item, q.items = q.items[0], q.items[1:]
	}
	return item
}

func (q *queue) putOrThrow(c *Call, timeout *time.Duration) Value {
	if !q.put(c, timeout) {
		c.Throw(c.Span, "Full", "")
	}
	return None{}
}

func (q *queue) takeOrThrow(c *Call, timeout *time.Duration) Value {
	item := q.take(c, timeout)
	if item == nil {
		c.Throw(c.Span, "Empty", "")
	}
	return item
}

func noWait() *time.Duration { return new(time.Duration(0)) }

func queueSize(q *queue, _ *Call) Value    { return Int(len(q.items)) }
func queueIsEmpty(q *queue, _ *Call) Value { return Bool(len(q.items) == 0) }

var pythonQueueMethods = methods[*queue]{
	"put":        func(q *queue, c *Call) Value { return q.putOrThrow(c, q.lib.patience(c, 1, "block")) },
	"put_nowait": func(q *queue, c *Call) Value { return q.putOrThrow(c, noWait()) },
	"get":        func(q *queue, c *Call) Value { return q.takeOrThrow(c, q.lib.patience(c, 0, "block")) },
	"get_nowait": func(q *queue, c *Call) Value { return q.takeOrThrow(c, noWait()) },
	"qsize":      queueSize, "empty": queueIsEmpty,
	"full":      func(q *queue, _ *Call) Value { return Bool(len(q.items) >= q.capacity) },
	"task_done": func(q *queue, _ *Call) Value { q.unfinished--; return None{} },
	"join": func(q *queue, c *Call) Value {
		q.lib.wait(c.Span, vocab.Say("threads.for.signal"), nil, func() bool { return q.unfinished <= 0 })
		return None{}
	},
}

func offer(q *queue, c *Call) Value { return Bool(len(q.items) < q.capacity && q.put(c, nil)) }

var javaQueueMethods = methods[*queue]{
	"add": offer, "offer": offer, "size": queueSize, "isEmpty": queueIsEmpty,
	"put":  func(q *queue, c *Call) Value { q.put(c, nil); return None{} },
	"take": func(q *queue, c *Call) Value { return q.take(c, nil) },
	"poll": func(q *queue, c *Call) Value {
		return cmp.Or[Value](q.take(c, cmp.Or(q.lib.timeoutAt(c, 0), noWait())), value.Null{})
	},
	"asScala": func(q *queue, c *Call) Value {
		return c.Invoke(c.Span, &value.Seq{Class: "java.ArrayList", Kind: value.Buffer, Items: slices.Clone(q.items)}, "asScala")
	},
}
