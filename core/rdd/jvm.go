package rdd

import (
	"math"
	"unicode/utf16"
)

// Some of Spark's choices are those of the JVM's random numbers and Scala's hashing, which this file follows.

// javaRandom is the generator that java.util.Random specifies, so that our groups are Spark's.
type javaRandom struct{ state uint64 }

const (
	javaMultiplier = 0x5DEECE66D
	javaMask       = 1<<48 - 1
)

func newJavaRandom(seed uint64) javaRandom { return javaRandom{(seed ^ javaMultiplier) & javaMask} }

func (j *javaRandom) nextInt(bound int) int {
	n := int64(bound)
	for {
		j.state = (j.state*javaMultiplier + 11) & javaMask
		bits := int64(j.state >> 17)
		if n&(n-1) == 0 {
			return int(n * bits >> 31)
		}
		if bits-bits%n+n-1 <= math.MaxInt32 {
			return int(bits % n)
		}
	}
}

// hashMapOrder lists distinct keys as a hash trie does: it takes five bits of the hash at
// each level, and lists the keys that are alone in their slot before those that share one.
func hashMapOrder(keys []string, shift int) []string {
	if shift >= 32 {
		return keys
	}
	var slots [32][]string
	for _, key := range keys {
		slot := scalaHash(key) >> shift & 31
		slots[slot] = append(slots[slot], key)
	}
	var alone, shared []string
	for _, slot := range slots {
		if len(slot) > 1 {
			shared = append(shared, hashMapOrder(slot, shift+5)...)
		} else {
			alone = append(alone, slot...)
		}
	}
	return append(alone, shared...)
}

// scalaHash is Java's String.hashCode after the mixing that Scala's collections apply.
func scalaHash(key string) uint32 {
	var h uint32
	for _, unit := range utf16.Encode([]rune(key)) {
		h = 31*h + uint32(unit)
	}
	h += ^(h << 9)
	h ^= h >> 14
	h += h << 4
	return h ^ h>>10
}
