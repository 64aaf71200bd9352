package optimizer

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// finishAnalysis removes what only served to find names, moves each hint to its join, and splits each limit into its two halves.
func finishAnalysis(o *Optimizer, root *plan) *plan {
	return root.Down(func(p *plan) *plan {
		if op, ok := p.Op.(logical.Join); ok {
			if op.Hints = [2]string{cmp.Or(op.Hints[0], hintOf(p.Inputs[0])), cmp.Or(op.Hints[1], hintOf(p.Inputs[1]))}; op.Hints != [2]string{} {
				return logical.New(p.At, op, p.Exprs, p.Inputs...)
			}
		}
		return p
	}).Up(func(p *plan) *plan {
		switch op := p.Op.(type) {
		case logical.SubqueryAlias, logical.Hint:
			return p.Inputs[0]
		case logical.Limit:
			if !is[logical.LocalLimit](p.Inputs[0]) {
				return limited(p.At, op.Count, p.Inputs[0])
			}
		case logical.Union:
			return withInput(p, 0, o.withoutRepeats(p.Inputs[0]))
		}
		return p.With(expr.Each(p.Exprs, func(e *expr.Expr) *expr.Expr { return e.Up(plainOperator) })...)
	})
}

// hintOf finds the hint that a join's side carries. It does not look past another join or a union.
func hintOf(p *plan) string {
	switch op := p.Op.(type) {
	case logical.Hint:
		return op.Name
	case logical.Intersect, logical.Except:
		return hintOf(p.Inputs[0])
	}
	if len(p.Inputs) == 1 {
		return hintOf(p.Inputs[0])
	}
	return ""
}

// withoutRepeats gives a column that stands twice an ID of its own, since in a union the two may come to differ.
func (o *Optimizer) withoutRepeats(p *plan) *plan {
	seen := terms.IDs{}
	return selecting(expr.Each(p.Output(), func(column *expr.Expr) *expr.Expr {
		if seen.Has(column) {
			return o.alias(column.Name(), column)
		}
		seen[column.ID()] = true
		return column
	}), p)
}

var synonyms = map[string]string{"==": "=", "<>": "!=", "!": "not", "equal_null": "<=>"}

// plainOperator leaves the rules one spelling of each comparison.
func plainOperator(e *expr.Expr) *expr.Expr {
	switch name := terms.Callee(e); {
	case synonyms[name] != "":
		return terms.Test(synonyms[name], e.Args...).OrNull(e.Nullable)
	case name == "between" && terms.Deterministic(e):
		return terms.Test("and", terms.Test(">=", e.Args[0], e.Args[1]), terms.Test("<=", e.Args[0], e.Args[2]))
	case name == "in" && len(e.Args) == 2:
		return terms.Test("=", e.Args...)
	}
	return e
}
