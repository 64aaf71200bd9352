package stdlib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file sorts and searches, by the dialect's order and equality.

// MaxValueDepth is how far comparing and showing look into nested collections.
const MaxValueDepth = 12

// SortBy sorts items by their keys, keeping the order of equal ones.
func (l *Library) SortBy(items, keys []Value, descending bool) (sorted []Value, known bool) {
	positions := make([]int, len(items))
	for i := range positions {
		positions[i] = i
	}
	known = true
	slices.SortStableFunc(positions, func(i, j int) int {
		if descending {
			i, j = j, i
		}
		sign, ok := l.Order(keys[i], keys[j])
		known = known && ok
		return sign
	})
	for _, position := range positions {
		sorted = append(sorted, items[position])
	}
	return sorted, known
}

// Contains is `item in collection`: a Bool, or an unknown.
func (l *Library) Contains(collection, item Value) Value {
	if Shows(collection, item) {
		return Bool(true)
	}
	return Derive(func(in []Value) Value {
		switch collection := in[0].(type) {
		case Str:
			if part, ok := in[1].(Str); ok {
				l.Machine.Spend(len(collection) / BytesPerStep)
				return Bool(strings.Contains(string(collection), string(part)))
			}
			return nil
		case *Seq:
			if collection.Kind != value.Set {
				break
			}
			if key, known := l.Key(in[1]); known {
				return Bool(l.members(collection)[key])
			}
		case *Map:
			identity, known := l.Key(in[1])
			if _, found := collection.Get(identity); known && (found || !collection.Vague) {
				return Bool(found)
			}
			return nil
		}
		if position, ok := l.IndexOf(in[0], in[1]).(Int); ok {
			return Bool(position >= 0)
		}
		return nil
	}, collection, item)
}

// IndexOf is the position of the first equal item, -1, or an unknown.
func (l *Library) IndexOf(collection, item Value) Value {
	items, known := l.Items(collection)
	if !known {
		return &Unknown{}
	}
	for i, candidate := range items {
		switch l.Equal(candidate, item) {
		case Bool(true):
			return Int(i)
		case Bool(false):
		default:
			return &Unknown{}
		}
	}
	return Int(-1)
}

// NoneAndNot reports whether b is None and a is an unknown that cannot be.
func NoneAndNot(a, b Value) bool {
	u, ok := a.(*Unknown)
	return ok && u.NotNone && b == None{}
}

// Shows reports whether a string is within the known parts of an unknown one.
func Shows(text, part Value) bool {
	unknown, _ := text.(*Unknown)
	wanted, isText := part.(Str)
	return unknown != nil && unknown.Sketch != "" && isText &&
		slices.ContainsFunc(strings.Split(unknown.Sketch, value.Mark), func(known string) bool { return strings.Contains(known, string(wanted)) })
}
