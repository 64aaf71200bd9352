package optimizer

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// pruneColumns drops each column as early as it can, and with it whatever only computed that column.
func pruneColumns(o *Optimizer, root *plan) *plan { return o.prune(root, columnsOf(root)) }

// prune gives a plan that has at least the needed columns.
func (o *Optimizer) prune(p *plan, needed terms.IDs) *plan {
	switch op := p.Op.(type) {
	case logical.Project:
		columns := terms.Where(p.Exprs, needed.Has)
		return p.With(columns...).On(o.prune(p.Inputs[0], terms.Used(columns...)))
	case logical.Filter:
		return p.On(o.prune(p.Inputs[0], needed.Plus(terms.Used(p.Exprs...))))
	case logical.Aggregate:
		keys, columns := partsOf(p)
		p, needed = p.With(append(keys, terms.Where(columns, needed.Has)...)...), terms.IDs{}
	case logical.Window, logical.EvalPython:
		if p = p.With(terms.Where(p.Exprs, needed.Has)...); len(p.Exprs) == 0 {
			return o.prune(p.Inputs[0], needed)
		}
	case logical.Expand:
		p, needed = pruneExpand(p, op, needed), terms.IDs{}
	case logical.Union:
		if columns := terms.Where(p.Output(), needed.Has); len(columns) < len(p.Output()) {
			p = o.projectBranches(p.At, columns, p)
		}
		return p.On(terms.Map(p.Inputs, func(input *plan) *plan { return pruneColumns(o, input) })...)
	case *logical.MapPartitions:
		return p.On(pruneColumns(o, p.Inputs[0]))
	}
	needed = needed.Plus(terms.Used(p.Exprs...))
	return p.On(terms.Map(p.Inputs, func(input *plan) *plan {
		input = o.prune(input, needed)
		if is[logical.LocalLimit](input) || is[logical.Offset](input) { // a limit's parts stay together
			return input
		}
		return selecting(terms.Where(input.Output(), needed.Has), input)
	})...)
}

// pruneExpand keeps a column even if none is needed, so that its rows can still be counted.
func pruneExpand(p *plan, op logical.Expand, needed terms.IDs) *plan {
	columns := p.Exprs[:op.Columns]
	if !slices.ContainsFunc(columns, needed.Has) {
		needed = terms.IDsOf(columns[len(columns)-1:])
	}
	var kept []*expr.Expr
	for i, e := range p.Exprs {
		if needed.Has(columns[i%op.Columns]) {
			kept = append(kept, e)
		}
	}
	if len(kept) == len(p.Exprs) {
		return p
	}
	return logical.New(p.At, logical.Expand{Columns: len(terms.Where(columns, needed.Has))}, kept, p.Inputs...)
}

// collapseProject merges a Project into the Project or the Aggregate below it, and removes one that changes nothing.
func collapseProject(o *Optimizer, p *plan) *plan {
	if !is[logical.Project](p) {
		return p
	}
	switch input := p.Inputs[0]; {
	case terms.SameList(p.Exprs, input.Output()):
		return collapseProject(o, input)
	case is[logical.Project](input) && mayInline(p.Exprs, input.Exprs):
		return collapseProject(o, project(p.At, inlineNamed(p.Exprs, input.Exprs), input.Inputs[0]))
	case is[logical.Aggregate](input) && !terms.Holds(p.Exprs, terms.IsPython):
		if keys, columns := partsOf(input); mayInline(p.Exprs, columns) {
			return aggregate(input.At, keys, inlineNamed(p.Exprs, columns), input.Inputs[0])
		}
	}
	return p
}

// mayInline reports whether merging would compute nothing twice that costs anything, and move nothing random.
func mayInline(upper, lower []*expr.Expr) bool {
	uses := map[int]int{}
	for _, column := range terms.Find(upper, terms.Is[expr.Column]) {
		uses[column.ID()]++
	}
	return terms.All(lower, func(column *expr.Expr) bool {
		computed := terms.Unaliased(column)
		cheap := terms.Is[expr.Column](computed) || terms.Is[expr.Literal](computed)
		return uses[column.ID()] == 0 || cheap || uses[column.ID()] == 1 && terms.Deterministic(computed) && isModest([]*expr.Expr{computed})
	})
}

// extractPythonUDFs gives Python's functions an operator of their own, since rows must travel to a Python worker and back.
func extractPythonUDFs(o *Optimizer, p *plan) *plan {
	if is[logical.EvalPython](p) || len(p.Inputs) != 1 || !terms.Holds(p.Exprs, terms.IsPython) {
		return p
	} else if is[logical.Aggregate](p) && outsideAggregates(p, terms.IsPython) {
		return extractPythonUDFs(o, o.splitAggregate(p))
	}
	ready := terms.Distinct(terms.Find(p.Exprs, func(e *expr.Expr) bool { return isPythonChain(e) && !e.Any(terms.Is[expr.Variable]) }))
	if len(ready) == 0 {
		return p
	}
	arrow := ready[0].Op.(*expr.UDF).Arrow
	ready = terms.Where(ready, func(e *expr.Expr) bool { return e.Op.(*expr.UDF).Arrow == arrow })
	results := expr.Each(ready, func(e *expr.Expr) *expr.Expr { return o.alias("pythonUDF"+strconv.Itoa(terms.Index(ready, e)), e) })
	evaluated := logical.New(ready[0].At, logical.EvalPython{Arrow: arrow}, results, p.Inputs[0])
	rest := logical.New(p.At, p.Op, terms.Swap(p.Exprs, ready, terms.Columns(results)), evaluated)
	return selecting(p.Output(), extractPythonUDFs(o, rest))
}

// isPythonChain reports whether one trip to Python can compute an expression: a function of plain values, or of just another such.
func isPythonChain(e *expr.Expr) bool {
	return terms.IsPython(e) && (!terms.Holds(e.Args, terms.IsPython) || len(e.Args) == 1 && isPythonChain(e.Args[0]))
}
