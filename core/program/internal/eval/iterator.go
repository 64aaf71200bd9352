package eval

import (
	"iter"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// An iterator is mostly read in one go, by running its code with the reader's as a callback. To be
// read an item at a time it becomes a coroutine, which a rehearsal cannot undo.

// maxPaused bounds the memory of iterators that a program has left half read. The stalest are given up.
const maxPaused = 512

// The states of a cursor. In any other, what is left of it is unknown.
const (
	unread   = Str("unread")
	paused   = Str("paused")
	finished = Str("finished")
	lost     = Str("lost")
)

// A cursor is the place that an iterator has been read to.
type cursor struct {
	machine *machine
	produce func(yield func(Value))
	state   variable

	// These are set once it is paused.
	resume   func() (Value, bool)
	stop     func()
	ahead    Value // the item that Peek saw
	lastRead int
	running  bool
	reader   *rehearsal // the one that was under way when it was resumed
}

// abandoned is the signal that unwinds a coroutine that will not be resumed.
type abandoned struct{}

func (m *machine) Iterator(class string, produce func(yield func(Value))) *value.Stream {
	c := &cursor{machine: m, produce: produce, state: variable{machine: m, value: unread, born: m.Now()}}
	return &value.Stream{Run: c.run, Class: class, Cursor: c}
}

func (c *cursor) run(yield func(Value)) {
	m := c.machine
	for c.state.value == paused {
		if item, ok := c.Next(); ok {
			m.Spend(1)
			yield(item)
		}
	}
	switch c.state.value {
	case finished:
	case unread:
		c.state.Set(lost) // unless it gets to its end
		began := m.Now()
		c.produce(func(item Value) { m.handOver(began, yield, item) })
		c.state.Set(finished)
	default:
		m.Each(m.span(m.statement), &Unknown{}, yield)
	}
}

// handOver gives an item to the reader of an iterator. What the reader throws is not for the iterator's own handlers.
func (m *machine) handOver(began int, yield func(Value), item Value) {
	signal := m.attempt(func() { yield(item) })
	if j, ok := signal.(*jump); ok && (j.caughtBefore == 0 || began < j.caughtBefore) {
		j.caughtBefore = began
	}
	if signal != nil {
		panic(signal)
	}
}

// undoable reports whether a rehearsal is under way that would have to undo a change to the cursor.
func (c *cursor) undoable() bool {
	r := c.machine.rehearsal
	return r != nil && c.state.born < r.began
}

func (c *cursor) Pause() {
	m := c.machine
	if c.state.value != unread || c.undoable() {
		return
	}
	c.state.Set(paused)
	c.resume, c.stop = iter.Pull(func(yield func(Value) bool) {
		c.produce(func(item Value) {
			if m.rehearsal != c.reader {
				m.touch() // whether there is an item has to be decided
			}
			here := m.place
			if !yield(item) {
				panic(abandoned{})
			}
			m.place = here
		})
	})
	if len(m.paused) >= maxPaused {
		slices.SortFunc(m.paused, func(a, b *cursor) int { return b.lastRead - a.lastRead })
		m.giveUpIterators(maxPaused / 2)
	}
	c.lastRead, m.paused = m.Now(), append(m.paused, c)
}

// Lost reports whether it is not known what is left.
func (c *cursor) Lost() bool {
	return c.state.value != unread && c.state.value != paused && c.state.value != finished
}

func (c *cursor) Next() (Value, bool) {
	item, ok := c.Peek()
	c.ahead = nil
	return item, ok
}

func (c *cursor) Peek() (Value, bool) {
	m := c.machine
	if c.undoable() && (c.state.value == unread || c.state.value == paused) {
		m.touch()
	}
	if c.Pause(); c.state.value == finished {
		return nil, false
	} else if c.state.value != paused || c.running {
		return &Unknown{}, true
	}
	if c.ahead == nil {
		here := m.place
		c.running, c.reader, c.lastRead = true, m.rehearsal, m.Now()
		defer func() {
			if m.place, c.running = here, false; c.ahead == nil {
				c.state.value = finished
			}
		}()
		c.ahead, _ = c.resume()
	}
	return c.ahead, c.ahead != nil
}

// giveUpIterators ends the coroutines of all paused iterators but the first few.
func (m *machine) giveUpIterators(kept int) {
	doomed := slices.Clone(m.paused[min(kept, len(m.paused)):])
	m.paused = m.paused[:len(m.paused)-len(doomed)]
	for _, c := range doomed {
		if c.running {
			m.paused = append(m.paused, c)
			continue
		}
		if m.attempt(c.stop); c.state.value == paused {
			c.state.value = lost
		}
	}
}
