package optimizer

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// stackedWindows finds the Window under another, perhaps below a Project, if the upper one needs nothing that the lower computes.
// The function rebuilds the upper one's columns over a plan that has both windows.
func stackedWindows(upper *plan) (lower *plan, restore func(*plan) *plan) {
	if !is[logical.Window](upper) {
		return nil, nil
	}
	between := upper.Inputs[0]
	if lower, _ = underProject(between); !is[logical.Window](lower) || !terms.All(upper.Exprs, columnsOf(lower.Inputs[0]).Cover) {
		return nil, nil
	}
	columns := between.Output()
	if between != lower {
		columns = between.Exprs
	}
	return lower, func(both *plan) *plan { return selecting(slices.Concat(columns, terms.Columns(upper.Exprs)), both) }
}

// collapseWindow computes in one pass the functions over one window.
func collapseWindow(_ *Optimizer, p *plan) *plan {
	lower, restore := stackedWindows(p)
	if lower == nil || !terms.SameList(terms.Unaliased(p.Exprs[0]).Args[1:], terms.Unaliased(lower.Exprs[0]).Args[1:]) {
		return p
	}
	return restore(lower.With(slices.Concat(lower.Exprs, p.Exprs)...))
}

// transposeWindow puts the window with fewer keys first, since its exchange then serves both.
func transposeWindow(_ *Optimizer, p *plan) *plan {
	lower, restore := stackedWindows(p)
	if lower == nil {
		return p
	}
	if few, many := terms.WindowKeys(p.Exprs[0]), terms.WindowKeys(lower.Exprs[0]); len(few) >= len(many) || !terms.Subset(few, many) {
		return p
	}
	return restore(lower.On(p.On(lower.Inputs[0])))
}

var ranks = []string{"row_number", "rank", "dense_rank"}

// looksOnlyBack reports whether a window's functions give the same if the rows after some row are dropped.
func looksOnlyBack(window *plan) bool {
	return len(terms.WindowOrders(window.Exprs[0])) > 0 && terms.All(window.Exprs, func(column *expr.Expr) bool {
		over := column.Args[0]
		frame := over.Op.(expr.Over).Frame
		name := terms.Callee(over.Args[0])
		return slices.Contains(ranks, name) || terms.IsAggregate(over.Args[0]) && frame != nil && *frame == expr.Frame{From: math.MinInt64}
	})
}

// topOfWindow gives a window without keys only the first rows, or is nil if it needs more.
func topOfWindow(at vocab.Span, count int, window *plan) *plan {
	if len(terms.WindowKeys(window.Exprs[0])) > 0 || !looksOnlyBack(window) || estimate.MaxRows(window.Inputs[0]) <= float64(count) {
		return nil
	}
	return window.On(limited(at, count, logical.New(window.At, logical.Sort{Global: true}, terms.WindowOrders(window.Exprs[0]), window.Inputs[0])))
}

// maxGroupLimit is the highest rank for which dropping rows early is thought to pay.
const maxGroupLimit = 1000

// inferWindowGroupLimit drops, before the shuffle, the rows that a filter on their rank will drop after it.
func inferWindowGroupLimit(_ *Optimizer, p *plan) *plan {
	window, ok := over[logical.Filter, logical.Window](p)
	if !ok || !looksOnlyBack(window) {
		return p
	}
	for _, name := range ranks {
		for _, column := range window.Exprs {
			rank := column.Args[0]
			count := highestKept(terms.Conjuncts(p.Exprs...), column)
			if terms.Callee(rank.Args[0]) != name || count > maxGroupLimit || estimate.MaxRows(window) <= float64(count) {
				continue
			} else if count < 1 {
				return nothing(p)
			} else if first := topOfWindow(p.At, int(count), window); first != nil && name == "row_number" {
				return p.On(first)
			}
			return p.On(window.On(logical.New(p.At, logical.WindowGroupLimit{Count: int(count)}, []*expr.Expr{rank}, window.Inputs[0])))
		}
	}
	return p
}

var mirrored = map[string]string{"=": "=", ">": "<", ">=": "<="}

// highestKept is the highest value of a column that can pass some conditions.
func highestKept(conditions []*expr.Expr, column *expr.Expr) int64 {
	highest := int64(math.MaxInt64)
	for _, condition := range conditions {
		name, args := terms.Callee(condition), condition.Args
		if len(args) != 2 {
			continue
		} else if args[1].ID() == column.ID() {
			name, args = mirrored[name], []*expr.Expr{args[1], args[0]}
		}
		literal, _ := args[1].Op.(expr.Literal)
		if bound, whole := literal.Value.(int64); whole && args[0].ID() == column.ID() && name == "<" {
			highest = min(highest, bound-1)
		} else if whole && args[0].ID() == column.ID() && (name == "=" || name == "<=") {
			highest = min(highest, bound)
		}
	}
	return highest
}
