package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// decorrelated is a subquery's plan without its references to the query around it.
type decorrelated struct {
	plan *plan
	// columns are the subquery's own, and conditions what a row of the plan must pass to belong to a row of the outer query.
	columns, conditions []*expr.Expr
	// aggregated is set if each outer row has at most one. It then has ofNoRows for its first column where it has none.
	aggregated bool
	ofNoRows   *expr.Expr
}

// decorrelate reports false for the few shapes of subquery that are not modelled.
func (o *Optimizer) decorrelate(subquery *expr.Expr, outer *plan) (decorrelated, bool) {
	op := subquery.Op.(expr.Subquery)
	inner := rewriteSubqueries(o, finishAnalysis(o, terms.PlanIn(subquery)))
	if count, input, limited := LimitOf(inner); limited && count > 0 && op.Kind == expr.Exists {
		inner = input
	}
	c := correlation{Optimizer: o, outer: outer, ok: true}
	d := decorrelated{columns: inner.Output()}
	d.ofNoRows, d.aggregated = valueOfNoRows(inner)
	c.mayTotal = d.aggregated && op.Kind == expr.Scalar
	var conditions []*expr.Expr
	d.plan, conditions = c.pullUp(inner)
	d.conditions = terms.Replace(conditions, asOwn)
	return d, c.ok
}

// valueOfNoRows is the first column of a plan that aggregates all its rows into one, if there are none.
func valueOfNoRows(p *plan) (*expr.Expr, bool) {
	value := p.Output()[:1]
	for ; is[logical.Project](p); p = p.Inputs[0] {
		value = terms.Inline(value, p.Exprs)
	}
	if op, ok := p.Op.(logical.Aggregate); !ok || op.Keys > 0 {
		return nil, false
	}
	value = terms.Inline(value, p.Exprs)
	calls := terms.Find(value, terms.IsAggregate)
	return terms.Swap(value, calls, expr.Each(calls, ofNoRows))[0].Up(simplified), true
}

// asOwn makes a Column of an Outer, for a condition that has moved to the join.
func asOwn(e *expr.Expr) *expr.Expr {
	outer, ok := e.Op.(expr.Outer)
	if !ok {
		return nil
	}
	column := *e
	column.Op = expr.Column{ID: outer.ID, Name: outer.Name}
	return &column
}

func isCorrelated(e *expr.Expr) bool { return e.Any(terms.Is[expr.Outer]) }

// A correlation is the pulling up of one subquery's conditions.
type correlation struct {
	*Optimizer
	outer *plan
	// mayTotal is set until it has passed the one aggregate without keys whose missing rows the caller makes up for.
	mayTotal bool
	ok       bool
}

// pullUp takes the conditions that mention the outer query out of a plan, and keeps the columns that they need.
func (c *correlation) pullUp(p *plan) (*plan, []*expr.Expr) {
	if op, ok := p.Op.(logical.Aggregate); ok && op.Keys == 0 {
		allowed := c.mayTotal
		c.mayTotal = false
		pulled, conditions := c.pullUpFrom(p)
		c.ok = c.ok && (allowed || conditions == nil)
		return pulled, conditions
	}
	return c.pullUpFrom(p)
}

func (c *correlation) pullUpFrom(p *plan) (*plan, []*expr.Expr) {
	var conditions []*expr.Expr
	for side, input := range p.Inputs {
		pulled, own := c.pullUp(input)
		if op, isJoin := p.Op.(logical.Join); own != nil && len(p.Inputs) > 1 && (!isJoin || !terms.MayDrop(op.Type, 1-side)) {
			c.ok = false
		}
		p, conditions = withInput(p, side, pulled), append(conditions, own...)
	}
	if op, isJoin := p.Op.(logical.Join); is[logical.Filter](p) || isJoin && terms.IsInner(op.Type) {
		own, rest := terms.Split(terms.Conjuncts(p.Exprs...), isCorrelated)
		if isJoin {
			return p.With(terms.And(rest...)...), append(conditions, own...)
		}
		return filtered(p.At, rest, p.Inputs[0]), append(conditions, own...)
	}
	if c.ok = c.ok && !slices.ContainsFunc(p.Exprs, isCorrelated); conditions == nil {
		return p, nil
	}
	switch p.Op.(type) {
	case logical.Project:
		return p.With(withNeeded(p.Exprs, conditions)...), conditions
	case logical.Aggregate:
		input := p.Inputs[0]
		if !terms.All(conditions, pinsAColumn) {
			input, conditions = c.joinedToDomain(input, conditions)
		}
		keys, columns := partsOf(p)
		return aggregate(p.At, withNeeded(keys, conditions), withNeeded(columns, conditions), input), conditions
	case logical.Deduplicate:
		c.ok = c.ok && len(p.Exprs) == 0 && terms.All(conditions, pinsAColumn)
	case logical.Sort, logical.Join, logical.Generate, logical.Repartition:
	default:
		c.ok = false
	}
	return p, conditions
}

// withNeeded adds the columns that some conditions read.
func withNeeded(columns, conditions []*expr.Expr) []*expr.Expr {
	_, missing := terms.Split(terms.Distinct(terms.Find(conditions, terms.Is[expr.Column])), terms.IDsOf(columns).Has)
	return slices.Concat(columns, missing)
}

// pinsAColumn reports whether a condition leaves each outer row one value of the columns that it reads, so that grouping by those is safe.
func pinsAColumn(condition *expr.Expr) bool {
	outerOnly := func(e *expr.Expr) bool { return len(terms.Used(e)) == 0 }
	name, args := terms.Callee(condition), condition.Args
	return outerOnly(condition) || (name == "=" || name == "<=>") && slices.ContainsFunc(args, outerOnly) && slices.ContainsFunc(args, terms.Is[expr.Column])
}

// joinedToDomain tests conditions against each distinct value of the outer columns. What is left to test above is which value a row was for.
func (c *correlation) joinedToDomain(p *plan, conditions []*expr.Expr) (*plan, []*expr.Expr) {
	outers := terms.Distinct(terms.Find(conditions, terms.Is[expr.Outer]))
	keys := terms.Replace(outers, asOwn)
	values := c.renamed(keys)
	c.ok = c.ok && terms.All(keys, columnsOf(c.outer).Has)
	var same []*expr.Expr
	for i, outer := range outers {
		same = append(same, terms.Test("<=>", values[i].AsColumn(), outer))
	}
	domain := aggregate(p.At, keys, values, c.outer)
	return join(p.At, logical.Join{Type: logical.Inner}, terms.Swap(conditions, outers, terms.Columns(values)), domain, p), same
}
