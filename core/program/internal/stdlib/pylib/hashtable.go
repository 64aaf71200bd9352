package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// A set keeps its Items in the order of insertion. Python goes through them in the order of a hash table, which
// depends on all that has happened to the set. So a set's Detail is that table, as far as it has been worked out:
// the items that came later are placed only when the order is needed.

// A hashTable is never changed once a set holds it.
type hashTable struct {
	slots []slot
	// placed is how many of the set's items it has seen, and filled how many slots are in use or were.
	placed, filled int
	// finger is where pop goes on looking.
	finger int
	// unsure is set if the real order may differ, as when it depends on addresses.
	unsure bool
}

type slot struct {
	hash int64
	item int // one more than its index in Items; or else vacant or vacated
}

const (
	vacant  = 0
	vacated = -1

	smallestTable = 8
	// neighbours is how many slots after a taken one are tried before jumping elsewhere.
	neighbours = 9
	// slotsPerStep is how many may be copied for the price of one step.
	slotsPerStep = 64
)

func newTable() *hashTable { return &hashTable{slots: make([]slot, smallestTable)} }

func (s site) copyOfTable(t *hashTable) *hashTable {
	s.spend(len(t.slots) / slotsPerStep)
	clone := *t
	clone.slots = slices.Clone(t.slots)
	return &clone
}

// tableOf brings a set's table up to date.
func (s site) tableOf(set *Seq) *hashTable {
	t, _ := set.Detail.(*hashTable)
	if t != nil && t.placed == len(set.Items) {
		return t
	} else if t == nil || t.placed > len(set.Items) {
		t = newTable()
	} else {
		t = s.copyOfTable(t)
	}
	for t.placed < len(set.Items) {
		hash, known := s.hash(set.Items[t.placed], 0)
		if !known {
			hash, t.unsure = int64(t.placed), true
		}
		t.add(hash)
	}
	set.Detail = t
	return t
}

// free finds the slot for a hash: the first vacant one on its way, or the last vacated one before that.
func (t *hashTable) free(hash int64) *slot {
	var reusable *slot
	mask := uint64(len(t.slots) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (i*5 + 1 + perturb) & mask {
		last := i
		if i+neighbours <= mask {
			last += neighbours
		}
		for j := i; j <= last; j++ {
			if found := &t.slots[j]; found.item == vacated {
				reusable = found
			} else if found.item == vacant && reusable != nil {
				return reusable
			} else if found.item == vacant {
				return found
			}
		}
		perturb >>= 5
	}
}

func (t *hashTable) crowded(more int) bool { return (t.filled+more)*5 >= (len(t.slots)-1)*3 }

// add places the set's next item.
func (t *hashTable) add(hash int64) {
	found := t.free(hash)
	if found.item == vacant {
		t.filled++
	}
	t.placed++
	if *found = (slot{hash, t.placed}); t.crowded(0) {
		t.grow()
	}
}

func (t *hashTable) grow() {
	if t.placed > 50_000 {
		t.resize(2 * t.placed)
	} else {
		t.resize(4 * t.placed)
	}
}

func (t *hashTable) resize(beyond int) {
	old, size := t.slots, smallestTable
	for size <= beyond {
		size *= 2
	}
	if size == smallestTable && len(old) == size && t.filled == t.placed {
		return
	}
	t.slots, t.filled = make([]slot, size), t.placed
	for _, taken := range old {
		if taken.item > 0 {
			*t.free(taken.hash) = taken
		}
	}
}

func (s site) inTableOrder(set *Seq) []Value {
	if len(set.Items) < 2 {
		return set.Items
	}
	items := make([]Value, 0, len(set.Items))
	for _, taken := range s.tableOf(set).slots {
		if taken.item > 0 {
			items = append(items, set.Items[taken.item-1])
		}
	}
	return items
}

// OrderIsKnown reports whether a loop over a set goes in the very order that Python's would.
func (l *Dialect) OrderIsKnown(set *Seq) bool {
	return len(set.Items) < 2 || !site{Dialect: l}.tableOf(set).unsure
}

// reserve makes room at once for so many more items, as Python does where it knows their number.
func (s site) reserve(set *Seq, more int) {
	if t := s.tableOf(set); t.crowded(more) {
		t = s.copyOfTable(t)
		t.resize(2 * (t.placed + more))
		s.Machine.Changing(set)
		set.Detail = t
	}
}

// merge adds the items of another set.
func (s site) merge(set, other *Seq) {
	if len(other.Items) == 0 || set == other {
		return
	}
	s.reserve(set, len(other.Items))
	s.spend(len(other.Items) / stdlib.ItemsPerStep)
	own, from := s.tableOf(set), s.tableOf(other)
	if own.filled == 0 && len(own.slots) == len(from.slots) && from.filled == from.placed {
		s.Machine.Changing(set)
		same := *from
		same.finger = own.finger
		set.Items, set.Members, set.Detail = slices.Clone(other.Items), nil, &same
		return
	}
	s.addAll(set, s.inTableOrder(other))
	s.inheritDoubt(set, other)
}

func (s site) addAll(set *Seq, items []Value) {
	for _, item := range items {
		s.Add(set, item)
	}
}

// inheritDoubt marks the order of a set as unsure if that of its source is.
func (s site) inheritDoubt(set, source *Seq) {
	if set.Lost == nil && !s.OrderIsKnown(source) {
		s.doubtOrder(set)
	}
}

func (s site) doubtOrder(set *Seq) {
	t := *s.tableOf(set)
	t.unsure = true
	set.Detail = &t
}

// discard takes items out, if they are there.
func (s site) discard(set *Seq, items ...Value) {
	t := s.copyOfTable(s.tableOf(set))
	s.spend(len(set.Items) / slotsPerStep)
	s.Machine.Changing(set)
	keys, hashes := map[string]bool{}, map[int64]bool{}
	for _, item := range items {
		key, _ := s.Key(item)
		hash, _ := s.hash(item, 0)
		keys[key], hashes[hash] = true, true
	}
	// moved has the new place of each item, counted from one.
	moved, kept := make([]int, len(set.Items)), make([]Value, 0, len(set.Items))
	for _, taken := range t.slots {
		if taken.item > 0 && (hashes[taken.hash] || t.unsure) {
			if key, _ := s.Key(set.Items[taken.item-1]); keys[key] {
				moved[taken.item-1] = vacated
				delete(set.Members, key)
			}
		}
	}
	for i, item := range set.Items {
		if moved[i] != vacated {
			kept = append(kept, item)
			moved[i] = len(kept)
		}
	}
	for i, taken := range t.slots {
		if taken.item > 0 {
			t.slots[i].item = moved[taken.item-1]
		}
	}
	t.placed = len(kept)
	set.Items, set.Detail = kept, t
}

// unpickled is the Detail of a set that nothing has touched since it was rebuilt with so many items.
type unpickled int

// RebuildSet makes a copy of a set as unpickling does: by adding its items in the order of its table.
// What a task captures is copied twice for one journey, so once is set for that.
func (l *Dialect) RebuildSet(clone *Seq, once bool) {
	if s := (site{Dialect: l}); isSet(clone) && !(once && clone.Detail == unpickled(len(clone.Items))) {
		known := l.OrderIsKnown(clone)
		if clone.Items, clone.Detail = s.inTableOrder(clone), unpickled(len(clone.Items)); !known {
			s.doubtOrder(clone)
		}
	}
}
