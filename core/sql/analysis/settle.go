package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Settle brings an analysed plan up to date with the columns that missing tables have gained since. Use it before reading the
// columns of a plan that was kept, and before comparing two plans. A plan without missing tables comes back as it is.
func (a *Analyzer) Settle(plan *logical.Plan) *logical.Plan {
	for learnt := 0; learnt != a.missing.learnt; { // A union may teach one table what another has learnt.
		learnt = a.missing.learnt
		plan = a.settle(plan)
	}
	return plan
}

func (a *Analyzer) settle(p *logical.Plan) *logical.Plan {
	if done := a.missing.settled[p]; done != nil {
		return done
	}
	learnt := a.missing.learnt
	op, exprs := a.settleLists(p)
	if slices.ContainsFunc(exprs, hasSubquery) {
		exprs = each(exprs, a.settleSubqueries)
	}
	inputs := each(p.Inputs, a.settle)
	done := p
	if !slices.Equal(exprs, p.Exprs) || !slices.Equal(inputs, p.Inputs) {
		done = a.pairAgain(node(p.At, op, exprs, inputs...))
		done.Frame = p.Frame
	}
	if learnt == a.missing.learnt {
		a.missing.settled[p], a.missing.settled[done] = done, done
	}
	return done
}

// settleLists puts the learnt columns into each list of columns that an operator has.
func (a *Analyzer) settleLists(p *logical.Plan) (logical.Op, []*expr.Expr) {
	switch op := p.Op.(type) {
	case logical.Aggregate:
		keys := a.withLearnt(p.Exprs[:op.Keys])
		return logical.Aggregate{Keys: len(keys)}, slices.Concat(keys, a.withLearnt(p.Exprs[op.Keys:]))
	case logical.Expand:
		return logical.Expand{Columns: len(a.withLearnt(p.Exprs[:op.Columns]))}, a.withLearnt(p.Exprs)
	case logical.Filter, logical.Join:
		return op, p.Exprs
	}
	return p.Op, a.withLearnt(p.Exprs)
}

// withLearnt puts before each open column those that its table has gained since.
func (a *Analyzer) withLearnt(list []*expr.Expr) []*expr.Expr {
	if !isOpen(list) {
		return list
	}
	longer := make([]*expr.Expr, 0, len(list)+1)
	for _, e := range list {
		if !e.IsOpen() {
			longer = append(longer, e)
			continue
		}
		open := e.AsColumn()
		op, count := open.Op.(expr.Column), len(a.missing.readings[e.ID()].table.columns)
		if op.Named == count {
			longer = append(longer, e)
			continue
		}
		for ; op.Named < count; op.Named++ {
			column := a.learntColumn(open, op.Named)
			if is[expr.Alias](e) { // the fields of a struct
				field := call(e.At, "getitem", e.Args[0], constant(e.At, column.Name(), types.String))
				column = withOp(e.With(field), expr.Alias{ID: column.ID(), Name: column.Name()})
			}
			longer = append(longer, column)
		}
		if is[expr.Alias](e) {
			longer = append(longer, withOp(e, expr.Alias{ID: op.ID, Name: op.Name, Open: true, Named: count}))
		} else {
			longer = append(longer, withOp(e, op))
		}
	}
	return longer
}

func (a *Analyzer) settleSubqueries(whole *expr.Expr) *expr.Expr {
	return whole.Up(func(e *expr.Expr) *expr.Expr {
		if op, ok := e.Op.(expr.Subquery); ok {
			if plan := a.settle(planIn(e)); plan != planIn(e) {
				op.Plan = plan
				return withOp(e, op)
			}
		}
		return e
	})
}

// pairAgain keeps the two sides of a set operation in step.
func (a *Analyzer) pairAgain(p *logical.Plan) *logical.Plan {
	switch p.Op.(type) {
	case logical.Union, logical.Intersect, logical.Except:
		left, right := p.Inputs[0].Output(), p.Inputs[1].Output()
		if isOpen(left) {
			a.share(right, left, false)
			return on(p, p.Inputs[0], a.selecting(p.At, a.fit(p.At, right, namesOf(left), false), p.Inputs[1]))
		}
	}
	return p
}
