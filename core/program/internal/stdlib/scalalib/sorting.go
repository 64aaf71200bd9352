package scalalib

import (
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

var sorting = table{
	"sorted": {"?a", func(c call) Value {
		if r, ok := c.Self.(Range); ok && !c.has(0) && r.Step > 0 && len(c.program.Orderings(c.Span)) == 0 {
			return r
		}
		return c.sortedBy(nil, c.Compare(c.Span, c.Value(0, "")))
	}},
	"sortBy":   {"f+", func(c call) Value { return c.sortedBy(c.apply, c.comparison()) }},
	"sortWith": {"f", func(c call) Value { return c.sortedBy(nil, lessThan(c)) }},

	"max": {"?a", extreme(1)}, "min": {"?a", extreme(-1)}, "maxBy": {"f+", extremeBy(1)}, "minBy": {"f+", extremeBy(-1)},
	"maxOption": {"?a", unlessEmpty(extreme(1))}, "minOption": {"?a", unlessEmpty(extreme(-1))},
	"maxByOption": {"f+", unlessEmpty(extremeBy(1))}, "minByOption": {"f+", unlessEmpty(extremeBy(-1))},
}

// keysOf applies key, which may be nil, to each item.
func keysOf(items []Value, key func(Value) Value) []Value {
	if key == nil {
		return items
	}
	keys := make([]Value, len(items))
	for i, item := range items {
		keys[i] = key(item)
	}
	return keys
}

// mostShuffled is the longest list whose items are followed into an order that is not known.
const mostShuffled = 100

func (c call) sortedBy(key func(Value) Value, compare comparison) Value {
	items, known := c.itemsOf(c.Self)
	if known && len(items) < 2 {
		return c.like(c.Self, items)
	} else if !known {
		c.machine.Forget(c.Span, c.Self)
		return stdlib.SameLength(c.Self)
	}
	positions, known := sortedPositions(keysOf(items, key), compare)
	if !known && len(items) <= mostShuffled {
		return c.like(c.Self, c.Shuffled(items).(*Seq).Items)
	} else if !known {
		c.machine.Forget(c.Span, c.Self)
		return stdlib.SameLength(c.Self)
	}
	sorted := make([]Value, len(items))
	for i, position := range positions {
		sorted[i] = items[position]
	}
	return c.like(c.Self, sorted)
}

// fewKeys is the number below which Java sorts by insertion.
const fewKeys = 32

// sortedPositions says where the least key is, where the next, and so on. Level keys keep their order.
func sortedPositions(keys []Value, compare comparison) (positions []int, known bool) {
	positions, known = countTo(len(keys)), true
	signOf := func(i, j int) (sign int) {
		if known {
			sign, known = compare(keys[i], keys[j])
		}
		return sign
	}
	if len(keys) >= fewKeys || len(keys) < 2 {
		slices.SortStableFunc(positions, signOf)
		return positions, known
	}
	// These are Java's very comparisons, so that even an order such as _ >= _ gives its result.
	falls, run := signOf(1, 0) < 0, 2
	for run < len(keys) && signOf(run, run-1) < 0 == falls {
		run++
	}
	if falls {
		slices.Reverse(positions[:run])
	}
	for next := run; next < len(keys); next++ {
		place := sort.Search(next, func(i int) bool { return signOf(next, positions[i]) < 0 })
		copy(positions[place+1:next+1], positions[place:next])
		positions[place] = next
	}
	return positions, known
}

// extreme is max for the direction 1, and min for -1.
func extreme(direction int) function {
	return func(c call) Value {
		if _, ok := c.Self.(Range); ok && !c.has(0) && len(c.program.Orderings(c.Span)) == 0 {
			return c.invoke([]string{"head", "last"}[bit(direction > 0 == (c.Self.(Range).Step > 0))])
		}
		return c.best(direction, nil, c.Compare(c.Span, c.Value(0, "")))
	}
}

func extremeBy(direction int) function {
	return func(c call) Value { return c.best(direction, c.apply, c.comparison()) }
}

func (c call) best(direction int, key func(Value) Value, compare comparison) Value {
	items, known := c.itemsOf(c.Self)
	if !known {
		return nil
	} else if len(items) == 0 {
		c.throw("UnsupportedOperationException", "empty."+c.Name)
	}
	keys, best := keysOf(items, key), 0
	for i := 1; i < len(keys); i++ {
		sign, known := compare(keys[i], keys[best])
		if !known {
			return c.machine.Pick(c.Span, items)
		} else if sign*direction > 0 {
			best = i
		}
	}
	return items[best]
}

func unlessEmpty(f function) function {
	return func(c call) Value {
		if c.size() == 0 {
			return none()
		}
		return some(f(c))
	}
}

// sortingInPlace makes a method that sorts its receiver from one that gives a sorted copy.
func sortingInPlace(copied string) method {
	sorted := sorting[copied]
	return method{"!" + sorted.takes, func(c call) Value {
		c.Become(c.Self, stdlib.OrUnknown(sorted.run(c)))
		return value.Current(c.Self)
	}}
}

// sortArray is Sorting.quickSort and its kin.
func sortArray(c call) Value {
	if seq, ok := c.arg(0).(*Seq); ok {
		c.Become(seq, c.on(seq).sortedBy(nil, c.comparison()))
	}
	return Unit{}
}
