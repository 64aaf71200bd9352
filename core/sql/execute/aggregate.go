package execute

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A group is one key, followed by the buffers of its functions.
type group = []types.Value

// aggregating sums up each key's rows. It gives the keys in the order in which they first came, as Spark's tables do.
func aggregating(op physical.Aggregate, exprs, input []*expr.Expr, row maker) data.Pipe {
	keys, calls, columns := op.Parts(exprs)
	starts := []int{len(keys)}
	for i, f := range op.Functions {
		starts = append(starts, starts[i]+len(f.Buffer))
	}
	return func(p data.Part, rows data.Rows) data.Rows {
		keyOf := functions.CompileAll(p, keys, input)
		aggregators := terms.Map(calls, func(call *expr.Expr) functions.Aggregator { return functions.CompileAggregate(p, call, input) })
		buffers := terms.Map(op.Functions, func(f physical.Function) int { return terms.Index(input, f.Buffer[0]) })
		var groups []group
		if len(keys) == 0 {
			groups = []group{make(group, starts[len(calls)])}
		}
		places, overflowed := map[string]int{"": 0}, false
		for r := range rows {
			values, place := valuesOf(r), 0
			if overflowed = len(groups) >= mostObjects; len(keys) > 0 {
				key, seen := known(p, keyOf(values)), false
				text := types.Key(key...)
				if place, seen = places[text]; !seen {
					place, places[text] = len(groups), len(groups)
					groups = append(groups, append(key, make(group, starts[len(calls)]-len(keys))...))
				}
			}
			for i, f := range op.Functions {
				if buffer := groups[place][starts[i]:starts[i+1]]; f.Merges {
					aggregators[i].Merge(buffer, values[buffers[i]:][:len(buffer)])
				} else {
					aggregators[i].Add(buffer, values)
				}
			}
		}
		if groups = inOrderOfTable(op, keys, groups, overflowed); !op.Last {
			return data.Of(terms.Map(groups, row)...)
		}
		finish := functions.CompileAll(p, columns, slices.Concat(keys, terms.Map(op.Functions, func(f physical.Function) *expr.Expr { return f.Result })))
		return data.Of(terms.Map(groups, func(g group) data.Row {
			results := slices.Clone(g[:len(keys)])
			for i, aggregator := range aggregators {
				results = append(results, aggregator.Result(g[starts[i]:starts[i+1]]))
			}
			return row(finish(results))
		})...)
	}
}

// mostObjects is how many keys an ObjectHashAggregate holds before it falls back on sorting.
const mostObjects = 128

// inOrderOfTable has the two exceptions to the order of arrival. A table of objects that overflows sorts all its keys.
// And before an exchange, keys without a null go to a faster table, which is read first.
func inOrderOfTable(op physical.Aggregate, keys []*expr.Expr, groups []group, overflowed bool) []group {
	hasFastTable := (!op.Last || len(op.Functions) == 0) && terms.All(keys, func(key *expr.Expr) bool { return !key.Type.Nested() && key.Type.Kind != types.Binary })
	switch {
	case op.Kind == physical.ObjectHashAggregate && overflowed:
		slices.SortFunc(groups, func(a, b group) int { return types.Compare(a[:len(keys)], b[:len(keys)]) })
	case op.Kind == physical.HashAggregate && hasFastTable:
		slow, fast := terms.Split(groups, func(g group) bool { return hasNull(g[:len(keys)]) })
		return append(fast, slow...)
	}
	return groups
}

func hasNull(values []types.Value) bool {
	return slices.ContainsFunc(values, func(v types.Value) bool { return v == nil })
}
