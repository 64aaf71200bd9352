package scalalib

import (
	"cmp"
	"math"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A comparison is negative, zero or positive as a sorts before, with or after b.
type comparison = func(a, b Value) (sign int, known bool)

// An ordering is one of the library's. With no comparison it is the name Ordering itself,
// which stands for whichever is implicit where it is used.
type ordering struct {
	compare comparison
	// plain is set if only equal values are level in it.
	plain bool
}

func (*ordering) TypeName() string { return "Ordering" }

// An Implicit is an implicit Ordering of the program's, and the type that it orders.
type Implicit struct {
	Of Type
	// Generic is set if that type is a parameter, and so may be any.
	Generic  bool
	Ordering func() Value
}

// Order compares values as they are ordered when the program has no say.
func (d *Dialect) Order(a, b Value) (int, bool) { return d.order(a, b, nil, 0) }

// Compare returns how an Ordering compares. If that is nil, it is the implicit one at a place.
func (d *Dialect) Compare(at vocab.Span, by Value) comparison {
	switch by := value.Current(by).(type) {
	case *ordering:
		if by.compare != nil {
			return by.compare
		}
	case nil:
	default:
		return func(a, b Value) (int, bool) {
			var answer Value
			if _, isFunction := by.(*value.Function); isFunction {
				answer = d.machine.Apply(at, by, a, b)
			} else if !value.IsUnknown(by) {
				answer = d.machine.Invoke(at, by, "compare", a, b)
			}
			sign, known := answer.(Int)
			return int(sign), known
		}
	}
	implicits := d.program.Orderings(at)
	return func(a, b Value) (int, bool) { return d.order(a, b, implicits, 0) }
}

// ImplicitOrdering is the Ordering that the compiler would pass at a place.
func (d *Dialect) ImplicitOrdering(at vocab.Span) Value {
	return &ordering{d.Compare(at, nil), len(d.program.Orderings(at)) == 0}
}

func (d *Dialect) order(a, b Value, implicits []Implicit, depth int) (int, bool) {
	d.machine.Spend(1)
	a, b = value.Current(a), value.Current(b)
	for _, implicit := range implicits {
		if implicit.Of.Name == "" && !implicit.Generic && isScalar(a) {
			return 0, false // it may be for this type
		} else if implicit.Of.Name == "" || d.hasType(a, implicit.Of) {
			return d.Compare(here, implicit.Ordering())(a, b)
		}
	}
	if rankOf(a) != noRank && rankOf(b) != noRank {
		return compareNumbers(d, a, b), true
	}
	switch x := a.(type) {
	case Str:
		y, ok := b.(Str)
		if b == (Null{}) {
			d.throwUnsure("NullPointerException")
		}
		return compareTexts(string(x), string(y)), ok
	case Null:
		d.throwUnsure("NullPointerException")
	case Bool:
		y, ok := b.(Bool)
		return cmp.Compare(bit(x), bit(y)), ok
	case *Seq:
		if y, ok := b.(*Seq); ok && x.Kind != value.Set && depth < maxDepth {
			for i := range min(len(x.Items), len(y.Items)) {
				if sign, known := d.order(x.Items[i], y.Items[i], implicits, depth+1); sign != 0 || !known {
					return sign, known
				}
			}
			return cmp.Compare(len(x.Items), len(y.Items)), true
		}
	case *value.Instance:
		return d.orderInstances(x, b)
	case interface{ compareTo(Value) (int, bool) }:
		return x.compareTo(b)
	}
	return 0, a == Unit{}
}

func bit(b Bool) int {
	if b {
		return 1
	}
	return 0
}

// compareNumbers puts -0.0 before 0.0, and NaN last.
func compareNumbers(d *Dialect, a, b Value) int {
	switch in := max(rankOf(a), rankOf(b)); {
	case in == charRank:
		return int(wholeOf(a) - wholeOf(b))
	case in <= longRank:
		return cmp.Compare(wholeOf(a), wholeOf(b))
	case in > doubleRank:
		return bit(d.arithmetic(">", a, b) == Bool(true)) - bit(d.arithmetic("<", a, b) == Bool(true))
	}
	x, y := doubleOf(a), doubleOf(b)
	if x != x || y != y {
		return bit(x != x) - bit(y != y)
	}
	return cmp.Or(cmp.Compare(x, y), bit(Bool(math.Signbit(y)))-bit(Bool(math.Signbit(x))))
}

func (d *Dialect) orderInstances(a *value.Instance, b Value) (int, bool) {
	if companion := d.program.OrderingOf(a); companion != nil {
		return d.Compare(here, companion)(a, b)
	}
	for _, name := range []string{"compare", "compareTo"} {
		if d.program.Defines(a, name) && !value.IsUnknown(b) {
			sign, known := d.machine.Invoke(here, a, name, b).(Int)
			return int(sign), known
		}
	}
	if other, ok := b.(*value.Instance); ok && d.enumID(a) != nil {
		return d.Order(d.enumID(a), d.enumID(other))
	}
	return 0, false
}

// comparison is the Ordering that a call was given as an implicit argument, or else the implicit one.
func (c call) comparison() comparison {
	if len(c.Implicits) > 0 {
		return c.Compare(c.Span, c.Implicits[0].Value)
	}
	return c.Compare(c.Span, nil)
}

// orderings are the methods of an Ordering, and those of its companion.
var orderings = table{
	"reverse": {"", reversed}, "reversed": {"", reversed},
	"on":           {"f", func(c call) Value { return byKey(c, c.Compare(c.Span, c.Self)) }},
	"by":           {"f+", func(c call) Value { return byKey(c, c.comparison()) }},
	"orElse":       {"k", func(c call) Value { return thenBy(c, c.arg(0)) }},
	"orElseBy":     {"f+", func(c call) Value { return thenBy(c, byKey(c, c.comparison())) }},
	"fromLessThan": {"f", func(c call) Value { return &ordering{compare: lessThan(c.snapshot())} }},
	"Tuple2":       {"?kk", partwise}, "Tuple3": {"?kkk", partwise}, "Option": {"?k", partwise},
	"apply": {"?k", func(c call) Value { return c.Or(0, "", c.Self) }},

	"Int": {"", natural}, "Long": {"", natural}, "Double": {"", natural}, "Float": {"", natural}, "Char": {"", natural}, "Boolean": {"", natural},
	"String": {"", natural}, "BigInt": {"", natural}, "BigDecimal": {"", natural}, "TotalOrdering": {"", natural},

	"compare": {"aa", judging(func(_ call, sign int) Value { return Int(sign) })},
	"lt":      {"aa", holding("<")}, "lteq": {"aa", holding("<=")}, "gt": {"aa", holding(">")}, "gteq": {"aa", holding(">=")}, "equiv": {"aa", holding("==")},
	"max": {"aa", judging(func(c call, sign int) Value { return c.arg(bit(sign < 0)) })},
	"min": {"aa", judging(func(c call, sign int) Value { return c.arg(bit(sign > 0)) })},
}

func natural(c call) Value { return &ordering{c.Order, true} }

func reversed(c call) Value {
	compare := c.Compare(c.Span, c.Self)
	own, _ := c.Self.(*ordering)
	return &ordering{func(a, b Value) (int, bool) { return compare(b, a) }, own != nil && own.plain}
}

func byKey(c call, compare comparison) Value {
	c = c.snapshot()
	return &ordering{compare: func(a, b Value) (int, bool) { return compare(c.apply(a), c.apply(b)) }}
}

func thenBy(c call, other Value) Value {
	first, second := c.Compare(c.Span, c.Self), c.Compare(c.Span, other)
	return &ordering{compare: func(a, b Value) (int, bool) {
		if sign, known := first(a, b); sign != 0 || !known {
			return sign, known
		}
		return second(a, b)
	}}
}

// lessThan compares by the call's function, which says whether one value comes before another.
func lessThan(c call) comparison {
	return func(a, b Value) (int, bool) {
		if before, known := c.Do(c.arg(0), a, b).(Bool); bool(before) || !known {
			return -1, known
		}
		after, known := c.Do(c.arg(0), b, a).(Bool)
		return bit(after), known
	}
}

// partwise orders tuples or options by an Ordering for each part.
func partwise(c call) Value {
	if !c.has(0) {
		return c.ImplicitOrdering(c.Span)
	}
	var parts []comparison
	for _, part := range c.Positional() {
		parts = append(parts, c.Compare(c.Span, part))
	}
	return &ordering{compare: func(a, b Value) (int, bool) {
		x, xOK := a.(*Seq)
		y, yOK := b.(*Seq)
		if !xOK || !yOK {
			return 0, false
		}
		for i := range min(len(parts), len(x.Items), len(y.Items)) {
			if sign, known := parts[i](x.Items[i], y.Items[i]); sign != 0 || !known {
				return sign, known
			}
		}
		return cmp.Compare(len(x.Items), len(y.Items)), true
	}}
}

func judging(f func(c call, sign int) Value) function {
	return func(c call) Value {
		if sign, known := c.Compare(c.Span, c.Self)(c.arg(0), c.arg(1)); known {
			return f(c, sign)
		}
		return nil
	}
}

func holding(op string) function {
	return judging(func(_ call, sign int) Value { return compared(op, sign) })
}
