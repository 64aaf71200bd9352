package rdd

import (
	"unicode/utf16"
)

// Some of Spark's choices are those of Scala's hashing, which this file follows.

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
