package stdlib

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// itemsPerStep is how many items may be copied for the price of one step.
const itemsPerStep = 4

// blanks is a collection of n items, none of them known.
func blanks(n int64) *Unknown {
	if n < 0 {
		return &Unknown{}
	}
	return &Unknown{Length: int(n), Exact: true}
}

// sameLength is an unknown collection as long as v.
func sameLength(v Value) *Unknown {
	if n, known := value.Len(v); known {
		return blanks(n)
	}
	if u, ok := value.Current(v).(*Unknown); ok {
		return &Unknown{Length: u.Length}
	}
	return &Unknown{}
}

// Force runs a generator to its end and returns its items. Any other value it returns as it is.
func (l *Library) Force(v Value) Value {
	if stream, ok := v.(*value.Stream); ok {
		return l.Collect(value.List, stream.Run)
	}
	return value.Current(v)
}

// Items lists what a loop over v would see. The caller must not change the list.
func (l *Library) Items(v Value) ([]Value, bool) {
	v = l.Force(v)
	n, sized := value.Len(v)
	if instance, ok := v.(*value.Instance); ok && l.python && instance.Case {
		return instance.Fields, true
	}
	if !sized || n > maxItems {
		return nil, false
	}
	l.machine.Spend(int(n) / itemsPerStep)
	var items []Value
	switch v := v.(type) {
	case *Seq:
		return v.Items, true
	case *Map:
		if l.python {
			return v.Keys, true
		}
		return entries(v), true
	case Range:
		for i := range n {
			items = append(items, v.At(i))
		}
	case Str:
		for _, r := range v {
			items = append(items, Str(r))
		}
	case *Unknown:
		for range n {
			items = append(items, Item(v))
		}
	}
	return items, true
}

// Item is any one item of an unknown collection.
func Item(collection *Unknown) *Unknown {
	item := &Unknown{FromArguments: collection.FromArguments}
	if len(collection.Type.Args) == 1 {
		item.Type = collection.Type.Args[0]
	}
	return item
}

func entries(dict *Map) []Value {
	pairs := make([]Value, len(dict.Keys))
	for i, key := range dict.Keys {
		pairs[i] = value.NewTuple(key, dict.Values[i])
	}
	return pairs
}

// Make builds a new collection of a copy of items.
func (l *Library) Make(kind value.Kind, items []Value) Value {
	l.machine.Spend(len(items) / itemsPerStep)
	if len(items) > maxItems {
		return blanks(int64(len(items)))
	}
	if kind != value.Set {
		return &Seq{Kind: kind, Items: slices.Clone(items), Born: l.machine.Now()}
	}
	var distinct Map
	for _, item := range items {
		identity, known := l.identity(item)
		if !known {
			return &Unknown{Length: len(items)}
		}
		distinct.Put(identity, item, item)
	}
	return &Seq{Kind: kind, Items: distinct.Keys, Born: l.machine.Now()}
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
	return sameLength(v)
}

// Collect builds a collection of what fill emits. It is unknown if how much that is depends on the data.
func (l *Library) Collect(kind value.Kind, fill func(emit func(Value))) Value {
	list := &Seq{Born: l.machine.Now()}
	fill(func(item Value) { l.add(list, item) })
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
	sized := sameLength(source)
	sized.Type = u.Type
	return sized
}

// Lose makes a collection unknown, and remembers what it held as a guess.
func (l *Library) Lose(collection Value) {
	l.machine.Changing(collection)
	switch c := collection.(type) {
	case *Seq:
		c.Lost = &Unknown{Length: len(c.Items)}
		if len(c.Items) > 0 && isDouble(c.Items[0]) {
			c.Lost.Type = value.Type{Name: "Seq", Args: []value.Type{{Name: "Double"}}}
		}
	case *Map:
		if c.Lost == nil {
			c.Lost = &Unknown{Length: len(c.Keys), Guess: l.copyOf(c)}
		}
	}
}

func (l *Library) add(seq *Seq, item Value) {
	if seq.Lost != nil {
		l.machine.Forget(vocab.Span{}, item)
		return
	}
	if seq.Kind == value.Set {
		found, known := l.contains(seq, item).(Bool)
		if !known {
			l.Lose(seq)
		}
		if bool(found) || !known {
			return
		}
	}
	l.machine.Changing(seq)
	if seq.Items = append(seq.Items, item); len(seq.Items) > maxItems {
		l.Lose(seq)
	} else if seq.Most > 0 && len(seq.Items) > seq.Most {
		seq.Items = seq.Items[1:]
	}
}

func (l *Library) extend(at vocab.Span, seq *Seq, more Value) {
	items, known := l.Items(more)
	if !known {
		l.machine.Forget(at, seq)
		l.Lose(seq)
	}
	for _, item := range slices.Clone(items) {
		l.add(seq, item)
	}
}

// become gives a collection the contents of another, or loses it if that is unknown.
func (l *Library) become(collection, contents Value) {
	l.machine.Changing(collection)
	seq, isSeq := collection.(*Seq)
	dict, isMap := collection.(*Map)
	if from, ok := contents.(*Seq); ok && isSeq {
		seq.Items = from.Items
	} else if from, ok := contents.(*Map); ok && isMap {
		from.Default, from.Born = dict.Default, dict.Born
		*dict = *from
	} else if items, known := l.Items(contents); known && isSeq {
		seq.Items = items
	} else {
		l.machine.Forget(vocab.Span{}, collection)
		l.Lose(collection)
	}
}

func (l *Library) copyOf(dict *Map) *Map {
	l.machine.Spend(len(dict.Keys))
	clone := dict.Clone()
	clone.Born = l.machine.Now()
	return clone
}

func (l *Library) newMap() *Map { return &Map{Born: l.machine.Now()} }

// MapOf builds a map from pairs, or from another map.
func (l *Library) MapOf(pairs Value) Value {
	dict := l.newMap()
	l.putAll(dict, pairs)
	return value.Current(dict)
}

func (l *Library) putAll(dict *Map, pairs Value) {
	items, known := l.Items(pairs)
	if from, ok := value.Current(pairs).(*Map); ok {
		items = entries(from)
	}
	if !known {
		l.Lose(dict)
	}
	for _, item := range items {
		if pair, _ := l.Items(item); len(pair) == 2 {
			l.put(dict, pair[0], pair[1])
		} else {
			l.Lose(dict)
		}
	}
}

func (l *Library) put(dict *Map, key, v Value) {
	identity, known := l.identity(key)
	l.machine.Changing(dict)
	if !known && dict.Lost == nil && l.machine.HoldsSpark(v) {
		identity, known, dict.Vague = addressOf(key), true, true
	}
	if known && dict.Lost == nil {
		dict.Put(identity, key, v)
		return
	}
	l.machine.Forget(vocab.Span{}, value.NewTuple(dict, v))
	l.Lose(dict)
}

// lookup is a map's value for a key, or else what missing gives.
func (l *Library) lookup(at vocab.Span, dict *Map, key Value, missing func() Value) Value {
	identity, known := l.identity(key)
	if !known {
		identity = addressOf(key)
	}
	if v, found := dict.Get(identity); found {
		return v
	}
	if (!known || dict.Vague) && len(dict.Values) > 0 {
		return l.machine.Pick(at, dict.Values)
	}
	return missing()
}

// addressOf identifies a key that is unknown, so that at least the very same one is found again.
func addressOf(key Value) string { return fmt.Sprintf("%p", key) }

// Delete removes a key of a map or an index of a list, as Python's del does.
func (l *Library) Delete(collection, key Value) {
	switch c := collection.(type) {
	case *Map:
		if identity, known := l.identity(key); known {
			l.machine.Changing(c)
			l.machine.Spend(len(c.Keys) / itemsPerStep)
			c.Delete(identity)
			return
		}
	case *Seq:
		if i, ok := l.position(key, int64(len(c.Items))); ok {
			l.machine.Spend(len(c.Items) / itemsPerStep)
			l.become(c, value.NewList(slices.Concat(c.Items[:i], c.Items[i+1:])...))
			return
		}
	}
	l.become(collection, &Unknown{})
}

// Rebuild gives items, which came from source, its kind of collection.
func (l *Library) Rebuild(source, items Value) Value {
	if wrapped, ok := source.(*value.Instance); ok && wrapped.Members == nil {
		return l.rewrapped(wrapped.Class, items)
	}
	if _, ok := source.(*Map); ok {
		list, known := l.Items(items)
		isPair := func(v Value) bool { n, _ := value.Len(v); return n == 2 && value.KindOf(v) == value.Tuple }
		if known && !slices.ContainsFunc(list, func(v Value) bool { return !isPair(v) }) {
			return l.MapOf(items)
		}
	}
	return l.Convert(value.KindOf(source), items)
}
