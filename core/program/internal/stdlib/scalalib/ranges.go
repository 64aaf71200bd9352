package scalalib

import (
	"fmt"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func newRange(start, end, step int64, inclusive bool) Range {
	r := value.NewRange(start, end, step)
	if inclusive && (end-start)%step == 0 && (start == end || end > start == (step > 0)) {
		r.Count++
	}
	r.End, r.Inclusive = end, inclusive
	return r
}

func (c call) rangeOf(start, end, step int64, inclusive bool, of value.Counted) Value {
	if step == 0 {
		c.throw("IllegalArgumentException", "step cannot be 0.")
	}
	r := newRange(start, end, step, inclusive)
	r.Of = of
	return r
}

// rangeTo is to or until.
func rangeTo(inclusive bool) function {
	return func(c call) Value {
		of := value.Ints
		switch max(rankOf(c.Self), rankOf(c.arg(0))) {
		case longRank:
			of = value.Longs
		case charRank:
			of = value.Chars
		case intRank:
		default:
			return nil
		}
		return c.rangeOf(wholeOf(c.Self), c.intAt(0), c.intOr(1, 1), inclusive, of)
	}
}

var ranges = table{
	"by":    {"l", onRange(func(c call, r Range) Value { return c.rangeOf(r.Start, r.End, c.intAt(0), r.Inclusive, r.Of) })},
	"start": {"", onRange(func(_ call, r Range) Value { return r.At(0) })},
	"end":   {"", onRange(func(_ call, r Range) Value { return Range{Start: r.End, Of: r.Of}.At(0) })},
	"step":  {"", onRange(func(_ call, r Range) Value { return Range{Start: r.Step, Of: r.Of}.At(0) })},
	"reverse": {"", onRange(func(c call, r Range) Value {
		if r.Count == 0 {
			return r
		}
		return c.rangeOf(wholeOf(r.At(r.Count-1)), r.Start, -r.Step, true, r.Of)
	})},
	"takeWhile": {"f", func(c call) Value { return span(c).(*Seq).Items[0] }},
	"dropWhile": {"f", func(c call) Value { return span(c).(*Seq).Items[1] }},
}

func onRange(f func(c call, r Range) Value) function {
	return func(c call) Value { return f(c, c.Self.(Range)) }
}

func partOfRange(r Range, from, to int64) Range {
	var part Range
	switch start := r.Start + from*r.Step; {
	case from == to && from == 0:
		part = newRange(r.Start, r.Start, r.Step, false)
	case from == to:
		part = newRange(r.End, r.End, r.Step, false)
	case from == 0 && to == r.Count:
		return r
	case to == r.Count:
		part = newRange(start, r.End, r.Step, r.Inclusive)
	default:
		part = newRange(start, r.Start+(to-1)*r.Step, r.Step, true)
	}
	part.Of = r.Of
	return part
}

func rangeText(r Range) string {
	prefix, name, word, by := "", "NumericRange", "until", ""
	if r.Inclusive {
		word = "to"
	}
	if r.Of == value.Ints {
		name = "Range"
	}
	if r.Count == 0 {
		prefix = "empty "
	} else if r.Of == value.Ints && (r.End-r.Start)%r.Step != 0 {
		prefix = "inexact "
	}
	bound := func(n int64) string {
		text, _ := scalarText(Range{Start: n, Of: r.Of}.At(0))
		return text
	}
	if r.Step != 1 {
		by = " by " + bound(r.Step)
	}
	return fmt.Sprintf("%s%s %s %s %s%s", prefix, name, bound(r.Start), word, bound(r.End), by)
}
