package scalalib

// searches look for items or stretches of them.
var searches = table{
	"contains":       {"a", func(c call) Value { return c.contains(c.Self, c.arg(0)) }},
	"indexOf":        {"a?i", func(c call) Value { return c.position(c.intOr(1, 0), 1, c.equalsArgument) }},
	"indexWhere":     {"f?i", func(c call) Value { return c.position(c.intOr(1, 0), 1, c.apply) }},
	"lastIndexOf":    {"a?i", func(c call) Value { return c.position(c.intOr(1, c.size()), -1, c.equalsArgument) }},
	"lastIndexWhere": {"f?i", func(c call) Value { return c.position(c.intOr(1, c.size()), -1, c.apply) }},
	"findLast": {"f", func(c call) Value {
		if position, known := c.position(c.size(), -1, c.apply).(Int); known {
			return c.optionAt(int64(position))
		}
		return &Unknown{}
	}},

	"sameElements": {"k", withOthers(func(c call, items, others []Value) Value { return c.same(items, others) })},
	"startsWith":   {"k", withOthers(func(c call, items, others []Value) Value { return c.same(items[:min(len(items), len(others))], others) })},
	"endsWith": {"k", withOthers(func(c call, items, others []Value) Value {
		return c.same(items[max(len(items)-len(others), 0):], others)
	})},
	"indexOfSlice": {"k", withOthers(indexOfSlice)},
	"containsSlice": {"k", withOthers(func(c call, items, others []Value) Value {
		return c.arithmetic(">=", indexOfSlice(c, items, others), Int(0))
	})},
	"corresponds": {"k", curried("f", func(first, c call) Value {
		return withOthers(func(_ call, items, others []Value) Value {
			for i := 0; i < len(items) && i < len(others); i++ {
				if verdict := c.combine(items[i], others[i]); verdict != Bool(true) {
					return verdict
				}
			}
			return Bool(len(items) == len(others))
		})(first)
	})},

	"diff": {"k", withOthers(sifting(false))}, "intersect": {"k", withOthers(sifting(true))},
}

func (c call) equalsArgument(item Value) Value { return c.Equal(item, c.arg(0)) }

// position is that of the first item that passes a test, going from a place in a direction, or -1.
func (c call) position(from, direction int64, test func(Value) Value) Value {
	items, known := c.Items(c.Self)
	if !known {
		return nil
	}
	if from = max(from, min(direction-1, 0)); direction < 0 {
		from = min(from, int64(len(items))-1)
	}
	for i := from; i >= 0 && i < int64(len(items)); i += direction {
		if verdict := test(items[i]); verdict == Bool(true) {
			return Int(i)
		} else if verdict != Bool(false) {
			return &Unknown{}
		}
	}
	return Int(-1)
}

// withOthers makes a method of the receiver's items and those of its argument.
func withOthers(f func(c call, items, others []Value) Value) function {
	return onItems(func(c call, items []Value) Value {
		if others, known := c.itemsOf(c.arg(0)); known {
			return f(c, items, others)
		}
		return nil
	})
}

func (c call) same(items, others []Value) Value {
	return c.Equal(&Seq{Items: items}, &Seq{Items: others})
}

func indexOfSlice(c call, items, others []Value) Value {
	for i := 0; i+len(others) <= len(items); i++ {
		if same := c.same(items[i:i+len(others)], others); same == Bool(true) {
			return Int(i)
		} else if same != Bool(false) {
			return nil
		}
	}
	return Int(-1)
}

// sifting keeps the items that can be paired off with one of the others, or else those that cannot.
func sifting(paired bool) func(c call, items, others []Value) Value {
	return func(c call, items, others []Value) Value {
		left := map[string]int{}
		for _, other := range others {
			key, known := c.Key(other)
			if left[key]++; !known {
				return nil
			}
		}
		var kept []Value
		for _, item := range items {
			key, known := c.Key(item)
			if !known {
				return nil
			}
			if left[key]--; left[key] >= 0 == paired {
				kept = append(kept, item)
			}
		}
		return c.like(c.Self, kept)
	}
}
