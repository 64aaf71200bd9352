package analysis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A generator is a resolved call such as explode, and the columns that it adds.
type generator struct {
	call    *expr.Expr
	columns []*expr.Expr
	outer   bool
}

// resolveGenerator takes a call with an Alias or Aliases over it, or with neither.
func (s scope) resolveGenerator(written *expr.Expr) generator {
	names, several := written.Op.(expr.Aliases)
	function := unaliased(written)
	if several {
		function = written.Args[0]
	} else if is[expr.Alias](written) {
		names.Names = []string{written.Name()}
	}
	g := generator{call: s.expression(function), outer: strings.HasSuffix(callee(function), "_outer")}
	if !isGenerator(g.call) && names.Qualifier != "" {
		fail(written.At, "UNSUPPORTED_GENERATOR.NOT_GENERATOR", vocab.Say("sql.several-names"))
	} else if !isGenerator(g.call) {
		fail(written.At, "MULTI_ALIAS_WITHOUT_GENERATOR", vocab.Say("sql.several-names"))
	}
	checkPlacement(g.call.Args)
	schema, unknown := slices.Clone(functions.Columns(g.call)), g.call.Type.Kind == types.Unknown
	for unknown && len(schema) < len(names.Names) {
		schema = append(schema, types.Field{Nullable: true})
	}
	if names.Names != nil && len(names.Names) != len(schema) {
		fail(written.At, "UDTF_ALIAS_NUMBER_MISMATCH", vocab.Say("sql.names-count", vocab.Number(len(names.Names)), vocab.Number(len(schema))))
	}
	for i, name := range names.Names {
		schema[i].Name = name
	}
	if g.columns = s.Columns(written.At, schema); unknown && names.Names == nil { // It may be a map, or an array of structs.
		g.columns = append(g.columns, s.newOpenColumn(written.At, &missingTable{name: callee(g.call)}))
	}
	g.columns = each(g.columns, func(column *expr.Expr) *expr.Expr { return column.Qualified(names.Qualifier) })
	return g.orNull(g.outer)
}

func (g generator) orNull(outer bool) generator {
	g.outer = g.outer || outer
	g.columns = each(g.columns, func(column *expr.Expr) *expr.Expr { return column.OrNull(column.Nullable || outer) })
	return g
}

func (g generator) on(at vocab.Span, input *logical.Plan) *logical.Plan {
	return node(at, logical.Generate{Outer: g.outer}, append([]*expr.Expr{g.call}, g.columns...), input)
}

// resolveGenerate resolves a LATERAL VIEW.
func (q query) resolveGenerate(p *logical.Plan, op logical.Generate) *logical.Plan {
	g := q.scopeOf(p.Inputs[0]).resolveGenerator(p.Exprs[0]).orNull(op.Outer)
	checkPlain(g.call.Args, "UNSUPPORTED_EXPR_FOR_OPERATOR")
	return q.borrowing(p.Inputs[0], g.call.Args, func(input *logical.Plan) *logical.Plan { return g.on(p.At, input) })
}

// extractGenerators gives each generator of a selection an operator of its own, below what selects the rest.
func (q query) extractGenerators(list selection, input *logical.Plan, selecting func([]*expr.Expr, *logical.Plan) *logical.Plan) *logical.Plan {
	if slices.ContainsFunc(list.generators, func(g generator) bool { return hasOver(g.call) }) {
		return q.generateAfter(list, func(columns []*expr.Expr) *logical.Plan { return selecting(columns, input) })
	}
	for _, g := range list.generators {
		input = g.on(g.call.At, input)
	}
	return selecting(list.columns, input)
}

// generateAfter is for generators whose arguments an aggregate or a window must compute first.
func (q query) generateAfter(list selection, selecting func([]*expr.Expr) *logical.Plan) *logical.Plan {
	if len(list.generators) == 0 {
		return selecting(list.columns)
	}
	generators, before := slices.Clone(list.generators), where(list.columns, func(column *expr.Expr) bool { return !list.generates(column) })
	for i, g := range generators {
		generators[i].call = g.call.With(each(g.call.Args, func(arg *expr.Expr) *expr.Expr {
			if isConstant(arg) {
				return arg
			}
			before = append(before, q.alias(arg, "_gen_input_"+strconv.Itoa(len(before))))
			return before[len(before)-1].AsColumn()
		})...)
	}
	refuse(before, list.generates, "", "sql.generator-here")
	plan := selecting(before)
	for _, g := range generators {
		plan = g.on(g.call.At, plan)
	}
	return project(list.at, refreshed(list.columns, plan), plan)
}

// refreshed gives columns as a plan puts them out. A key of grouping sets may have become nullable on the way.
func refreshed(columns []*expr.Expr, plan *logical.Plan) []*expr.Expr {
	output := plan.Output()
	return each(columns, func(column *expr.Expr) *expr.Expr {
		return column.AsColumn().OrNull(withID(output, column.ID()).Nullable)
	})
}
