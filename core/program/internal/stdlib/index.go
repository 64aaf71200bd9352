package stdlib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// position checks an index against a length. Python counts a negative one from the end.
func (l *Library) position(index Value, length int64) (int64, bool) {
	i, ok := integer(index)
	if l.python && i < 0 {
		i += length
	}
	return i, ok && 0 <= i && i < length
}

// Index is Python's collection[key] and Scala's collection(key).
func (l *Library) Index(at vocab.Span, collection, key Value) Value {
	switch c := collection.(type) {
	case *Unknown:
		item := Item(c)
		item.Guess = l.guessItem(c.Guess, key)
		return item
	case *Map:
		return l.lookup(at, c, key, func() Value { return l.missingKey(at, c, key) })
	case *Seq:
		if c.Kind == value.Set {
			return l.contains(c, key)
		}
		if _, known := integer(key); !known {
			return l.machine.Pick(at, c.Items)
		}
	}
	length, sized := value.Len(collection)
	if _, known := integer(key); !known || !sized {
		return &Unknown{}
	}
	i, inside := l.position(key, length)
	if !inside {
		l.throw(at, "IndexError", "IndexOutOfBoundsException")
	}
	switch c := collection.(type) {
	case Range:
		return c.At(i)
	case *Seq:
		return c.Items[i]
	}
	return l.window(collection, i, i+1, 1)
}

// guessItem is the number or string at a key of a collection that is itself a guess, or else nil.
func (l *Library) guessItem(collection, key Value) (item Value) {
	switch c := collection.(type) {
	case *Map:
		identity, _ := l.identity(key)
		item, _ = c.Get(identity)
	case *Seq:
		if i, inside := l.position(key, int64(len(c.Items))); inside {
			item = c.Items[i]
		}
	}
	switch item.(type) {
	case Int, Float, Bool, Str:
		return item
	}
	return nil
}

func (l *Library) missingKey(at vocab.Span, dict *Map, key Value) Value {
	if dict.Default == nil {
		l.throw(at, "KeyError", "NoSuchElementException")
	}
	v := l.machine.Apply(at, dict.Default)
	if l.python {
		l.put(dict, key, v)
	}
	return v
}

func (l *Library) throw(at vocab.Span, inPython, inScala string) {
	if l.python {
		l.machine.Throw(at, inPython)
	}
	l.machine.Throw(at, inScala)
}

// SetIndex is Python's collection[key] = v and Scala's collection(key) = v.
func (l *Library) SetIndex(at vocab.Span, collection, key, v Value) {
	switch c := collection.(type) {
	case *Map:
		l.put(c, key, v)
		return
	case *Seq:
		if i, inside := l.position(key, int64(len(c.Items))); inside {
			l.machine.Changing(c)
			c.Items[i] = v
			return
		}
		if value.IsUnknown(key) {
			l.machine.Forget(at, c)
			l.become(c, sameLength(c))
		} else {
			l.become(c, &Unknown{})
		}
	}
	l.machine.Forget(at, v)
}

// Slice is Python's collection[low:high:step]. A bound that is left out is None.
func (l *Library) Slice(at vocab.Span, collection, low, high, step Value) Value {
	length, sized := value.Len(collection)
	stride, ok := integer(step)
	if (step == None{}) {
		stride, ok = 1, true
	}
	first, last := int64(0), length
	if stride < 0 {
		first, last = length-1, -1
	}
	bound := func(v Value, fallback int64) int64 {
		i, isInt := integer(v)
		ok = ok && (isInt || v == None{})
		if !isInt {
			return fallback
		}
		if i < 0 {
			i += length
		}
		return min(max(i, min(first, last)), max(first, last))
	}
	from, to := bound(low, first), bound(high, last)
	if ok && sized && stride != 0 {
		return l.window(collection, from, to, stride)
	}
	l.machine.Forget(at, collection)
	n, _ := integer(high)
	return &Unknown{Length: int(max(n, 0))}
}

// window is the items from one index up to another. Both must be within the collection, or just past it.
func (l *Library) window(collection Value, from, to, step int64) Value {
	indices := value.NewRange(from, to, step)
	switch c := collection.(type) {
	case Range:
		return Range{Start: int64(c.At(from)), Step: c.Step * step, Count: indices.Count}
	case *Unknown:
		return blanks(indices.Count)
	}
	items, known := l.Items(collection)
	if !known {
		return &Unknown{}
	}
	picked := make([]Value, indices.Count)
	for i := range picked {
		picked[i] = items[indices.At(int64(i))]
	}
	if _, ok := collection.(Str); ok {
		return l.Concat(picked...)
	}
	return l.Rebuild(collection, value.NewList(picked...))
}
