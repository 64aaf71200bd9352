package pylib

import (
	"cmp"
	"math"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Dialect) Truth(v Value) Value {
	switch v := value.Current(v).(type) {
	case Bool:
		return v
	case None:
		return Bool(false)
	case Int:
		return Bool(v != 0)
	case Float:
		return Bool(v != 0)
	case Str:
		return Bool(v != "")
	case *Seq, *Map, Range:
		n, _ := value.Len(v)
		return Bool(n > 0)
	case value.Symbolic:
		return v.Operate(vocab.Span{}, "bool", v)
	case truthful:
		return Bool(v.truth())
	case sized:
		return l.Truth(v.length())
	case *Unknown:
		if v.Exact {
			return Bool(v.Length > 0)
		}
		return stdlib.Derive(func(in []Value) Value { return l.Truth(in[0]) }, v)
	case *Instance:
		for _, method := range []string{"__bool__", "__len__"} {
			if answer := (site{Dialect: l}).special(v, method); answer != nil && !isOwn(answer) {
				return l.Truth(answer)
			}
		}
	}
	return Bool(true)
}

// is tells identity. Whether two equal numbers, strings or tuples are one object is not for a program to rely on.
func (s site) is(a, b Value) Value {
	if stdlib.NoneAndNot(a, b) {
		return Bool(false)
	}
	return s.derive(func(in []Value) Value {
		switch v := in[0].(type) {
		case Int:
			if v == in[1] && (v < -5 || v > 256) {
				return nil
			}
		case Class:
			return s.equal(v, in[1], 0)
		case Float, Str, *value.BigInt:
			if v != Str("") && typePath(v) == typePath(in[1]) && s.equal(v, in[1], 0) == Bool(true) {
				return &Unknown{Guess: Bool(true)}
			}
		}
		return Bool(in[0] == in[1])
	}, a, b)
}

func (l *Dialect) Equal(a, b Value) Value {
	s := site{Dialect: l}
	if !anyUnknown(a, b) {
		return stdlib.OrUnknown(s.equal(a, b, 0))
	}
	if stdlib.NoneAndNot(a, b) {
		return Bool(false)
	}
	return s.derive(func(in []Value) Value { return s.equal(in[0], in[1], 0) }, a, b)
}

// equal gives a Bool, or else nil or an unknown.
func (s site) equal(a, b Value, depth int) Value {
	a, b = value.Current(a), value.Current(b)
	if sign, comparable := orderOfScalars(a, b); comparable {
		return Bool(sign == 0)
	}
	if anyUnknown(a, b) || depth > maxDepth {
		return unknownFrom(a, b)
	}
	if depth > 0 && a == b {
		return Bool(true)
	}
	if answer := s.special(a, "__eq__", b); answer != nil {
		return s.Truth(answer)
	} else if answer := s.special(b, "__eq__", a); answer != nil {
		return s.Truth(answer)
	}
	if isSetView(a) || isSetView(b) {
		a, b = s.viewAsSet(a), s.viewAsSet(b)
	}
	switch x := a.(type) {
	case value.Comparable:
		return Bool(x.Equals(b))
	case *Seq:
		if y, ok := b.(*Seq); ok {
			return s.equalSeqs(x, y, depth)
		}
	case *Map:
		if y, ok := b.(*Map); ok {
			return s.equalDicts(x, y, depth)
		}
	case Range:
		y, ok := b.(Range)
		return Bool(ok && x.Count == y.Count && (x.Count == 0 || x.Start == y.Start && (x.Count == 1 || x.Step == y.Step)))
	case Class:
		y, ok := b.(Class)
		return Bool(ok && x.Is(y))
	case keyed:
		y, ok := b.(keyed)
		return Bool(ok && x.key() == y.key())
	}
	if anyUnknown(a, b) {
		return nil
	}
	return Bool(a == b)
}

func (s site) equalSeqs(x, y *Seq, depth int) Value {
	switch {
	case x.Kind != y.Kind || len(x.Items) != len(y.Items) || x.Kind == value.List && x.Class != y.Class:
		return Bool(false)
	case x.Kind == value.Set:
		return Bool(s.isSubset(x, y))
	case x.Class == "ResultIterable":
		return Bool(x == y)
	}
	return s.equalItems(x.Items, y.Items, depth)
}

func (s site) equalItems(x, y []Value, depth int) Value {
	var all Value = Bool(true)
	for i := range min(len(x), len(y)) {
		s.spend(1)
		if same := s.equal(x[i], y[i], depth+1); same == Bool(false) {
			return same
		} else if same != Bool(true) {
			return unknownFrom(same)
		}
	}
	return all
}

func (s site) equalDicts(x, y *Map, depth int) Value {
	if x.Vague || y.Vague {
		return nil
	}
	if isCounter(x) && isCounter(y) {
		x, y = s.withoutZeros(x), s.withoutZeros(y)
	}
	if len(x.Keys) != len(y.Keys) || x.Class == "OrderedDict" && y.Class == x.Class && s.equalItems(x.Keys, y.Keys, depth) == Bool(false) {
		return Bool(false)
	}
	others := make([]Value, len(x.Keys))
	for i, key := range x.Keys {
		identity, _ := s.Key(key)
		if others[i], _ = y.Get(identity); others[i] == nil {
			return Bool(false)
		}
	}
	return s.equalItems(x.Values, others, depth)
}

// unordered is the sign of a comparison with NaN.
const unordered = 2

// orderOfScalars compares two numbers or two strings.
func orderOfScalars(a, b Value) (sign int, comparable bool) {
	switch x := a.(type) {
	case Str:
		y, ok := b.(Str)
		return strings.Compare(string(x), string(y)), ok
	case Int:
		if y, ok := b.(Int); ok {
			return cmp.Compare(x, y), true
		}
	case Bool, Float, *value.BigInt, *decimal:
	default:
		return 0, false
	}
	x, aIsSmall := stdlib.Number(a)
	y, bIsSmall := stdlib.Number(b)
	switch _, isDecimal := b.(*decimal); {
	case !isNumber(b) && !isDecimal:
		return 0, false
	case math.IsNaN(x) || math.IsNaN(y):
		return unordered, true
	case aIsSmall && bIsSmall && (x != y || math.Abs(x) < exactFloats) || math.IsInf(x, 0) || math.IsInf(y, 0):
		return cmp.Compare(x, y), true
	}
	return ratioOf(a).Cmp(ratioOf(b)), true
}

var mirrored = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<="}

func holds(op string, sign int) Bool {
	return Bool(sign == -1 && op[0] == '<' || sign == 1 && op[0] == '>' || sign == 0 && len(op) == 2)
}

// compare applies <, <=, > or >=. It gives a Bool, or else nil or an unknown.
func (s site) compare(op string, a, b Value, depth int) Value {
	a, b = value.Current(a), value.Current(b)
	if sign, comparable := orderOfScalars(a, b); comparable {
		return holds(op, sign)
	}
	if anyUnknown(a, b) || depth > maxDepth {
		return unknownFrom(a, b)
	}
	if x, ok := a.(ordered); ok {
		if sign, comparable := x.order(b); comparable {
			return holds(op, sign)
		} else if _, ok := b.(moment); ok && isDate(a) && isDate(b) {
			return s.incomparableDates(a.(moment), b.(moment))
		}
	}
	if answer := s.special(a, "__"+operatorNames[op]+"__", b); answer != nil {
		return s.Truth(answer)
	} else if answer := s.special(b, "__"+operatorNames[mirrored[op]]+"__", a); answer != nil {
		return s.Truth(answer)
	}
	if x, ok := a.(*comparedKey); ok && a.TypeName() == b.TypeName() {
		return s.Binary(s.at, op, s.apply(x.compare, x.of, b.(*comparedKey).of), Int(0))
	}
	x, aIsSeq := s.viewAsSet(a).(*Seq)
	y, bIsSeq := s.viewAsSet(b).(*Seq)
	switch {
	case aIsSeq && bIsSeq && isSet(x) && isSet(y):
		if op[0] == '>' {
			x, y = y, x
		}
		return Bool(s.isSubset(x, y) && (len(op) == 2 || len(x.Items) < len(y.Items)))
	case aIsSeq && bIsSeq && x.Kind == y.Kind && (x.Kind == value.Tuple || x.Class == y.Class && x.Class != "ResultIterable"):
		return s.compareItems(op, x.Items, y.Items, depth)
	}
	for _, v := range []Value{a, b} {
		if _, isInstance := v.(*Instance); !isInstance && !isPlain(v) || isCounter(v) || isSetView(v) {
			return nil
		}
	}
	return s.raise("TypeError", "'%s' not supported between instances of '%s' and '%s'", op, TypeName(a), TypeName(b))
}

// compareItems lets the first items that differ decide.
func (s site) compareItems(op string, x, y []Value, depth int) Value {
	for i := range min(len(x), len(y)) {
		s.spend(1)
		if same := s.equal(x[i], y[i], depth+1); same == Bool(false) {
			return s.compare(op, x[i], y[i], depth+1)
		} else if same != Bool(true) {
			return same
		}
	}
	return holds(op, cmp.Compare(len(x), len(y)))
}

// Order throws for values that cannot be compared, as a sort does.
func (l *Dialect) Order(a, b Value) (int, bool) {
	s := site{Dialect: l}
	s.spend(1)
	if sign, comparable := orderOfScalars(a, b); comparable {
		return sign, sign != unordered
	}
	less, known := s.compare("<", a, b, 0).(Bool)
	if bool(less) || !known {
		return -1, known
	}
	if greater, known := s.compare("<", b, a, 0).(Bool); bool(greater) || !known {
		return 1, known
	}
	return 0, true
}

// contains is `item in collection`.
func (s site) contains(collection, item Value) Value {
	if IsRow(collection) && FieldsOf(collection) != nil {
		collection = s.strings(FieldsOf(collection))
	}
	switch c := collection.(type) {
	case Str:
		if _, isText := item.(Str); !isText && isPlain(item) {
			return s.raise("TypeError", "'in <string>' requires string as left operand, not %s", TypeName(item))
		}
	case bytes:
		if part, ok := item.(bytes); ok {
			collection, item = Str(c), Str(part)
		} else if !isInteger(item) {
			return &Unknown{}
		}
	case Range:
		if n, ok := item.(Int); ok {
			offset, rest := floorDivide(int64(n)-c.Start, c.Step)
			return Bool(rest == 0 && 0 <= offset && offset < c.Count)
		}
	case *view:
		if c.part == "keys" {
			collection = c.dict
		} else {
			collection = c.Snapshot()
		}
	case *Seq:
		if isSet(c) && isSet(item) {
			item = &Seq{Kind: value.Set, Class: "frozenset", Items: item.(*Seq).Items}
		}
	case *Map, *Unknown:
	case None, Bool, Int, Float, *value.BigInt, *value.Function, moment, duration, *decimal:
		return s.raise("TypeError", "argument of type '%s' is not iterable", TypeName(c))
	default:
		if answer := s.special(c, "__contains__", item); answer != nil {
			return s.Truth(answer)
		}
		return s.anyHolds(s.iterable(c), func(candidate Value) Value { return s.Equal(candidate, item) })
	}
	return s.Contains(collection, item)
}
