package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// onItems makes a method of the receiver's items, which it must neither change nor keep.
func onItems(f func(c call, items []Value) Value) function {
	return func(c call) Value {
		if items, known := c.Items(c.Self); known {
			return f(c, items)
		}
		return nil
	}
}

// sequences are the methods of any collection whose size is known.
var sequences = table{
	"size": {"", size}, "length": {"", size},
	"isEmpty":       {"", func(c call) Value { return Bool(c.size() == 0) }},
	"nonEmpty":      {"", func(c call) Value { return Bool(c.size() > 0) }},
	"indices":       {"", func(c call) Value { return newRange(0, c.size(), 1, false) }},
	"isDefinedAt":   {"i", func(c call) Value { return Bool(c.intAt(0) >= 0 && c.intAt(0) < c.size()) }},
	"lengthCompare": {"i", func(c call) Value { return Int(compareNumbers(c.Dialect, size(c), c.arg(0))) }},
	"apply":         {"a", func(c call) Value { return c.Index(c.Span, c.Self, c.arg(0)) }},
	"head":          {"", func(c call) Value { c.needItem("head"); return c.itemAt(c.Self, 0) }},
	"last":          {"", func(c call) Value { c.needItem("last"); return c.itemAt(c.Self, c.size()-1) }},
	"headOption":    {"", func(c call) Value { return c.optionAt(0) }},
	"lastOption":    {"", func(c call) Value { return c.optionAt(c.size() - 1) }},
	"lift":          {"i", func(c call) Value { return c.optionAt(c.intAt(0)) }},
	"copyToArray":   changingArguments,
	"mkString":      {"?sss", onItems(mkString)},

	"tail":      {"", func(c call) Value { c.needItem("tail"); return c.cut(1, c.size()) }},
	"init":      {"", func(c call) Value { c.needItem("init"); return c.cut(0, c.size()-1) }},
	"take":      {"i", func(c call) Value { return c.cut(0, c.intAt(0)) }},
	"drop":      {"i", func(c call) Value { return c.cut(c.intAt(0), c.size()) }},
	"takeRight": {"i", func(c call) Value { return c.cut(c.size()-c.intAt(0), c.size()) }},
	"dropRight": {"i", func(c call) Value { return c.cut(0, c.size()-c.intAt(0)) }},
	"slice":     {"ii", func(c call) Value { return c.cut(c.intAt(0), c.intAt(1)) }},
	"splitAt":   {"i", func(c call) Value { return tuple(c.cut(0, c.intAt(0)), c.cut(c.intAt(0), c.size())) }},
	"span":      {"f", span},
	"grouped":   {"i", func(c call) Value { return c.windows(c.intAt(0), c.intAt(0)) }},
	"sliding":   {"i?i", func(c call) Value { return c.windows(c.intAt(0), c.intOr(1, 1)) }},
	"tails":     {"", func(c call) Value { return c.parts(c.size()+1, func(i int64) Value { return c.cut(i, c.size()) }) }},
	"inits":     {"", func(c call) Value { return c.parts(c.size()+1, func(i int64) Value { return c.cut(0, c.size()-i) }) }},

	"reverse":         {"", onItems(func(c call, items []Value) Value { return c.like(c.Self, backwards(items)) })},
	"reverseIterator": {"", onItems(func(c call, items []Value) Value { return c.build("Iterator", backwards(items), nil) })},
	"foldRight":       {"a", curried("f", func(first, c call) Value { return c.foldRight(first.arg(0)) })},
	"reduceRight": {"f", func(c call) Value {
		if c.size() == 0 {
			c.throw("UnsupportedOperationException", "empty.reduceRight")
		}
		return c.foldRight(nil)
	}},
	"scanRight": {"a", curried("f", scanRight)},

	":+": {"a", appended}, "appended": {"a", appended},
	"+:": {"a", prepended}, "::": {"a", prepended}, "prepended": {"a", prepended},
	"++:": {"a", prependedAll}, ":::": {"a", prependedAll}, "prependedAll": {"a", prependedAll},
	"updated": {"ia", func(c call) Value {
		if c.intAt(0) < 0 || c.intAt(0) >= c.size() {
			c.throwUnsure([]string{"IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException"}[bit(classOf(c.Self) == "Array")])
		}
		return c.spliced(c.cut(0, c.intAt(0)), value.NewList(c.fitted(c.Self, c.arg(1))), c.cut(c.intAt(0)+1, c.size()))
	}},
	"patch": {"iki", func(c call) Value {
		return c.spliced(c.cut(0, c.intAt(0)), c.arg(1), c.cut(max(c.intAt(0), 0)+max(c.intAt(2), 0), c.size()))
	}},
	"padTo": {"ia", func(c call) Value {
		if c.intAt(0) > c.MaxItems() {
			return c.TooLarge(c.Span)
		}
		return c.spliced(c.Self, value.NewList(slices.Repeat([]Value{c.arg(1)}, int(max(c.intAt(0)-c.size(), 0)))...))
	}},
}

func size(c call) Value { return Int(c.size()) }

func backwards(items []Value) []Value {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

// needItem throws if the receiver is empty, and so has no head, last, tail or init.
func (c call) needItem(part string) {
	if c.size() > 0 {
		return
	}
	class, name := "NoSuchElementException", classOf(c.Self)
	cuts := part == "tail" || part == "init"
	if cuts && name != "Range" {
		class = "UnsupportedOperationException"
	}
	switch name {
	case "List", "Option":
		c.throw(class, part+" of empty list")
	case "Array":
		c.throw(class, part+" of empty array")
	case "String":
		c.throw(class, part+" of empty String")
	case "Range":
		c.throw(class, part+" on empty Range")
	case "CompactBuffer":
		c.throw(class, "")
	case "Vector":
		c.throw(class, "empty."+map[string]string{"head": "head", "last": "tail", "tail": "tail", "init": "init"}[part])
	case "ArraySeq", "ArrayBuffer", "ListBuffer", "Queue", "Stack", "ArrayDeque":
		if name == "ListBuffer" && part == "head" {
			c.throw(class, "next on empty iterator")
		} else if !cuts {
			c.throw(class, part+" of empty "+name)
		} else if name == "ArraySeq" && part == "tail" {
			c.throw(class, "tail of empty array")
		}
		c.throw(class, "")
	case "Set", "Map":
		if part == "head" {
			c.throw(class, "next on empty iterator")
		}
	}
	c.throwUnsure(class)
}

func (c call) optionAt(i int64) Value {
	if i < 0 || i >= c.size() {
		return none()
	}
	return some(c.itemAt(c.Self, i))
}

// cut is the receiver's items from one position up to another. Either may lie outside it.
func (c call) cut(from, to int64) Value {
	size := c.size()
	from = min(max(from, 0), size)
	return c.part(c.Self, from, min(max(to, from), size))
}

// part needs positions within the collection.
func (d *Dialect) part(collection Value, from, to int64) Value {
	switch c := collection.(type) {
	case Str:
		if text, whole := substring(string(c), int(from), int(to)); whole {
			return Str(text)
		}
		return &Unknown{}
	case Range:
		return partOfRange(c, from, to)
	case *Unknown:
		return stdlib.Blanks(to - from)
	case *Seq:
		if name := classOf(c); (name == "List" || name == "Vector") && from < to {
			return &Seq{Class: name, Items: c.Items[from:to:to], Traits: c.Traits}
		} else if c.Kind != value.Set {
			return d.like(c, slices.Clone(c.Items[from:to]))
		}
	}
	items, known := d.itemsOf(collection)
	if !known {
		return &Unknown{}
	}
	if name := classOf(collection); classes[name].order == byTable && to > from {
		return d.build(name, items[from:to], &value.Traits{Slots: slotsFor(int(to - from))})
	}
	return d.like(collection, items[from:to])
}

func span(c call) Value {
	size, known := sizeOf(c.Force(c.TakenWhile(c.Self, c.apply)))
	if !known {
		return tuple(&Unknown{}, &Unknown{})
	}
	return tuple(c.cut(0, size), c.cut(size, c.size()))
}

// parts is an iterator of so many parts of the receiver.
func (c call) parts(count int64, part func(i int64) Value) Value {
	return c.lazily("Iterator", func(emit func(Value)) {
		c.Each(newRange(0, count, 1, false), func(i Value) {
			if n, known := i.(Int); known {
				i = part(int64(n))
			}
			emit(i)
		})
	})
}

func (c call) windows(size, step int64) Value {
	if size < 1 || step < 1 {
		c.throwUnsure("IllegalArgumentException")
	}
	count := min((c.size()+step-1)/step, (max(c.size()-size, 0)+step-1)/step+1)
	if seq, ok := c.Self.(*Seq); ok && seq.Class == "CompactBuffer" {
		c = c.on(&Seq{Class: "ArraySeq", Items: seq.Items})
	} else if IsMutable(c.Self) {
		c = c.on(c.cut(0, c.size()))
	}
	return c.parts(count, func(i int64) Value { return c.cut(i*step, i*step+size) })
}

func (c call) foldRight(start Value) Value {
	items, known := c.Items(c.Self)
	if !known {
		return nil
	}
	return c.Fold(value.NewList(backwards(items)...), start, func(total, item Value) Value { return c.combine(item, total) })
}

func scanRight(first, c call) Value {
	items, known := c.Items(c.Self)
	if !known {
		return nil
	}
	totals := []Value{first.arg(0)}
	for _, item := range backwards(items) {
		totals = append(totals, c.combine(item, totals[len(totals)-1]))
	}
	return c.on(asSequence(c.Self)).remade(backwards(totals))
}

func appended(c call) Value     { return c.spliced(c.Self, value.NewList(c.arg(0))) }
func prepended(c call) Value    { return c.spliced(value.NewList(c.arg(0)), c.Self) }
func prependedAll(c call) Value { return c.spliced(c.arg(0), c.Self) }
