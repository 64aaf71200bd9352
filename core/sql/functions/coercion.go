package functions

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file is which types turn into which, by the ANSI rules that Spark follows by default.

// Wider is the type to which values of two types are cast when they meet, if there is one.
func Wider(a, b types.Type) (types.Type, bool) {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind == types.Unknown:
		return a, true
	case a.Kind == types.Null:
		return b, true
	case a.Nested():
		return widerParts(a, b)
	case a.Same(b), a.Kind == types.Timestamp && b.Zoneless:
		return a, true
	case b.Kind == types.String && a.Integral():
		return types.Of(types.Long), true
	case a.Numeric() && b.Kind == types.String, a.Numeric() && b.Floating(), a.Floating() && b.Kind == types.Decimal:
		return types.Of(types.Double), true
	case b.Kind == types.String:
		return a, true
	case a.Numeric() && b.Kind == types.Decimal:
		return widerDecimal(asDecimal(a), b), true
	case a.Kind == types.Interval && b.Kind == types.Interval:
		return types.IntervalOf(min(a.From, b.From), max(a.To, b.To)), a.InMonths() == b.InMonths()
	}
	return b, a.Integral() && b.Integral() || a.Kind == types.String && b.Kind < types.Interval || isMoment(a) && isMoment(b)
}

func widerParts(a, b types.Type) (types.Type, bool) {
	if a.Kind != b.Kind || len(a.Fields) != len(b.Fields) {
		return a, false
	}
	a.Fields = slices.Clone(a.Fields)
	for i, left := range a.Fields {
		right := b.Fields[i]
		wider, ok := Wider(left.Type, right.Type)
		if !ok || a.Kind == types.Struct && !strings.EqualFold(left.Name, right.Name) {
			return a, false
		}
		a.Fields[i].Type = wider
		a.Fields[i].Nullable = left.Nullable || right.Nullable || castAddsNulls(left.Type, wider) || castAddsNulls(right.Type, wider)
	}
	return a, true
}

// widerDecimal gives up digits after the point, where both types' digits are too many.
func widerDecimal(a, b types.Type) types.Type {
	whole := max(wholeDigits(a), wholeDigits(b))
	scale := min(max(a.Scale, b.Scale), types.MaxPrecision-whole)
	return types.DecimalOf(whole+scale, scale)
}

func wholeDigits(t types.Type) int { return t.Precision - t.Scale }

// asDecimal is the Decimal that holds every value of an integral type.
func asDecimal(t types.Type) types.Type {
	if t.Integral() {
		return types.DecimalOf([]int{3, 5, 10, 20}[t.Kind-types.Byte], 0)
	}
	return t
}

func isMoment(t types.Type) bool { return t.Kind == types.Date || t.Kind == types.Timestamp }

// assignable reports whether an argument is cast without being asked.
func assignable(from, to types.Type) bool {
	return from.Kind == types.Null || from.Kind == types.String || to.Kind == types.String && !from.Nested() ||
		from.Numeric() && to.Numeric() || isMoment(from) && isMoment(to)
}

// castable reports whether a cast may be written.
func castable(from, to types.Type) bool {
	either := func(test func(a, b types.Type) bool) bool { return test(from, to) || test(to, from) }
	switch {
	case from.Kind <= types.Null || to.Kind == types.Unknown || to.Kind == types.String:
		return true
	case from.Nested() || to.Nested():
		return from.Kind == to.Kind && slices.EqualFunc(from.Fields, to.Fields, func(a, b types.Field) bool { return castable(a.Type, b.Type) })
	case from.Kind == to.Kind:
		return from.InMonths() == to.InMonths()
	}
	return assignable(from, to) || either(func(a, b types.Type) bool {
		return a.Numeric() && (b.Kind == types.Boolean || b.Kind == types.Timestamp || b.Kind == types.Interval && !a.Floating())
	})
}

// castAddsNulls reports whether Spark marks a cast as nullable for its types alone.
func castAddsNulls(from, to types.Type) bool {
	switch {
	case from.Kind == types.Null || from.Same(to) || to.Kind == types.String || isMoment(from) && isMoment(to):
		return false
	case from.Kind == types.String:
		return to.Kind != types.Binary
	case to.Kind == types.Decimal && from.Kind == types.Boolean:
		return wholeDigits(to) < 1
	case to.Kind == types.Decimal:
		from = asDecimal(from)
		return from.Kind != types.Decimal || wholeDigits(to) < wholeDigits(from) || wholeDigits(to) == wholeDigits(from) && to.Scale < from.Scale
	case from.Kind == types.Timestamp:
		return to.Integral() && to.Kind != types.Long
	}
	return from.Floating() && to.Kind == types.Timestamp || from.Numeric() && !from.Integral() && to.Integral()
}

// lossless reports whether a cast cannot fail.
func lossless(from, to types.Type) bool {
	wider, _ := Wider(from, to)
	return to.Kind == types.String || from.Kind != types.String && (wider.Same(to) || from.Integral() && to.Floating())
}
