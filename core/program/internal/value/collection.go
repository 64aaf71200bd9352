package value

import (
	"maps"
	"slices"
	"unicode/utf8"
)

// A Kind tells apart the collections that are held as a Seq.
type Kind uint8

const (
	List   Kind = iota // Python's list; Scala's Seq, List, Vector and Array
	Buffer             // Scala's growable collections
	Tuple
	Set      // without duplicates, in order of insertion
	Option   // of no item or one
	Iterator // consumed by next
)

// A Seq is a collection whose length is known, though its items may not be.
type Seq struct {
	Kind  Kind
	Items []Value
	// Class is the dialect's name for it where Kind is not enough, such as "Vector" or "deque".
	Class string
	// Members holds the keys of a set's items, once they have been needed. It is nil when out of date.
	Members map[string]bool
	// Lost stands for the collection once code that depends on the data has changed it.
	Lost *Unknown
	// Born is the evaluator's clock when it was made, or zero if that was not noted.
	Born int
	// Most, if above zero, is the maxlen of a Python deque.
	Most int
	// Detail is Python's: the hash table of a set, or the fields of a named tuple. It is replaced and never changed.
	Detail any
	// Traits may be nil.
	Traits *Traits
}

// Traits are what a Scala collection's behaviour depends on, beside its class and its items.
// Collections share them, so they are replaced and never changed.
type Traits struct {
	// Slots is the size of a mutable hash table, which decides its order.
	Slots int
	// Ordering sorts a tree or a heap.
	Ordering Value
	// Item is the type of the items, or of a map's values, where the items do not show it.
	Item Type
	// Source is what it reads through, such as the function by which a view of a map looks up a key.
	Source Value
}

// NewList makes a list of items.
func NewList(items ...Value) *Seq { return &Seq{Kind: List, Items: items} }

// NewTuple makes a tuple of items.
func NewTuple(items ...Value) *Seq { return &Seq{Kind: Tuple, Items: items} }

// NewOption makes Scala's Some of one item, or its None of no item.
func NewOption(item ...Value) *Seq { return &Seq{Kind: Option, Items: item} }

func (s *Seq) TypeName() string {
	return [...]string{"List", "Buffer", "Tuple", "Set", "Option", "Iterator"}[s.Kind]
}

// A Range is Count integers, Step apart. It takes no memory however long it is.
type Range struct {
	Start, Step, Count int64
	// End and Inclusive are as Scala's to or until was given them, for a by that follows.
	End       int64
	Inclusive bool
	// Of is the type of its items.
	Of Counted
}

// Counted is a type that a range can count in.
type Counted uint8

const (
	Ints Counted = iota
	Longs
	Chars
)

// NewRange counts from start up to but not including end. The step must not be zero.
func NewRange(start, end, step int64) Range {
	distance, stride := uint64(end-start), uint64(step)
	if step < 0 {
		distance, stride = -distance, -stride
	}
	if start == end || (end > start) != (step > 0) {
		return Range{Start: start, Step: step}
	}
	return Range{Start: start, Step: step, Count: int64(min((distance-1)/stride+1, 1<<62))}
}

// At returns the integer at an index.
func (r Range) At(index int64) Value {
	n := r.Start + index*r.Step
	switch r.Of {
	case Longs:
		return Long(n)
	case Chars:
		return Char(n)
	}
	return Int(n)
}

func (Range) TypeName() string { return "Range" }

// Len returns the length of a collection or string, if it is known.
func Len(v Value) (int64, bool) {
	switch v := Current(v).(type) {
	case *Seq:
		return int64(len(v.Items)), true
	case Range:
		return v.Count, true
	case *Map:
		return int64(len(v.Keys)), true
	case Str:
		return int64(utf8.RuneCountInString(string(v))), true
	case *Unknown:
		return int64(v.Length), v.Exact
	}
	return 0, false
}

// Current returns v as it now stands: a lost collection is unknown, and a settled unknown is known.
func Current(v Value) Value {
	switch v := v.(type) {
	case *Unknown:
		if v.Settled != nil {
			return v.Settled
		}
	case *Seq:
		if v.Lost != nil {
			return v.Lost
		}
	case *Map:
		if v.Lost != nil {
			return v.Lost
		}
	}
	return v
}

// A Map is a dictionary, in order of insertion.
type Map struct {
	Keys, Values []Value
	// Class is as for a Seq, such as "Counter".
	Class string
	// Default, if set, is the function that gives the value of a missing key.
	Default Value
	// Lost stands for the map once code that depends on the data has changed it.
	Lost *Unknown
	Born int // as for a Seq
	// Vague is set once it holds an RDD under a key that is unknown, and is taken to differ from the others.
	Vague bool
	// Traits are as for a Seq.
	Traits *Traits
	// Java marks a map of java.util, whose get gives the value and not an Option.
	Java  bool
	index map[string]int
}

func (*Map) TypeName() string { return "Map" }

// Get finds a value by the text that identifies its key.
func (m *Map) Get(identity string) (Value, bool) {
	if i, ok := m.index[identity]; ok {
		return m.Values[i], true
	}
	return nil, false
}

// Put sets the value of a key, which equals another if their identities do.
func (m *Map) Put(identity string, key, v Value) {
	if i, ok := m.index[identity]; ok {
		m.Values[i] = v
		return
	}
	if m.index == nil {
		m.index = map[string]int{}
	}
	m.index[identity] = len(m.Keys)
	m.Keys, m.Values = append(m.Keys, key), append(m.Values, v)
}

// Delete removes a key, if it is there.
func (m *Map) Delete(identity string) {
	at, ok := m.index[identity]
	if !ok {
		return
	}
	delete(m.index, identity)
	m.Keys, m.Values = slices.Delete(m.Keys, at, at+1), slices.Delete(m.Values, at, at+1)
	for other, i := range m.index {
		if i > at {
			m.index[other] = i - 1
		}
	}
}

// Clone returns a copy that shares the keys and values themselves.
func (m *Map) Clone() *Map {
	clone := *m
	clone.Keys, clone.Values, clone.index = slices.Clone(m.Keys), slices.Clone(m.Values), maps.Clone(m.index)
	return &clone
}

// A View shows the items of another collection as they now are, as the keys of a Python dict do.
type View interface {
	Value
	// Snapshot lists them.
	Snapshot() Value
}

// A Stream is a Python generator or a lazy Scala sequence. Its code runs between the rounds of the loop that reads it,
// so the RDDs of both are numbered in the real order.
type Stream struct {
	// Run yields the items that are left.
	Run func(yield func(Value))
	// Class is as for a Seq, such as "map".
	Class string
	// Cursor is set for an iterator, which reading uses up. Any other stream starts afresh each time.
	Cursor Cursor
	// Traits are as for a Seq.
	Traits *Traits
}

// A Cursor reads an iterator an item at a time, which is slower than running it.
// Where it cannot be known whether there is an item, there is an unknown one.
type Cursor interface {
	Next() (item Value, ok bool)
	// Peek returns the next item and leaves it to be read.
	Peek() (item Value, ok bool)
	// Pause must precede a run that may stop early, if the rest may still be read. Otherwise the rest is unknown.
	Pause()
}

func (*Stream) TypeName() string { return "generator" }

// KindOf is the kind of a sequence. Any other value counts as a list.
func KindOf(v Value) Kind {
	if seq, ok := v.(*Seq); ok {
		return seq.Kind
	}
	return List
}
