package rdd

import (
	"fmt"
	"math/big"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A PartitionerKind is a class of partitioner.
type PartitionerKind string

// The kinds of partitioner.
const (
	HashPartitioner   PartitionerKind = "Hash"
	RangePartitioner  PartitionerKind = "Range"
	PythonPartitioner PartitionerKind = "Python"
	CustomPartitioner PartitionerKind = "Custom"
)

// A Partitioner says which of Count partitions each key belongs to.
type Partitioner struct {
	Kind  PartitionerKind
	Count int
	// Identity is shared by partitioners that place keys alike, such as those of one
	// Python function. Without one, any but a hash partitioner equals only itself.
	Identity string
	// Place chooses a key's partition. Only a hash partitioner does without it.
	Place func(p data.Part, key data.Row) int
	// Ranges is set if it is that of a sort.
	Ranges *data.Ranges
	// Equals is the equals of the program's own class, if that has one.
	Equals func(other *Partitioner) bool
}

// Hash returns a HashPartitioner.
func Hash(count int) *Partitioner { return &Partitioner{Kind: HashPartitioner, Count: count} }

// Equal reports whether Spark knows that both put every key in the same partition.
// A missing partitioner equals nothing. As in Spark, it is p that decides.
func (p *Partitioner) Equal(q *Partitioner) bool {
	switch {
	case p == nil || q == nil:
		return false
	case p.Equals != nil:
		return p == q || p.Equals(q)
	}
	return p == q || p.Kind == q.Kind && p.Count == q.Count && p.Identity == q.Identity && (p.Kind == HashPartitioner || p.Identity != "")
}

// PartitionOf is getPartition.
func (p *Partitioner) PartitionOf(part data.Part, key data.Row) int {
	switch {
	case p.Place != nil:
		return p.Place(part, key)
	case p.Kind != HashPartitioner:
		part.GiveUp(&data.Gap{Message: vocab.Say("rows.unknownPartitioner")})
	}
	return part.Remainder(key, part.Hash(key), p.Count)
}

func (p *Partitioner) reducerFor(part data.Part, row data.Row) int {
	if addressed, ok := row.(data.Addressed); ok {
		return addressed.To % p.Count
	}
	reducer := p.PartitionOf(part, part.Field(row, 0))
	if reducer < 0 || reducer >= p.Count {
		part.Throw("ArrayIndexOutOfBoundsException", fmt.Sprintf("Index %d out of bounds for length %d", reducer, p.Count))
	}
	return reducer
}

// withinTenfold is Spark's test that a partitioner of n partitions suits an input of widest. It subtracts
// logarithms that have been rounded, so at exactly ten times the answer depends on n.
func withinTenfold(widest, n int) bool {
	if widest != 10*n {
		return widest < 10*n
	}
	return log10(widest)-log10(n) < 1
}

// log10 is correctly rounded, as the JVM's is for these numbers and package math's is not.
// Each squaring of n gives one more binary digit.
func log10(n int) float64 {
	const precision = 192
	rest, ten := new(big.Float).SetPrec(precision).SetInt64(int64(n)), big.NewFloat(10)
	sum := new(big.Float).SetPrec(precision)
	for digit := 1.0; digit > 0x1p-100; digit /= 2 {
		for rest.Cmp(ten) >= 0 {
			rest.Quo(rest, ten)
			sum.Add(sum, big.NewFloat(digit))
		}
		rest.Mul(rest, rest)
	}
	rounded, _ := sum.Float64()
	return rounded
}
