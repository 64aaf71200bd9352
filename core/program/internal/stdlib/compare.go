package stdlib

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxValueDepth is how far comparing and showing look into nested collections.
const maxValueDepth = 12

// Truth is v as a condition: a Bool, or an unknown.
func (l *Library) Truth(v Value) Value {
	if _, ok := v.(Bool); ok {
		return v
	}
	if instance, ok := v.(*value.Instance); ok && l.python {
		for _, method := range []string{"__bool__", "__len__"} {
			if answer := l.machine.Invoke(vocab.Span{}, instance, method); answer != nil {
				v = answer
				break
			}
		}
	}
	if n, known := value.Len(v); known {
		return Bool(n > 0)
	}
	return derive(func(in []Value) Value {
		if n, known := value.Len(in[0]); known {
			return Bool(n > 0)
		}
		if n, ok := number(in[0]); ok {
			return Bool(n != 0)
		}
		return Bool(in[0] != None{})
	}, v)
}

// Equal is a == b: a Bool, or an unknown.
func (l *Library) Equal(a, b Value) Value {
	if object, ok := a.(value.Comparable); ok && !value.IsUnknown(b) {
		return Bool(object.Equals(b))
	}
	if noneAndNot(a, b) {
		return Bool(false)
	}
	return derive(func(in []Value) Value {
		if (in[0] == None{}) != (in[1] == None{}) {
			return Bool(false)
		}
		n, sized := value.Len(in[0])
		if other, ok := value.Len(in[1]); sized && ok && n != other {
			return Bool(false)
		}
		x, xKnown := l.identity(in[0])
		y, yKnown := l.identity(in[1])
		if !xKnown || !yKnown {
			return nil
		}
		return Bool(x == y)
	}, a, b)
}

// noneAndNot reports whether b is None and a is an unknown that cannot be.
func noneAndNot(a, b Value) bool {
	u, ok := a.(*Unknown)
	return ok && u.NotNone && b == None{}
}

// identity is a text that equal values share. It is not known if any part of v is not.
func (l *Library) identity(v Value) (string, bool) {
	var text strings.Builder
	known := l.writeIdentity(&text, v, 0)
	return text.String(), known
}

func (l *Library) writeIdentity(text *strings.Builder, v Value, depth int) bool {
	l.machine.Spend(1)
	if depth > maxValueDepth || text.Len() > maxString {
		return false
	}
	all := func(open string, items []Value) bool {
		text.WriteString(open)
		defer text.WriteString(")")
		return !slices.ContainsFunc(items, func(item Value) bool { return !l.writeIdentity(text, item, depth+1) })
	}
	switch v := value.Current(v).(type) {
	case *Unknown:
		return false
	case Str:
		l.machine.Spend(len(v) / bytesPerStep)
		text.WriteString(strconv.Quote(string(v)))
	case Float:
		if float64(v) == math.Trunc(float64(v)) && math.Abs(float64(v)) < 1e18 {
			return l.writeIdentity(text, Int(v), depth)
		}
		fmt.Fprint(text, v, ",")
	case Int, Bool, None, Range:
		fmt.Fprint(text, v, ",")
	case *Seq:
		if v.Kind == value.Set {
			return all("set(", l.sortedOrSame(v.Items))
		}
		return all("(", v.Items)
	case *Map:
		return all("map(", l.sortedOrSame(entries(v)))
	case *value.Instance:
		if v.Case {
			return all(v.Class+"(", v.Fields)
		}
		fmt.Fprintf(text, "%p,", v)
	case *value.Builtin:
		text.WriteString(v.Name + ",")
	default:
		fmt.Fprintf(text, "%p,", v)
	}
	return true
}

// order compares two numbers, strings or sequences of them.
func (l *Library) order(a, b Value, depth int) (int, bool) {
	l.machine.Spend(1)
	a, b = value.Current(a), value.Current(b)
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return cmp.Compare(x, y), true
		}
	}
	if x, ok := number(a); ok {
		y, ok := number(b)
		return cmp.Compare(x, y), ok
	}
	if x, ok := a.(Str); ok {
		y, ok := b.(Str)
		return cmp.Compare(x, y), ok
	}
	x, xIsSeq := a.(*Seq)
	y, yIsSeq := b.(*Seq)
	if !xIsSeq || !yIsSeq || x.Kind == value.Set || depth > maxValueDepth {
		return 0, false
	}
	for i := range min(len(x.Items), len(y.Items)) {
		if sign, known := l.order(x.Items[i], y.Items[i], depth+1); sign != 0 || !known {
			return sign, known
		}
	}
	return cmp.Compare(len(x.Items), len(y.Items)), true
}

// sortBy sorts items by their keys, keeping the order of equal ones.
func (l *Library) sortBy(items, keys []Value, descending bool) (sorted []Value, known bool) {
	positions := make([]int, len(items))
	for i := range positions {
		positions[i] = i
	}
	known = true
	sort.SliceStable(positions, func(a, b int) bool {
		i, j := positions[a], positions[b]
		if descending {
			i, j = j, i
		}
		sign, ok := l.order(keys[i], keys[j], 0)
		known = known && ok
		return sign < 0
	})
	for _, position := range positions {
		sorted = append(sorted, items[position])
	}
	return sorted, known
}

func (l *Library) sortedOrSame(items []Value) []Value {
	if sorted, known := l.sortBy(items, items, false); known {
		return sorted
	}
	return items
}

// contains is `item in collection`: a Bool, or an unknown.
func (l *Library) contains(collection, item Value) Value {
	return derive(func(in []Value) Value {
		switch collection := in[0].(type) {
		case Str:
			if part, ok := in[1].(Str); ok {
				l.machine.Spend(len(collection) / bytesPerStep)
				return Bool(strings.Contains(string(collection), string(part)))
			}
			return nil
		case *Map:
			identity, known := l.identity(in[1])
			if _, found := collection.Get(identity); known && (found || !collection.Vague) {
				return Bool(found)
			}
			return nil
		}
		if position, ok := l.indexOf(in[0], in[1]).(Int); ok {
			return Bool(position >= 0)
		}
		return nil
	}, collection, item)
}

// indexOf is the position of the first equal item, -1, or an unknown.
func (l *Library) indexOf(collection, item Value) Value {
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
