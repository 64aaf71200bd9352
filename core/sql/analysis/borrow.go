package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// A filter, a sort and a repartition may use what their input does not put out: a column that a projection dropped, or an aggregate
// that nobody selected. It is added to the operators below, and a Project above takes it away again.

func (q query) resolveFilter(p *logical.Plan) *logical.Plan {
	test := condition(q.deepScope(p.Inputs[0]).expression(p.Exprs[0]), "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN")
	refuse([]*expr.Expr{test}, is[expr.Over], "_LEGACY_ERROR_TEMP_1034", "sql.window-here")
	return q.resolveMissingReferences(p, logical.Filter{}, []*expr.Expr{test}, "INVALID_WHERE_CONDITION")
}

func (q query) resolveSort(p *logical.Plan, op logical.Sort) *logical.Plan {
	s, written := q.deepScope(p.Inputs[0]), p.Exprs
	if op.Ordinals {
		written = s.resolveOrdinals(written)
	}
	orders := each(s.expandStars(written), func(e *expr.Expr) *expr.Expr { return s.finish(s.resolveOrder(e)) })
	return q.resolveMissingReferences(p, logical.Sort{Global: op.Global}, orders, "UNSUPPORTED_EXPR_FOR_OPERATOR")
}

// resolveOrdinals reads ORDER BY 2 and ORDER BY ALL.
func (s scope) resolveOrdinals(orders []*expr.Expr) []*expr.Expr {
	columns, first := s.levels[0], orders[0].Args[0]
	if name, ok := first.Op.(expr.Name); ok && len(orders) == 1 && strings.EqualFold(strings.Join(name.Parts, "."), "all") && !slices.ContainsFunc(columns, called("all")) {
		return each(columns, func(column *expr.Expr) *expr.Expr { return orders[0].With(column) })
	}
	return each(orders, func(order *expr.Expr) *expr.Expr {
		if position, ok := ordinal(order.Args[0]); ok {
			return order.With(placed(columnAt(order.At, columns, position, "ORDER_BY_POS_OUT_OF_RANGE"), order.At))
		}
		return order
	})
}

func (q query) resolveRepartition(p *logical.Plan) *logical.Plan {
	s := q.deepScope(p.Inputs[0])
	return q.resolveMissingReferences(p, p.Op, each(s.expandStars(p.Exprs), s.expression), "UNSUPPORTED_EXPR_FOR_OPERATOR")
}

// passesColumns reports whether a column that is added to an operator's one input can come out of it too, with no change to its rows.
func passesColumns(p *logical.Plan) bool {
	switch p.Op.(type) {
	case logical.Project, logical.Filter, logical.Sort, logical.Limit, logical.Offset, logical.Repartition, logical.Coalesce,
		logical.Sample, logical.Hint, logical.Window, logical.Generate:
		return true
	case logical.Deduplicate:
		return len(p.Exprs) > 0
	}
	return false
}

// deepScope has all the columns that can be fetched from below.
func (q query) deepScope(input *logical.Plan) scope {
	s := q.scopeOf(input)
	for ; passesColumns(input); input = input.Inputs[0] {
		if _, drops := input.Op.(logical.Project); drops {
			s.levels = append(s.levels, input.Inputs[0].Output())
		}
	}
	if _, ok := input.Op.(logical.Aggregate); ok {
		keys, _, grouped := setsOf(input)
		if s.grouped = slices.Concat(grouped.Output(), hiddenIn(grouped)); s.projected() {
			s.grouped = where(keys, is[expr.Column])
		}
	}
	return s
}

// projected reports whether a projection lies below. Through one, Spark fetches from an Aggregate only the keys that are plain columns.
func (s scope) projected() bool { return len(s.levels) > 1 }

// resolveMissingReferences builds an operator of resolved expressions on the input of p. The class is for what cannot stand in it.
func (q query) resolveMissingReferences(p *logical.Plan, op logical.Op, list []*expr.Expr, class string) *logical.Plan {
	input := q.Settle(p.Inputs[0])
	if q.deepScope(input).projected() {
		refuse(list, isAggregate, class, "sql.aggregate-here")
	}
	widened, list := q.resolveAggregateFunctions(input, list)
	widened = q.expose(widened, list)
	output := widened.Output()
	for _, column := range columnsIn(list...) {
		if withID(output, column.ID()) == nil {
			q.scopeOf(input).unresolved(column.At, column.Name())
		}
	}
	checkPlain(list, class)
	return restoring(node(p.At, op, list, widened), input, widened)
}

// resolveAggregateFunctions has the Aggregate below compute the aggregates and the keys that expressions use.
func (q query) resolveAggregateFunctions(p *logical.Plan, list []*expr.Expr) (*logical.Plan, []*expr.Expr) {
	if passesColumns(p) {
		input, list := q.resolveAggregateFunctions(p.Inputs[0], list)
		return on(p, input), list
	}
	op, ok := p.Op.(logical.Aggregate)
	if !ok {
		return p, list
	}
	keys, _, grouped := setsOf(p)
	available := slices.Concat(grouped.Output(), hiddenIn(grouped))
	list = each(list, func(whole *expr.Expr) *expr.Expr {
		return substitute(whole, func(e *expr.Expr) *expr.Expr {
			if !isAggregate(e) && !isGrouping(e) && (isConstant(e) || !slices.ContainsFunc(keys, e.Same)) {
				return nil
			}
			for _, column := range columnsIn(e) {
				if withID(available, column.ID()) == nil {
					fail(column.At, "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT", noColumn(column.Name(), available))
				}
			}
			wanted := overSets(p, q.alias(e, functions.Name(e)))
			if i := slices.IndexFunc(p.Exprs[op.Keys:], func(result *expr.Expr) bool { return unaliased(result).Same(wanted.Args[0]) }); i >= 0 {
				return placed(p.Exprs[op.Keys+i].AsColumn(), e.At)
			}
			p = q.withAggregates(on(p, q.expose(p.Inputs[0], e.Args)), []*expr.Expr{wanted})
			return p.Exprs[len(p.Exprs)-1].AsColumn()
		})
	})
	return p, list
}

// expose makes a plan put out each column that expressions use, as far as it can.
func (q query) expose(plan *logical.Plan, list []*expr.Expr) *logical.Plan {
	plan = q.Settle(plan)
	present := map[int]bool{}
	for _, column := range plan.Output() {
		present[column.ID()] = true
	}
	for _, column := range columnsIn(list...) {
		if !present[column.ID()] {
			present[column.ID()] = true
			if widened := exposing(plan, column.ID()); widened != nil {
				plan = widened
			}
		}
	}
	return plan
}

// exposing gives nil if the column cannot be had.
func exposing(p *logical.Plan, id int) *logical.Plan {
	if withID(p.Output(), id) != nil {
		return p
	}
	if _, joins := p.Op.(logical.Join); !joins && !passesColumns(p) {
		return nil
	}
	for i, input := range p.Inputs {
		if input = exposing(input, id); input == nil {
			continue
		} else if _, drops := p.Op.(logical.Project); drops {
			return node(p.At, p.Op, append(slices.Clip(p.Exprs), withID(input.Output(), id)), input)
		}
		return on(p, slices.Replace(slices.Clone(p.Inputs), i, i+1, input)...)
	}
	return nil
}

// borrowing builds an operator that passes its input's columns on, and uses some that are hidden.
func (q query) borrowing(input *logical.Plan, list []*expr.Expr, build func(*logical.Plan) *logical.Plan) *logical.Plan {
	input = q.Settle(input)
	widened := q.expose(input, list)
	return restoring(build(widened), input, widened)
}

// restoring takes from a plan the columns that were added to its input.
func restoring(plan, input, widened *logical.Plan) *logical.Plan {
	if input == widened {
		return plan
	}
	had, has := input.Output(), widened.Output()
	return project(plan.At, where(plan.Output(), func(column *expr.Expr) bool {
		return withID(had, column.ID()) != nil || withID(has, column.ID()) == nil
	}), plan)
}
