package data

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
)

// This file is HyperLogLog++, with which Spark estimates how many distinct rows there are.

// Registers remember, for each of 2^precision buckets of hashes, the longest run of zeros that was seen.
type Registers struct {
	precision int
	longest   map[uint32]uint8
}

func (*Registers) TypeName() string { return "registers" }

// These bound a precision.
const (
	MinPrecision = 4
	MaxPrecision = 32
)

// PrecisionFor is the precision that keeps the relative standard deviation of an estimate as low as wanted.
func PrecisionFor(deviation float64) int {
	return int(min(max(math.Ceil(2*math.Log(1.054/deviation)/math.Ln2), MinPrecision), MaxPrecision+1))
}

// NewRegisters returns registers that have seen nothing.
func NewRegisters(precision int) *Registers { return &Registers{precision, map[uint32]uint8{}} }

// Add takes in the hash of a row.
func (r *Registers) Add(hash uint64) *Registers {
	bucket := uint32(hash >> (64 - r.precision))
	r.longest[bucket] = max(r.longest[bucket], uint8(bits.LeadingZeros64(hash<<r.precision|1<<(r.precision-1))+1))
	return r
}

// Merged returns registers that have seen what either has.
func (r *Registers) Merged(other *Registers) *Registers {
	merged := &Registers{r.precision, maps.Clone(r.longest)}
	for bucket, run := range other.longest {
		merged.longest[bucket] = max(merged.longest[bucket], run)
	}
	return merged
}

// linearUpTo is, from the least precision on, the estimate below which counting the empty buckets is more accurate.
var linearUpTo = [...]float64{10, 20, 40, 80, 220, 400, 900, 1800, 3100, 6500, 11500, 20000, 50000, 120000, 350000}

// Estimate is not known in a middle range, where Spark corrects it by a table of measured biases.
func (r *Registers) Estimate() (count int64, known bool) {
	buckets := math.Ldexp(1, r.precision)
	empty := buckets - float64(len(r.longest))
	var runs [65]int
	for _, run := range r.longest {
		runs[run]++
	}
	sum := empty
	for run, times := range runs {
		sum += math.Ldexp(float64(times), -run)
	}
	alpha := 0.7213 / (1 + 1.079/buckets)
	if small := []float64{0.673, 0.697, 0.709}; r.precision-MinPrecision < len(small) {
		alpha = small[r.precision-MinPrecision]
	}
	raw, linear := alpha*buckets*buckets/sum, buckets*math.Log(buckets/empty)
	if i := r.precision - MinPrecision; i < len(linearUpTo) && linear < linearUpTo[i] || i >= len(linearUpTo) && raw < 5*buckets {
		return int64(math.Round(linear)), true
	}
	return int64(math.Round(raw)), raw > 5*buckets
}

// Murmur64 is MurmurHash64A with the seed that the registers' hashes have.
func Murmur64(text string) uint64 {
	const seed, multiplier, shift = 0xe17a1465, 0xc6a4a7935bd1e995, 47
	hash := seed ^ uint64(len(text))*multiplier
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8])) * multiplier
		hash = (hash ^ (word^word>>shift)*multiplier) * multiplier
	}
	if text != "" {
		var tail [8]byte
		copy(tail[:], text)
		hash = (hash ^ binary.LittleEndian.Uint64(tail[:])) * multiplier
	}
	hash = (hash ^ hash>>shift) * multiplier
	return hash ^ hash>>shift
}
