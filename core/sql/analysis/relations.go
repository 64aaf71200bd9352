package analysis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Columns makes new ones, to be the Exprs of a leaf or of a MapPartitions.
func (a *Analyzer) Columns(at vocab.Span, schema types.Schema) []*expr.Expr {
	return each(schema, func(field types.Field) *expr.Expr { return a.newColumn(at, field) })
}

type namedPlan struct {
	name string
	plan *logical.Plan
}

// substituteCTEs makes each table of a WITH known to those after it. It stands in full wherever it is used.
func (q query) substituteCTEs(p *logical.Plan, op logical.With) *logical.Plan {
	for i, name := range op.Names {
		table := q.resolve(p.Inputs[i])
		checkHeight(table, 0)
		q.with = append(slices.Clip(q.with), namedPlan{name, table})
	}
	return q.resolve(p.Inputs[len(op.Names)])
}

func (q query) resolveRelation(p *logical.Plan, op logical.Table) *logical.Plan {
	return node(p.At, logical.SubqueryAlias{Name: op.Parts[len(op.Parts)-1]}, nil, q.apartFromOuter(q.lookUpTable(p.At, op.Parts)))
}

func (q query) lookUpTable(at vocab.Span, parts []string) *logical.Plan {
	name := strings.Join(parts, ".")
	for _, table := range slices.Backward(q.with) {
		if strings.EqualFold(table.name, name) {
			return q.Settle(table.plan)
		}
	}
	plan, others := q.catalog.Table(at, parts)
	if plan == nil {
		others = slices.Concat(others, each(q.with, func(table namedPlan) string { return table.name }))
		fail(at, "TABLE_OR_VIEW_NOT_FOUND", suggesting(vocab.Say("sql.no-table", vocab.Code(name)), name, others))
	}
	if q.views == maxViews {
		fail(at, "VIEW_EXCEED_MAX_NESTED_DEPTH", vocab.Say("sql.view-depth", vocab.Code(name), vocab.Number(maxViews)))
	}
	checkWritten(plan)
	q.countCopy(at)
	view := query{Analyzer: q.Analyzer, views: q.views + 1, copied: q.copied}.resolve(plan)
	checkHeight(view, 0)
	return view
}

// resolveInlineTable computes the cells of VALUES, in the type that all of a column fit.
func (q query) resolveInlineTable(p *logical.Plan, op logical.Values) *logical.Plan {
	cells := each(p.Exprs, scope{query: q}.expression)
	schema := make(types.Schema, op.Columns)
	for i, cell := range cells {
		field := &schema[i%op.Columns]
		if i < op.Columns {
			*field = types.Field{Name: "col" + strconv.Itoa(i+1), Type: cell.Type}
			if is[expr.Alias](p.Exprs[i]) {
				field.Name = p.Exprs[i].Name()
			}
		}
		wider, ok := widerButForText(field.Type, cell.Type)
		if !ok {
			fail(cell.At, "INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE", mismatch(field.Name, field.Type, cell.Type))
		}
		field.Type, field.Nullable = wider, field.Nullable || cell.Nullable
	}
	table := &logical.LocalRelation{}
	for row := range slices.Chunk(cells, op.Columns) {
		values := make([]types.Value, len(row))
		for i, cell := range row {
			values[i] = valueOf(functions.Coerce(cell, schema[i].Type))
		}
		table.Rows = append(table.Rows, &types.Row{Values: values})
	}
	return node(p.At, table, q.Columns(p.At, schema))
}

// widerButForText is the common type where Spark will not read a string as something else.
func widerButForText(a, b types.Type) (types.Type, bool) {
	wider, ok := functions.Wider(a, b)
	return wider, ok && (min(a.Kind, b.Kind) <= types.Null || (a.Kind == types.String) == (b.Kind == types.String))
}

func mismatch(column string, a, b types.Type) vocab.Message {
	return vocab.Say("sql.column-types", vocab.Code(column), vocab.Code(a.SQL()), vocab.Code(b.SQL()))
}

// valueOf computes what must not depend on a row.
func valueOf(e *expr.Expr) types.Value {
	if !isConstant(e) {
		fail(e.At, "INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE", vocab.Say("sql.not-constant"))
	}
	if value, ok := functions.Fold(e); ok {
		return value
	}
	return &data.Gap{At: e.At, Message: vocab.Say("sql.unknown-constant")}
}

func isConstant(e *expr.Expr) bool {
	return functions.Deterministic(e) && !e.Any(func(e *expr.Expr) bool {
		return is[expr.Column](e) || is[expr.Outer](e) || is[expr.Subquery](e) || is[*expr.UDF](e) || isGrouping(e) ||
			callee(e) != "" && functions.KindOf(callee(e)) != functions.Scalar
	})
}

// wholeNumber gives the value of a constant of an integral type.
func wholeNumber(e *expr.Expr) (int64, bool) {
	if !e.Type.Integral() || !isConstant(e) {
		return 0, false
	}
	value, _ := functions.Fold(e)
	n, ok := value.(int64)
	return n, ok
}

// resolveTableFunction reads range(…) or a generator where a table should stand.
func (q query) resolveTableFunction(p *logical.Plan) *logical.Plan {
	function := p.Exprs[0]
	if callee(function) != "range" {
		if !isGenerator(function) {
			fail(p.At, "UNRESOLVABLE_TABLE_VALUED_FUNCTION", vocab.Say("sql.no-table-function", vocab.Code(callee(function))))
		}
		return q.resolveGenerate(p.On(node(p.At, logical.OneRowRelation{}, nil)), logical.Generate{})
	}
	args := each(function.Args, func(arg *expr.Expr) int64 {
		arg = scope{query: q}.expression(arg)
		if arg.Type.Numeric() || arg.Type.Kind == types.String {
			arg = functions.Coerce(arg, types.Of(types.Long))
		}
		n, ok := wholeNumber(arg)
		if !ok {
			fail(arg.At, "UNEXPECTED_INPUT_TYPE", vocab.Say("sql.not-whole"))
		}
		return n
	})
	if len(args) == 0 || len(args) > 4 {
		fail(p.At, "WRONG_NUM_ARGS.WITHOUT_SUGGESTION", vocab.Say("functions.count", vocab.Code("range"), vocab.Number(len(args))))
	} else if len(args) == 1 {
		args = []int64{0, args[0]}
	}
	args = append(args, []int64{1, 0}[len(args)-2:]...)
	return q.newRange(p.At, logical.Range{Start: args[0], End: args[1], Step: args[2], Partitions: int(args[3])})
}

func (q query) newRange(at vocab.Span, op logical.Range) *logical.Plan {
	if op.Step == 0 || op.Partitions < 0 {
		fail(at, "FAILED_FUNCTION_CALL", vocab.Say("sql.range"))
	}
	return node(at, op, q.Columns(at, types.Schema{{Name: "id", Type: types.Of(types.Long)}}))
}

func (q query) resolveLimit(p *logical.Plan) *logical.Plan {
	limit, isLimit := p.Op.(logical.Limit)
	offset, _ := p.Op.(logical.Offset)
	count := int64(limit.Count + offset.Count)
	if len(p.Exprs) > 0 {
		e, ok := q.scopeOf(p.Inputs[0]).expression(p.Exprs[0]), false
		if !isConstant(e) {
			fail(e.At, "INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE", vocab.Say("sql.not-constant"))
		} else if count, ok = wholeNumber(e); !ok || e.Type.Kind != types.Integer {
			fail(e.At, "INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE", vocab.Say("sql.not-whole"))
		}
	}
	if count < 0 {
		fail(p.At, "INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE", vocab.Say("sql.negative", vocab.Number(count)))
	} else if isLimit {
		return node(p.At, logical.Limit{Count: int(count)}, nil, p.Inputs...)
	}
	return node(p.At, logical.Offset{Count: int(count)}, nil, p.Inputs...)
}
