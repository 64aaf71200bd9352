package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// keyed are the methods that sets and maps share. They make a new one.
var keyed = table{
	"+": {"a*", plus}, "incl": {"a", plus}, "-": {"a*", minus}, "excl": {"a", minus}, "removed": {"a", minus},
	"++": {"a", union}, "concat": {"a", union},
	"--": {"k", without}, "removedAll": {"k", without},

	"firstKey": {"", func(c call) Value { return keyOf(c.Self, c.invoke("head")) }},
	"lastKey":  {"", func(c call) Value { return keyOf(c.Self, c.invoke("last")) }},
	"range":    {"kk", keysBetween(">=", "<")}, "rangeFrom": {"k", keysBetween(">=")}, "rangeUntil": {"k", keysBetween("<")}, "rangeTo": {"k", keysBetween("<=")},
}

var sets = table{
	"|": {"a", union}, "union": {"a", union},
	"&": {"k", common(true)}, "intersect": {"k", common(true)}, "&~": {"k", common(false)}, "diff": {"k", common(false)},
	"subsetOf": {"k", func(c call) Value {
		return c.Unary("!", c.Search(c.Self, false, func(item Value) Value { return c.contains(c.arg(0), item) }))
	}},
	"subsets": {"?i", onItems(func(c call, items []Value) Value {
		if c.has(0) {
			return c.choices(items, int(c.intAt(0)), false)
		}
		return c.lazily("Iterator", func(emit func(Value)) {
			for size := range len(items) + 1 {
				c.Each(c.invoke("subsets", Int(size)), emit)
			}
		})
	})},
}

// added lists the items that a call such as xs += (a, b) adds or removes. They arrive as one tuple, which may also be one item.
func (c call) added(ofKeys bool) []Value {
	several, ok := c.arg(0).(*Seq)
	if c.has(1) || !ok || several.Kind != value.Tuple {
		return c.Positional()
	}
	item, first := ItemType(c.Self), several.Items[0]
	if _, isMap := c.Self.(*Map); isMap {
		if item = argument(item, 0); !ofKeys && !isPair(first) {
			return c.Positional()
		} else if !ofKeys {
			item = Type{Name: "Tuple", Args: []Type{item}}
		}
	}
	if item.Name == "" || c.hasType(several, item) || !c.hasType(first, item) {
		return c.Positional()
	}
	return several.Items
}

func plus(c call) Value {
	result := c.copyOf(c.Self)
	for _, item := range c.added(false) {
		c.add(result, item)
	}
	return value.Current(result)
}

func minus(c call) Value { return c.removing(c.added(true)) }

func without(c call) Value {
	if items, known := c.itemsOf(c.arg(0)); known {
		return c.removing(items)
	}
	return nil
}

func (c call) removing(items []Value) Value {
	result := c.copyOf(c.Self)
	for _, item := range items {
		c.remove(result, item)
	}
	return value.Current(result)
}

func union(c call) Value {
	more := c.Force(c.Iterable(c.arg(0)))
	name, result := classOf(c.Self), c.copyOf(c.Self)
	if classes[name].order == byTable {
		items, known := c.itemsOf(c.Self)
		if !known {
			return nil
		}
		size := 0
		if knownSize(more) > 0 && name == "mutable.HashSet" {
			size = len(items) + knownSize(more)
		}
		result = c.build(name, items, c.newTraits(name, size, traitsOf(c.Self).Item))
	} else if c.size() == 0 && name == "Set" && classHas(classOf(more), "Set") || c.size() == 0 && name == "Map" && classHas(classOf(more), "Map") && c.Self.(*Map).Default == nil {
		return more
	}
	c.addAll(result, more)
	return value.Current(result)
}

func common(wanted Bool) function {
	return func(c call) Value {
		return c.keeping(func(emit func(Value)) {
			c.each(func(item Value) { c.OnlyIf(c.Equal(c.contains(c.arg(0), item), wanted), func() { emit(item) }) })
		})
	}
}

func keyOf(collection, item Value) Value {
	if _, isMap := collection.(*Map); isMap {
		item, _, _ = pairOf(item)
	}
	return item
}

// keysBetween keeps the keys of a sorted collection that compare with each argument as its operator says.
func keysBetween(ops ...string) function {
	return onItems(func(c call, items []Value) Value {
		compare := c.Compare(c.Span, traitsOf(c.Self).Ordering)
		var kept []Value
		for _, item := range items {
			inside := true
			for i, op := range ops {
				sign, known := compare(keyOf(c.Self, item), c.arg(i))
				if inside = inside && compared(op, sign) == Bool(true); !known {
					return nil
				}
			}
			if inside {
				kept = append(kept, item)
			}
		}
		return c.like(c.Self, kept)
	})
}
