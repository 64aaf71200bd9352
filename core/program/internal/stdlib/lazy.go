package stdlib

import "github.com/stagewalk/stagewalk/core/program/internal/value"

// This file holds the sequences that may be endless: Scala's Iterator.iterate and its kin, and
// Python's itertools. Each item is computed only when a loop asks for it.

func Lazy(run func(yield func(Value))) Value { return &value.Stream{Run: run} }

// Iterated is start, f(start), f(f(start)), and so on: count items, or without end if count is nil.
func (c Call) Iterated(start, f, count Value) Value {
	var places Value = Endless(0, 1)
	if count != nil {
		places = c.UpTo(count)
	}
	return Lazy(func(yield func(Value)) {
		latest := c.Machine.Variable(nil)
		c.Each(places, func(Value) {
			if latest.Get() == nil {
				latest.Set(start)
			} else {
				latest.Set(c.Do(f, latest.Get()))
			}
			yield(latest.Get())
		})
	})
}

// Between is the items from one position up to another, which is None for no end.
func (c Call) Between(collection, from, to Value) Value {
	return Lazy(func(yield func(Value)) {
		if source, ok := collection.(*value.Stream); ok && source.Cursor != nil && (to != None{}) {
			source.Cursor.Pause()
		}
		c.Machine.Stoppable(c.Span, func(stop func()) {
			stopAt := func(position Value) {
				if (to != None{}) {
					c.OnlyIf(c.Binary(c.Span, ">=", position, to), stop)
				}
			}
			stopAt(Int(0))
			c.Fold(collection, Int(0), func(position, item Value) Value {
				c.OnlyIf(c.Binary(c.Span, ">=", position, from), func() { yield(item) })
				position = c.Binary(c.Span, "+", position, Int(1))
				stopAt(position)
				return position
			})
		})
	})
}

func (c Call) TakenWhile(collection Value, test func(Value) Value) Value {
	return Lazy(func(yield func(Value)) {
		c.Machine.Stoppable(c.Span, func(stop func()) {
			c.Each(collection, func(item Value) {
				c.OnlyIf(c.Unary("!", test(item)), stop)
				yield(item)
			})
		})
	})
}

func (c Call) DroppedWhile(collection Value, test func(Value) Value) Value {
	return Lazy(func(yield func(Value)) {
		c.Fold(collection, Bool(true), func(dropping, item Value) Value {
			dropping = c.Machine.When(c.Span, dropping, func() Value { return test(item) }, func() Value { return Bool(false) })
			c.OnlyIf(c.Unary("!", dropping), func() { yield(item) })
			return dropping
		})
	})
}

func (c Call) LazilyFiltered(collection Value, test func(Value) Value) Value {
	return Lazy(func(yield func(Value)) {
		c.Each(collection, func(item Value) { c.OnlyIf(test(item), func() { yield(item) }) })
	})
}

func (c Call) LazilyMapped(collection Value, f func(Value) Value) Value {
	return Lazy(func(yield func(Value)) { c.Each(collection, func(item Value) { yield(f(item)) }) })
}

// Numbered pairs each item with its position, counted from start.
func (c Call) Numbered(collection, start Value, pair func(position, item Value) Value) Value {
	return Lazy(func(yield func(Value)) {
		c.Fold(collection, start, func(position, item Value) Value {
			yield(pair(position, item))
			return c.Binary(c.Span, "+", position, Int(1))
		})
	})
}

// Scanned is each total of a fold. If start is nil it starts from the first item.
func (c Call) Scanned(collection, start Value, combine func(total, item Value) Value) Value {
	return Lazy(func(yield func(Value)) {
		total := c.Machine.Variable(start)
		if start != nil {
			yield(start)
		}
		c.Each(collection, func(item Value) {
			if total.Get() != nil {
				item = combine(total.Get(), item)
			}
			total.Set(item)
			yield(item)
		})
	})
}

// NextOfStream takes one item of the receiver, or else gives what end does.
func NextOfStream(c Call, end func() Value) Value {
	source := c.Self.(*value.Stream)
	if source.Cursor == nil {
		*source = *c.Iterator(source.Class, source.Run)
	}
	if item, ok := source.Cursor.Next(); ok {
		return item
	}
	return end()
}
