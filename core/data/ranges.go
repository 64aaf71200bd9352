package data

import (
	"math/bits"
	"slices"
)

// This file is how the JVM's RangePartitioner chooses its bounds from a sample of the keys.

// A Sketch is a partition's size and a sample of its keys.
type Sketch struct {
	Size   int64
	Sample []Row
}

func (*Sketch) TypeName() string { return "sketch" }

// Sketching keeps up to size keys of each partition, all equally likely. The RDD's id seeds it.
func Sketching(size, rddID int) Pipe {
	return func(p Part, keys Rows) Rows {
		sketch, random := &Sketch{}, NewXORShift(int64(Byteswap(int32(p.Index^rddID<<16))))
		for key := range keys {
			if sketch.Size++; len(sketch.Sample) < size {
				sketch.Sample = append(sketch.Sample, key)
			} else if at := int64(random.Float() * float64(sketch.Size)); at < int64(size) {
				sketch.Sample[at] = key
			}
		}
		return Of(sketch)
	}
}

// Byteswap is the scrambling that Scala calls byteswap32.
func Byteswap(n int32) int32 {
	const odd = 0x9e3775cd
	return int32(bits.ReverseBytes32(uint32(n)*odd) * odd)
}

// A Candidate is a sampled key, with the number of rows that it stands for.
type Candidate struct {
	Key    Row
	Weight float32
}

// Bounds picks the keys that cut the candidates into ranges of about equal weight. No key is picked twice.
func (o Order) Bounds(candidates []Candidate, partitions int) (bounds []Row) {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return o.Compare(a.Key, b.Key) })
	partitions = min(partitions, len(candidates))
	var total, sofar float64
	for _, c := range candidates {
		total += float64(c.Weight)
	}
	step := total / float64(partitions)
	target := step
	for _, c := range candidates {
		sofar += float64(c.Weight)
		if last := len(bounds) - 1; len(bounds) < partitions-1 && sofar >= target && (last < 0 || o.Compare(c.Key, bounds[last]) > 0) {
			bounds, target = append(bounds, c.Key), target+step
		}
	}
	return bounds
}
