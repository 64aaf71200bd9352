package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Iterable is what a loop over v goes through: a collection, a string, a stream or an unknown.
// It throws if Python would, and leaves Spark's objects as they are.
func (l *Dialect) Iterable(at vocab.Span, v Value) Value { return site{l, at}.iterable(v) }

func (s site) iterable(v Value) Value {
	switch v := value.Current(v).(type) {
	case *Seq, *Map, Str, Range, *Stream, *Unknown:
		return v
	case value.View:
		return v.Snapshot()
	case value.Container:
		return v.Contents()
	case iterated:
		return v.iterate(s)
	}
	switch items := s.special(v, "__iter__").(type) {
	case nil:
	case *Instance:
		return s.Machine.Iterator(items.Class, func(yield func(Value)) {
			for item := s.nextOf(items); item != nil; item = s.nextOf(items) {
				if anyUnknown(item) {
					s.Machine.Each(s.at, item, yield)
					return
				}
				yield(item)
			}
		})
	default:
		return items
	}
	if instance, ok := v.(*Instance); isPlain(v) || ok && s.evaluator.Has(instance, "__getitem__") == Bool(false) {
		return s.raise("TypeError", "'%s' object is not iterable", TypeName(v))
	}
	return v
}

// nextOf calls an instance's __next__, and returns nil at the end.
func (s site) nextOf(iterator *Instance) (item Value) {
	thrown := s.Machine.Catch(func() { item = stdlib.OrUnknown(s.special(iterator, "__next__")) })
	if thrown != nil && thrown.TypeName() != "StopIteration" {
		s.Machine.Raise(s.at, thrown)
	}
	return item
}

func (l *Dialect) InOrder(collection Value) (items []Value, known bool) {
	switch v := collection.(type) {
	case *Seq:
		if isSet(v) {
			// An order that depends on addresses differs from run to run, so any will do.
			byAddress := func(item Value) bool { _, known := l.Hash(item); return !known }
			return site{Dialect: l}.inTableOrder(v), l.OrderIsKnown(v) || slices.ContainsFunc(v.Items, byAddress)
		}
		return v.Items, true
	case *Map:
		return v.Keys, true
	case Range:
		return stdlib.Numbers(v), true
	case Str:
		for _, r := range v {
			items = append(items, Str(r))
		}
		return items, true
	case value.View, value.Container, iterated, *Instance, Class:
		if items := (site{Dialect: l}).iterable(v); items != v {
			return l.Items(items)
		}
	}
	return nil, false
}

// items lists what a loop over v would see. The caller must not change the list.
func (s site) items(v Value) ([]Value, bool) { return s.Items(s.iterable(v)) }

func (s site) each(v Value, body func(item Value)) { s.Machine.Each(s.at, v, body) }

func (s site) iterator(class string, produce func(yield func(Value))) Value {
	return s.Machine.Iterator(class, produce)
}

// once makes an iterator of one of the shared library's streams.
func (s site) once(class string, stream Value) Value { return s.iterator(class, stream.(*Stream).Run) }

// pausing lets a loop stop early and leave the rest of an iterator to be read.
func pausing(v Value) Value {
	if stream, ok := v.(*Stream); ok && stream.Cursor != nil {
		stream.Cursor.Pause()
	}
	return v
}

// anyHolds reports whether test gives a true value for some item, and stops at the first.
func (s site) anyHolds(collection Value, test func(item Value) Value) Value {
	found := s.Machine.Variable(Bool(false))
	s.Machine.Stoppable(s.at, func(stop func()) {
		s.each(collection, func(item Value) {
			s.Machine.When(s.at, test(item), func() Value { found.Set(Bool(true)); stop(); return nil }, stdlib.Nothing)
		})
	})
	return found.Get()
}

// A listCursor reads a list or a range by position, which needs no coroutine and can be undone.
type listCursor struct {
	site
	source   Value
	position stdlib.Variable
}

func (*listCursor) Pause() {}

func (c *listCursor) Peek() (Value, bool) {
	position, known := c.position.Get().(Int)
	length, _ := value.Len(c.source)
	switch {
	case !known || anyUnknown(c.source):
		return &Unknown{}, true
	case int64(position) >= length:
		return nil, false
	}
	return value.Current(c.Index(c.at, c.source, position)), true
}

func (c *listCursor) Next() (Value, bool) {
	item, found := c.Peek()
	if position, known := c.position.Get().(Int); known && found {
		c.position.Set(position + 1)
	}
	return item, found
}

func (c *listCursor) run(yield func(Value)) {
	for !anyUnknown(c.source, c.position.Get()) {
		item, found := c.Next()
		if !found {
			return
		}
		c.spend(1)
		yield(item)
	}
	c.each(unknownFrom(c.source), yield)
}

// iter is the built-in function. It gives a stream that has a cursor, or else an unknown.
func (s site) iter(class string, v Value) Value {
	source := s.iterable(v)
	switch source := source.(type) {
	case *Stream:
		if source.Cursor == nil {
			return s.iterator(source.Class, source.Run)
		}
		return source
	case *Unknown:
		return source
	}
	if _, isRange := source.(Range); !isRange && !isList(source) {
		items, known := s.Items(source)
		if source = value.NewList(items...); !known {
			s.Machine.Forget(s.at, v)
			return &Unknown{}
		}
	}
	cursor := &listCursor{s, source, s.Machine.Variable(Int(0))}
	return &Stream{Run: cursor.run, Class: class, Cursor: cursor}
}

func next(c *call) Value {
	var item Value
	switch source := c.args[0].(type) {
	case *Stream:
		item = stdlib.NextOfStream(stdlib.Call{Call: c.written, Library: c.Library, Self: source}, func() Value { return nil })
	case *Instance:
		item = c.nextOf(source)
	case *Unknown:
		return stdlib.Item(source)
	case iterated:
		stream, ok := source.iterate(c.site).(*Stream)
		if !ok {
			return nil
		}
		item, _ = stream.Cursor.Next()
	default:
		if !isPlain(source) {
			return nil
		}
		return c.raise("TypeError", "'%s' object is not an iterator", TypeName(source))
	}
	if item == nil && c.args[1] == nil {
		return c.raiseWith("StopIteration")
	} else if item == nil {
		return c.args[1]
	}
	return item
}

// zip takes an item from each collection in turn, and ends with the shortest. If fill is set it ends with the longest.
func (c *call) zip(class string, collections []Value, fill Value) Value {
	sources := make([]Value, len(collections))
	for i, collection := range collections {
		sources[i] = c.iterable(collection)
	}
	if anyUnknown(sources...) {
		if fill != nil {
			return nil
		}
		return c.shared().Zipped(sources...)
	}
	cursors := make([]value.Cursor, len(sources))
	for i, source := range sources {
		stream, ok := c.iter("", source).(*Stream)
		if !ok {
			return nil
		}
		cursors[i] = stream.Cursor
	}
	return c.iterator(class, func(yield func(Value)) {
		for {
			row, left := make([]Value, len(cursors)), len(cursors)
			for i, cursor := range cursors {
				item, found := cursor.Next()
				if !found && fill == nil {
					return
				} else if !found {
					item, left = fill, left-1
				}
				row[i] = item
			}
			if c.spend(len(row)); left == 0 {
				return
			} else if slices.ContainsFunc(cursors, isLost) {
				c.each(unknownFrom(row...), yield)
				return
			}
			yield(tuple(row...))
		}
	})
}

// isLost reports whether it is not known how many items a cursor has left.
func isLost(cursor value.Cursor) bool {
	if c, ok := cursor.(*listCursor); ok {
		return anyUnknown(c.source, c.position.Get())
	}
	lost, ok := cursor.(interface{ Lost() bool })
	return ok && lost.Lost()
}

func zipFunction(c *call) Value {
	if c.integer(0) != 0 {
		lengths := map[Value]bool{}
		for _, collection := range c.rest {
			lengths[stdlib.Length(collection)] = true
		}
		if len(lengths) > 1 {
			return nil
		}
	}
	return c.zip("zip", c.rest, nil)
}

// spread calls f with the items of a collection.
func (c *call) spread(f, arguments Value) Value {
	if args, known := c.items(arguments); known {
		return c.apply(f, args...)
	}
	return c.Machine.Call(f, &value.Call{Runtime: c.Machine, Span: c.at, NameSpan: c.at, Args: []value.Arg{{Name: "*", Value: arguments}}})
}

func mapFunction(c *call) Value {
	f := c.args[0]
	if len(c.rest) == 0 {
		return c.once("map", c.shared().LazilyMapped(c.iterable(c.args[1]), func(item Value) Value { return c.apply(f, item) }))
	}
	rows := stdlib.OrUnknown(c.zip("zip", slices.Concat(c.args[1:], c.rest), nil))
	return c.once("map", c.shared().LazilyMapped(rows, func(row Value) Value { return c.spread(f, row) }))
}

// test is the function in the first argument, where None stands for the identity.
func (c *call) test(item Value) Value {
	if !c.given(0) {
		return item
	}
	return c.apply(c.args[0], item)
}

func reversed(c *call) Value {
	source := c.args[0]
	if own := c.special(source, "__reversed__"); own != nil {
		return own
	}
	if _, lazy := source.(*Stream); lazy || isSet(source) || isNumber(source) || typePath(source) == classPaths["ResultIterable"] {
		return c.raise("TypeError", "'%s' object is not reversible", TypeName(source))
	}
	source = c.iterable(source)
	if _, isRange := source.(Range); !isRange && !anyUnknown(source) {
		source = c.Convert(value.List, source)
	}
	return c.iter("reversed", c.Slice(c.at, source, None{}, None{}, Int(-1)))
}

var iteratorFunctions = table{
	"iter": plain("iterable /", func(c *call) Value {
		if own := c.special(c.args[0], "__iter__"); own != nil {
			return own
		}
		return c.iter(either(typePath(c.args[0]) == "list", "list_iterator", "iterator"), c.args[0])
	}),
	"next":     plain("iterator default? /", next),
	"reversed": plain("sequence /", reversed),
	"zip":      plain("*rest strict:i?", zipFunction),
	"map":      plain("function iterable / *rest", mapFunction),
	"filter": plain("function iterable /", func(c *call) Value {
		return c.once("filter", c.shared().LazilyFiltered(c.iterable(c.args[1]), c.test))
	}),
	"enumerate": plain("iterable start?", func(c *call) Value {
		if start := c.or(1, Int(0)); typePath(start) != "int" && !anyUnknown(start) {
			return nil
		}
		return c.once("enumerate", c.shared().Numbered(c.iterable(c.args[0]), c.or(1, Int(0)), func(i, item Value) Value { return tuple(i, item) }))
	}),
	"any": plain("iterable /", func(c *call) Value { return c.shared().Search(c.iterable(c.args[0]), true, stdlib.Itself) }),
	"all": plain("iterable /", func(c *call) Value { return not(c.shared().Search(c.iterable(c.args[0]), false, stdlib.Itself)) }),
}

// Guard returns a check, for each round of a loop over a dict or a set, that its size is as it was. It returns nil for other values.
func (l *Dialect) Guard(at vocab.Span, collection Value) func() {
	if shown, ok := collection.(*view); ok {
		collection = shown.dict
	}
	before, known := value.Len(collection)
	if !known || !isDict(collection) && !isSet(collection) {
		return nil
	}
	return func() {
		if now, known := value.Len(collection); known && now != before {
			site{l, at}.raise("RuntimeError", "%s changed size during iteration", either(isSet(collection), "Set", "dictionary"))
		}
	}
}
