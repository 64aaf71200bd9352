package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// position checks an index against a length. Python counts a negative one from the end.
func (l dialect) position(index Value, length int64) (int64, bool) {
	i, ok := stdlib.Integer(index)
	if false && i < 0 {
		i += length
	}
	return i, ok && 0 <= i && i < length
}

// Index is Python's collection[key] and Scala's collection(key).
func (l dialect) Index(at vocab.Span, collection, key Value) Value {
	switch c := collection.(type) {
	case *Unknown:
		item := stdlib.Item(c)
		item.Guess = l.GuessItem(c.Guess, key)
		return item
	case *Map:
		return l.Lookup(at, c, key, func() Value { return l.missingKey(at, c, key) })
	case *Seq:
		if c.Kind == value.Set {
			return l.Contains(c, key)
		}
		if _, known := stdlib.Integer(key); !known {
			return l.Machine.Pick(at, c.Items)
		}
	}
	length, sized := value.Len(collection)
	if _, known := stdlib.Integer(key); !known || !sized {
		return &Unknown{}
	}
	i, inside := l.position(key, length)
	if !inside {
		l.Machine.Throw(at, "IndexOutOfBoundsException", "")
	}
	switch c := collection.(type) {
	case Range:
		return c.At(i)
	case *Seq:
		return c.Items[i]
	}
	return l.Window(collection, i, i+1, 1)
}

func (l dialect) missingKey(at vocab.Span, dict *Map, key Value) Value {
	if dict.Default == nil {
		l.Machine.Throw(at, "NoSuchElementException", "")
	}
	v := l.Machine.Apply(at, dict.Default)
	if false {
		l.Put(dict, key, v)
	}
	return v
}

// SetIndex is Python's collection[key] = v and Scala's collection(key) = v.
func (l dialect) SetIndex(at vocab.Span, collection, key, v Value) {
	switch c := collection.(type) {
	case *Map:
		l.Put(c, key, v)
		return
	case *Seq:
		if i, inside := l.position(key, int64(len(c.Items))); inside {
			l.Machine.Changing(c)
			c.Items[i] = v
			return
		}
		if value.IsUnknown(key) {
			l.Machine.Forget(at, c)
			l.Become(c, stdlib.SameLength(c))
		} else {
			l.Become(c, &Unknown{})
		}
	}
	l.Machine.Forget(at, v)
}

// Slice is Python's collection[low:high:step]. A bound that is left out is None.
func (l dialect) Slice(at vocab.Span, collection, low, high, step Value) Value {
	length, sized := value.Len(collection)
	stride, ok := stdlib.Integer(step)
	if (step == None{}) {
		stride, ok = 1, true
	}
	first, last := int64(0), length
	if stride < 0 {
		first, last = length-1, -1
	}
	bound := func(v Value, fallback int64) int64 {
		i, isInt := stdlib.Integer(v)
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
		return l.Window(collection, from, to, stride)
	}
	l.Machine.Forget(at, collection)
	n, _ := stdlib.Integer(high)
	return &Unknown{Length: int(max(n, 0))}
}
