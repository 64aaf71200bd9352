package stdlib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file takes collections apart and puts them together.

func IsCollection(v Value) bool {
	switch v.(type) {
	case *Seq, *Map, Range:
		return true
	}
	return false
}

// Window is the items from one index up to another. Both must be within the collection, or just past it.
func (l *Library) Window(collection Value, from, to, step int64) Value {
	indices := value.NewRange(from, to, step)
	switch c := collection.(type) {
	case Range:
		return Range{Start: c.Start + from*c.Step, Step: c.Step * step, Count: indices.Count, Of: c.Of}
	case *Unknown:
		return Blanks(indices.Count)
	}
	items, known := l.Items(collection)
	if !known {
		return &Unknown{}
	}
	picked := make([]Value, indices.Count)
	for i := range picked {
		picked[i] = items[from+int64(i)*step]
	}
	if _, ok := collection.(Str); ok {
		return l.Concat(picked...)
	}
	return l.Rebuild(collection, value.NewList(picked...))
}

// GuessItem is the number or string at a key of a collection that is itself a guess, or else nil.
func (l *Library) GuessItem(collection, key Value) (item Value) {
	switch c := collection.(type) {
	case *Map:
		identity, _ := l.Key(key)
		item, _ = c.Get(identity)
	case *Seq:
		if i, inside := Position(key, int64(len(c.Items))); inside {
			item = c.Items[i]
		}
	}
	switch item.(type) {
	case Int, Float, Bool, Str:
		return item
	}
	return nil
}

// Join is the items of a and then those of b.
func (l *Library) Join(kind value.Kind, a, b Value) Value {
	x, xKnown := l.Items(a)
	y, yKnown := l.Items(b)
	if xKnown && yKnown {
		return l.Make(kind, slices.Concat(x, y))
	}
	n, sized := value.Len(a)
	if more, ok := value.Len(b); sized && ok && kind != value.Set {
		return Blanks(n + more)
	}
	return nil
}
