package rdd

import (
	"fmt"
	"math"

	"github.com/stagewalk/stagewalk/core/data"
)

// A Sort says how many ranges a sort asks for, and how it orders the keys.
type Sort struct {
	data.Order
	Asked int
	Count Count
	// Assume gives the number of ranges where the keys are not known.
	Assume func() int
	// Keys and Samples are set by a query, which finds its keys in its own way and wants more of them for each range.
	Keys    data.Pipe
	Samples int
}

// samplesPerRange is how many keys a sort wants to see for each range.
const samplesPerRange = 20

// RangePartitioner samples r's keys with a job to choose the bounds. One range needs no bounds.
// There are fewer ranges than were asked for if the sample has too few distinct keys.
func (r *RDD) RangePartitioner(sort Sort) *Partitioner {
	if sort.Asked < 0 {
		r.sc.RequirePositive(sort.Asked)
	}
	var bounds []data.Row
	var gap *data.Gap
	p := &Partitioner{Kind: RangePartitioner, Count: 1, Identity: "no bounds"}
	if sort.Asked > 1 {
		var candidates []data.Candidate
		if candidates, gap = r.candidates(sort); gap == nil && len(candidates) > 0 {
			gap = r.sc.Language.Certainly(func() {
				bounds = sort.Bounds(candidates, sort.Asked)
				for i := 0; i < len(bounds) && sort.Keys == nil; i++ {
					p.Identity += fmt.Sprintf(" %t %q", sort.Descending, r.sc.Language.Key(bounds[i]))
				}
			})
		}
	}
	if p.Count = len(bounds) + 1; gap != nil {
		if p.Count = max(1, min(sort.Asked, sort.Assume())); p.Count > 1 {
			p.Identity = ""
		}
	}
	p.Ranges = &data.Ranges{Bounds: bounds, Descending: sort.Descending}
	p.Place = func(part data.Part, key data.Row) int {
		if gap != nil {
			part.GiveUp(gap)
		}
		return sort.Range(bounds, key)
	}
	return p
}

// candidates samples each partition's keys. Those that hold far more than their share are sampled again, by a second job.
func (r *RDD) candidates(sort Sort) (candidates []data.Candidate, gap *data.Gap) {
	if sort.Keys == nil {
		sort.Keys, sort.Samples = data.Keys, samplesPerRange
	}
	wanted := min(float64(sort.Samples)*float64(sort.Asked), 1e6)
	each := int(math.Ceil(3 * wanted / float64(max(r.Partitions(), 1))))
	keys := r.Map("map").Does(sort.Keys)
	sketched := keys.Map("mapPartitionsWithIndex").Does(data.Sketching(each, keys.ID))
	if r.Planned != nil {
		keys.Planned, sketched.Planned = &Planned{Share: 1}, &Planned{Share: 1}
	}
	sketches := sketched.Collect(ForSampling, data.Unchanged)
	var rows int64
	for _, sketch := range sketches.Rows {
		rows += sketch.(*data.Sketch).Size
	}
	fraction := min(wanted/float64(max(rows, 1)), 1)
	weigh := func(keys []data.Row, weight float64) {
		for _, key := range keys {
			candidates = append(candidates, data.Candidate{Key: key, Weight: float32(weight)})
		}
	}
	var crowded []int
	for partition, row := range sketches.Rows {
		if sketch := row.(*data.Sketch); fraction*float64(sketch.Size) > float64(each) {
			crowded = append(crowded, partition)
		} else {
			weigh(sketch.Sample, float64(sketch.Size)/float64(len(sketch.Sample)))
		}
	}
	if len(crowded) == 0 {
		return candidates, sketches.Gap
	}
	draw := data.Draw{Fraction: fraction, Seed: int64(data.Byteswap(int32(-r.ID - 1)))}
	again := r.Map("map").Does(sort.Keys).Prune("sample", crowded).Sample(draw.JVM(len(crowded)).Pipe).Collect(ForSampling, data.Unchanged)
	weigh(again.Rows, 1/fraction)
	return candidates, again.Gap
}

// SortByKey shuffles into ranges of keys, and sorts each.
func (r *RDD) SortByKey(sort Sort) *RDD {
	to := target{r.RangePartitioner(sort), sort.Count}
	if to.partitioner.Count < sort.Asked && r.NumPartitions > 0 {
		to.count = FromSample
	}
	return r.shuffled("sortByKey", to, AlwaysShuffles, false).Does(sort.SortKeys)
}

// SortBy sorts by a computed key.
func (r *RDD) SortBy(key data.Func, sort Sort) *RDD {
	return r.Map("keyBy").Does(data.KeyBy(key)).SortByKey(sort).Map("values").Does(data.Values)
}

// SortWithinPartitions is repartitionAndSortWithinPartitions.
func (r *RDD) SortWithinPartitions(p *Partitioner, order data.Order) *RDD {
	return r.regroup("repartitionAndSortWithinPartitions", targetFor(p, r), false).Does(order.SortKeys)
}
