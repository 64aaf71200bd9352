package scalalib

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// maxDepth is how far comparing, hashing and showing look into nested values.
const maxDepth = 64

// Equal is a == b: a Bool, or an unknown.
func (d *Dialect) Equal(a, b Value) Value {
	if x, ok := a.(Str); ok {
		if y, ok := b.(Str); ok {
			return Bool(x == y)
		}
	}
	if equal := d.arithmetic("==", a, b); equal != nil {
		return equal
	}
	if object, ok := a.(value.Comparable); ok && !value.IsUnknown(b) {
		return Bool(object.Equals(b))
	}
	if u, ok := a.(*Unknown); ok && u.NotNone && b == (Null{}) {
		return Bool(false)
	}
	if instance, ok := a.(*value.Instance); ok && d.program.Defines(instance, "equals") {
		return d.Truth(d.machine.Invoke(here, a, "equals", b))
	}
	return stdlib.Derive(func(in []Value) Value {
		n, sized := value.Len(in[0])
		other, otherSized := value.Len(in[1])
		if (in[0] == Null{}) != (in[1] == Null{}) || sized && otherSized && n != other {
			return Bool(false)
		}
		x, xKnown := d.Key(in[0])
		y, yKnown := d.Key(in[1])
		if !xKnown || !yKnown {
			return nil
		}
		return Bool(x == y)
	}, a, b)
}

// Key is a text that equal values share. A string is its own, and the others start with a byte that no string has.
func (d *Dialect) Key(v Value) (string, bool) {
	if text, ok := v.(Str); ok {
		d.machine.Spend(len(text) / stdlib.BytesPerStep)
		return string(text), true
	}
	if text, ok := value.Current(v).(Str); ok {
		return string(text), true
	}
	key, known := d.appendKey(append(make([]byte, 0, 32), 0xff), v, 0)
	return string(key), known
}

func (d *Dialect) appendKey(key []byte, v Value, depth int) ([]byte, bool) {
	d.machine.Spend(1)
	if depth > maxDepth || len(key) > d.shared.MaxString() {
		return key, false
	}
	switch v := value.Current(v).(type) {
	case Str:
		d.machine.Spend(len(v) / stdlib.BytesPerStep)
		return append(append(strconv.AppendInt(key, int64(len(v)), 10), '"'), v...), true
	case Int, Long, Char:
		return append(strconv.AppendInt(key, wholeOf(v), 10), ','), true
	case Double, Float:
		if x := doubleOf(v); x != math.Trunc(x) || math.Abs(x) >= 1<<63 {
			return append(strconv.AppendFloat(key, x, 'f', -1, 64), ','), true
		}
		return d.appendKey(key, Long(wholeOf(v)), depth)
	case *BigInt:
		return append(v.Append(key, 10), ','), true
	case *decimal:
		if !v.java {
			v = v.stripped(0)
		}
		return append(append(key, v.plain()...), ','), true
	case *Seq, *Map, Range:
		return d.appendCollection(key, v, depth)
	case *value.Instance:
		if d.program.Defines(v, "equals") {
			first := d.firstEqual(v)
			return fmt.Appendf(key, "%p,", first), first != nil
		} else if v.Case {
			return d.appendKeys(append(key, v.Class...), d.program.Fields(v), depth)
		} else if id := d.enumID(v); id != nil {
			return fmt.Appendf(key, "%s#%d,", v.Class, id), true
		}
	case value.Keyed:
		own, known := v.Key()
		return fmt.Appendf(key, "%T%q,", v, own), known
	case *Unknown, *Stream:
		return key, false
	case Bool, Unit, Null, plainValue:
		return fmt.Appendf(key, "%T%v,", v, v), true
	case *value.Builtin:
		return append(append(key, v.Name...), ','), true
	}
	return fmt.Appendf(key, "%p,", v), true
}

// A plainValue is a library's struct that is equal to another by its fields.
type plainValue interface{ text(c call) Value }

func (d *Dialect) appendKeys(key []byte, items []Value, depth int) ([]byte, bool) {
	key = append(key, '(')
	for _, item := range items {
		var known bool
		if key, known = d.appendKey(key, item, depth+1); !known {
			return key, false
		}
	}
	return append(key, ')'), true
}

func (d *Dialect) appendCollection(key []byte, v Value, depth int) ([]byte, bool) {
	if seq, ok := v.(*Seq); ok && (seq.Kind == value.Tuple || seq.Kind == value.Option) {
		return d.appendKeys(append(key, 'A'+byte(seq.Kind)), seq.Items, depth)
	}
	if name := classOf(v); name == "Array" || name == "PriorityQueue" || name == "Iterable" {
		return fmt.Appendf(key, "%p,", v), true
	}
	dict, isMap := v.(*Map)
	if !isMap && value.KindOf(v) != value.Set {
		items, known := d.shared.Items(v)
		if !known {
			return key, false
		}
		return d.appendKeys(key, items, depth)
	}
	var items []Value
	if isMap {
		key, items = append(key, "map"...), stdlib.Entries(dict)
	} else {
		items = v.(*Seq).Items
	}
	keys, size := make([]string, len(items)), len(key)
	for i, item := range items {
		one, known := d.appendKey(nil, item, depth+1)
		if keys[i], size = string(one), size+len(one); !known || size > d.shared.MaxString() {
			return key, false
		}
	}
	slices.Sort(keys)
	return fmt.Append(key, keys), true
}

// firstEqual is the first instance that was asked about and equals this one, or nil if that cannot be known.
func (d *Dialect) firstEqual(instance *value.Instance) Value {
	hash, _ := d.hashCode(instance, 0)
	for _, other := range d.equals[hash] {
		switch d.Equal(instance, other) {
		case Bool(true):
			return other
		case Bool(false):
		default:
			return nil
		}
	}
	if d.equals == nil {
		d.equals = map[int32][]Value{}
	}
	d.equals[hash] = append(d.equals[hash], instance)
	return instance
}

// enumID is the id of a value of an Enumeration, or else nil.
func (d *Dialect) enumID(instance *value.Instance) Value {
	if !d.program.Inherits(instance, "Value") {
		return nil
	}
	return d.machine.Invoke(here, instance, "id")
}

// sameClassEqual is the method equals, for which 1 differs from 1L.
func sameClassEqual(c call) Value {
	a, b := c.Self, c.arg(0)
	if rank := rankOf(a); rank != noRank && rank <= doubleRank && !value.IsUnknown(b) {
		return Bool(rank == rankOf(b) && compareNumbers(c.Dialect, a, b) == 0)
	}
	return c.Equal(a, b)
}

// identical is the method eq. Whether two equal strings or collections are one object is not followed.
func identical(c call) Value {
	a, b := c.Self, c.arg(0)
	_, isInstance := a.(*value.Instance)
	_, isObject := a.(value.Object)
	switch {
	case value.IsUnknown(a) || value.IsUnknown(b):
		return &Unknown{}
	case isInstance || isObject || a == Null{} || b == Null{} || a == b && !isScalar(a):
		return Bool(a == b)
	case c.Equal(a, b) == Bool(false):
		return Bool(false)
	}
	return &Unknown{}
}
