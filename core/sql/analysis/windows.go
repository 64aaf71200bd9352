package analysis

import (
	"math"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s scope) resolveWindow(e *expr.Expr, op expr.Over) *expr.Expr {
	inner := s
	inner.grouped = nil // The function is not one of the groups', so it sees what the query's result does.
	function := unaliased(inner.resolve(e.Args[0]))
	name, kind := vocab.Code(functions.Name(function)), functions.KindOf(callee(function))
	keys, orders := each(e.Args[1:1+op.Keys], s.resolve), each(e.Args[1+op.Keys:], s.resolveOrder)
	switch {
	case is[expr.Filtered](function):
		fail(e.At, "_LEGACY_ERROR_TEMP_1030", vocab.Say("sql.window-without", vocab.Code("FILTER")))
	case kind != functions.Window && !isAggregate(function):
		fail(e.At, "UNSUPPORTED_EXPR_FOR_WINDOW", vocab.Say("sql.not-window", name))
	case function.Op.(expr.Call).Distinct:
		fail(e.At, "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED", vocab.Say("sql.window-without", vocab.Code("DISTINCT")))
	case kind == functions.Window && len(orders) == 0:
		fail(e.At, "_LEGACY_ERROR_TEMP_1037", vocab.Say("sql.needs-order", name))
	case op.Frame != nil:
		checkFrame(e.At, function, *op.Frame, orders)
	}
	return typed(e.With(slices.Concat([]*expr.Expr{function}, keys, orders)...))
}

func (s scope) resolveOrder(e *expr.Expr) *expr.Expr {
	if !is[expr.Order](e) {
		e = expr.New(e.At, expr.Order{NullsFirst: true}, e)
	}
	order := s.resolve(e)
	if order.Type.Holds(types.Map) {
		fail(e.At, "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", vocab.Say("sql.compares-map", vocab.Code(functions.Name(order.Args[0]))))
	}
	return order
}

func checkFrame(at vocab.Span, function *expr.Expr, frame expr.Frame, orders []*expr.Expr) {
	isOffset := func(bound int64) bool { return bound != 0 && bound != math.MinInt64 && bound != math.MaxInt64 }
	running := expr.Frame{From: math.MinInt64, ByRange: callee(function) == "cume_dist"}
	switch name := callee(function); {
	case name == "lag" || name == "lead":
		fail(at, "_LEGACY_ERROR_TEMP_1035", vocab.Say("sql.own-frame", vocab.Code(name)))
	case functions.KindOf(name) == functions.Window && name != "nth_value" && frame != running:
		fail(at, "_LEGACY_ERROR_TEMP_1036", vocab.Say("sql.own-frame", vocab.Code(name)))
	case frame.From > frame.To:
		fail(at, "DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", vocab.Say("sql.frame-backwards"))
	case !frame.ByRange || frame.From == math.MinInt64 && frame.To == math.MaxInt64:
	case len(orders) == 0:
		fail(at, "DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER", vocab.Say("sql.range-frame"))
	case !isOffset(frame.From) && !isOffset(frame.To):
	case len(orders) > 1:
		fail(at, "DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER", vocab.Say("sql.range-frame"))
	default:
		t := orders[0].Type
		if t.Kind != types.Unknown && t.Kind != types.Date && !(frame.InTime && t.Kind == types.Timestamp) && !(!frame.InTime && t.Numeric()) {
			fail(at, "DATATYPE_MISMATCH", vocab.Say("sql.range-frame"))
		}
	}
}

// measureInMicroseconds makes the order of a frame that is bounded by intervals count in their unit.
func measureInMicroseconds(e *expr.Expr) *expr.Expr {
	op := e.Op.(expr.Over)
	if op.Frame == nil || !op.Frame.InTime {
		return e
	}
	op.Frame = &expr.Frame{ByRange: op.Frame.ByRange, From: op.Frame.From, To: op.Frame.To}
	args := slices.Clone(e.Args)
	for i := 1 + op.Keys; i < len(args); i++ {
		args[i] = typed(args[i].With(functions.Coerce(args[i].Args[0], types.Of(types.Timestamp))))
	}
	return withOp(e.With(args...), op)
}

// extractWindowExpressions takes the window functions out of some columns. All that they need is selected first,
// then comes a Window for each way to partition and sort, and a Project computes further with their results.
// A bare Column that they need is selected as keep gives it.
func (q query) extractWindowExpressions(at vocab.Span, columns []*expr.Expr, keep func(*expr.Expr) *expr.Expr, selecting func([]*expr.Expr) *logical.Plan) *logical.Plan {
	if !slices.ContainsFunc(columns, hasOver) {
		return selecting(columns)
	}
	x := &windowExtraction{query: q, keep: keep, before: where(columns, func(column *expr.Expr) bool { return !hasOver(column) })}
	after := each(columns, func(column *expr.Expr) *expr.Expr {
		if !hasOver(column) {
			return column.AsColumn()
		}
		return substitute(column, x.selectFirst)
	})
	plan := q.extractWindowExpressions(at, x.before, keep, selecting)
	output := plan.Output()
	for i, column := range after {
		column = substitute(column, func(e *expr.Expr) *expr.Expr {
			if is[expr.Column](e) {
				return e.OrNull(withID(output, e.ID()).Nullable)
			}
			return nil
		})
		after[i] = x.takeWindows(column)
	}
	for _, window := range x.windows {
		plan = node(window[0].At, logical.Window{}, window, plan)
	}
	return project(at, after, plan)
}

type windowExtraction struct {
	query
	keep   func(*expr.Expr) *expr.Expr
	before []*expr.Expr
	// windows has the columns of each Window.
	windows [][]*expr.Expr
	count   int
}

// selectFirst gives the column that stands for a part without windows.
func (x *windowExtraction) selectFirst(e *expr.Expr) *expr.Expr {
	switch {
	case isAggregate(e) && hasOver(e):
		fail(e.At, "_LEGACY_ERROR_TEMP_1031", vocab.Say("sql.window-in-aggregate"))
	case is[expr.Over](e) && slices.ContainsFunc(operands(e), hasOver):
		return x.nestedWindow(e)
	case hasOver(e) || is[expr.Order](e) || is[expr.Alias](e) || is[expr.Lambda](e) || e.Any(is[expr.Variable]) && !isAggregate(e):
		return nil
	case isConstant(e):
		return e
	}
	return x.selected(e)
}

func (x *windowExtraction) selected(e *expr.Expr) *expr.Expr {
	if i := slices.IndexFunc(x.before, func(column *expr.Expr) bool { return unaliased(column).Same(e) }); i >= 0 && functions.Deterministic(e) {
		return x.before[i].AsColumn()
	} else if is[expr.Column](e) {
		e = x.keep(e)
	} else {
		e = x.alias(e, "_w"+strconv.Itoa(x.count))
		x.count++
	}
	x.before = append(x.before, e)
	return e.AsColumn()
}

// nestedWindow selects a window's operands whole, even those with windows of their own, which are then extracted in their turn.
func (x *windowExtraction) nestedWindow(over *expr.Expr) *expr.Expr {
	return substitute(over, func(e *expr.Expr) *expr.Expr {
		if e == over || is[expr.Order](e) {
			return nil
		} else if !hasOver(e) {
			return x.selectFirst(e)
		}
		return x.selected(e)
	})
}

// takeWindows moves each Over of a column to the Window with its keys and orders.
func (x *windowExtraction) takeWindows(column *expr.Expr) *expr.Expr {
	if is[expr.Alias](column) && is[expr.Over](column.Args[0]) {
		return x.place(column)
	}
	return substitute(column, func(e *expr.Expr) *expr.Expr {
		if !is[expr.Over](e) {
			return nil
		}
		return x.place(x.alias(e, "_we"+strconv.Itoa(len(slices.Concat(x.windows...)))))
	})
}

func (x *windowExtraction) place(alias *expr.Expr) *expr.Expr {
	i := slices.IndexFunc(x.windows, func(window []*expr.Expr) bool {
		return slices.EqualFunc(window[0].Args[0].Args[1:], alias.Args[0].Args[1:], (*expr.Expr).Same)
	})
	if i < 0 {
		i, x.windows = len(x.windows), append(x.windows, nil)
	}
	x.windows[i] = append(x.windows[i], alias)
	return alias.AsColumn()
}
