package scalalib

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Sets and maps are held in the order of insertion. This file works out the order in which Scala goes through them.

type order uint8

const (
	asAdded     order = iota
	byTrie            // an immutable HashSet or HashMap
	byTable           // a mutable one
	byJavaTable       // java.util's
	byOrdering
	unknownOrder
)

// InOrder lists what a loop over a known collection or string sees.
func (d *Dialect) InOrder(collection Value) ([]Value, bool) {
	var items, keys []Value
	switch v := collection.(type) {
	case *Seq:
		if items, keys = v.Items, v.Items; v.Kind != value.Set {
			return items, true
		}
	case *Map:
		items, keys = stdlib.Entries(v), v.Keys
	case Range:
		return stdlib.Numbers(v), true
	case Str:
		return charsOf(string(v)), true
	default:
		return nil, false
	}
	order := classes[classOf(collection)].order
	if order == asAdded || len(items) < 2 {
		return items, true
	}
	positions, known := d.positions(order, keys, traitsOf(collection))
	if !known {
		// The order of RDDs follows their addresses, but to say nothing would hide their jobs.
		known = d.machine.HoldsSpark(value.NewList(items...))
		if known {
			d.machine.Warn(here, vocab.Say("program.unordered"))
		}
		return items, known
	}
	ordered := make([]Value, len(items))
	for i, position := range positions {
		ordered[i] = items[position]
	}
	return ordered, true
}

func (d *Dialect) positions(order order, keys []Value, traits *value.Traits) ([]int, bool) {
	if order == byOrdering {
		return sortedPositions(keys, d.Compare(here, traits.Ordering))
	}
	positions, hashes := countTo(len(keys)), make([]uint32, len(keys))
	d.machine.Spend(len(keys))
	for i, key := range keys {
		hash, known := d.hashHash(key, 0)
		if order == byJavaTable {
			hash, known = d.hashCode(key, 0)
		}
		if hashes[i] = uint32(hash) ^ uint32(hash)>>16; order == byTrie {
			hashes[i] = scrambled(uint32(hash))
		}
		if !known || order == unknownOrder {
			return nil, false
		}
	}
	if order == byTrie {
		sortAsTrie(positions, hashes, 0)
		return positions, true
	}
	mask := uint32(cmp.Or(traits.Slots, slotsAfter(order, 0, len(keys))) - 1)
	slices.SortStableFunc(positions, func(i, j int) int {
		if sign := cmp.Compare(hashes[i]&mask, hashes[j]&mask); sign != 0 || order == byJavaTable {
			return sign
		}
		return cmp.Compare(int32(hashes[i]), int32(hashes[j]))
	})
	return positions, true
}

func countTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// scrambled spreads the bits of a hash, as a trie does before it uses them.
func scrambled(hash uint32) uint32 {
	hash += ^(hash << 9)
	hash ^= hash >> 14
	hash += hash << 4
	return hash ^ hash>>10
}

// sortAsTrie orders by five bits of the hash at a time. At each level, the keys that are alone in their branch come first.
func sortAsTrie(positions []int, hashes []uint32, shift int) {
	if shift >= 32 {
		return
	}
	branch := func(position int) int { return int(hashes[position] >> shift & 31) }
	var counts [32]int
	for _, position := range positions {
		counts[branch(position)]++
	}
	place := func(position int) int { return branch(position) + 32*bit(counts[branch(position)] > 1) }
	slices.SortStableFunc(positions, func(i, j int) int { return place(i) - place(j) })
	for len(positions) > 0 {
		count := counts[branch(positions[0])]
		if count > 1 {
			sortAsTrie(positions[:count], hashes, shift+5)
		}
		positions = positions[count:]
	}
}

// slotsFor is the size of a table that is told to expect so many keys.
func slotsFor(keys int) int { return 1 << bits.Len(uint(max((keys+1)*4/3-1, 4))) }

// slotsAfter is the size of a table, by default a new one, once it has been asked to hold so many keys.
// Scala's doubles on reaching three quarters, and Java's on passing it.
func slotsAfter(order order, slots, keys int) int {
	slots = cmp.Or(slots, 16)
	for keys-bit(order == byJavaTable) >= slots*3/4 {
		slots *= 2
	}
	return slots
}

// makeRoom notes that a table is about to hold so many keys.
func makeRoom(collection Value, keys int) {
	if order := classes[classOf(collection)].order; order == byTable || order == byJavaTable {
		setSlots(collection, slotsAfter(order, traitsOf(collection).Slots, keys))
	}
}

func setSlots(collection Value, slots int) {
	if slots != traitsOf(collection).Slots {
		changeTraits(collection, func(t *value.Traits) { t.Slots = slots })
	}
}
