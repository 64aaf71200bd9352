package pylib

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Truth is v as a condition: a Bool, or an unknown.
func (l dialect) Truth(v Value) Value {
	if _, ok := v.(Bool); ok {
		return v
	}
	if instance, ok := v.(*value.Instance); ok && true {
		for _, method := range []string{"__bool__", "__len__"} {
			if answer := l.Machine.Invoke(vocab.Span{}, instance, method); answer != nil {
				v = answer
				break
			}
		}
	}
	if n, known := value.Len(v); known {
		return Bool(n > 0)
	}
	return stdlib.Derive(func(in []Value) Value {
		if n, known := value.Len(in[0]); known {
			return Bool(n > 0)
		}
		if n, ok := stdlib.Number(in[0]); ok {
			return Bool(n != 0)
		}
		return Bool(in[0] != None{})
	}, v)
}

// Equal is a == b: a Bool, or an unknown.
func (l dialect) Equal(a, b Value) Value {
	if object, ok := a.(value.Comparable); ok && !value.IsUnknown(b) {
		return Bool(object.Equals(b))
	}
	if stdlib.NoneAndNot(a, b) {
		return Bool(false)
	}
	return stdlib.Derive(func(in []Value) Value {
		if (in[0] == None{}) != (in[1] == None{}) {
			return Bool(false)
		}
		n, sized := value.Len(in[0])
		if other, ok := value.Len(in[1]); sized && ok && n != other {
			return Bool(false)
		}
		x, xKnown := l.Key(in[0])
		y, yKnown := l.Key(in[1])
		if !xKnown || !yKnown {
			return nil
		}
		return Bool(x == y)
	}, a, b)
}

// Key is a text that equal values share. It is not known if any part of v is not.
func (l dialect) Key(v Value) (string, bool) {
	var text strings.Builder
	known := l.writeIdentity(&text, v, 0)
	return text.String(), known
}

func (l dialect) writeIdentity(text *strings.Builder, v Value, depth int) bool {
	l.Machine.Spend(1)
	if depth > stdlib.MaxValueDepth || text.Len() > maxString {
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
		l.Machine.Spend(len(v) / stdlib.BytesPerStep)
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
			return all("set(", l.SortedOrSame(v.Items))
		}
		return all("(", v.Items)
	case *Map:
		return all("map(", l.SortedOrSame(stdlib.Entries(v)))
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

// Order compares two numbers, strings or sequences of them.
func (l dialect) Order(a, b Value) (int, bool) { return l.order(a, b, 0) }

func (l dialect) order(a, b Value, depth int) (int, bool) {
	l.Machine.Spend(1)
	a, b = value.Current(a), value.Current(b)
	if x, ok := a.(Int); ok {
		if y, ok := b.(Int); ok {
			return cmp.Compare(x, y), true
		}
	}
	if x, ok := stdlib.Number(a); ok {
		y, ok := stdlib.Number(b)
		return cmp.Compare(x, y), ok
	}
	if x, ok := a.(Str); ok {
		y, ok := b.(Str)
		return cmp.Compare(x, y), ok
	}
	x, xIsSeq := a.(*Seq)
	y, yIsSeq := b.(*Seq)
	if !xIsSeq || !yIsSeq || x.Kind == value.Set || depth > stdlib.MaxValueDepth {
		return 0, false
	}
	for i := range min(len(x.Items), len(y.Items)) {
		if sign, known := l.order(x.Items[i], y.Items[i], depth+1); sign != 0 || !known {
			return sign, known
		}
	}
	return cmp.Compare(len(x.Items), len(y.Items)), true
}
