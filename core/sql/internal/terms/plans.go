package terms

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// WindowKeys and WindowOrders are those of an Over, or of an Alias of one.
func WindowKeys(e *expr.Expr) []*expr.Expr {
	over := Unaliased(e)
	return over.Args[1 : 1+over.Op.(expr.Over).Keys]
}

func WindowOrders(e *expr.Expr) []*expr.Expr { return Unaliased(e).Args[1+len(WindowKeys(e)):] }

// ExpandedRows gives the cells of each row that an Expand makes.
func ExpandedRows(op logical.Expand, exprs []*expr.Expr) [][]*expr.Expr {
	return slices.Collect(slices.Chunk(exprs[op.Columns:], op.Columns))
}

// PlanIn is that of a Subquery.
func PlanIn(e *expr.Expr) *logical.Plan { return e.Op.(expr.Subquery).Plan.(*logical.Plan) }

// withPlan is a Subquery with another plan.
func withPlan(e *expr.Expr, plan *logical.Plan) *expr.Expr {
	if plan == PlanIn(e) {
		return e
	}
	changed, op := *e, e.Op.(expr.Subquery)
	op.Plan = plan
	changed.Op = op
	return &changed
}

// InSubqueries changes the plan of each subquery that one operator has.
func InSubqueries(p *logical.Plan, change func(*logical.Plan) *logical.Plan) *logical.Plan {
	return p.With(Replace(p.Exprs, func(e *expr.Expr) *expr.Expr {
		if !Is[expr.Subquery](e) {
			return nil
		}
		return withPlan(e, change(PlanIn(e)))
	})...)
}

// EquiKeys splits a join's condition into the keys that must be equal, by side, and the rest.
func EquiKeys(join *logical.Plan) (keys [2][]*expr.Expr, rest []*expr.Expr) {
	left, right := IDsOf(join.Inputs[0].Output()), IDsOf(join.Inputs[1].Output())
	only := func(side IDs, e *expr.Expr) bool { return side.Meet(e) && side.Cover(e) }
	for _, condition := range Conjuncts(join.Exprs...) {
		name, pair := Callee(condition), condition.Args
		if name == "=" || name == "<=>" {
			if only(right, pair[0]) {
				pair = []*expr.Expr{pair[1], pair[0]}
			}
			if only(left, pair[0]) && only(right, pair[1]) {
				keys[0], keys[1] = append(keys[0], keysFor(name, pair[0])...), append(keys[1], keysFor(name, pair[1])...)
				continue
			}
		}
		rest = append(rest, condition)
	}
	return keys, rest
}

// keysFor makes two keys that are never null of one that may equal null.
func keysFor(comparison string, key *expr.Expr) []*expr.Expr {
	if comparison == "=" {
		return []*expr.Expr{key}
	}
	var zero types.Value = int64(0)
	switch t := key.Type; {
	case t.Kind == types.Boolean:
		zero = false
	case t.Kind == types.String || t.Kind == types.Binary:
		zero = ""
	case t.Kind == types.Decimal:
		zero = decimal.Zero
	case t.Floating():
		zero = 0.0
	case t.Nested():
		zero = []types.Value{}
	}
	return []*expr.Expr{Call("coalesce", key.Type, key, functions.Literal(key.At, zero, key.Type)), Test("isnull", key)}
}

// IsInner reports whether a join gives just the pairs that match.
func IsInner(kind logical.JoinType) bool { return kind == logical.Inner || kind == logical.Cross }

// MayDrop reports whether a row of a side, 0 or 1, that has no match leaves no trace in a join's result, and none is singled out for having one.
// Only such a side can be broadcast, since no one task sees all of its matches.
func MayDrop(kind logical.JoinType, side int) bool {
	return IsInner(kind) || kind != logical.FullOuter && (kind == logical.RightOuter) == (side == 0)
}
