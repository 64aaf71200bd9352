package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A grouping is the resolved keys of an Aggregate, and its sets of them if it has any.
type grouping struct {
	at   vocab.Span
	keys []*expr.Expr
	sets [][]int
}

// resolveHaving hands a condition to the Aggregate under it, since it must be applied before that one's windows are computed.
func (q query) resolveHaving(p *logical.Plan) *logical.Plan {
	if op, ok := p.Inputs[0].Op.(logical.Aggregate); ok && !p.Inputs[0].Analyzed {
		return q.resolveAggregate(q.resolveInputs(p.Inputs[0]), op, p)
	}
	return q.resolveFilter(q.resolveInputs(p))
}

func (q query) resolveAggregate(p *logical.Plan, op logical.Aggregate, having *logical.Plan) *logical.Plan {
	s := q.scopeOf(p.Inputs[0])
	for _, key := range where(p.Exprs[:op.Keys], isTimeWindow) {
		s.lateral = append(s.lateral, s.named(key))
	}
	list := s.resolveAliases(p.At, p.Exprs[op.Keys:])
	g := grouping{at: p.At, sets: op.Sets}
	// Where the input has no column of a key's name, the key may be a column of the result.
	s = q.scopeOf(q.Settle(p.Inputs[0]))
	s.lateral = where(list.columns, is[expr.Alias])
	for _, key := range s.expandStars(p.Exprs[:op.Keys]) {
		if position, ok := ordinal(key); ok && op.Ordinals {
			key = unaliased(columnAt(key.At, list.columns, position, "GROUP_BY_POS_OUT_OF_RANGE"))
			refuse([]*expr.Expr{key}, isAggregate, "GROUP_BY_POS_AGGREGATE", "sql.aggregate-key")
		} else if name, ok := key.Op.(expr.Name); ok && s.isOnlyLateral(key.At, name.Parts) {
			key = unaliased(where(s.lateral, called(name.Parts[0]))[0])
		} else {
			key = s.expression(key)
		}
		g.keys = append(g.keys, key)
	}
	if op.All {
		g.keys = each(where(list.columns, func(column *expr.Expr) bool { return !aggregates(column) && !hasOver(column) }), unaliased)
		if len(g.keys) == 0 && slices.ContainsFunc(list.columns, usesRow) {
			fail(p.At, "UNRESOLVED_ALL_IN_GROUP_BY", vocab.Say("sql.group-all"))
		}
	}
	return q.aggregate(list, g, p.Inputs[0], having)
}

// usesRow reports whether an expression has a column outside its aggregates.
func usesRow(e *expr.Expr) bool {
	return is[expr.Column](e) || !isAggregate(e) && slices.ContainsFunc(operands(e), usesRow)
}

func (s scope) isOnlyLateral(at vocab.Span, parts []string) bool {
	_, known := s.known(at, parts)
	return !known && len(parts) == 1 && slices.ContainsFunc(s.lateral, called(parts[0]))
}

func ordinal(e *expr.Expr) (int, bool) {
	literal, _ := e.Op.(expr.Literal)
	position, ok := literal.Value.(int64)
	return int(position), ok && e.Type.Kind == types.Integer
}

// columnAt counts from 1. From the columns that nobody has named on, any position may be one of them.
func columnAt(at vocab.Span, columns []*expr.Expr, position int, class string) *expr.Expr {
	if open := slices.IndexFunc(columns, (*expr.Expr).IsOpen); open >= 0 && position > open {
		return columns[open]
	} else if position < 1 || position > len(columns) {
		fail(at, class, vocab.Say("sql.position", vocab.Number(position), vocab.Number(len(columns))))
	}
	return columns[position-1]
}

// aggregate builds an Aggregate and what follows it in one SELECT: its HAVING, then windows, then generators.
func (q query) aggregate(list selection, g grouping, input, having *logical.Plan) *logical.Plan {
	refuse(g.keys, isAggregate, "GROUP_BY_AGGREGATE", "sql.aggregate-key")
	checkPlain(g.keys, "UNSUPPORTED_EXPR_FOR_OPERATOR")
	refuse(g.keys, list.generates, "", "sql.generator-here")
	input = q.expose(input, slices.Concat(g.keys, list.expressions()))
	list, g, input = q.resolveTimeWindow(list, g, input)
	keep := keepColumn
	if g.sets != nil { // A key comes out as a copy, so it needs an ID of its own.
		keep = func(column *expr.Expr) *expr.Expr {
			return typed(expr.New(column.At, expr.Alias{ID: q.NewID(), Name: column.Name(), Qualifier: qualifierOf(column)}, column))
		}
		list.columns = each(list.columns, func(column *expr.Expr) *expr.Expr {
			if is[expr.Column](column) && !column.IsOpen() && !list.generates(column) {
				return keep(column)
			}
			return column
		})
	}
	return q.generateAfter(list, func(columns []*expr.Expr) *logical.Plan {
		return q.extractWindowExpressions(list.at, columns, keep, func(columns []*expr.Expr) *logical.Plan {
			plan := node(g.at, logical.Aggregate{Keys: len(g.keys)}, g.keys, input)
			if g.sets != nil {
				plan = q.resolveGroupingAnalytics(g, input)
			}
			if plan = q.withAggregates(plan, columns); having == nil {
				return plan
			}
			return q.resolveFilter(having.On(q.Settle(plan)))
		})
	})
}

// withAggregates adds columns to an Aggregate, once it is sure that each has one value for a group.
func (q query) withAggregates(aggregate *logical.Plan, columns []*expr.Expr) *logical.Plan {
	keys := aggregate.Exprs[:aggregate.Op.(logical.Aggregate).Keys]
	columns = each(columns, func(column *expr.Expr) *expr.Expr { return overSets(aggregate, column) })
	for _, column := range columns {
		checkAggregation(column, keys)
	}
	return node(aggregate.At, aggregate.Op, slices.Concat(aggregate.Exprs, columns), aggregate.Inputs...)
}

func checkAggregation(e *expr.Expr, keys []*expr.Expr) {
	switch {
	case slices.ContainsFunc(keys, e.Same):
	case isAggregate(e):
		refuse(e.Args, is[expr.Over], "_LEGACY_ERROR_TEMP_1031", "sql.window-here")
		refuse(e.Args, isAggregate, "NESTED_AGGREGATE_FUNCTION", "sql.nested-aggregate")
		refuse(e.Args, isGrouping, "UNSUPPORTED_GROUPING_EXPRESSION", "sql.grouping-here")
	case isGrouping(e):
		fail(e.At, "UNSUPPORTED_GROUPING_EXPRESSION", vocab.Say("sql.grouping-here", vocab.Code(functions.Name(e))))
	case is[expr.Column](e) && len(keys) == 0:
		fail(e.At, "MISSING_GROUP_BY", vocab.Say("sql.no-group-by", vocab.Code(e.Name())))
	case is[expr.Column](e):
		fail(e.At, "MISSING_AGGREGATION", vocab.Say("sql.not-grouped", vocab.Code(e.Name())))
	default:
		for _, arg := range e.Args {
			checkAggregation(arg, keys)
		}
	}
}

// checkPlain refuses all that needs an operator of its own, in the expressions of one that cannot be given any.
func checkPlain(list []*expr.Expr, class string) {
	refuse(list, isGenerator, "UNSUPPORTED_GENERATOR.OUTSIDE_SELECT", "sql.generator-here")
	refuse(list, is[expr.Over], class, "sql.window-here")
	refuse(list, isAggregate, class, "sql.aggregate-here")
	refuse(list, isGrouping, "UNSUPPORTED_GROUPING_EXPRESSION", "sql.grouping-here")
	checkPlacement(list)
}
