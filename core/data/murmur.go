package data

import "math/bits"

// Mix adds one word to a MurmurHash3, which is how Scala hashes tuples and collections.
func Mix(hash, word uint32) uint32 { return bits.RotateLeft32(MixLast(hash, word), 13)*5 + 0xe6546b64 }

// MixLast adds the word that ends a MurmurHash3.
func MixLast(hash, word uint32) uint32 {
	return hash ^ bits.RotateLeft32(word*0xcc9e2d51, 15)*0x1b873593
}

// FinishHash ends a MurmurHash3 of so many items.
func FinishHash(hash uint32, length int) uint32 {
	hash ^= uint32(length)
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return hash ^ hash>>16
}

// murmurOfLong hashes the eight bytes of n, the most significant first.
func murmurOfLong(n int64, seed uint32) uint32 {
	swapped := bits.ReverseBytes64(uint64(n))
	return FinishHash(Mix(Mix(seed, uint32(swapped)), uint32(swapped>>32)), 8)
}
