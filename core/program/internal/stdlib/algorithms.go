package stdlib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file holds what both libraries do with collections, under different names.

// Each loops over a collection. If that needs an assumption, it is named after the receiver alone.
func (c Call) Each(collection Value, body func(item Value)) {
	at := c.Span
	if c.Self != nil && c.NameSpan.Start > at.Start {
		at.End = c.NameSpan.Start - 1
	}
	c.Machine.Each(at, collection, body)
}

func (c Call) Mapped(collection, f Value) Value {
	return KeepLength(c.Collect(value.List, func(emit func(Value)) {
		c.Each(collection, func(item Value) { emit(c.Do(f, item)) })
	}), collection)
}

// OnlyIf runs then if a condition, which may be unknown, holds.
func (c Call) OnlyIf(condition Value, then func()) {
	c.Machine.When(c.Span, condition, func() Value { then(); return None{} }, Nothing)
}

func (c Call) Filtered(collection Value, keep func(item Value) Value) Value {
	return c.Collect(value.List, func(emit func(Value)) {
		c.Each(collection, func(item Value) { c.OnlyIf(keep(item), func() { emit(item) }) })
	})
}

func (c Call) Flattened(collections Value) Value {
	return c.Collect(value.List, func(emit func(Value)) {
		c.Each(collections, func(inner Value) { c.Each(inner, emit) })
	})
}

// Fold combines the items from the left. If start is nil it starts from the first.
func (c Call) Fold(collection, start Value, combine func(total, item Value) Value) Value {
	total := c.Machine.Variable(start)
	c.Each(collection, func(item Value) {
		if total.Get() != nil {
			item = combine(total.Get(), item)
		}
		total.Set(item)
	})
	return OrUnknown(total.Get())
}

func (c Call) FoldWith(collection, start, f Value) Value {
	return c.Fold(collection, start, func(total, item Value) Value { return c.Do(f, total, item) })
}

// Operate applies an operator to any values, RDDs included.
func (c Call) Operate(op string, a, b Value) Value {
	if column, ok := a.(value.Symbolic); ok {
		return column.Operate(c.Span, op, a, b)
	} else if _, isObject := a.(value.Object); isObject {
		if result := c.Invoke(c.Span, a, op, b); result != nil {
			return result
		}
	}
	return c.Binary(c.Span, op, a, b)
}

func (c Call) Total(op string, collection, start Value) Value {
	return c.Fold(collection, start, func(total, item Value) Value { return c.Operate(op, total, item) })
}

// Search reports whether test gives wanted for some item. It stops at the first, as both languages do.
func (c Call) Search(collection Value, wanted Bool, test func(item Value) Value) Value {
	found := c.Machine.Variable(Bool(false))
	look := func(item Value) Value { return c.Equal(c.Truth(test(item)), wanted) }
	if stream, ok := collection.(*value.Stream); ok {
		return c.searchStream(stream, found, look)
	}
	c.Each(collection, func(item Value) {
		c.OnlyIf(c.Unary("!", found.Get()), func() { found.Set(look(item)) })
	})
	return found.Get()
}

// searchStream abandons a generator at the first item that is certainly wanted.
func (c Call) searchStream(stream *value.Stream, found Variable, look func(Value) Value) Value {
	c.Machine.Stoppable(c.Span, func(stop func()) {
		stream.Run(func(item Value) { c.OnlyIf(look(item), func() { found.Set(Bool(true)); stop() }) })
	})
	return found.Get()
}

// Sorted orders a collection by what key, if not nil, gives for each item.
func (c Call) Sorted(collection, key Value, descending bool) Value {
	collection = c.Force(collection)
	keys := collection
	if key != nil && key != (None{}) {
		keys = c.Mapped(collection, key)
	}
	items, known := c.Items(collection)
	if byKey, ok := c.Items(keys); known && ok && len(byKey) == len(items) {
		if sorted, known := c.SortBy(items, byKey, descending); known {
			return value.NewList(sorted...)
		}
		if len(items) <= maxShuffled {
			return c.Shuffled(items)
		}
	}
	c.Machine.Forget(c.Span, collection)
	return SameLength(collection)
}

// maxShuffled is the longest list whose items are followed into an order that is not known.
const maxShuffled = 100

// Shuffled is items in an order that is not known.
func (c Call) Shuffled(items []Value) Value {
	c.Machine.Forget(c.Span, value.NewList(items...))
	shuffled := make([]Value, len(items))
	for i, item := range items {
		shuffled[i] = &Unknown{Guess: ScalarOrNil(item)}
	}
	return value.NewList(shuffled...)
}

func ScalarOrNil(v Value) Value {
	switch v.(type) {
	case Int, Float, Str, Bool:
		return v
	}
	return nil
}

// Zipped pairs up the items of collections, as far as the shortest goes.
func (c Call) Zipped(collections ...Value) Value {
	shortest := int64(c.MaxItems() + 1)
	for i, collection := range collections {
		collections[i] = c.Force(collection)
		n, known := value.Len(collections[i])
		if !known {
			c.Machine.Forget(c.Span, value.NewList(collections...))
			return &Unknown{Length: SameLength(collections[0]).Length}
		}
		if i == 0 || n < shortest {
			shortest = n
		}
	}
	if len(collections) == 0 {
		return value.NewList()
	}
	if shortest > c.MaxItems() {
		return Blanks(shortest)
	}
	rows := make([]Value, shortest)
	for i := range rows {
		rows[i] = value.NewTuple()
	}
	for _, collection := range collections {
		if r, ok := collection.(Range); ok {
			collection = Range{Start: r.Start, Step: r.Step, Count: shortest}
		}
		items, known := c.Items(collection)
		if !known {
			return Blanks(shortest)
		}
		c.Machine.Spend(len(rows))
		for i, row := range rows {
			row.(*Seq).Items = append(row.(*Seq).Items, items[i])
		}
	}
	return value.NewList(rows...)
}

// Endless counts from start for as long as anyone asks.
func Endless(start, step int64) Range { return Range{Start: start, Step: step, Count: 1 << 62} }

// Length is the size of a collection: an Int, or an unknown.
func Length(v Value) Value {
	if n, known := value.Len(v); known {
		return Int(n)
	}
	result := Derive(func(in []Value) Value {
		if n, known := value.Len(in[0]); known {
			return Int(n)
		}
		return nil
	}, v)
	if source, ok := v.(*Unknown); ok && source.Length > 0 {
		return &Unknown{Guess: Int(source.Length)}
	}
	return result
}

// OrElse is an unknown that is fallback if the data has nothing to say.
func OrElse(source, fallback Value) Value {
	u, _ := source.(*Unknown)
	return &Unknown{Guess: ScalarOrNil(fallback), FromArguments: u != nil && u.FromArguments}
}

func (c Call) UpTo(n Value) Value {
	return Derive(func(in []Value) Value { return Counting(in, false) }, Int(0), n)
}
