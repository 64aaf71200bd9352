package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func (c *call) chain(collections Value) Value {
	return c.iterator("itertools.chain", func(yield func(Value)) {
		c.each(collections, func(inner Value) { c.each(inner, yield) })
	})
}

// maxPlaced is the longest tuple that product and its kin make.
const maxPlaced = 64

// arrangements yields each way to take an item from every pool, among the positions that allowed lets follow those chosen.
func (c *call) arrangements(class string, pools [][]Value, allowed func(chosen []int, position int) bool) Value {
	return c.iterator("itertools."+class, func(yield func(Value)) {
		var extend func(chosen []int)
		extend = func(chosen []int) {
			if len(chosen) == len(pools) {
				row := make([]Value, len(chosen))
				for i, position := range chosen {
					row[i] = pools[i][position]
				}
				yield(tuple(row...))
				return
			}
			for position := range pools[len(chosen)] {
				if c.spend(1); allowed(chosen, position) {
					extend(append(chosen, position))
				}
			}
		}
		extend(make([]int, 0, len(pools)))
	})
}

func choosing(class, signature string, allowed func(chosen []int, position int) bool) *function {
	return plain(signature, func(c *call) Value {
		items, known := c.items(c.args[0])
		size := c.integerOr(1, int64(len(items)))
		if !known || size < 0 || size > maxPlaced {
			return nil
		}
		return c.arrangements(class, slices.Repeat([][]Value{slices.Clone(items)}, int(size)), allowed)
	})
}

func product(c *call) Value {
	var pools [][]Value
	for _, factor := range c.rest {
		items, known := c.items(factor)
		if pools = append(pools, slices.Clone(items)); !known {
			return nil
		}
	}
	times := c.integerOr(0, 1)
	if times < 0 || times > maxPlaced || times*int64(len(pools)) > maxPlaced {
		return nil
	}
	return c.arrangements("product", slices.Repeat(pools, int(times)), func([]int, int) bool { return true })
}

func slice(c *call) Value {
	from, to, step := c.args[1], c.args[2], c.integerOr(3, 1)
	if to == nil {
		from, to = None{}, from
	}
	if from == (None{}) {
		from = Int(0)
	}
	for _, bound := range []Value{from, to} {
		if n, _ := bound.(Int); n < 0 || step < 1 {
			return nil
		}
	}
	items := c.shared().Between(c.iterable(c.args[0]), from, to)
	return c.iterator("itertools.islice", func(yield func(Value)) {
		c.shared().Fold(items, Int(0), func(position, item Value) Value {
			if step == 1 {
				yield(item)
				return position
			}
			c.shared().OnlyIf(not(c.Truth(c.Binary(c.at, "%", position, Int(step)))), func() { yield(item) })
			return c.Binary(c.at, "+", position, Int(1))
		})
	})
}

// groupBy reads a whole group before it yields it. As in Python, a group is gone once the next has been asked for.
func groupBy(c *call) Value {
	source := c.iterable(c.args[0])
	return c.iterator("itertools.groupby", func(yield func(Value)) {
		key, group := c.Machine.Variable(nil), c.Machine.Variable(nil)
		hand := func() {
			yield(tuple(key.Get(), c.iter("itertools._grouper", group.Get())))
			c.Become(group.Get(), tuple())
		}
		c.each(source, func(item Value) {
			itsKey := item
			if c.given(1) {
				itsKey = c.apply(c.args[1], item)
			}
			start := func() { key.Set(itsKey); group.Set(c.list(nil)) }
			if key.Get() == nil {
				start()
			} else {
				c.shared().OnlyIf(not(c.Equal(key.Get(), itsKey)), func() { hand(); start() })
			}
			if list, ok := group.Get().(*Seq); ok {
				c.Add(list, item)
			}
		})
		if key.Get() != nil {
			hand()
		}
	})
}

func pairwise(c *call) Value {
	return c.iterator("itertools.pairwise", func(yield func(Value)) {
		c.shared().Fold(c.args[0], nil, func(earlier, item Value) Value { yield(tuple(earlier, item)); return item })
	})
}

func batched(c *call) Value {
	if c.integer(1) < 1 {
		return c.raise("ValueError", "n must be at least one")
	}
	return c.iterator("itertools.batched", func(yield func(Value)) {
		batch := c.list(nil).(*Seq)
		hand := func() { yield(c.Convert(value.Tuple, batch)); c.Become(batch, tuple()) }
		c.each(c.args[0], func(item Value) {
			c.Add(batch, item)
			c.shared().OnlyIf(c.Equal(stdlib.Length(value.Current(batch)), c.args[1]), hand)
		})
		c.shared().OnlyIf(batch, hand)
	})
}

func cycle(c *call) Value {
	items := c.Convert(value.List, c.iterable(c.args[0]))
	if length, known := value.Len(items); !known || length == 0 {
		return c.iter("itertools.cycle", items)
	}
	return c.iterator("itertools.cycle", func(yield func(Value)) {
		c.each(stdlib.Endless(0, 1), func(Value) { c.each(items, yield) })
	})
}

func count(c *call) Value {
	start, step := c.or(0, Int(0)), c.or(1, Int(1))
	first, startsWhole := start.(Int)
	if stride, ok := step.(Int); ok && startsWhole && max(first, -first, stride, -stride) < 1<<32 {
		return c.iter("itertools.count", stdlib.Endless(int64(first), int64(stride)))
	}
	return c.iterator("itertools.count", func(yield func(Value)) {
		c.shared().Fold(stdlib.Endless(0, 1), start, func(n, _ Value) Value { yield(n); return c.Binary(c.at, "+", n, step) })
	})
}

func accumulate(c *call) Value {
	var start Value
	if c.given(2) {
		start = c.args[2]
	}
	return c.once("itertools.accumulate", c.shared().Scanned(c.iterable(c.args[0]), start, func(total, item Value) Value {
		if c.given(1) {
			return c.apply(c.args[1], total, item)
		}
		return c.operate("+", total, item)
	}))
}

func tee(c *call) Value {
	items := c.Convert(value.List, c.iterable(c.args[0]))
	copies := make([]Value, min(max(c.integerOr(1, 2), 0), maxPlaced))
	for i := range copies {
		copies[i] = c.iter("itertools._tee", items)
	}
	return tuple(copies...)
}

var itertoolsModule = table{
	"chain":               plain("*rest", func(c *call) Value { return c.chain(tuple(c.rest...)) }),
	"chain.from_iterable": plain("iterable /", func(c *call) Value { return c.chain(c.args[0]) }),
	"combinations": choosing("combinations", "iterable r:i", func(chosen []int, position int) bool {
		return len(chosen) == 0 || position > chosen[len(chosen)-1]
	}),
	"combinations_with_replacement": choosing("combinations_with_replacement", "iterable r:i", func(chosen []int, position int) bool {
		return len(chosen) == 0 || position >= chosen[len(chosen)-1]
	}),
	"permutations": choosing("permutations", "iterable r:i?", func(chosen []int, position int) bool { return !slices.Contains(chosen, position) }),
	"product":      plain("*rest repeat:i?", product),
	"islice":       plain("iterable start stop? step:i? /", slice),
	"groupby":      plain("iterable key?", groupBy),
	"pairwise":     plain("iterable /", pairwise),
	"batched":      plain("iterable n:i", batched),
	"cycle":        plain("iterable /", cycle),
	"count":        plain("start? step?", count),
	"accumulate":   plain("iterable func? * initial?", accumulate),
	"tee":          plain("iterable n:i? /", tee),
	"zip_longest":  plain("*rest fillvalue?", func(c *call) Value { return c.zip("itertools.zip_longest", c.rest, c.or(0, None{})) }),
	"takewhile": plain("predicate iterable /", func(c *call) Value {
		return c.once("itertools.takewhile", c.shared().TakenWhile(pausing(c.iterable(c.args[1])), c.test))
	}),
	"dropwhile": plain("predicate iterable /", func(c *call) Value {
		return c.once("itertools.dropwhile", c.shared().DroppedWhile(c.iterable(c.args[1]), c.test))
	}),
	"filterfalse": plain("predicate iterable /", func(c *call) Value {
		return c.once("itertools.filterfalse", c.shared().LazilyFiltered(c.args[1], func(item Value) Value { return not(c.Truth(c.test(item))) }))
	}),
	"starmap": plain("function iterable /", func(c *call) Value {
		return c.once("itertools.starmap", c.shared().LazilyMapped(c.args[1], func(row Value) Value { return c.spread(c.args[0], row) }))
	}),
	"compress": plain("data selectors", func(c *call) Value {
		rows := stdlib.OrUnknown(c.zip("zip", c.args, nil))
		return c.iterator("itertools.compress", func(yield func(Value)) {
			c.each(rows, func(row Value) {
				c.shared().OnlyIf(c.Index(c.at, row, Int(1)), func() { yield(c.Index(c.at, row, Int(0))) })
			})
		})
	}),
	"repeat": plain("object times?", func(c *call) Value {
		var rounds Value = stdlib.Endless(0, 1)
		if c.given(1) {
			rounds = c.shared().UpTo(c.args[1])
		}
		return c.once("itertools.repeat", c.shared().LazilyMapped(rounds, func(Value) Value { return c.args[0] }))
	}),
}
