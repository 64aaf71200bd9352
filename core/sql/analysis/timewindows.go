package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// isTimeWindow reports whether a call puts rows in spans of time. Its column bears the function's name, even where it is only a key.
func isTimeWindow(e *expr.Expr) bool { return callee(e) == "window" || callee(e) == "session_window" }

// mostOverlapping bounds the windows that one row is copied into.
const mostOverlapping = 1_000

// resolveTimeWindow makes a column of a key that is a window of time: each row comes once for each window that it lies in.
// It leaves a window that it cannot work out, whose value is then not known.
func (q query) resolveTimeWindow(list selection, g grouping, input *logical.Plan) (selection, grouping, *logical.Plan) {
	key := find(g.keys, func(e *expr.Expr) bool { return callee(e) == "window" && e.Type.Kind == types.Struct })
	if key == nil || slices.ContainsFunc(input.Output(), (*expr.Expr).IsOpen) {
		return list, g, input
	}
	windows := windowsOf(key)
	if windows == nil {
		return list, g, input
	}
	kept, named := asColumns(input.Output()), q.alias(windows[0], "window")
	column := named.AsColumn()
	input = node(key.At, logical.Filter{}, []*expr.Expr{call(key.At, "isnotnull", key.Args[0])}, input)
	if len(windows) == 1 {
		input = node(key.At, logical.Project{}, append(kept, named), input)
	} else {
		cells := append(slices.Clone(kept), column)
		for _, window := range windows {
			cells = append(append(cells, kept...), window)
		}
		input = node(key.At, logical.Expand{Columns: len(kept) + 1}, cells, input)
	}
	input = node(key.At, logical.Filter{}, []*expr.Expr{call(key.At, "isnotnull", column)}, input)
	withColumn := func(whole *expr.Expr) *expr.Expr {
		return substitute(whole, func(e *expr.Expr) *expr.Expr {
			if !is[expr.Alias](e) && e.Same(key) {
				return as(column, key.Type, len(windows) > 1)
			}
			return nil
		})
	}
	list.columns, g.keys = each(list.columns, withColumn), each(g.keys, withColumn)
	return list, g, input
}

// windowsOf has an expression for each window that a row may lie in. It is nil unless the lengths are constants that Spark takes.
func windowsOf(key *expr.Expr) (windows []*expr.Expr) {
	var lengths [3]int64
	for i, arg := range key.Args[1:] {
		folded, _ := functions.Fold(arg)
		text, _ := folded.(string)
		unit, length := types.ParseUnits(text)
		if length == nil || unit.InMonths() {
			return nil
		}
		lengths[i] = length.(int64)
	}
	duration, slide, offset := lengths[0], lengths[1], lengths[2]
	if len(key.Args) == 2 {
		slide = duration
	}
	if slide <= 0 || slide > duration || max(offset, -offset) >= slide || duration/slide > mostOverlapping {
		return nil
	}
	long := func(n int64) *expr.Expr { return constant(key.At, n, types.Long) }
	for n := range (duration-1)/slide + 1 {
		windows = append(windows, call(key.At, "nthwindow", key.Args[0], long(duration), long(slide), long(offset), long(n)))
	}
	return windows
}
