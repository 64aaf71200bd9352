package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func isCounter(v Value) bool {
	dict, ok := v.(*Map)
	return ok && dict.Class == "Counter"
}

func (s site) countOf(counter *Map, key Value) Value {
	if identity, known := s.Key(key); known {
		if count, found := counter.Get(identity); found {
			return count
		}
	}
	return Int(0)
}

// count adds or subtracts the counts in a dict, or one for each item of another collection.
func (c *call) count(counter *Map, op string) Value {
	change := func(key, by Value) { c.Put(counter, key, c.Binary(c.at, op, c.countOf(counter, key), by)) }
	if counts, ok := c.args[0].(*Map); ok {
		for _, entry := range stdlib.Entries(counts) {
			change(entry.(*Seq).Items[0], entry.(*Seq).Items[1])
		}
	} else if c.given(0) {
		c.each(c.args[0], func(key Value) { change(key, Int(1)) })
	}
	for _, arg := range c.keywords() {
		change(Str(arg.Name), arg.Value)
	}
	return value.Current(counter)
}

// onCounters applies +, -, | or & to each pair of counts, and keeps those above zero.
func (s site) onCounters(op string, a, b *Map) Value {
	if setUpdates[op] == nil && op != "+" || op == "^" {
		return nil
	}
	result := s.newDict("Counter")
	for _, key := range slices.Concat(a.Keys, b.Keys) {
		s.spend(1)
		count, other := s.countOf(a, key), s.countOf(b, key)
		if op == "+" || op == "-" {
			count = s.Binary(s.at, op, count, other)
		} else if less, known := s.Binary(s.at, "<", count, other).(Bool); !known {
			return &Unknown{}
		} else if bool(less) == (op == "|") {
			count = other
		}
		if positive, known := s.Binary(s.at, ">", count, Int(0)).(Bool); !known {
			return unknownFrom(count)
		} else if positive {
			s.Put(result, key, count)
		}
	}
	return value.Current(result)
}

func (s site) updateCounter(op string, counter *Map, other Value) bool {
	var result Value = unknownFrom(other)
	if counts, ok := other.(*Map); ok {
		result = s.onCounters(op, counter, counts)
	}
	if result != nil {
		s.Become(counter, result)
	}
	return result != nil
}

func (s site) withoutZeros(counter *Map) *Map {
	kept := s.NewMap()
	for i, count := range counter.Values {
		if count != Int(0) {
			s.Put(kept, counter.Keys[i], count)
		}
	}
	return kept
}

var counterMethods = table{
	"update":   changing("source? / **", on(func(c *call, counter *Map) Value { c.count(counter, "+"); return None{} })),
	"subtract": changing("source? / **", on(func(c *call, counter *Map) Value { c.count(counter, "-"); return None{} })),
	"total":    plain("", on(func(c *call, counter *Map) Value { return c.sum(value.NewList(counter.Values...), Int(0)) })),
	"most_common": plain("n:i?", on(func(c *call, counter *Map) Value {
		entries, known := c.SortBy(stdlib.Entries(counter), counter.Values, true)
		if !known {
			return unknownFrom(counter.Values...)
		}
		return c.list(entries[:min(max(c.integerOr(0, int64(len(entries))), 0), int64(len(entries)))])
	})),
	"elements": plain("", on(func(c *call, counter *Map) Value {
		return c.iterator("itertools.chain", func(yield func(Value)) {
			for _, entry := range stdlib.Entries(counter) {
				pair := entry.(*Seq).Items
				c.each(c.shared().UpTo(pair[1]), func(Value) { yield(pair[0]) })
			}
		})
	})),
}

var collectionsModule = table{
	"Counter":              plain("source? / **", func(c *call) Value { return c.count(c.newDict("Counter"), "+") }),
	"defaultdict":          plain("default_factory? source? / **", newDefaultDict),
	"OrderedDict":          dictType("OrderedDict"),
	"OrderedDict.fromkeys": fromKeys("OrderedDict"),
	"deque":                plain("iterable? maxlen:i?", newDeque),
}
