package functions

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file is percentile_approx. It keeps a Greenwald-Khanna sketch, so its result depends on how the rows were partitioned.

// A sample stands for so many values up to its own. Its rank may be higher by its slack.
type sample struct {
	item          value
	weight, slack int64
}

// A sketch has its samples in order.
type sketch []sample

// mostPending is how many values wait before they are sorted into the sketch.
const mostPending = 50_000

// The slots are the values that wait, the samples' items, and the weight and the slack of each in turn.
var approximatePercentile = aggregate{
	buffer: func(e *expr.Expr) []types.Type {
		items := types.ArrayOf(e.Args[0].Type, false)
		return []types.Type{items, items, types.ArrayOf(types.Of(types.Long), false)}
	},
	one: func(c *call) []value { return pick(c.args[0] == nil, nil, []value{[]value{c.args[0]}, nil, nil}) },
	add: func(c *call, buffer, one []value) {
		if buffer[0] = append(buffer[0].([]value), one[0].([]value)...); len(buffer[0].([]value)) >= mostPending {
			sketchIn(c, buffer).store(buffer)
		}
	},
	merge: func(c *call, buffer, more []value) {
		sketchIn(c, buffer).merged(sketchIn(c, more), allowedError(c)).store(buffer)
	},
	result: func(c *call, buffer []value) value {
		if buffer[0] == nil {
			return nil
		}
		s, allowed := sketchIn(c, buffer), allowedError(c)
		s.store(buffer) // a growing window goes on from the compressed sketch, as Spark's does
		return atEach(c.constant(1), func(fraction value) value { return s.quantile(inexact(fraction), allowed) })
	},
	object: true,
}

func positiveAccuracy(t *typing) { t.need(inexact(t.constant(2)) > 0, 2, "1 … 2147483647") }

// allowedError is the share of all values by which a rank may be off.
func allowedError(c *call) float64 { return 1 / inexact(c.constant(2)) }

// sketchIn is that of a buffer, with the values that wait.
func sketchIn(c *call, buffer []value) (s sketch) {
	items, _ := buffer[1].([]value)
	numbers, _ := buffer[2].([]value)
	for i, item := range items {
		s = append(s, sample{item, numbers[2*i].(int64), numbers[2*i+1].(int64)})
	}
	pending := buffer[0].([]value)
	if c.Spend((len(s) + len(pending)) / 8); len(pending) == 0 {
		return s
	}
	return s.with(sorted(pending), allowedError(c))
}

func (s sketch) store(buffer []value) {
	var items, numbers []value
	for _, sample := range s {
		items, numbers = append(items, sample.item), append(numbers, sample.weight, sample.slack)
	}
	buffer[0], buffer[1], buffer[2] = []value{}, items, numbers
}

func (s sketch) count() (count int64) {
	for _, sample := range s {
		count += sample.weight
	}
	return count
}

// band is how wide a range of ranks one sample may cover, among so many values.
func band(allowed float64, count int64) float64 { return 2 * allowed * float64(count) }

// with takes in sorted values. The rank of a new least or greatest is certain.
func (s sketch) with(items []value, allowed float64) (all sketch) {
	count := s.count()
	for i, item := range items {
		for len(s) > 0 && types.Compare(s[0].item, item) <= 0 {
			all, s = append(all, s[0]), s[1:]
		}
		count++
		extreme := len(all) == 0 || len(s) == 0 && i == len(items)-1
		all = append(all, sample{item, 1, pick(extreme, 0, int64(band(allowed, count)))})
	}
	return append(all, s...).compressed(allowed)
}

// merged interleaves two sketches. A sample that lies within the other's range takes on the other's uncertainty.
func (s sketch) merged(other sketch, allowed float64) (all sketch) {
	sides, taken := [2]sketch{s, other}, [2]int{}
	slacks := [2]int64{int64(band(allowed, other.count())), int64(band(allowed, s.count()))}
	for taken[0] < len(s) && taken[1] < len(other) {
		side := pick(types.Compare(s[taken[0]].item, other[taken[1]].item) < 0, 0, 1)
		next := sides[side][taken[side]]
		if taken[side]++; taken[1-side] > 0 {
			next.slack += slacks[side]
		}
		all = append(all, next)
	}
	return slices.Concat(all, s[taken[0]:], other[taken[1]:]).compressed(allowed)
}

// compressed folds each sample but the least into the one above it, while that stays within the band.
func (s sketch) compressed(allowed float64) sketch {
	kept, widest := sketch{s[len(s)-1]}, band(allowed, s.count())
	for i := len(s) - 2; i >= 0; i-- {
		if above := &kept[len(kept)-1]; i > 0 && float64(s[i].weight+above.weight+above.slack) < widest {
			above.weight += s[i].weight
		} else {
			kept = append(kept, s[i])
		}
	}
	slices.Reverse(kept)
	return kept
}

// quantile is the first sample whose rank is surely near enough.
func (s sketch) quantile(fraction, allowed float64) value {
	if fraction <= allowed {
		return s[0].item
	}
	var tolerance, least int64
	for _, sample := range s {
		tolerance = max(tolerance, (sample.weight+sample.slack)/2)
	}
	rank := int64(math.Ceil(fraction * float64(s.count())))
	for _, sample := range s {
		if least += sample.weight; fraction < 1-allowed && least+sample.slack-tolerance <= rank && rank <= least+tolerance {
			return sample.item
		}
	}
	return s[len(s)-1].item
}
