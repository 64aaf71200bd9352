package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// resolvePivot makes a column of each value and aggregate. If all results are numbers, it aggregates by the keys and the spread column,
// and a second Aggregate picks each value's result. Otherwise one Aggregate shows each function only the rows of its value.
func (q query) resolvePivot(p *logical.Plan, op logical.Pivot) *logical.Plan {
	s, stated := q.scopeOf(p.Inputs[0]), max(op.Keys, 0)
	keys, spread := each(s.expandStars(p.Exprs[:stated]), s.named), s.named(p.Exprs[stated])
	values, results := p.Exprs[stated+1:][:op.Values], each(p.Exprs[stated+1+op.Values:], s.named)
	for _, result := range results {
		if !aggregates(result) || hasOver(result) {
			fail(result.At, "_LEGACY_ERROR_TEMP_1006", vocab.Say("sql.pivot-aggregate", vocab.Code(result.Name())))
		}
	}
	checkPlacement(results)
	checkPlain([]*expr.Expr{spread}, "GROUP_BY_AGGREGATE")
	input := q.Settle(p.Inputs[0])
	if op.Keys < 0 {
		used := columnsIn(append(results, spread)...)
		keys = where(input.Output(), func(column *expr.Expr) bool { return withID(used, column.ID()) == nil })
	}
	pick := func(result, chosen *expr.Expr) *expr.Expr {
		return substitute(unaliased(result), func(e *expr.Expr) *expr.Expr {
			if isAggregate(e) {
				return onlyWhere(e, chosen)
			}
			return nil
		})
	}
	if !slices.ContainsFunc(results, func(e *expr.Expr) bool { return e.Type.Kind > types.Decimal }) {
		both := append(slices.Clip(keys), spread)
		input = q.aggregate(selection{at: p.At, columns: slices.Concat(both, results)}, grouping{at: p.At, keys: each(both, unaliased)}, input, nil)
		keys, spread = asColumns(keys), spread.AsColumn()
		pick = func(result, chosen *expr.Expr) *expr.Expr {
			return call(p.At, "first", call(p.At, "if", chosen, result.AsColumn(), null(p.At, result.Type)), constant(p.At, true, types.Boolean))
		}
	}
	columns := slices.Clone(keys)
	for _, written := range values {
		value, label := s.pivotValue(written, spread.Type)
		for _, result := range results {
			name := label
			if len(results) > 1 {
				name += "_" + result.Name()
			}
			columns = append(columns, q.alias(pick(result, call(p.At, "<=>", unaliased(spread), value)), name))
		}
	}
	return q.aggregate(selection{at: p.At, columns: columns}, grouping{at: p.At, keys: each(keys, unaliased)}, input, nil)
}

// pivotValue gives a value in the type of the spread column, and what its columns are called.
func (s scope) pivotValue(written *expr.Expr, of types.Type) (*expr.Expr, string) {
	value := s.expression(written)
	if !isConstant(value) {
		fail(value.At, "NON_LITERAL_PIVOT_VALUES", vocab.Say("sql.not-constant"))
	}
	label := written.Name()
	if folded, ok := functions.Fold(value); label == "" && ok && folded != nil {
		label = value.Type.Text(folded)
	} else if label == "" && ok {
		label = "null"
	} else if label == "" {
		label = functions.Name(value)
	}
	if !of.Holds(types.Unknown) && !of.Same(value.Type) {
		value = typed(expr.New(value.At, expr.Cast{To: of, Implicit: true}, value))
	}
	return value, label
}

// resolveUnpivot makes a row of each of several columns, with the column's name and its value.
func (q query) resolveUnpivot(p *logical.Plan, op logical.Unpivot) *logical.Plan {
	s, stated := q.scopeOf(p.Inputs[0]), max(op.Kept, 0)
	kept, melted := each(s.expandStars(p.Exprs[:stated]), s.named), each(s.expandStars(p.Exprs[stated:]), s.named)
	checkPlain(slices.Concat(kept, melted), "UNSUPPORTED_EXPR_FOR_OPERATOR")
	input, used := q.expose(p.Inputs[0], slices.Concat(kept, melted)), columnsIn(slices.Concat(kept, melted)...)
	others := where(input.Output(), func(column *expr.Expr) bool { return withID(used, column.ID()) == nil })
	if op.Kept < 0 {
		kept = others
	} else if len(melted) == 0 {
		melted = others
	}
	if len(melted) == 0 {
		fail(p.At, "UNPIVOT_REQUIRES_VALUE_COLUMNS", vocab.Say("sql.unpivot-nothing"))
	}
	into := types.Field{Name: op.Into, Type: melted[0].Type}
	for _, column := range melted {
		wider, ok := widerButForText(into.Type, column.Type)
		if !ok {
			fail(column.At, "UNPIVOT_VALUE_DATA_TYPE_MISMATCH", mismatch(op.Into, into.Type, column.Type))
		}
		into.Type, into.Nullable = wider, into.Nullable || column.Nullable
	}
	added := q.Columns(p.At, types.Schema{{Name: op.Label, Type: types.Of(types.String)}, into})
	cells := slices.Concat(asColumns(kept), added)
	for _, column := range melted {
		value := functions.Coerce(unaliased(column), into.Type)
		if column.IsOpen() { // It must fill one cell, however many columns it comes to stand for.
			value = call(p.At, "coalesce", value)
		}
		cells = append(append(cells, each(kept, unaliased)...), constant(p.At, column.Name(), types.String), value)
	}
	plan := node(p.At, logical.Expand{Columns: len(kept) + len(added)}, cells, input)
	if op.DropNulls {
		return node(p.At, logical.Filter{}, []*expr.Expr{call(p.At, "isnotnull", added[1])}, plan)
	}
	return plan
}
