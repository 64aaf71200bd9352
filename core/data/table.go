package data

import (
	"cmp"
	"slices"
)

// A Table holds a value for each distinct key, in the order in which the keys came.
type Table struct {
	Keys, Values []Row
	index        map[string]int
}

// Slot finds a key's place in Keys and Values. A new key has a nil value.
func (t *Table) Slot(p Part, key Row) int {
	identity := p.Key(key)
	i, seen := t.index[identity]
	if !seen {
		if t.index == nil {
			t.index = map[string]int{}
		}
		i, t.index[identity] = len(t.Keys), len(t.Keys)
		t.Keys, t.Values = append(t.Keys, key), append(t.Values, nil)
	}
	return i
}

// Find returns the value of a key, or nil.
func (t *Table) Find(p Part, key Row) Row {
	if i, seen := t.index[p.Key(key)]; seen {
		return t.Values[i]
	}
	return nil
}

// Pairs gives each key with its value, in the order of a layout.
func (t *Table) Pairs(p Part, layout Layout) Rows {
	order := layout(p, t.Keys)
	return func(yield func(Row) bool) {
		for _, i := range order {
			if !yield(p.Tuple(t.Keys[i], t.Values[i])) {
				return
			}
		}
	}
}

// A Layout is the order in which one kind of hash table lists the keys that were put in it, as their indexes.
type Layout func(p Part, keys []Row) []int

// Dict is the layout of a Python dict, which keeps the order of insertion.
func Dict(p Part, keys []Row) []int {
	for _, key := range keys {
		p.Hash(key) // a dict refuses a key that has none
	}
	return upto(len(keys))
}

// ByHash is the order in which the JVM writes a map task's combined rows.
func ByHash(p Part, keys []Row) []int {
	return sortedBy(keys, func(key Row) int64 { return p.Hash(key) })
}

// JavaHashMap is the layout of java.util.HashMap.
func JavaHashMap(p Part, keys []Row) []int {
	buckets := 16
	for len(keys) > buckets*3/4 {
		buckets *= 2
	}
	return sortedBy(keys, func(key Row) int64 {
		hash := uint32(p.Hash(key))
		return int64((hash ^ hash>>16) & uint32(buckets-1))
	})
}

// AppendOnlyMap is the layout of the table in which Spark's JVM gathers keys after a shuffle.
// It probes ever further on a collision, and doubles at a load of 0.7. A null key comes first.
func AppendOnlyMap(p Part, keys []Row) (order []int) {
	const vacant = -1
	hashes, slots := make([]uint32, len(keys)), slices.Repeat([]int{vacant}, 64)
	insert := func(i int) {
		mask := uint32(len(slots) - 1)
		at := hashes[i] & mask
		for stride := uint32(1); slots[at] != vacant; stride++ {
			at = (at + stride) & mask
			p.Spend(1)
		}
		slots[at] = i
	}
	taken := func() []int { return slices.DeleteFunc(slots, func(i int) bool { return i == vacant }) }
	for i, key := range keys {
		if key == p.Null() {
			order = []int{i}
		} else {
			hashes[i] = FinishHash(Mix(0, uint32(p.Hash(key))), 4)
			insert(i)
		}
		if size := len(slots); i+1 > size*7/10 {
			earlier := taken()
			slots = slices.Repeat([]int{vacant}, 2*size)
			for _, j := range earlier {
				insert(j)
			}
		}
	}
	return append(order, taken()...)
}

func sortedBy(keys []Row, rank func(Row) int64) []int {
	ranks := make([]int64, len(keys))
	for i, key := range keys {
		ranks[i] = rank(key)
	}
	order := upto(len(keys))
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(ranks[i], ranks[j]), i-j) })
	return order
}

func upto(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
