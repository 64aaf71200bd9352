package stdlib

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// ItemsPerStep is how many items may be copied for the price of one step.
const ItemsPerStep = 4

// Blanks is a collection of n items, none of them known.
func Blanks(n int64) *Unknown {
	if n < 0 {
		return &Unknown{}
	}
	return &Unknown{Length: int(n), Exact: true}
}

// SameLength is an unknown collection as long as v.
func SameLength(v Value) *Unknown {
	if n, known := value.Len(v); known {
		return Blanks(n)
	}
	if u, ok := value.Current(v).(*Unknown); ok {
		return &Unknown{Length: u.Length}
	}
	return &Unknown{}
}

// Force returns the items of a view, or of a generator that it runs to its end. Any other value it returns as it is.
func (l *Library) Force(v Value) Value {
	if stream, ok := v.(*value.Stream); ok {
		return l.Collect(value.List, stream.Run)
	} else if view, ok := v.(value.View); ok {
		return view.Snapshot()
	}
	return value.Current(v)
}

// Items lists what a loop over v would see. The caller must not change the list.
func (l *Library) Items(v Value) ([]Value, bool) {
	v = l.Force(v)
	n, _ := value.Len(v)
	if n > l.MaxItems() {
		return nil, false
	}
	l.Machine.Spend(int(n) / ItemsPerStep)
	u, unknown := v.(*Unknown)
	if !unknown {
		return l.InOrder(v)
	}
	if !u.Exact {
		return nil, false
	}
	items := make([]Value, n)
	for i := range items {
		items[i] = Item(u)
	}
	return items, true
}

// Numbers lists a range.
func Numbers(r Range) []Value {
	items := make([]Value, r.Count)
	for i := range items {
		items[i] = r.At(int64(i))
	}
	return items
}

// Item is any one item of an unknown collection.
func Item(collection *Unknown) *Unknown {
	item := &Unknown{FromArguments: collection.FromArguments, Why: collection.Why}
	if len(collection.Type.Args) == 1 {
		item.Type = collection.Type.Args[0]
	}
	return item
}

func Entries(dict *Map) []Value {
	pairs := make([]Value, len(dict.Keys))
	for i, key := range dict.Keys {
		pairs[i] = value.NewTuple(key, dict.Values[i])
	}
	return pairs
}

// Make builds a new collection of a copy of items.
func (l *Library) Make(kind value.Kind, items []Value) Value {
	l.Machine.Spend(len(items) / ItemsPerStep)
	if int64(len(items)) > l.MaxItems() {
		return Blanks(int64(len(items)))
	}
	if kind != value.Set {
		return &Seq{Kind: kind, Items: slices.Clone(items), Born: l.Machine.Now()}
	}
	var distinct Map
	for _, item := range items {
		identity, known := l.Key(item)
		if !known {
			return &Unknown{Length: len(items)}
		}
		if _, seen := distinct.Get(identity); !seen {
			distinct.Put(identity, item, item)
		}
	}
	return &Seq{Kind: kind, Items: distinct.Keys, Born: l.Machine.Now()}
}

// Convert is the items of v as a collection of another kind.
func (l *Library) Convert(kind value.Kind, v Value) Value {
	v = l.Force(v)
	if u, ok := v.(*Unknown); ok && kind != value.Set && u.Library == "" {
		return u
	}
	if items, known := l.Items(v); known {
		return l.Make(kind, items)
	}
	if kind == value.Set {
		return &Unknown{}
	}
	return SameLength(v)
}

// Collect builds a collection of what fill emits. It is unknown if how much that is depends on the data.
func (l *Library) Collect(kind value.Kind, fill func(emit func(Value))) Value {
	list := &Seq{Born: l.Machine.Now()}
	fill(func(item Value) { l.Add(list, item) })
	if list.Lost != nil {
		return list.Lost
	}
	return l.Make(kind, list.Items)
}

// KeepLength is result, which has an item for each of source's, with its length if only that was lost.
func KeepLength(result, source Value) Value {
	u, lost := result.(*Unknown)
	if !lost {
		return result
	}
	sized := SameLength(source)
	sized.Type = u.Type
	return sized
}

// Lose makes a collection unknown, and remembers what it held as a guess.
func (l *Library) Lose(collection Value) {
	l.Machine.Changing(collection)
	switch c := collection.(type) {
	case *Seq:
		c.Lost = &Unknown{Length: len(c.Items)}
		if len(c.Items) > 0 && IsDouble(c.Items[0]) {
			c.Lost.Type = value.Type{Name: "Seq", Args: []value.Type{{Name: "Double"}}}
		}
	case *Map:
		if c.Lost == nil {
			c.Lost = &Unknown{Length: len(c.Keys), Guess: l.CopyOf(c)}
		}
	}
}

func (l *Library) Add(seq *Seq, item Value) {
	if seq.Lost != nil {
		l.Machine.Forget(vocab.Span{}, item)
		return
	}
	l.Machine.Changing(seq)
	if seq.Kind == value.Set {
		key, known := l.Key(item)
		if !known {
			l.Lose(seq)
		}
		if !known || l.members(seq)[key] {
			return
		}
		seq.Members[key] = true
	}
	if seq.Items = append(seq.Items, item); int64(len(seq.Items)) > l.MaxItems() {
		l.Lose(seq)
	} else if seq.Most > 0 && len(seq.Items) > seq.Most {
		seq.Items = seq.Items[1:]
	}
}

// members returns the keys of a set's items.
func (l *Library) members(set *Seq) map[string]bool {
	if set.Members == nil {
		set.Members = make(map[string]bool, len(set.Items))
		for _, item := range set.Items {
			key, _ := l.Key(item)
			set.Members[key] = true
		}
	}
	return set.Members
}

func (l *Library) Extend(at vocab.Span, seq *Seq, more Value) {
	items, known := l.Items(more)
	if !known {
		l.Machine.Forget(at, seq)
		l.Lose(seq)
	}
	for _, item := range slices.Clone(items) {
		l.Add(seq, item)
	}
}

// Become gives a collection the contents of another, or loses it if that is unknown.
func (l *Library) Become(collection, contents Value) {
	l.Machine.Changing(collection)
	seq, isSeq := collection.(*Seq)
	dict, isMap := collection.(*Map)
	if from, ok := contents.(*Seq); ok && isSeq {
		seq.Items, seq.Members = from.Items, nil
	} else if from, ok := contents.(*Map); ok && isMap {
		from.Default, from.Born, from.Class = dict.Default, dict.Born, dict.Class
		*dict = *from
	} else if items, known := l.Items(contents); known && isSeq {
		seq.Items, seq.Members = items, nil
	} else {
		l.Machine.Forget(vocab.Span{}, collection)
		l.Lose(collection)
	}
}

func (l *Library) CopyOf(dict *Map) *Map {
	l.Machine.Spend(len(dict.Keys))
	clone := dict.Clone()
	clone.Born = l.Machine.Now()
	return clone
}

func (l *Library) NewMap() *Map { return &Map{Born: l.Machine.Now()} }

// MapOf builds a map from pairs, or from another map.
func (l *Library) MapOf(pairs Value) Value {
	dict := l.NewMap()
	l.PutAll(dict, pairs)
	return value.Current(dict)
}

func (l *Library) PutAll(dict *Map, pairs Value) {
	items, known := l.Items(pairs)
	if from, ok := value.Current(pairs).(*Map); ok {
		items = Entries(from)
	}
	if !known {
		l.Lose(dict)
	}
	for _, item := range items {
		if pair, _ := l.Items(item); len(pair) == 2 {
			l.Put(dict, pair[0], pair[1])
		} else {
			l.Lose(dict)
		}
	}
}

func (l *Library) Put(dict *Map, key, v Value) {
	identity, known := l.Key(key)
	l.Machine.Changing(dict)
	if !known && dict.Lost == nil && l.Machine.HoldsSpark(v) {
		identity, known, dict.Vague = addressOf(key), true, true
	}
	if known && dict.Lost == nil {
		dict.Put(identity, key, v)
		return
	}
	l.Machine.Forget(vocab.Span{}, value.NewTuple(dict, v))
	l.Lose(dict)
}

// Lookup is a map's value for a key, or else what missing gives.
func (l *Library) Lookup(at vocab.Span, dict *Map, key Value, missing func() Value) Value {
	identity, known := l.Key(key)
	if !known {
		identity = addressOf(key)
	}
	if v, found := dict.Get(identity); found {
		return v
	}
	if (!known || dict.Vague) && len(dict.Values) > 0 {
		return l.Machine.Pick(at, dict.Values)
	}
	return missing()
}

// addressOf identifies a key that is unknown, so that at least the very same one is found again.
func addressOf(key Value) string { return fmt.Sprintf("%p", key) }

// Delete removes a key of a map or an index of a list, as Python's del does.
func (l *Library) Delete(collection, key Value) {
	switch c := collection.(type) {
	case *Map:
		if identity, known := l.Key(key); known {
			l.Machine.Changing(c)
			l.Machine.Spend(len(c.Keys) / ItemsPerStep)
			c.Delete(identity)
			return
		}
	case *Seq:
		if i, ok := Position(key, int64(len(c.Items))); ok {
			l.Machine.Spend(len(c.Items) / ItemsPerStep)
			l.Become(c, value.NewList(slices.Concat(c.Items[:i], c.Items[i+1:])...))
			return
		}
	}
	l.Become(collection, &Unknown{})
}

// Position checks an index against a length. A negative one counts from the end, as in Python.
func Position(index Value, length int64) (int64, bool) {
	i, ok := Integer(index)
	if i < 0 {
		i += length
	}
	return i, ok && 0 <= i && i < length
}
