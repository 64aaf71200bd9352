package optimizer

import (
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// pushDownPredicates moves each condition as near to the source as it can go, so that fewer rows are shuffled.
func pushDownPredicates(o *Optimizer, p *plan) *plan {
	if op, ok := p.Op.(logical.Join); ok {
		return pushJoinCondition(p, op)
	} else if !is[logical.Filter](p) {
		return p
	}
	input := p.Inputs[0]
	movable, fixed := terms.Split(terms.Conjuncts(p.Exprs...), functions.Deterministic)
	if is[logical.Filter](input) && terms.Deterministic(input.Exprs...) && fixed == nil {
		return pushDownPredicates(o, filtered(p.At, terms.Distinct(append(terms.Conjuncts(input.Exprs...), movable...)), input.Inputs[0]))
	}
	moved, rest := moveBelow(p.At, movable, input)
	if len(rest) == len(movable) {
		return p
	}
	return filtered(p.At, append(rest, fixed...), moved)
}

// moveBelow puts conditions under an operator. It also returns those that cannot go there.
func moveBelow(at vocab.Span, conditions []*expr.Expr, p *plan) (moved *plan, rest []*expr.Expr) {
	switch op := p.Op.(type) {
	case logical.Union:
		return intoBranches(p, conditions, func(_ int, conditions []*expr.Expr, input *plan) *plan { return filtered(at, conditions, input) }), nil
	case logical.Join:
		for side, input := range p.Inputs {
			if terms.MayDrop(op.Type, 1-side) { // so no row of this side is made up of nulls
				var own []*expr.Expr
				own, conditions = terms.Split(conditions, columnsOf(input).Cover)
				p = withInput(p, side, filtered(at, own, input))
			}
		}
		if terms.IsInner(op.Type) {
			shared, rest := terms.Split(conditions, func(e *expr.Expr) bool { return !e.Any(terms.IsPython) })
			if shared != nil {
				p = p.With(terms.And(append(terms.Conjuncts(p.Exprs...), shared...)...)...)
			}
			return p, rest
		}
		return p, conditions
	}
	var below []*expr.Expr
	for _, condition := range conditions {
		if inner := translated(condition, p); inner != nil {
			below = append(below, inner)
		} else {
			rest = append(rest, condition)
		}
	}
	if below == nil {
		return p, rest
	}
	return p.On(filtered(at, below, p.Inputs[0])), rest
}

// translated is a condition on the result of an operator, as one on its input. It is nil if testing it there could change the result.
func translated(condition *expr.Expr, p *plan) *expr.Expr {
	list, allowed := []*expr.Expr{condition}, terms.IDs{}
	if len(p.Inputs) != 1 || !terms.Deterministic(p.Exprs...) {
		return nil
	}
	switch p.Op.(type) {
	case logical.Project:
		if list = terms.Inline(list, p.Exprs); isModest(list) {
			return list[0]
		}
		return nil
	case logical.Aggregate:
		keys, columns := partsOf(p)
		if list = terms.Inline(list, columns); len(keys) == 0 || !isModest(list) || list[0].Any(terms.IsAggregate) {
			return nil
		}
		return list[0]
	case logical.Window:
		allowed = terms.IDsOf(terms.WindowKeys(p.Exprs[0]))
	case logical.Sort, logical.Repartition, logical.Coalesce, logical.Generate, logical.EvalPython:
		allowed = columnsOf(p.Inputs[0])
	}
	if allowed.Meet(condition) && allowed.Cover(condition) {
		return condition
	}
	return nil
}

// pushJoinCondition filters a side by what the condition asks of it alone, if its rows that fail may be dropped.
func pushJoinCondition(p *plan, op logical.Join) *plan {
	rest, moved := terms.Conjuncts(p.Exprs...), p
	for side, input := range p.Inputs {
		if columns := columnsOf(input); terms.MayDrop(op.Type, side) || op.Type == logical.LeftSemi {
			var own []*expr.Expr
			own, rest = terms.Split(rest, func(e *expr.Expr) bool { return columns.Cover(e) && terms.Deterministic(e) })
			moved = withInput(moved, side, filtered(p.At, own, input))
		}
	}
	if moved == p {
		return p
	}
	return moved.With(terms.And(rest...)...)
}

// pruneFilters drops conditions that always hold, and all of a plan whose condition never does.
func pruneFilters(o *Optimizer, p *plan) *plan {
	if !is[logical.Filter](p) {
		return p
	} else if terms.IsLiteral(p.Exprs[0], false) || terms.IsLiteral(p.Exprs[0], nil) {
		return nothing(p)
	}
	known := o.constraintsOf(p.Inputs[0])
	idle, rest := terms.Split(terms.Conjuncts(p.Exprs...), func(e *expr.Expr) bool { return terms.IsLiteral(e, true) || terms.Has(known, e) })
	if idle == nil {
		return p
	}
	return filtered(p.At, rest, p.Inputs[0])
}
