package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file has the small tests and makers of plans that the rules share.

func is[Op logical.Op](p *plan) bool {
	_, ok := p.Op.(Op)
	return ok
}

// over returns the input of an operator of one kind, if that is of another kind.
func over[Upper, Lower logical.Op](p *plan) (*plan, bool) {
	if is[Upper](p) && is[Lower](p.Inputs[0]) {
		return p.Inputs[0], true
	}
	return nil, false
}

func columnsOf(p *plan) terms.IDs { return terms.IDsOf(p.Output()) }

func project(at vocab.Span, columns []*expr.Expr, input *plan) *plan {
	return logical.New(at, logical.Project{}, columns, input)
}

// selecting is project, unless the input has just those columns.
func selecting(columns []*expr.Expr, input *plan) *plan {
	if terms.SameList(columns, input.Output()) {
		return input
	}
	return project(input.At, columns, input)
}

// filtered needs no condition.
func filtered(at vocab.Span, conditions []*expr.Expr, input *plan) *plan {
	if len(conditions) == 0 {
		return input
	}
	return logical.New(at, logical.Filter{}, terms.And(conditions...), input)
}

func aggregate(at vocab.Span, keys, columns []*expr.Expr, input *plan) *plan {
	return logical.New(at, logical.Aggregate{Keys: len(keys)}, slices.Concat(keys, columns), input)
}

// partsOf gives an Aggregate's keys and its columns.
func partsOf(p *plan) (keys, columns []*expr.Expr) {
	count := p.Op.(logical.Aggregate).Keys
	return p.Exprs[:count:count], p.Exprs[count:]
}

func join(at vocab.Span, op logical.Join, conditions []*expr.Expr, left, right *plan) *plan {
	return logical.New(at, op, terms.And(conditions...), left, right)
}

// withInput is p with one of its inputs replaced.
func withInput(p *plan, index int, input *plan) *plan {
	inputs := slices.Clone(p.Inputs)
	inputs[index] = input
	return p.On(inputs...)
}

// underProject looks through a Project, if there is one. The function puts it back over another input.
func underProject(p *plan) (*plan, func(*plan) *plan) {
	if is[logical.Project](p) && terms.Deterministic(p.Exprs...) {
		return p.Inputs[0], func(input *plan) *plan { return p.On(input) }
	}
	return p, func(input *plan) *plan { return input }
}

// nothing has the columns of a plan, and no row.
func nothing(like *plan) *plan { return logical.New(like.At, &logical.LocalRelation{}, like.Output()) }

func (o *Optimizer) alias(name string, e *expr.Expr) *expr.Expr {
	return terms.Alias(o.NewID(), name, e)
}

// named makes a column of an expression, unless it is one.
func (o *Optimizer) named(e *expr.Expr) *expr.Expr {
	if terms.Is[expr.Column](e) {
		return e
	}
	return o.alias(terms.Speller{}.Text(e), e)
}

// renamed gives columns new IDs.
func (o *Optimizer) renamed(columns []*expr.Expr) []*expr.Expr {
	return expr.Each(columns, func(column *expr.Expr) *expr.Expr { return o.alias(column.Name(), terms.Unaliased(column)) })
}

// inlineNamed is terms.Inline for the columns of a Project, which keep their IDs.
func inlineNamed(columns, aliases []*expr.Expr) []*expr.Expr {
	inlined := terms.Inline(columns, aliases)
	for i, column := range columns {
		if inlined[i].ID() != column.ID() {
			inlined[i] = terms.As(column, inlined[i])
		}
	}
	return inlined
}

// maxTerms bounds an expression that a rule makes by inlining, which can double its size at each operator.
const maxTerms = 2_000

func isModest(list []*expr.Expr) bool {
	count := 0
	return !terms.Holds(list, func(*expr.Expr) bool { count++; return count > maxTerms })
}
