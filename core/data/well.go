package data

import (
	"math"

	"github.com/stagewalk/stagewalk/core/vocab"
)

const wellWords = 624

// A well is the WELL19937c generator, from which the JVM draws how often a row is sampled with replacement.
type well struct {
	words [wellWords]uint32
	at    int
}

func newWell(seed int64) *well {
	w := &well{}
	w.words[0], w.words[1] = uint32(seed>>32), uint32(seed)
	for i := 2; i < wellWords; i++ {
		earlier := int64(int32(w.words[i-2]))
		w.words[i] = uint32(1812433253*(earlier^earlier>>30) + int64(i))
	}
	return w
}

func (w *well) word() uint32 {
	near := func(offset int) *uint32 { return &w.words[(w.at+offset+wellWords)%wellWords] }
	v0, v1, v2, v3 := *near(0), *near(70), *near(179), *near(449)
	z0 := *near(-1)&(1<<31) ^ *near(-2)&^(1<<31)
	z1 := v0 ^ v0<<25 ^ v1 ^ v1>>27
	z2 := v2>>9 ^ v3 ^ v3>>1
	z3 := z1 ^ z2
	z4 := z0 ^ z1 ^ z1<<9 ^ z2 ^ z2<<21 ^ z3 ^ z3>>21
	*near(0), *near(-1) = z3, z4
	*near(-2) &= 1 << 31
	w.at = (w.at + wellWords - 1) % wellWords
	z4 ^= z4 << 7 & 0xe46e1700
	return z4 ^ z4<<15&0x9b868000
}

func (w *well) float() float64 {
	return float64(uint64(w.word()>>6)<<26|uint64(w.word()>>6)) / (1 << 52)
}

// maxPoissonMean is where the JVM turns to a method that is not followed here.
const maxPoissonMean = 40

func (w *well) poisson(p Part, mean float64) (n int) {
	if mean >= maxPoissonMean {
		p.GiveUp(&Gap{Message: vocab.Say("rows.largeFraction", vocab.Number(maxPoissonMean))})
	}
	for product := w.float(); product >= math.Exp(-mean); product *= w.float() {
		n++
	}
	return n
}
