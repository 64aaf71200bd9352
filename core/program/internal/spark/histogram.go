package spark

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// bucketsAreCounted reports whether histogram got a number of buckets, and so must find their bounds.
func (c *call) bucketsAreCounted() bool {
	switch c.args["buckets"].Value.(type) {
	case value.Int:
		return true
	case *value.Unknown:
		question := value.Question{Topic: "buckets", Message: vocab.Say("operators.assume.buckets"), Default: value.Bool(false)}
		return c.Assume(c.NameSpan, question) == value.Bool(true)
	}
	return false
}

func histogram(c *call) value.Value {
	numbers, counted, edges := c.numbers(), c.bucketsAreCounted(), c.args["buckets"].Value
	if counted {
		edges = c.result(numbers.gatherBehind("mapPartitions", rdd.ForCounting, c.extremes), c.evenEdges)
	}
	var buckets int
	sent := numbers.gatherBehind("mapPartitions", rdd.ForAction, c.ifKnown(func() data.Pipe {
		if texts := slices.Collect(c.host.rows.Items(edges)); c.host.python && len(texts) > 1 && texts[0].TypeName() == "String" {
			buckets = len(texts) - 1
			return c.tallying(buckets, c.placeAmong(texts))
		}
		var bounds []float64
		for edge := range c.host.rows.Items(edges) {
			bounds = append(bounds, c.host.language.Float(edge))
		}
		if buckets = len(bounds) - 1; buckets < 1 || !slices.IsSorted(bounds) {
			c.sc.Reject(vocab.Say("operators.badBuckets"))
		}
		return c.bucketing(bounds, counted || c.flag("evenBuckets") || c.host.python && evenlySpaced(bounds))
	}))
	return c.result(sent, func(p data.Part, found []data.Row) value.Value {
		sizes := make([]int64, buckets)
		for _, row := range found {
			tally := row.(data.Addressed)
			sizes[tally.To] += int64(tally.Row.(data.Count))
		}
		var counts []data.Row
		for _, size := range sizes {
			counts = append(counts, p.Long(size))
		}
		if counted || c.host.python {
			return p.Tuple(edges, p.Array(counts))
		}
		return p.Array(counts)
	})
}

// present leaves out Python's None, and NaN.
func (c *call) present(rows data.Rows) data.Rows {
	return data.Kept(rows, func(row data.Row) bool { return row != value.None{} && !math.IsNaN(c.host.language.Float(row)) })
}

// extremes gives the least and the greatest row, if there is any.
func (c *call) extremes(_ data.Part, rows data.Rows) data.Rows {
	all := slices.Collect(c.present(rows))
	if len(all) == 0 {
		return data.Of()
	}
	compare := func(a, b data.Row) int { return cmp.Compare(c.host.language.Float(a), c.host.language.Float(b)) }
	return data.Of(slices.MinFunc(all, compare), slices.MaxFunc(all, compare))
}

// evenEdges cuts the range of the rows into the buckets that were asked for. PySpark keeps to whole numbers if it can.
func (c *call) evenEdges(p data.Part, found []data.Row) value.Value {
	ends, l := slices.Collect(c.extremes(p, data.Of(found...))), c.host.language
	buckets := p.Whole(c.args["buckets"].Value)
	if len(ends) == 0 {
		c.refuseEmpty(nothingToReduce)
	} else if buckets < 1 || buckets > rdd.MaxPartitions {
		c.sc.Reject(vocab.Say("operators.badBuckets"))
	}
	least, span := l.Float(ends[0]), l.Float(ends[1])-l.Float(ends[0])
	if span == 0 || buckets == 1 {
		return p.Array(ends)
	}
	var edges []data.Row
	for i := range buckets {
		switch width := span / float64(buckets); {
		case !c.host.python:
			edges = append(edges, value.Float(least+float64(i)*span/float64(buckets)))
		case width == math.Trunc(width):
			edges = append(edges, c.host.plus(value.Int(i*int64(width)), ends[0]))
		default:
			edges = append(edges, value.Float(float64(float64(i)*width)+least))
		}
	}
	return p.Array(append(edges, ends[1]))
}

func evenlySpaced(bounds []float64) bool {
	var widths []float64
	for i := 1; i < len(bounds); i++ {
		widths = append(widths, bounds[i]-bounds[i-1])
	}
	return slices.Max(widths)-slices.Min(widths) < 1e-10
}

// bucketing counts the rows between each two bounds. The last bucket includes its end.
// Even buckets are found by a division, which each language rounds in its own way.
func (c *call) bucketing(bounds []float64, even bool) data.Pipe {
	buckets := len(bounds) - 1
	least, span := bounds[0], bounds[buckets]-bounds[0]
	bucketOf := func(x float64) int {
		switch {
		case !even || span == 0 || math.IsInf(span, 0):
			return sort.Search(len(bounds), func(i int) bool { return bounds[i] > x }) - 1
		case c.host.python:
			return int((x - least) / (span / float64(buckets)))
		}
		return int((x - least) / span * float64(buckets))
	}
	return c.tallying(buckets, func(row data.Row) (int, bool) {
		if x := c.host.language.Float(row); least <= x && x <= bounds[buckets] {
			return bucketOf(x), true
		}
		return 0, false
	})
}

// placeAmong finds the bucket of a row between edges that are no numbers.
func (c *call) placeAmong(edges []data.Row) func(data.Row) (int, bool) {
	compare := c.order("").Compare
	return func(row data.Row) (int, bool) {
		bucket := sort.Search(len(edges), func(i int) bool { return compare(edges[i], row) > 0 }) - 1
		return bucket, bucket >= 0 && compare(row, edges[len(edges)-1]) <= 0
	}
}

func (c *call) tallying(buckets int, bucketOf func(data.Row) (bucket int, within bool)) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		p.Spend(buckets)
		sizes := make([]data.Count, buckets)
		for row := range data.Kept(rows, func(row data.Row) bool { return row != value.None{} }) {
			if bucket, within := bucketOf(row); within {
				sizes[min(bucket, buckets-1)]++
			}
		}
		var tallies []data.Row
		for bucket, size := range sizes {
			tallies = append(tallies, data.Addressed{To: bucket, Row: size})
		}
		return data.Of(tallies...)
	}
}
