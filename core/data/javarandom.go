package data

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data/rounded"
)

// A JavaRandom draws as java.util.Random does. Copying it copies its state.
type JavaRandom struct {
	state uint64
	// xorShift marks Spark's XORShiftRandom, which replaces only the source of bits.
	xorShift bool
	// Gaussians come in pairs.
	spare    float64
	hasSpare bool
}

const (
	javaMultiplier = 0x5DEECE66D
	javaMask       = 1<<48 - 1
)

// NewJavaRandom is new java.util.Random(seed).
func NewJavaRandom(seed int64) *JavaRandom {
	return &JavaRandom{state: (uint64(seed) ^ javaMultiplier) & javaMask}
}

// NewXORShift is Spark's XORShiftRandom, which first spreads the bits of its seed.
func NewXORShift(seed int64) *JavaRandom {
	const arraySeed = 0x3c074a61
	low := murmurOfLong(seed, arraySeed)
	return &JavaRandom{state: uint64(murmurOfLong(seed, low))<<32 | uint64(low), xorShift: true}
}

// Bits is next(count): that many random bits, up to 32.
func (r *JavaRandom) Bits(count int) int32 {
	if r.xorShift {
		r.state ^= r.state << 21
		r.state ^= r.state >> 35
		r.state ^= r.state << 4
		return int32(r.state & (1<<count - 1))
	}
	r.state = (r.state*javaMultiplier + 11) & javaMask
	return int32(r.state >> (48 - count))
}

// Below is nextInt(bound). The bound must be positive.
func (r *JavaRandom) Below(bound int) int {
	n := int64(bound)
	for {
		bits := int64(r.Bits(31))
		if n&(n-1) == 0 {
			return int(n * bits >> 31)
		}
		if bits-bits%n+n-1 <= math.MaxInt32 {
			return int(bits % n)
		}
	}
}

// Long is nextLong.
func (r *JavaRandom) Long() int64 { return int64(r.Bits(32))<<32 + int64(r.Bits(32)) }

// Float is nextDouble.
func (r *JavaRandom) Float() float64 {
	return float64(int64(r.Bits(26))<<27+int64(r.Bits(27))) / (1 << 53)
}

// Gaussian is nextGaussian.
func (r *JavaRandom) Gaussian() float64 {
	if r.hasSpare = !r.hasSpare; !r.hasSpare {
		return r.spare
	}
	for {
		x, y := 2*r.Float()-1, 2*r.Float()-1
		if square := float64(x*x) + float64(y*y); square < 1 && square != 0 {
			scale := math.Sqrt(-2 * rounded.Log(square) / square)
			r.spare = y * scale
			return x * scale
		}
	}
}
