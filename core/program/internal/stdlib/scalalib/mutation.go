package scalalib

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file reads and changes single items, whatever the class of their collection.

// Index is collection(key).
func (d *Dialect) Index(at vocab.Span, collection, key Value) Value {
	switch c := collection.(type) {
	case *Unknown:
		item := stdlib.Item(c)
		item.Guess = d.shared.GuessItem(c.Guess, key)
		return item
	case *Map:
		return d.lookup(at, c, key, func() Value {
			if c.Default == nil {
				d.throwText("NoSuchElementException", d.joined(Str("key not found: "), key))
			}
			return d.machine.Apply(at, c.Default, key)
		})
	case *Seq:
		if c.Kind == value.Set {
			return d.contains(c, key)
		} else if !fits('l', key) {
			return d.machine.Pick(at, c.Items)
		}
	}
	if classOf(collection) == "" || !fits('l', key) {
		return &Unknown{}
	}
	d.checkIndex(collection, wholeOf(key))
	return d.itemAt(collection, wholeOf(key))
}

func (d *Dialect) checkIndex(collection Value, i int64) {
	size, _ := sizeOf(collection)
	if i >= 0 && i < size {
		return
	}
	switch classOf(collection) {
	case "Array", "ArraySeq":
		d.throw("ArrayIndexOutOfBoundsException", fmt.Sprintf("Index %d out of bounds for length %d", i, size))
	case "java.ArrayList":
		d.throw("IndexOutOfBoundsException", fmt.Sprintf("Index %d out of bounds for length %d", i, size))
	case "String", "WrappedString":
		d.throw("StringIndexOutOfBoundsException", fmt.Sprint("String index out of range: ", i))
	case "List", "ListBuffer":
		d.throw("IndexOutOfBoundsException", fmt.Sprint(i))
	case "CompactBuffer":
		d.throw("IndexOutOfBoundsException", "")
	case "Vector", "Range", "ArrayBuffer", "Queue", "Stack", "ArrayDeque":
		if size > 0 || classOf(collection) != "Vector" {
			d.throw("IndexOutOfBoundsException", fmt.Sprintf("%d is out of bounds (min 0, max %d)", i, size-1))
		}
	}
	d.throwUnsure("IndexOutOfBoundsException")
}

// itemAt needs an index within the collection.
func (d *Dialect) itemAt(collection Value, i int64) Value {
	switch c := collection.(type) {
	case *Seq:
		if c.Kind != value.Set {
			return c.Items[i]
		}
	case Range:
		return c.At(i)
	case Str:
		d.machine.Spend(int(i) / stdlib.BytesPerStep)
		return charAt(string(c), int(i))
	case *Unknown:
		return stdlib.Item(c)
	}
	if items, known := d.shared.Items(collection); known {
		return items[i]
	}
	return &Unknown{}
}

// SetIndex is collection(key) = v.
func (d *Dialect) SetIndex(at vocab.Span, collection, key, v Value) {
	switch c := collection.(type) {
	case *Map:
		d.put(c, key, v)
		return
	case *Seq:
		if fits('l', key) && c.Kind != value.Set {
			d.checkIndex(c, wholeOf(key))
			d.machine.Changing(c)
			c.Items[wholeOf(key)] = d.fitted(c, v)
			return
		}
		d.machine.Forget(at, c)
		lost := stdlib.SameLength(c)
		if c.Kind == value.Set {
			lost = &Unknown{}
		}
		d.shared.Become(c, lost)
	case *stringBuilder:
		d.machine.Invoke(at, c, "update", key, v)
	}
	d.machine.Forget(at, v)
}

// storedKey is the key that stands for key in a collection: in a sorted one, any that is level with it.
func (d *Dialect) storedKey(collection Value, keys []Value, key Value) Value {
	by := traitsOf(collection).Ordering
	_, isInstance := key.(*value.Instance)
	if own, ok := by.(*ordering); by == nil || ok && own.plain && !isInstance {
		return key
	}
	compare := d.Compare(here, by)
	for _, stored := range keys {
		if sign, known := compare(key, stored); !known {
			return &Unknown{}
		} else if sign == 0 {
			return stored
		}
	}
	return key
}

func (d *Dialect) lookup(at vocab.Span, dict *Map, key Value, missing func() Value) Value {
	key = d.storedKey(dict, dict.Keys, key)
	if _, known := d.Key(key); !known && len(dict.Keys) > 0 && !d.machine.HoldsSpark(dict) {
		return &Unknown{}
	}
	return d.shared.Lookup(at, dict, key, missing)
}

// contains is a Bool or an unknown. Of a map it asks for a key.
func (d *Dialect) contains(collection, item Value) Value {
	switch c := collection.(type) {
	case *Map:
		item = d.storedKey(c, c.Keys, item)
	case *Seq:
		if c.Kind == value.Set {
			item = d.storedKey(c, c.Items, item)
		}
	case Range:
		if n, isWhole := value.Whole(item); isWhole && c.Of != value.Chars {
			steps := (n - c.Start) / c.Step
			return Bool((n-c.Start)%c.Step == 0 && steps >= 0 && steps < c.Count)
		}
	}
	return d.shared.Contains(collection, item)
}

func (d *Dialect) put(dict *Map, key, v Value) {
	if dict.Lost == nil && (mayWiden(key) || mayWiden(v)) {
		key, v = d.fittedEntry(dict, key, v)
	}
	d.machine.Changing(dict)
	size := len(dict.Keys)
	d.shared.Put(dict, d.storedKey(dict, dict.Keys, key), v)
	if dict.Class == "mutable.HashMap" {
		makeRoom(dict, size+1) // even for a key that is there
	} else if dict.Class == "java.HashMap" {
		makeRoom(dict, len(dict.Keys))
	}
	if int64(len(dict.Keys)) > d.shared.MaxItems() {
		d.shared.Become(dict, d.machine.TooLarge(here))
	}
}

// add puts an item at the end of a buffer, in a set or a heap, or a pair in a map.
func (d *Dialect) add(collection, item Value) {
	switch c := collection.(type) {
	case *Map:
		if key, v, ok := pairOf(item); ok {
			d.put(c, key, v)
		} else {
			d.machine.Forget(here, item)
			d.shared.Become(c, &Unknown{})
		}
	case *Seq:
		size := len(c.Items)
		if item = d.fitted(c, item); c.Kind == value.Set {
			item = d.storedKey(c, c.Items, item)
		}
		switch d.shared.Add(c, item); c.Class {
		case "mutable.HashSet":
			makeRoom(c, size+1)
		case "java.HashSet":
			makeRoom(c, len(c.Items))
		case "PriorityQueue":
			d.mendHeap(c, size)
		}
	}
}

func (d *Dialect) addEach(collection Value, items []Value) {
	d.machine.Spend(len(items) / stdlib.ItemsPerStep)
	if heap, ok := collection.(*Seq); ok && heap.Class == "PriorityQueue" {
		size := len(heap.Items)
		for _, item := range items {
			d.shared.Add(heap, item)
		}
		d.mendHeap(heap, size)
		return
	}
	for _, item := range items {
		d.add(collection, item)
	}
}

// addAll is ++=, for which a table makes room at once if it can know how much.
func (d *Dialect) addAll(collection, more Value) {
	if size := knownSize(more); size > 0 && classes[classOf(collection)].order == byTable {
		d.machine.Changing(collection)
		makeRoom(collection, 0)
		setSlots(collection, max(traitsOf(collection).Slots, slotsFor(size)))
	}
	if items, known := d.itemsOf(more); known {
		d.addEach(collection, items)
		return
	}
	d.machine.Forget(here, more)
	d.shared.Become(collection, &Unknown{})
}

// remove takes out a map's key, or the first item that is equal to one.
func (d *Dialect) remove(collection, item Value) {
	switch c := collection.(type) {
	case *Map:
		d.machine.Changing(c)
		c.Class = classOf(c) // which no longer follows from its size
		makeRoom(c, len(c.Keys))
		d.shared.Delete(c, d.storedKey(c, c.Keys, item))
	case *Seq:
		if c.Kind == value.Set {
			if item = d.storedKey(c, c.Items, item); d.contains(c, item) == Bool(false) {
				return
			}
		}
		position, known := d.shared.IndexOf(value.NewList(c.Items...), item).(Int)
		if !known {
			d.shared.Become(c, &Unknown{})
		} else if position >= 0 {
			d.splice(c, int(position), int(position)+1)
		}
	}
}

// splice replaces a stretch of a mutable collection.
func (d *Dialect) splice(seq *Seq, from, to int, with ...Value) {
	d.machine.Changing(seq)
	if seq.Class, seq.Members = classOf(seq), nil; from == 0 && len(with) == 0 {
		seq.Items = seq.Items[to:]
		return
	}
	d.machine.Spend((len(seq.Items) - from + len(with)) / itemsCopiedPerStep)
	if seq.Items = slices.Replace(seq.Items, from, to, with...); int64(len(seq.Items)) > d.shared.MaxItems() {
		d.shared.Lose(seq)
	}
}

// copyOf is a set or map to make a changed one from.
func (d *Dialect) copyOf(collection Value) Value {
	name := classOf(collection)
	if dict, ok := collection.(*Map); ok {
		clone := d.shared.CopyOf(dict)
		clone.Class = name
		return clone
	}
	set := *collection.(*Seq)
	if filtered := classes[name].filtered; filtered != "" {
		return d.build(filtered, set.Items, nil)
	} else if name == "HashKeySet" {
		name = "HashSet"
	}
	d.machine.Spend(len(set.Items) / stdlib.ItemsPerStep)
	set.Class, set.Items, set.Members, set.Born = name, slices.Clone(set.Items), maps.Clone(set.Members), d.machine.Now()
	return &set
}
