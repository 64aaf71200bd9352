package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// maxConstraints bounds what is remembered of one operator's rows, since equalities multiply it.
const maxConstraints = 200

// inferFilters states what follows from a condition, so that it can be pushed down: that a key is not null,
// or that what holds of one side's key holds of the other's.
func inferFilters(o *Optimizer, root *plan) *plan {
	return root.Up(func(p *plan) *plan {
		switch op := p.Op.(type) {
		case logical.Filter:
			stated := terms.Conjuncts(p.Exprs...)
			if fresh := o.news(terms.Where(o.constraintsOf(p), func(e *expr.Expr) bool { return !terms.Has(stated, e) }), p.Inputs[0]); fresh != nil {
				return filtered(p.At, append(fresh, stated...), p.Inputs[0])
			}
		case logical.Join:
			if op.FromSubquery {
				break
			}
			all := consequences(slices.Concat(o.constraintsOf(p.Inputs[0]), o.constraintsOf(p.Inputs[1]), terms.Conjuncts(p.Exprs...)))
			for side, input := range p.Inputs {
				if terms.MayDrop(op.Type, side) || op.Type == logical.LeftSemi {
					p = withInput(p, side, filtered(p.At, o.news(all, input), input))
				}
			}
		}
		return p
	})
}

// news keeps the conditions that speak only of a plan's columns, and are not known to hold of its rows.
func (o *Optimizer) news(conditions []*expr.Expr, p *plan) []*expr.Expr {
	columns, known := columnsOf(p), o.constraintsOf(p)
	return terms.Where(conditions, func(e *expr.Expr) bool { return columns.Meet(e) && columns.Cover(e) && !terms.Has(known, e) })
}

// constraintsOf lists conditions that all rows of a plan pass.
func (o *Optimizer) constraintsOf(p *plan) []*expr.Expr {
	found, done := o.constraints[p]
	if done {
		return found
	}
	switch op := p.Op.(type) {
	case logical.Filter:
		found = consequences(slices.Concat(o.constraintsOf(p.Inputs[0]), terms.Conjuncts(p.Exprs...)))
	case logical.Project:
		found = underAliases(o.constraintsOf(p.Inputs[0]), p.Exprs)
	case logical.Aggregate:
		if keys, columns := partsOf(p); len(keys) > 0 {
			found = underAliases(terms.Where(o.constraintsOf(p.Inputs[0]), terms.IDsOf(keys).Cover), columns)
		}
	case logical.Join:
		for side, input := range p.Inputs {
			if terms.MayDrop(op.Type, 1-side) {
				found = append(found, o.constraintsOf(input)...)
			}
		}
		if terms.IsInner(op.Type) {
			found = consequences(append(found, terms.Conjuncts(p.Exprs...)...))
		}
	case logical.Expand, *logical.MapPartitions:
	default:
		if len(p.Inputs) == 1 {
			found = o.constraintsOf(p.Inputs[0])
		}
	}
	if len(found) > 0 {
		found = terms.Where(found[:min(len(found), maxConstraints)], columnsOf(p).Cover)
	}
	o.constraints[p] = found
	return found
}

// underAliases adds the same constraints in terms of the columns that an operator makes.
func underAliases(constraints, columns []*expr.Expr) []*expr.Expr {
	aliases := terms.Where(columns, terms.Is[expr.Alias])
	if len(aliases) == 0 || len(constraints) == 0 {
		return constraints
	}
	return terms.Distinct(slices.Concat(constraints, terms.Swap(constraints, expr.Each(aliases, terms.Unaliased), terms.Columns(aliases))))
}

// consequences adds to some conditions what follows from them. It leaves out those that should not be tested twice.
func consequences(conditions []*expr.Expr) []*expr.Expr {
	conditions = terms.Where(conditions, func(e *expr.Expr) bool { return terms.Deterministic(e) && !e.Any(terms.Is[*expr.UDF]) })
	var derived []*expr.Expr
	for _, equality := range conditions {
		if terms.Callee(equality) != "=" || !terms.All(equality.Args, terms.Is[expr.Column]) || len(derived) > maxConstraints {
			continue
		}
		for _, other := range conditions {
			if used := terms.Used(other); len(used) == 1 && terms.Callee(other) != "isnotnull" && !other.Any(terms.Is[expr.Subquery]) && used.Meet(equality) {
				derived = append(derived, terms.Swap([]*expr.Expr{other}, equality.Args, []*expr.Expr{equality.Args[1], equality.Args[0]})...)
			}
		}
	}
	var notNull []*expr.Expr
	for _, condition := range conditions {
		if terms.Callee(condition) == "isnotnull" {
			condition = condition.Args[0]
		}
		for _, column := range nullMakers(condition) {
			notNull = append(notNull, terms.Test("isnotnull", column))
		}
	}
	return terms.Distinct(slices.Concat(notNull, conditions, derived))
}

// nullMakers lists the columns that make an expression null if they are.
func nullMakers(e *expr.Expr) (columns []*expr.Expr) {
	if terms.Is[expr.Column](e) && e.Nullable {
		return []*expr.Expr{e}
	}
	for i := 0; i < len(e.Args) && functions.NullIntolerant(e); i++ {
		columns = append(columns, nullMakers(e.Args[i])...)
	}
	return columns
}
