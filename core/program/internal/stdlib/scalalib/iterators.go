package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// lazily makes an Iterator, which is used up by reading; a LazyList, which remembers; or a view, which starts afresh.
func (d *Dialect) lazily(class string, produce func(emit func(Value))) Value {
	switch class {
	case "Iterator":
		return d.machine.Iterator(class, produce)
	case "LazyList":
		source, seen := d.machine.Iterator(class, produce), &Seq{Born: d.machine.Now()}
		return &Stream{Class: class, Run: func(emit func(Value)) {
			for i := 0; seen.Lost == nil; i++ {
				if i == len(seen.Items) {
					item, ok := source.Cursor.Next()
					if !ok {
						return
					}
					d.shared.Add(seen, item)
				}
				emit(seen.Items[i])
			}
			d.machine.Each(here, seen, emit)
		}}
	}
	return &Stream{Class: "View", Run: produce}
}

// A counter is the cursor of an iterator over a collection whose size is known.
type counter struct {
	dialect  *Dialect
	source   Value
	size     int64
	position stdlib.Variable
}

func (d *Dialect) iteratorOver(source Value) *Stream {
	size, _ := sizeOf(source)
	c := &counter{d, source, size, d.machine.Variable(Int(0))}
	return &Stream{Class: "Iterator", Run: c.run, Cursor: c, Traits: &value.Traits{Item: itemType(source, 0)}}
}

func isCounted(s *Stream) bool {
	c, ok := s.Cursor.(*counter)
	return ok && !value.IsUnknown(c.position.Get())
}

func (c *counter) Pause() {}

func (c *counter) Peek() (Value, bool) {
	position, known := c.position.Get().(Int)
	if !known {
		return &Unknown{}, true
	} else if int64(position) >= c.size {
		return nil, false
	}
	return value.Current(c.dialect.itemAt(c.source, int64(position))), true
}

func (c *counter) Next() (Value, bool) {
	item, ok := c.Peek()
	if position, known := c.position.Get().(Int); ok && known {
		c.position.Set(position + 1)
	}
	return item, ok
}

func (c *counter) run(emit func(Value)) {
	for !value.IsUnknown(c.position.Get()) {
		item, ok := c.Next()
		if !ok {
			return
		}
		c.dialect.machine.Spend(1)
		emit(item)
	}
	c.dialect.machine.Each(here, &Unknown{}, emit)
}

// iterator is v.iterator: a Stream with a cursor, or an unknown.
func (d *Dialect) iterator(v Value) Value {
	switch v := d.Iterable(v).(type) {
	case *Stream:
		if v.Cursor != nil {
			return v
		}
		return d.machine.Iterator("Iterator", v.Run)
	case Range:
		return d.iteratorOver(v)
	case *Unknown:
		if v.Exact {
			return d.iteratorOver(v)
		}
		return v
	default:
		items, known := d.itemsOf(v)
		if !known {
			return &Unknown{}
		}
		class := []string{"CompactBuffer", "ArraySeq"}[bit(Bool(classes[classOf(v)].indexed))]
		if classOf(v) == "List" {
			class = "List"
		}
		return d.iteratorOver(&Seq{Class: class, Items: items, Traits: &value.Traits{Item: itemType(v, 0)}})
	}
}

// Iterable is what a loop over v goes through. That is v, unless it is a Try, an Either or the program's own collection.
func (d *Dialect) Iterable(v Value) Value {
	v = value.Current(v)
	switch v := v.(type) {
	case Null:
		d.throwUnsure("NullPointerException")
	case *filtered:
		return v.items
	case *stringBuilder:
		return v.contents(d)
	case *value.Instance:
		switch {
		case isOutcome(v):
			return goodOption(v)
		case d.program.Defines(v, "hasNext"):
			return d.machine.Iterator("Iterator", func(emit func(Value)) {
				for more := d.machine.Invoke(here, v, "hasNext"); more != Bool(false); more = d.machine.Invoke(here, v, "hasNext") {
					if value.IsUnknown(more) {
						d.machine.Each(here, more, emit)
						return
					}
					emit(d.machine.Invoke(here, v, "next"))
				}
			})
		case d.program.Defines(v, "iterator"):
			return &Stream{Class: "View", Run: func(emit func(Value)) { d.machine.Each(here, d.machine.Invoke(here, v, "iterator"), emit) }}
		}
		return &Unknown{}
	}
	return v
}

// iterators are the methods that only an Iterator has.
var iterators = table{
	"hasNext": {"", nonEmptyStream},
	"next": {"", func(c call) Value {
		item, ok := c.Self.(*Stream).Cursor.Next()
		if own, _ := c.Self.(*Stream).Cursor.(*counter); !ok && own != nil && classOf(own.source) == "List" {
			c.throw("NoSuchElementException", "head of empty list")
		} else if !ok {
			c.throw("NoSuchElementException", "next on empty iterator")
		}
		return item
	}},
	"nextOption": {"", func(c call) Value { return c.optionOf(c.Self.(*Stream).Cursor.Next()) }},
	"headOption": {"", func(c call) Value { return c.optionOf(c.Self.(*Stream).Cursor.Peek()) }},
	"head": {"", func(c call) Value {
		if item, ok := c.Self.(*Stream).Cursor.Peek(); ok {
			return item
		}
		return c.invoke("next")
	}},
	"buffered": {"", itself},
	"duplicate": {"", func(c call) Value {
		remembered := c.lazily("LazyList", c.Self.(*Stream).Run)
		return tuple(c.iterator(remembered), c.iterator(remembered))
	}},
	"matchData": {"", func(c call) Value { return traitsOf(c.Self).Source }},
}

// optionOf is the Option of what a cursor gave.
func (c call) optionOf(item Value, ok bool) Value {
	if !ok {
		return none()
	} else if value.IsUnknown(item) && !isCounted(c.Self.(*Stream)) {
		return &Unknown{}
	}
	return some(item)
}

func nonEmptyStream(c call) Value {
	first := c.invoke("headOption")
	if size, known := value.Len(first); known {
		return Bool(size > 0)
	}
	return &Unknown{}
}

// streams are the methods that need not read an iterator, a view or a LazyList to its end, or hold all of it.
var streams = table{
	"take":  {"a", func(c call) Value { return c.between(Int(0), c.arg(0)) }},
	"drop":  {"a", func(c call) Value { return c.between(c.arg(0), Unit{}) }},
	"slice": {"aa", func(c call) Value { return c.between(c.arg(0), c.arg(1)) }},
	"tail":  {"", func(c call) Value { return c.between(Int(1), Unit{}) }},

	"headOption": {"", func(c call) Value { return c.first(c.Self) }},
	"head":       {"", func(c call) Value { return c.nth(Int(0), "NoSuchElementException") }},
	"apply":      {"a", func(c call) Value { return c.nth(c.arg(0), "IndexOutOfBoundsException") }},
	"nonEmpty":   {"", nonEmptyStream},
	"isEmpty":    {"", func(c call) Value { return c.Unary("!", nonEmptyStream(c)) }},
	"size":       {"", countStream}, "length": {"", countStream},
	"contains": {"a", func(c call) Value {
		return c.Search(c.Self, true, func(item Value) Value { return c.Equal(item, c.arg(0)) })
	}},
	"indexWhere": {"f", func(c call) Value {
		pairs := c.Numbered(c.Self, Int(0), func(position, item Value) Value { return value.NewTuple(c.apply(item), position) })
		found := c.first(c.LazilyFiltered(pairs, func(pair Value) Value { return c.Index(c.Span, pair, Int(0)) }))
		return c.Fold(found, Int(-1), func(_, pair Value) Value { return c.Index(c.Span, pair, Int(1)) })
	}},
	"grouped": {"i", func(c call) Value { return c.lazyWindows(c.intAt(0), c.intAt(0)) }},
	"sliding": {"i?i", func(c call) Value { return c.lazyWindows(c.intAt(0), c.intOr(1, 1)) }},

	"iterator": {"", iteratorOfSelf}, "toIterator": {"", iteratorOfSelf}, "view": {"", itself}, "force": {"", into("List")},
}

func iteratorOfSelf(c call) Value { return c.iterator(c.Self) }

func (c call) between(from, to Value) Value {
	return c.keeping(c.Between(c.Self, from, to).(*Stream).Run)
}

func (c call) nth(position Value, missing string) Value {
	found := c.first(c.Between(c.Self, position, Unit{}))
	if size, known := value.Len(found); known && size == 0 {
		c.throwUnsure(missing)
	}
	return c.Index(c.Span, found, Int(0))
}

// countStream uses an iterator up, unless that knows its size.
func countStream(c call) Value {
	if own, ok := c.Self.(*Stream).Cursor.(*counter); ok && knownSize(own.source) > 0 {
		return c.Binary(c.Span, "-", Int(own.size), own.position.Get())
	}
	return c.Fold(c.Self, Int(0), func(count, _ Value) Value { return c.Binary(c.Span, "+", count, Int(1)) })
}

// lazyWindows is grouped or sliding.
func (c call) lazyWindows(size, step int64) Value {
	if size < 1 || step < 1 {
		c.throwUnsure("IllegalArgumentException")
	}
	return c.lazily("Iterator", func(emit func(Value)) {
		// Window holds the latest items, of which the last few are fresh: in no window yet.
		window, fresh := &Seq{Born: c.machine.Now()}, c.machine.Variable(Int(0))
		flush := func() { emit(c.build("ArraySeq", slices.Clone(window.Items), nil)) }
		c.each(func(item Value) {
			count, known := fresh.Get().(Int)
			if fresh.Set(count + 1); count >= 0 {
				c.Add(window, item)
			}
			if !known || window.Lost != nil {
				c.Lose(window)
			} else if int64(len(window.Items)) == size {
				flush()
				c.splice(window, 0, int(min(step, size)))
				fresh.Set(Int(min(size-step, 0))) // below zero while items are passed over
			}
		})
		if count, known := fresh.Get().(Int); !known || window.Lost != nil {
			c.Each(&Unknown{}, emit)
		} else if count > 0 {
			flush()
		}
	})
}

// strictly lends a stream a method that needs all of its items.
func (d *Dialect) strictly(stream *Stream, name string) Value {
	for _, t := range []table{conversions, sequences, searches, sorting, grouping} {
		if m, ok := t[name]; ok {
			return d.builtin(name, stream, method{m.takes, func(c call) Value {
				items, lost := d.gather(stream.Run)
				if lost != nil {
					return nil
				}
				return m.run(c.on(&Seq{Class: classOf(stream), Items: items, Traits: traitsOf(stream)}))
			}})
		}
	}
	return nil
}
