package optimizer

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// reorderJoin takes a chain of inner joins in an order in which each has a condition, if it can, since one without is a product.
func reorderJoin(_ *Optimizer, p *plan) *plan {
	tables, joins, conditions := chainOf(p)
	if len(tables) < 3 || !terms.Deterministic(conditions...) {
		return p
	}
	joined, rest, reordered := tables[0], slices.Clone(tables[1:]), false
	for len(rest) > 0 {
		left := columnsOf(joined)
		next := max(0, slices.IndexFunc(rest, func(table *plan) bool {
			right := columnsOf(table)
			return slices.ContainsFunc(conditions, func(e *expr.Expr) bool { return left.Meet(e) && right.Meet(e) && left.Plus(right).Cover(e) })
		}))
		var own []*expr.Expr
		own, conditions = terms.Split(conditions, left.Plus(columnsOf(rest[next])).Cover)
		written := joins[slices.Index(tables, rest[next])-1]
		joined, reordered = join(written.At, written.Op.(logical.Join), own, joined, rest[next]), reordered || next > 0
		rest = slices.Delete(rest, next, next+1)
	}
	if !reordered {
		return p
	}
	return selecting(p.Output(), joined)
}

// chainOf takes apart inner joins without hints, and the filters between them. Each table but the first has its join.
func chainOf(p *plan) (tables, joins []*plan, conditions []*expr.Expr) {
	top := p
	if is[logical.Filter](p) {
		top, conditions = p.Inputs[0], terms.Conjuncts(p.Exprs...)
	}
	if op, ok := top.Op.(logical.Join); !ok || !terms.IsInner(op.Type) || op.Hints != [2]string{} {
		return []*plan{p}, nil, nil
	}
	tables, joins, inner := chainOf(top.Inputs[0])
	return append(tables, top.Inputs[1]), append(joins, top), slices.Concat(inner, terms.Conjuncts(top.Exprs...), conditions)
}

// eliminateOuterJoin weakens an outer join whose rows of nulls a filter would drop, and removes one that nothing above can notice.
func eliminateOuterJoin(_ *Optimizer, p *plan) *plan {
	if len(p.Inputs) != 1 {
		return p
	}
	joined, restore := p.Inputs[0], func(input *plan) *plan { return input }
	reader := p
	if is[logical.Aggregate](p) && is[logical.Project](joined) {
		reader = joined
		joined, restore = underProject(joined)
	}
	op, ok := joined.Op.(logical.Join)
	if !ok || op.Type != logical.LeftOuter && op.Type != logical.RightOuter && op.Type != logical.FullOuter {
		return p
	} else if is[logical.Filter](p) {
		return p.On(weakened(joined, op, terms.Conjuncts(p.Exprs...)))
	}
	keys, _ := terms.EquiKeys(joined)
	for side, kept := range joined.Inputs {
		if other := 1 - side; terms.MayDrop(op.Type, other) && terms.All(reader.Exprs, columnsOf(kept).Cover) {
			if is[logical.Aggregate](p) && ignoresRepeats(p) || is[logical.Project](p) && keys[0] != nil && estimate.IsUnique(joined.Inputs[other], keys[other]) {
				return p.On(restore(kept))
			}
		}
	}
	return p
}

func weakened(p *plan, op logical.Join, conditions []*expr.Expr) *plan {
	conditions = consequences(conditions)
	keepsLeft := op.Type != logical.RightOuter && !rejectsNulls(conditions, p.Inputs[1])
	keepsRight := op.Type != logical.LeftOuter && !rejectsNulls(conditions, p.Inputs[0])
	kind := map[[2]bool]logical.JoinType{
		{false, false}: logical.Inner, {true, false}: logical.LeftOuter, {false, true}: logical.RightOuter, {true, true}: logical.FullOuter,
	}[[2]bool{keepsLeft, keepsRight}]
	if kind == op.Type {
		return p
	}
	op.Type = kind
	return logical.New(p.At, op, p.Exprs, p.Inputs...)
}

// rejectsNulls reports whether a row fails if all the columns of one side are null.
func rejectsNulls(conditions []*expr.Expr, side *plan) bool {
	columns := side.Output()
	nulls := expr.Each(columns, terms.Null)
	return slices.ContainsFunc(terms.Swap(terms.Where(conditions, terms.IDsOf(columns).Cover), columns, nulls), func(e *expr.Expr) bool {
		value, known := functions.Fold(e)
		return known && value != true
	})
}

// pushDownLeftSemiAntiJoin treats a semi or an anti join as the filter that it is, and moves it below joins, unions, windows and aggregates.
func pushDownLeftSemiAntiJoin(o *Optimizer, p *plan) *plan {
	op, ok := p.Op.(logical.Join)
	if !ok || op.Type != logical.LeftSemi && op.Type != logical.LeftAnti || len(p.Exprs) == 0 || !terms.Deterministic(p.Exprs...) {
		return p
	}
	// The terms of the condition that speak of the left side are what must be translated on the way down.
	left := columnsOf(p.Inputs[0])
	own := terms.Distinct(terms.Find(p.Exprs, func(e *expr.Expr) bool { return terms.Is[expr.Column](e) && left.Has(e) }))
	place := func(now []*expr.Expr, input *plan) *plan {
		return logical.New(p.At, op, terms.Swap(p.Exprs, own, now), input, p.Inputs[1])
	}
	broadcasts := op.FromSubquery || estimate.Sizes{}.Of(p.Inputs[1]).Bytes <= float64(o.BroadcastThreshold)
	if len(own) == 0 {
		return p
	}
	return cmp.Or(sink(p.Inputs[0], own, place, broadcasts), p)
}

// sink places a join below the first operator under p that is worth passing. It gives nil if it cannot get there.
func sink(p *plan, exprs []*expr.Expr, place func([]*expr.Expr, *plan) *plan, pastAggregates bool) *plan {
	switch op := p.Op.(type) {
	case logical.Union:
		return intoBranches(p, exprs, func(_ int, exprs []*expr.Expr, input *plan) *plan { return place(exprs, input) })
	case logical.Join:
		for side, input := range p.Inputs {
			if filters := op.Type == logical.LeftSemi || op.Type == logical.LeftAnti; !filters && terms.MayDrop(op.Type, 1-side) && terms.All(exprs, columnsOf(input).Cover) {
				return withInput(p, side, place(exprs, input))
			}
		}
		return nil
	case logical.Filter:
		if !terms.Deterministic(p.Exprs...) {
			return nil
		}
	default:
		if exprs = expr.Each(exprs, func(e *expr.Expr) *expr.Expr { return translated(e, p) }); slices.Contains(exprs, nil) {
			return nil
		}
	}
	switch {
	case is[logical.Aggregate](p) && !pastAggregates || terms.Holds(exprs, terms.IsPython):
		return nil
	case !is[logical.Project](p) && !is[logical.Filter](p):
		return p.On(place(exprs, p.Inputs[0]))
	}
	if below := sink(p.Inputs[0], exprs, place, pastAggregates); below != nil {
		return p.On(below)
	}
	return nil
}
