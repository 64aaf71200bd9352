package scalalib

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// loops go through a collection once, an item at a time. So they also serve one that is lazy or unknown.
var loops = table{
	"foreach": {"f", func(c call) Value {
		c.each(func(item Value) { c.apply(item) })
		return Unit{}
	}},
	"map": {"f", func(c call) Value {
		return stdlib.KeepLength(c.mapping(func(emit func(Value)) { c.each(func(item Value) { emit(c.apply(item)) }) }), c.Self)
	}},
	"flatMap": {"f", func(c call) Value { return c.flattening(c.Self, c.apply) }},
	"flatten": {"", func(c call) Value { return c.flattening(c.Self, stdlib.Itself) }},
	"collect": {"f", func(c call) Value {
		return c.mapping(func(emit func(Value)) { c.each(func(item Value) { c.program.IfDefined(c.Span, c.arg(0), item, emit) }) })
	}},
	"filter": {"f", filter(true)}, "filterNot": {"f", filter(false)},
	"withFilter": {"f", func(c call) Value { return &filtered{c.Self, c.LazilyFiltered(c.Self, c.snapshot().apply)} }},
	"takeWhile":  {"f", func(c call) Value { return c.keeping(c.TakenWhile(c.Self, c.apply).(*Stream).Run) }},
	"dropWhile":  {"f", func(c call) Value { return c.keeping(c.DroppedWhile(c.Self, c.apply).(*Stream).Run) }},
	"tapEach": {"f", func(c call) Value {
		return c.keeping(func(emit func(Value)) { c.each(func(item Value) { c.apply(item); emit(item) }) })
	}},
	"scanLeft": {"a", curried("f", scanLeft)}, "scan": {"a", curried("f", scanLeft)},

	"foldLeft": {"a", curried("f", foldLeft)}, "fold": {"a", curried("f", foldLeft)}, "aggregate": {"a", curried("ff", foldLeft)},
	"reduce": {"f", reduceLeft}, "reduceLeft": {"f", reduceLeft},
	"reduceOption": {"f", reduceOption}, "reduceLeftOption": {"f", reduceOption},
	"count": {"f", func(c call) Value {
		count := c.machine.Variable(Int(0))
		c.each(func(item Value) {
			c.OnlyIf(c.apply(item), func() { count.Set(c.Binary(c.Span, "+", count.Get(), Int(1))) })
		})
		return count.Get()
	}},
	"exists": {"f", func(c call) Value { return c.Search(c.Self, true, c.apply) }},
	"forall": {"f", func(c call) Value { return c.Unary("!", c.Search(c.Self, false, c.apply)) }},
	"find":   {"f", func(c call) Value { return c.first(c.LazilyFiltered(c.Self, c.apply)) }},
	"collectFirst": {"f", func(c call) Value {
		return c.first(stdlib.Lazy(func(emit func(Value)) { c.each(func(item Value) { c.program.IfDefined(c.Span, c.arg(0), item, emit) }) }))
	}},
}

func (c call) each(body func(item Value)) { c.Each(c.Self, body) }

// gather lists what produce emits. It returns an unknown if how much that is depends on the data.
func (d *Dialect) gather(produce func(emit func(Value))) ([]Value, *Unknown) {
	list := &Seq{Born: d.machine.Now()}
	produce(func(item Value) { d.shared.Add(list, item) })
	return list.Items, list.Lost
}

// keeping is a collection like the receiver, of the items that produce emits. It is lazy if the receiver is.
func (c call) keeping(produce func(emit func(Value))) Value {
	if _, lazy := c.Self.(*Stream); lazy {
		kept := c.lazily(classOf(c.Self), produce).(*Stream)
		kept.Traits = &value.Traits{Item: traitsOf(c.Self).Item}
		return kept
	}
	items, lost := c.gather(produce)
	if lost != nil {
		return lost
	}
	return c.like(c.Self, items)
}

// mapping is as keeping, for items that may be of another type.
func (c call) mapping(produce func(emit func(Value))) Value {
	if _, lazy := c.Self.(*Stream); lazy {
		return c.lazily(classOf(c.Self), produce)
	}
	items, lost := c.gather(produce)
	if lost != nil {
		return lost
	} else if value.IsUnknown(c.Self) && len(items) == 0 {
		return &Unknown{}
	}
	return c.remade(items)
}

// remade is a collection of new items, of the class that a map over the receiver gives.
func (c call) remade(items []Value) Value {
	return c.mapped(c.Self, items, func() Type { return argument(c.program.TypeOfCall(c.Span), 0) })
}

// flattening is a collection like the receiver, of the items of what inner gives for each of outer.
func (c call) flattening(outer Value, inner func(item Value) Value) Value {
	_, ofText := c.Self.(Str)

	produce := func(emit func(Value)) {
		c.Each(outer, func(item Value) {
			part := inner(item)
			if _, isText := part.(Str); !isText {
				ofText = false
			}
			c.Each(c.Iterable(part), emit)
		})
	}
	if !ofText {
		return c.mapping(produce)
	}
	// A String's flatMap is a String only if its function gives Strings.
	items, lost := c.gather(produce)
	if lost != nil {
		return lost
	}
	return c.build([]string{"Vector", "String"}[bit(Bool(ofText))], items, nil)
}

func filter(wanted Bool) function {
	return func(c call) Value {
		return c.keeping(func(emit func(Value)) {
			c.each(func(item Value) {
				if verdict := c.apply(item); verdict == wanted {
					emit(item)
				} else if verdict != !wanted {
					c.OnlyIf(c.Equal(verdict, wanted), func() { emit(item) })
				}
			})
		})
	}
}

// filtered is what withFilter gives: some items of a source, which are tested only when they are needed.
type filtered struct{ source, items Value }

func (*filtered) TypeName() string { return "WithFilter" }

func (d *Dialect) filteredMember(f *filtered, name string) Value {
	return d.builtin(name, f, method{"f", func(c call) Value {
		result := c.Invoke(c.Span, f.items, name, c.arg(0))
		if narrower, ok := result.(*filtered); ok {
			return &filtered{f.source, narrower.items}
		} else if items, ok := result.(*Stream); ok && classOf(f.source) != "Option" {
			return c.on(f.source).mapping(items.Run)
		} else if ok {
			return c.first(items)
		}
		return result
	}})
}

func scanLeft(first, c call) Value {
	totals := c.Scanned(c.Self, first.arg(0), func(total, item Value) Value { return c.Do(c.arg(0), total, item) }).(*Stream)
	return c.on(asSequence(c.Self)).mapping(totals.Run)
}

// asSequence is v, or in place of a String the sequence of its Chars.
func asSequence(v Value) Value {
	if text, ok := v.(Str); ok {
		return &Seq{Class: "WrappedString", Items: charsOf(string(text))}
	}
	return v
}

func foldLeft(first, c call) Value { return c.FoldWith(c.Self, first.arg(0), c.arg(0)) }

// reduced is nil for an empty collection.
func (c call) reduced(combine func(total, item Value) Value) Value {
	total := c.machine.Variable(nil)
	c.each(func(item Value) {
		if total.Get() != nil {
			item = combine(total.Get(), item)
		}
		total.Set(item)
	})
	if value.IsUnknown(c.Self) {
		return stdlib.OrUnknown(total.Get())
	}
	return total.Get()
}

func (c call) combine(a, b Value) Value { return c.Do(c.arg(0), a, b) }

func reduceLeft(c call) Value {
	total := c.reduced(c.combine)
	if total == nil {
		c.throw("UnsupportedOperationException", "empty.reduceLeft")
	}
	return total
}

func reduceOption(c call) Value {
	total := c.reduced(c.combine)
	if total == nil {
		return none()
	} else if value.IsUnknown(c.Self) {
		return &Unknown{}
	}
	return some(total)
}

// first is an Option of the first item of a collection, whose other items are not computed.
func (c call) first(collection Value) Value {
	found := c.machine.Variable(none())
	c.Stoppable(c.Span, func(stop func()) {
		c.Each(collection, func(item Value) { found.Set(some(item)); stop() })
	})
	return found.Get()
}

// totalling is sum or product. Of nothing it is a number of the items' type.
func totalling(op string, neutral Int) function {
	return func(c call) Value {
		if r, ok := c.Self.(Range); ok && op == "+" && r.Count > 0 && r.Of == value.Ints {
			return intOf(r.Count * (2*r.Start + (r.Count-1)*r.Step) / 2)
		}
		total := c.reduced(func(total, item Value) Value {
			if rankOf(item) == charRank {
				return converted(c.arithmetic(op, total, item), charRank)
			}
			return c.Binary(c.Span, op, total, item)
		})
		if total != nil {
			c.totals[c.Span.End] = rankOf(total)
			return total
		}
		if rank := cmp.Or(ranks[ItemType(c.Self).Name], ranks[c.program.TypeOfCall(c.Span).Name], c.totals[c.Span.End]); rank != noRank {
			return converted(neutral, rank)
		}
		return &Unknown{Guess: neutral}
	}
}

// traversals are the other methods that need no more than one pass. They are for collections that are known.
var traversals = table{
	"sum": {"", totalling("+", 0)}, "product": {"", totalling("*", 1)},
	"zipWithIndex": {"", func(c call) Value {
		pairs := c.Numbered(c.Self, Int(0), func(position, item Value) Value { return value.NewTuple(item, position) }).(*Stream)
		return stdlib.KeepLength(c.pairing().mapping(pairs.Run), c.Self)
	}},
	"zip": {"a", func(c call) Value {
		if _, sized := sizeOf(c.arg(0)); value.IsUnknown(c.arg(0)) && !sized {
			return &Unknown{Length: int(c.size())}
		}
		return c.pairing().mapping(c.zipped(c.Self, c.arg(0)))
	}},
	"distinct":   {"", func(c call) Value { return c.distinctBy(stdlib.Itself) }},
	"distinctBy": {"f", func(c call) Value { return c.distinctBy(c.apply) }},
	"++":         {"a", concat}, "concat": {"a", concat}, "appendedAll": {"a", concat}, ":++": {"a", concat}, "union": {"a", concat},
}

// pairing is the call on a receiver whose class holds pairs as a sequence or a set does.
func (c call) pairing() call {
	switch class := classes[classOf(c.Self)]; {
	case class.isMap && class.mutable:
		return c.on(&Seq{Kind: value.Buffer})
	case class.isMap:
		return c.on(&Seq{})
	case class.order == byOrdering && c.Name == "zipWithIndex":
		return c.on(&Seq{Kind: value.Set, Class: []string{"Set", "mutable.HashSet"}[bit(Bool(class.mutable))]})
	}
	return c.on(asSequence(c.Self))
}

func (c call) zipped(left, right Value) func(emit func(Value)) {
	return func(emit func(Value)) {
		others, ok := c.iterator(right).(*Stream)
		if !ok {
			c.Each(&Unknown{}, emit)
			return
		}
		c.Stoppable(c.Span, func(stop func()) {
			c.Each(left, func(item Value) {
				other, ok := others.Cursor.Next()
				if !ok {
					stop()
				} else if value.IsUnknown(other) && !isCounted(others) {
					c.OnlyIf(&Unknown{}, stop)
				}
				emit(value.NewTuple(item, other))
			})
		})
	}
}

func (c call) distinctBy(key func(Value) Value) Value {
	if r, ok := c.Self.(Range); ok && c.Name == "distinct" {
		return r
	}
	return c.keeping(func(emit func(Value)) {
		seen := &Seq{Kind: value.Set, Born: c.machine.Now()}
		c.each(func(item Value) {
			identity := key(item)
			c.OnlyIf(c.Unary("!", c.Contains(seen, identity)), func() { c.Add(seen, identity); emit(item) })
		})
	})
}

func concat(c call) Value {
	more := c.Iterable(c.arg(0))
	if _, lazy := c.Self.(*Stream); lazy {
		return c.mapping(func(emit func(Value)) { c.each(emit); c.Each(more, emit) })
	}
	if _, isText := more.(Str); isText && classOf(c.Self) == "String" {
		return c.Concat(c.Self, more)
	}
	return c.spliced(c.Self, more)
}

// spliced is the items of collections one after another, in one like the receiver.
func (c call) spliced(parts ...Value) Value {
	var all []Value
	for _, part := range parts {
		items, known := c.itemsOf(part)
		if all = append(all, items...); !known {
			return nil
		}
	}
	if classOf(c.Self) == "String" || classOf(c.Self) == "WrappedString" {
		return c.remade(all)
	}
	return c.like(c.Self, all)
}
