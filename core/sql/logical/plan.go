// Package logical holds what a query asks for, as an immutable tree, before anything says how to compute it.
// The DataFrame API in both languages and SQL text all build this one kind of plan.
package logical

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Plan is an Op applied to inputs. It is never changed: a rule makes a new one.
type Plan struct {
	Op Op
	// Exprs are all its expressions, so that a rule can rewrite them without knowing the Op. Each Op says what they mean.
	Exprs  []*expr.Expr
	Inputs []*Plan
	At     vocab.Span
	// Analyzed is set on a plan in which all is resolved, so that analysis need not enter it again.
	Analyzed bool
	// Frame numbers the DataFrame whose whole plan this is, if any. Only analysis reads it, to find ambiguous self-joins.
	Frame int
}

// An Op is one of the types in ops.go. They have Spark's names.
type Op interface{ isOp() }

func New(at vocab.Span, op Op, exprs []*expr.Expr, inputs ...*Plan) *Plan {
	return &Plan{Op: op, Exprs: exprs, Inputs: inputs, At: at}
}

// On is p on other inputs.
func (p *Plan) On(inputs ...*Plan) *Plan {
	if slices.Equal(inputs, p.Inputs) {
		return p
	}
	return New(p.At, p.Op, p.Exprs, inputs...)
}

// With is p with other expressions.
func (p *Plan) With(exprs ...*expr.Expr) *Plan {
	if slices.Equal(exprs, p.Exprs) {
		return p
	}
	return New(p.At, p.Op, exprs, p.Inputs...)
}

// Up rewrites a tree from its leaves, and Down from its root. What the rule leaves alone keeps its identity.
func (p *Plan) Up(rule func(*Plan) *Plan) *Plan {
	return rule(p.eachInput(func(input *Plan) *Plan { return input.Up(rule) }))
}

func (p *Plan) Down(rule func(*Plan) *Plan) *Plan {
	return rule(p).eachInput(func(input *Plan) *Plan { return input.Down(rule) })
}

func (p *Plan) eachInput(change func(*Plan) *Plan) *Plan {
	inputs := make([]*Plan, len(p.Inputs))
	for i, input := range p.Inputs {
		inputs[i] = change(input)
	}
	return p.On(inputs...)
}
