package optimizer

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// foldConstants computes what depends on no row, and simplifies the conditions that this leaves.
func foldConstants(_ *Optimizer, p *plan) *plan {
	return p.With(expr.Each(p.Exprs, func(e *expr.Expr) *expr.Expr { return e.Up(simplified) })...)
}

var opposites = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "isnull": "isnotnull", "isnotnull": "isnull"}

func simplified(e *expr.Expr) *expr.Expr {
	name := terms.Callee(e)
	if (name != "" || terms.Is[expr.Cast](e)) && terms.All(e.Args, terms.Is[expr.Literal]) && !e.Type.Holds(types.Unknown) {
		if value, ok := functions.Fold(e); ok {
			return functions.Literal(e.At, value, e.Type)
		}
	}
	switch name {
	case "isnull", "isnotnull":
		if terms.Is[expr.Column](e.Args[0]) && !e.Args[0].Nullable {
			return terms.Bool(e.At, name == "isnotnull")
		}
	case "not":
		return negated(e)
	case "and", "or":
		for i, arg := range e.Args {
			if terms.IsLiteral(arg, name == "or") {
				return arg
			} else if terms.IsLiteral(arg, name == "and") {
				return e.Args[1-i]
			}
		}
		if name == "or" {
			return factored(e)
		}
	}
	return e
}

func negated(not *expr.Expr) *expr.Expr {
	inner := not.Args[0]
	switch name := terms.Callee(inner); {
	case name == "not":
		return inner.Args[0]
	case opposites[name] != "":
		return terms.Test(opposites[name], inner.Args...)
	case name == "or":
		return terms.Test("and", negated(terms.Test("not", inner.Args[0])), negated(terms.Test("not", inner.Args[1])))
	}
	return not
}

// factored takes out of an OR what both its sides require, which may be the equality that a join needs.
func factored(or *expr.Expr) *expr.Expr {
	left, right := terms.Conjuncts(or.Args[0]), terms.Conjuncts(or.Args[1])
	common, left := terms.Split(left, func(e *expr.Expr) bool { return terms.Has(right, e) && terms.Deterministic(e) })
	if common == nil {
		return or
	}
	if _, right = terms.Split(right, func(e *expr.Expr) bool { return terms.Has(common, e) }); left != nil && right != nil {
		common = append(common, terms.Test("or", terms.And(left...)[0], terms.And(right...)[0]))
	}
	return terms.And(common...)[0]
}

// convertToLocalRelation has the driver filter, project and limit the rows that it holds, so that no job is needed.
func convertToLocalRelation(o *Optimizer, p *plan) *plan {
	if len(p.Inputs) != 1 || !is[*logical.LocalRelation](p.Inputs[0]) || terms.Holds(p.Exprs, terms.IsPython) || terms.Holds(p.Exprs, terms.Is[expr.Subquery]) {
		return p
	}
	local, input := p.Inputs[0].Op.(*logical.LocalRelation), p.Inputs[0].Output()
	given := local.Rows
	var rows []*types.Row
	var work func(part data.Part)
	switch op := p.Op.(type) {
	case logical.Project:
		work = func(part data.Part) {
			compute := functions.CompileAll(part, p.Exprs, input)
			rows = terms.Map(given, func(row *types.Row) *types.Row { return &types.Row{Values: compute(row.Values)} })
		}
	case logical.Filter:
		work = func(part data.Part) {
			holds := functions.Compile(part, p.Exprs[0], input)
			rows = terms.Where(given, func(row *types.Row) bool { return Holds(part, holds(row.Values)) })
		}
	case logical.LocalLimit:
		work = func(data.Part) { rows = given[:min(op.Count, len(given))] }
	case logical.Limit:
		work = func(data.Part) { rows = given[:min(op.Count, len(given))] }
	}
	if work == nil || !o.OnDriver(func(part data.Part) { part.Allow(len(given)); work(part) }) {
		return p
	}
	return logical.New(p.Inputs[0].At, &logical.LocalRelation{Rows: rows, Gap: local.Gap}, p.Output())
}

// Holds reports whether a row passes a condition with this value. It gives up if that is not known.
func Holds(p data.Part, condition types.Value) bool {
	if gap := types.GapIn(condition); gap != nil {
		p.GiveUp(gap)
	}
	return condition == true
}
