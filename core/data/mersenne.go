package data

import "math/bits"

const (
	twisterWords = 624
	twisterShift = 397
)

// A Twister is the Mersenne Twister, and draws as Python's random.Random does. Copying it copies its state.
type Twister struct {
	words [twisterWords]uint32
	next  int
}

// NewTwister is random.Random(seed).
func NewTwister(seed int64) *Twister {
	size := uint64(seed)
	if seed < 0 {
		size = -size
	}
	if size>>32 == 0 {
		return TwisterOf([]uint32{uint32(size)})
	}
	return TwisterOf([]uint32{uint32(size), uint32(size >> 32)})
}

// TwisterOf seeds with a number of any size, given as one word or more, the least significant first.
func TwisterOf(key []uint32) *Twister {
	t := &Twister{next: twisterWords}
	w := &t.words
	w[0] = 19650218
	for i := 1; i < twisterWords; i++ {
		w[i] = 1812433253*(w[i-1]^w[i-1]>>30) + uint32(i)
	}
	i := 1
	stir := func(multiplier, addend uint32) {
		w[i] = (w[i] ^ (w[i-1]^w[i-1]>>30)*multiplier) + addend
		if i++; i == twisterWords {
			w[0], i = w[twisterWords-1], 1
		}
	}
	for k := range max(twisterWords, len(key)) {
		stir(1664525, key[k%len(key)]+uint32(k%len(key)))
	}
	for range twisterWords - 1 {
		stir(1566083941, -uint32(i))
	}
	w[0] = 1 << 31
	return t
}

// Word draws 32 bits.
func (t *Twister) Word() uint32 {
	if w := &t.words; t.next == twisterWords {
		for i := range w {
			joined := w[i]&(1<<31) | w[(i+1)%twisterWords]&^(1<<31)
			w[i] = w[(i+twisterShift)%twisterWords] ^ joined>>1 ^ joined&1*0x9908b0df
		}
		t.next = 0
	}
	y := t.words[t.next]
	t.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Float is random().
func (t *Twister) Float() float64 {
	return float64(uint64(t.Word()>>5)<<26|uint64(t.Word()>>6)) / (1 << 53)
}

// Bits is getrandbits, for a count from 1 to 64.
func (t *Twister) Bits(count int) uint64 {
	if count <= 32 {
		return uint64(t.Word() >> (32 - count))
	}
	return uint64(t.Word()) | t.Bits(count-32)<<32
}

// Below is randrange(bound). The bound must be positive.
func (t *Twister) Below(bound uint64) uint64 {
	for {
		if n := t.Bits(bits.Len64(bound)); n < bound {
			return n
		}
	}
}

// Shuffle is random.shuffle.
func (t *Twister) Shuffle(rows []Row) {
	for i := len(rows) - 1; i > 0; i-- {
		j := t.Below(uint64(i + 1))
		rows[i], rows[j] = rows[j], rows[i]
	}
}
