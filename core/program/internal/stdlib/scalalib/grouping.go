package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// grouping holds the methods that deal a collection's items into several.
var grouping = table{
	"groupBy":  {"f", groupBy},
	"groupMap": {"f", curried("f", groupMap)},
	"groupMapReduce": {"f", curried("f", func(key, each call) Value {
		return curried("f", func(_, c call) Value { return groupMapReduce(key, each, c) })(each)
	})},
	"partition": {"f", onItems(func(c call, items []Value) Value {
		var parts [2][]Value
		for _, item := range items {
			verdict, known := c.apply(item).(Bool)
			if !known {
				return nil
			}
			parts[bit(!verdict)] = append(parts[bit(!verdict)], item)
		}
		return tuple(c.like(c.Self, parts[0]), c.like(c.Self, parts[1]))
	})},
	"partitionMap": {"f", onItems(func(c call, items []Value) Value {
		var parts [2][]Value
		for _, item := range items {
			either, known := c.apply(item).(*value.Instance)
			if !known {
				return nil
			}
			side := bit(either.Class == "Right")
			parts[side] = append(parts[side], either.Fields[0])
		}
		return tuple(c.pairing().remade(parts[0]), c.pairing().remade(parts[1]))
	})},

	"unzip": {"", unzipping(2)}, "unzip3": {"", unzipping(3)}, "transpose": {"", onItems(transpose)},
	"zipAll": {"kaa", withOthers(func(c call, items, others []Value) Value {
		pairs := make([]Value, max(len(items), len(others)))
		for i := range pairs {
			pairs[i] = tuple(itemOr(items, i, c.arg(1)), itemOr(others, i, c.arg(2)))
		}
		return c.pairing().remade(pairs)
	})},
	"lazyZip": {"k", func(c call) Value { return &filtered{c.pairing().Self, stdlib.Lazy(c.zipped(c.Self, c.arg(0)))} }},

	"combinations": {"i", onItems(func(c call, items []Value) Value { return c.choices(items, int(c.intAt(0)), false) })},
	"permutations": {"", onItems(func(c call, items []Value) Value { return c.choices(items, len(items), true) })},
}

func itemOr(items []Value, i int, fallback Value) Value {
	if i < len(items) {
		return items[i]
	}
	return fallback
}

// groups deals what each gives for the receiver's items by their keys, into a mutable.HashMap of Lists.
func (c call) groups(key, each func(Value) Value) Value {
	groups := &Map{Class: "mutable.HashMap", Born: c.machine.Now()}
	c.each(func(item Value) {
		k := key(item)
		group := c.Lookup(c.Span, groups, k, func() Value {
			group := &Seq{Born: c.machine.Now()}
			c.Put(groups, k, group)
			return group
		})
		if list, known := group.(*Seq); known && groups.Lost == nil && !value.IsUnknown(k) {
			c.Add(list, each(item))
		} else {
			c.machine.Forget(c.Span, item)
			c.Become(groups, &Unknown{})
		}
	})
	return value.Current(groups)
}

// finished is a map of a class with the keys of groups, in their order, and a value made of each group.
func (c call) finished(groups Value, class string, finish func(group []Value) Value) Value {
	if dict, ok := groups.(*Map); ok && class == "HashMap" {
		dict.Class = "ListMap" // the order in which a trie is filled makes no difference
	}
	entries, known := c.itemsOf(groups)
	if !known || value.IsUnknown(groups) {
		return &Unknown{}
	}
	for i, entry := range entries {
		key, group, _ := pairOf(entry)
		if list, known := value.Current(group).(*Seq); known {
			group = finish(list.Items)
		}
		entries[i] = tuple(key, group)
	}
	return c.build(class, entries, nil)
}

func groupBy(c call) Value {
	groups, class := c.groups(c.apply, stdlib.Itself), "HashMap"
	if dict, ok := groups.(*Map); ok && classOf(c.Self) == "String" {
		dict.Class, class = "HashMap", "Map"
	} else if classOf(c.Self) == "Array" {
		class = "Map"
	}
	return c.finished(groups, class, func(group []Value) Value { return c.like(c.Self, group) })
}

func groupMap(key, c call) Value {
	return c.finished(c.groups(key.apply, c.apply), "Map", c.pairing().remade)
}

func groupMapReduce(key, each, c call) Value {
	totals := &Map{Class: "mutable.HashMap", Born: c.machine.Now()}
	c.each(func(item Value) {
		k, v := key.apply(item), each.apply(item)
		if c.Contains(totals, k) != Bool(false) {
			v = c.combine(c.Index(c.Span, value.Current(totals), k), v)
		}
		c.put(totals, k, v)
	})
	return c.convertTo("Map", value.Current(totals))
}

// columns lists the first items of rows, their second items, and so on. All must have so many.
func (c call) columns(rows []Value, count int) ([][]Value, bool) {
	columns := make([][]Value, count)
	for _, row := range rows {
		cells, known := c.Items(row)
		if !known || len(cells) != count {
			return nil, false
		}
		for i, cell := range cells {
			columns[i] = append(columns[i], cell)
		}
	}
	return columns, true
}

func unzipping(count int) function {
	return onItems(func(c call, rows []Value) Value {
		columns, known := c.columns(rows, count)
		if !known {
			return nil
		}
		var parts []Value
		for _, column := range columns {
			parts = append(parts, c.pairing().remade(column))
		}
		return tuple(parts...)
	})
}

func transpose(c call, rows []Value) Value {
	width, _ := sizeOf(itemOr(rows, 0, nil))
	columns, known := c.columns(rows, int(min(width, c.MaxItems())))
	if !known {
		return nil
	}
	var turned []Value
	for _, column := range columns {
		turned = append(turned, c.remade(column))
	}
	return c.remade(turned)
}

// choices is an iterator of the different ways to take so many items, in every order or in one.
// Equal items count as one, and stand where the first of them does.
func (c call) choices(items []Value, size int, anyOrder bool) Value {
	var kinds []Value
	var counts []int
	places := map[string]int{}
	for _, item := range items {
		key, known := c.Key(item)
		if !known {
			return nil
		}
		if _, seen := places[key]; !seen {
			places[key], kinds, counts = len(kinds), append(kinds, item), append(counts, 0)
		}
		counts[places[key]]++
	}
	if size > maxDepth {
		return nil
	}
	return c.lazily("Iterator", func(emit func(Value)) {
		left := slices.Clone(counts)
		var choose func(chosen []Value, from int)
		choose = func(chosen []Value, from int) {
			if len(chosen) == size {
				emit(c.like(c.Self, slices.Clone(chosen)))
				return
			}
			for i := from; i < len(kinds); i++ {
				if c.Spend(1); left[i] > 0 {
					left[i]--
					choose(append(chosen, kinds[i]), i*bit(Bool(!anyOrder)))
					left[i]++
				}
			}
		}
		if size >= 0 && size <= len(items) {
			choose(nil, 0)
		}
	})
}
