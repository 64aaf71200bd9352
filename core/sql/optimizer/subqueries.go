package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// rewriteSubqueries turns IN, EXISTS and each correlated subquery into a join. Run once for each row, they would be a job for each row.
func rewriteSubqueries(o *Optimizer, root *plan) *plan {
	return root.Up(func(p *plan) *plan {
		if !terms.Holds(p.Exprs, terms.Is[expr.Subquery]) {
			return p
		} else if is[logical.Aggregate](p) && outsideAggregates(p, needsJoin) {
			return rewriteSubqueries(o, o.splitAggregate(p))
		}
		return selecting(p.Output(), o.withJoins(p))
	})
}

func needsJoin(e *expr.Expr) bool {
	op, ok := e.Op.(expr.Subquery)
	return ok && (op.Kind != expr.Scalar || op.Correlated > 0)
}

func (o *Optimizer) withJoins(p *plan) *plan {
	if is[logical.Filter](p) {
		tests, rest := terms.Split(terms.Conjuncts(p.Exprs...), isMembershipTest)
		if tests != nil {
			joined := rewriteSubqueries(o, filtered(p.At, rest, p.Inputs[0]))
			for _, test := range tests {
				joined = o.semiJoined(test, joined)
			}
			return joined
		}
	}
	inputs := slices.Clone(p.Inputs)
	var joinIn func(e *expr.Expr, negated bool) *expr.Expr
	joinIn = func(e *expr.Expr, negated bool) *expr.Expr {
		isNot := terms.Callee(e) == "not"
		if e = e.With(expr.Each(e.Args, func(arg *expr.Expr) *expr.Expr { return joinIn(arg, isNot) })...); !needsJoin(e) {
			return e
		}
		side := slices.IndexFunc(inputs, func(input *plan) bool { return columnsOf(input).Cover(e) })
		if side < 0 {
			return unknownSubquery(e)
		}
		e, inputs[side] = o.valueOf(e, negated, inputs[side])
		return e
	}
	exprs := expr.Each(p.Exprs, func(e *expr.Expr) *expr.Expr { return joinIn(e, false) })
	return p.With(exprs...).On(inputs...)
}

// isMembershipTest reports whether a whole condition is IN or a correlated EXISTS, or the opposite of one.
func isMembershipTest(e *expr.Expr) bool {
	if terms.Callee(e) == "not" {
		e = e.Args[0]
	}
	op, ok := e.Op.(expr.Subquery)
	return ok && (op.Kind == expr.In || op.Kind == expr.Exists && op.Correlated > 0) && !terms.Holds(e.Args, needsJoin)
}

func unknownSubquery(e *expr.Expr) *expr.Expr {
	return functions.Literal(e.At, &data.Gap{At: e.At, Message: vocab.Say("query.correlation")}, e.Type).OrNull(true)
}

func (o *Optimizer) semiJoined(test *expr.Expr, outer *plan) *plan {
	op, subquery := logical.Join{Type: logical.LeftSemi, FromSubquery: true}, test
	if terms.Callee(test) == "not" {
		op.Type, subquery = logical.LeftAnti, test.Args[0]
	}
	inner, ok := o.decorrelate(subquery, outer)
	if !ok {
		return filtered(test.At, []*expr.Expr{unknownSubquery(test)}, outer)
	}
	op.Hints[1] = hintOf(terms.PlanIn(subquery))
	// NOT IN drops a row unless it surely differs from every value, so a null counts as a match.
	return join(subquery.At, op, append(inner.equalities(subquery, op.Type == logical.LeftAnti), inner.conditions...), outer, inner.plan)
}

// equalities are what IN compares.
func (d decorrelated) equalities(subquery *expr.Expr, orUnknown bool) (list []*expr.Expr) {
	for i, sought := range subquery.Args[:len(subquery.Args)-subquery.Op.(expr.Subquery).Correlated] {
		equal := terms.Test("=", sought, d.columns[i])
		if orUnknown && (sought.Nullable || d.columns[i].Nullable) {
			equal = terms.Test("or", equal, terms.Test("isnull", equal))
		}
		list = append(list, equal)
	}
	return list
}

// valueOf joins a subquery to the rows that use it, and gives what stands for it in those.
func (o *Optimizer) valueOf(subquery *expr.Expr, negated bool, outer *plan) (*expr.Expr, *plan) {
	op, at := subquery.Op.(expr.Subquery), subquery.At
	if op.Kind == expr.Exists && op.Correlated == 0 {
		first := logical.New(at, logical.Limit{Count: 1}, nil, project(at, []*expr.Expr{o.alias("col", terms.Int(at, 1))}, terms.PlanIn(subquery)))
		return terms.Test("isnotnull", &expr.Expr{Op: expr.Subquery{Plan: first}, At: at, Resolved: true, Type: types.Of(types.Integer), Nullable: true}), outer
	}
	inner, ok := o.decorrelate(subquery, outer)
	if !ok {
		return unknownSubquery(subquery), outer
	} else if op.Kind == expr.Scalar {
		return o.scalarJoined(subquery, inner, outer)
	}
	exists := o.alias("exists", terms.Bool(at, false)).AsColumn()
	conditions := append(inner.equalities(subquery, negated), inner.conditions...)
	outer = join(at, logical.Join{Type: logical.ExistenceJoin, FromSubquery: true, Exists: exists}, conditions, outer, inner.plan)
	return exists, outer
}

func (o *Optimizer) scalarJoined(subquery *expr.Expr, inner decorrelated, outer *plan) (*expr.Expr, *plan) {
	value, op := inner.columns[0].OrNull(true), logical.Join{Type: logical.LeftSingle}
	if inner.aggregated {
		op.Type = logical.LeftOuter
	}
	// A row without a match must get what the aggregate gives for no rows, which for a count is not null.
	if otherwise := inner.ofNoRows; otherwise != nil && !terms.IsLiteral(otherwise, nil) {
		matched := o.alias("alwaysTrue", terms.Bool(subquery.At, true))
		inner.plan = project(subquery.At, append(slices.Clip(inner.plan.Output()), matched), inner.plan)
		value = terms.Call("if", value.Type, terms.Test("isnull", matched.AsColumn().OrNull(true)), otherwise, value)
	}
	return value, join(subquery.At, op, inner.conditions, outer, inner.plan)
}

// mergeScalarSubqueries computes in one pass the subqueries that aggregate the same rows.
func mergeScalarSubqueries(_ *Optimizer, root *plan) *plan {
	var found []*expr.Expr
	root.Up(func(p *plan) *plan {
		found = append(found, terms.Find(p.Exprs, terms.Is[expr.Subquery])...)
		return p
	})
	merged := map[*plan]expr.Subquery{}
	for len(found) > 0 {
		first := terms.PlanIn(found[0])
		rows, _ := aggregatedRows(first)
		if rows == nil {
			found = found[1:]
			continue
		}
		var alike []*expr.Expr
		alike, found = terms.Split(found, func(e *expr.Expr) bool {
			other, _ := aggregatedRows(terms.PlanIn(e))
			return other != nil && terms.PlanFingerprint(other) == terms.PlanFingerprint(rows)
		})
		mergeAggregates(alike, merged)
	}
	return root.Up(func(p *plan) *plan {
		return p.With(terms.Replace(p.Exprs, func(e *expr.Expr) *expr.Expr {
			if !terms.Is[expr.Subquery](e) || merged[terms.PlanIn(e)].Plan == nil {
				return nil
			}
			changed := *e
			changed.Op = merged[terms.PlanIn(e)]
			return &changed
		})...)
	})
}

// aggregatedRows takes apart a plan that gives one column from all the rows of another.
func aggregatedRows(p *plan) (rows *plan, column []*expr.Expr) {
	if op, ok := p.Op.(logical.Aggregate); !ok || op.Keys > 0 || len(DistinctGroups(p)) > 0 {
		return nil, nil
	} else if below, _ := underProject(p.Inputs[0]); below != p.Inputs[0] {
		return below, inlineNamed(p.Exprs, p.Inputs[0].Exprs)
	}
	return p.Inputs[0], p.Exprs
}

func mergeAggregates(subqueries []*expr.Expr, merged map[*plan]expr.Subquery) {
	first := terms.PlanIn(subqueries[0])
	rows, _ := aggregatedRows(first)
	var columns []*expr.Expr
	for _, e := range subqueries {
		own, column := aggregatedRows(terms.PlanIn(e))
		columns = append(columns, terms.Swap(column, own.Output(), rows.Output())...)
	}
	if len(terms.Distinct(expr.Each(columns, terms.Unaliased))) < 2 {
		return
	}
	all := aggregate(first.At, nil, columns, selecting(terms.Where(rows.Output(), terms.Used(columns...).Has), rows))
	for i, e := range subqueries {
		merged[terms.PlanIn(e)] = expr.Subquery{Plan: all, Column: i}
	}
}
