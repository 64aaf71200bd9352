package frames

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A window is a WindowSpec. The empty one also serves as the class Window. It is never changed.
type window struct {
	front        *Front
	keys, orders []*expr.Expr
	frame        *expr.Frame
}

func (*window) TypeName() string              { return "WindowSpec" }
func (*window) Inert(string) bool             { return true }
func (w *window) MemberNames() []string       { return memberNames(w.front, windowMethods()) }
func (w *window) Member(at *value.Call) Value { return inertMemberAt(w.front, windowMethods(), *w, at) }

func windowMethods() []method[window] {
	bound := func(offset int64) func(*call, window) Value {
		return func(c *call, _ window) Value { return c.long(offset) }
	}
	return []method[window]{
		{"apply", "", func(_ *call, w window) Value { return &w }},
		{"partitionBy", "*cols", func(c *call, w window) Value {
			w.keys = c.columns(c.rest...)
			return &w
		}},
		{"orderBy", "*cols", func(c *call, w window) Value {
			w.orders = each(c.columns(c.rest...), ascending)
			return &w
		}},
		{"rowsBetween rangeBetween", "start end", func(c *call, w window) Value {
			w.frame = &expr.Frame{ByRange: c.Name == "rangeBetween", From: c.frameBound(c.args["start"]), To: c.frameBound(c.args["end"])}
			return &w
		}},
		{"unboundedPreceding", attribute, bound(math.MinInt64)},
		{"unboundedFollowing", attribute, bound(math.MaxInt64)},
		{"currentRow", attribute, bound(0)},
	}
}

// frameBound takes -sys.maxsize for no bound, as PySpark does.
func (c *call) frameBound(arg value.Arg) int64 {
	if offset := c.wholeOf(arg, 1); offset != -math.MaxInt64 {
		return offset
	}
	return math.MinInt64
}

func over(c *call, col *column) Value {
	w := &window{}
	if arg, given := c.arg("window"); given {
		spec, ok := arg.Value.(*window)
		if value.IsUnknown(arg.Value) {
			c.Warn(arg.Span, vocab.Say("frames.unknownWindow", vocab.Code(c.Source(arg.Span))))
			return c.columnOf(unknownValue(arg.Span, value.GapOf(arg.Span, arg.Value)))
		} else if !ok {
			c.rejectArgument(arg, vocab.Say("frames.wanted.window"))
		}
		w = spec
	}
	return c.columnOf(expr.New(c.at(), expr.Over{Keys: len(w.keys), Frame: w.frame}, slices.Concat([]*expr.Expr{col.Expr}, w.keys, w.orders)...))
}
