package rdd

import (
	"slices"
	"unicode/utf16"
)

// Some of Spark's choices are those of Scala's hashing, which this file follows.

// DictOrder lists the keys of a Python dict as Spark meets them: by way of a Java HashMap, and then a Scala Map.
func DictOrder(keys []string) []string {
	const mostInOrder = 4 // a Scala Map of so few keeps them as they came
	if len(keys) > mostInOrder {
		return hashMapOrder(keys, 0)
	}
	bucket := func(key string) int { return int((javaHash(key) ^ javaHash(key)>>16) % 16) }
	return slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return bucket(a) - bucket(b) })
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

func javaHash(key string) (h uint32) {
	for _, unit := range utf16.Encode([]rune(key)) {
		h = 31*h + uint32(unit)
	}
	return h
}

// scalaHash is Java's String.hashCode after the mixing that Scala's collections apply.
func scalaHash(key string) uint32 {
	h := javaHash(key)
	h += ^(h << 9)
	h ^= h >> 14
	h += h << 4
	return h ^ h>>10
}
