package sqltest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

type row = []types.Value

// Table is the result of a query that must succeed.
func Table(t *testing.T, query string) (types.Schema, [][]types.Value) {
	t.Helper()
	plan, err := Analyze(query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return Schema(plan), Evaluate(data.Part{Language: language{}}, plan)
}

// Schema describes the columns of a plan.
func Schema(plan *logical.Plan) (schema types.Schema) {
	for _, column := range plan.Output() {
		schema = append(schema, types.Field{Name: column.Name(), Type: column.Type, Nullable: column.Nullable})
	}
	return schema
}

// Evaluate computes in one partition the few operators that lie around expressions, so that those are tested without a planner.
func Evaluate(p data.Part, plan *logical.Plan) (rows [][]types.Value) {
	switch op := plan.Op.(type) {
	case *logical.LocalRelation:
		for _, r := range op.Rows {
			rows = append(rows, r.Values)
		}
		return rows
	case logical.OneRowRelation:
		return []row{nil}
	case logical.Range:
		for n := op.Start; n < op.End; n += op.Step {
			rows = append(rows, row{n})
		}
		return rows
	}
	input, given := plan.Inputs[0].Output(), Evaluate(p, plan.Inputs[0])
	switch op := plan.Op.(type) {
	case logical.SubqueryAlias:
		return given
	case logical.Filter:
		holds := functions.Compile(p, plan.Exprs[0], input)
		return slices.DeleteFunc(given, func(r row) bool { return holds(r) != true })
	case logical.Project:
		project := functions.CompileAll(p, plan.Exprs, input)
		for _, r := range given {
			rows = append(rows, project(r))
		}
		return rows
	case logical.Aggregate:
		return []row{aggregated(p, plan.Exprs, input, given)}
	case logical.Window:
		return windowed(p, plan.Exprs, input, given)
	case logical.Generate:
		generate := functions.CompileGenerator(p, plan.Exprs[0], input)
		for _, r := range given {
			added, _ := generate(r)
			if len(added) == 0 && op.Outer {
				added = []row{make(row, len(plan.Exprs)-1)}
			}
			for _, more := range added {
				rows = append(rows, slices.Concat(r, more))
			}
		}
		return rows
	}
	panic(fmt.Sprintf("%T is not evaluated", plan.Op))
}

// aggregated takes each aggregate through its partial and its final form.
func aggregated(p data.Part, columns, input []*expr.Expr, rows []row) row {
	finished := expr.Each(columns, func(column *expr.Expr) *expr.Expr {
		return column.Up(func(e *expr.Expr) *expr.Expr {
			if call, _ := e.Op.(expr.Call); functions.KindOf(call.Name) != functions.Aggregate {
				return e
			}
			slots, _ := functions.Buffer(e)
			partial, final, aggregator := make(row, len(slots)), make(row, len(slots)), functions.CompileAggregate(p, e, input)
			for _, r := range rows {
				aggregator.Add(partial, r)
			}
			aggregator = functions.CompileAggregate(p, e, nil)
			aggregator.Merge(final, partial)
			return functions.Literal(e.At, aggregator.Result(final), e.Type)
		})
	})
	return functions.CompileAll(p, finished, nil)(nil)
}

func windowed(p data.Part, columns, input []*expr.Expr, rows []row) []row {
	over := columns[0].Args[0]
	keys := over.Op.(expr.Over).Keys
	key := functions.CompileAll(p, over.Args[1:], input)
	slices.SortStableFunc(rows, func(a, b row) int {
		for i, by := range over.Args[1:] {
			sign := types.Compare(key(a)[i], key(b)[i])
			if order, _ := by.Op.(expr.Order); order.Descending {
				sign = -sign
			}
			if sign != 0 {
				return sign
			}
		}
		return 0
	})
	for _, column := range columns {
		compute := functions.CompileWindow(p, column.Args[0], input)
		for start, end := 0, 0; start < len(rows); start = end {
			for end < len(rows) && types.Key(key(rows[end])[:keys]...) == types.Key(key(rows[start])[:keys]...) {
				end++
			}
			for i, v := range compute(rows[start:end]) {
				rows[start+i] = append(slices.Clip(rows[start+i]), v)
			}
		}
	}
	return rows
}
