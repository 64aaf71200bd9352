package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// groupingID is the column that tells which set a row is for: it has a bit for each key that the set leaves out, the first key's highest.
const groupingID = "spark_grouping_id"

// resolveGroupingAnalytics copies each row for each grouping set, with null for the keys that the set leaves out.
// It returns an Aggregate of the copies, with no columns yet.
func (q query) resolveGroupingAnalytics(g grouping, input *logical.Plan) *logical.Plan {
	var keys []*expr.Expr
	for _, key := range g.keys {
		if !slices.ContainsFunc(keys, key.Same) {
			keys = append(keys, key)
		}
	}
	if len(g.sets) > logical.MaxSets || len(keys) > 63 {
		fail(g.at, "", vocab.Say("sql.many-sets", vocab.Number(logical.MaxSets)))
	}
	aliases := each(keys, func(key *expr.Expr) *expr.Expr { return q.alias(key, functions.Name(key)) })
	ids := each(g.sets, func(set []int) (id int64) {
		for _, key := range keys {
			if id <<= 1; !slices.ContainsFunc(set, func(i int) bool { return g.keys[i].Same(key) }) {
				id++
			}
		}
		return id
	})
	leavesOut := func(id int64, key int) bool { return id>>(len(keys)-1-key)&1 == 1 }
	var copies []*expr.Expr
	for i, alias := range aliases {
		nullable := alias.Nullable || slices.ContainsFunc(ids, func(id int64) bool { return leavesOut(id, i) })
		copies = append(copies, q.newColumn(g.at, types.Field{Name: alias.Name(), Type: alias.Type, Nullable: nullable}))
	}
	copies = append(copies, q.newColumn(g.at, types.Field{Name: groupingID, Type: types.Of(types.Long)}))
	repeats := len(slices.Compact(slices.Sorted(slices.Values(ids)))) < len(ids)
	if repeats { // A set that is given twice gives its groups twice.
		copies = append(copies, q.newColumn(g.at, types.Field{Name: "_gen_grouping_pos", Type: types.Of(types.Integer)}))
	}
	kept := input.Output()
	cells := slices.Concat(kept, copies)
	for position, id := range ids {
		cells = append(cells, kept...)
		for i, alias := range aliases {
			if leavesOut(id, i) {
				cells = append(cells, null(g.at, alias.Type))
			} else {
				cells = append(cells, alias.AsColumn())
			}
		}
		if cells = append(cells, constant(g.at, id, types.Long)); repeats {
			cells = append(cells, constant(g.at, int64(position), types.Integer))
		}
	}
	expand := node(g.at, logical.Expand{Columns: len(kept) + len(copies)}, cells, project(g.at, slices.Concat(kept, aliases), input))
	return node(g.at, logical.Aggregate{Keys: len(copies)}, copies, expand)
}

// setsOf recognises what resolveGroupingAnalytics made. It gives the keys as they were written, and the input that they are of.
// For any other Aggregate, id is nil.
func setsOf(aggregate *logical.Plan) (keys []*expr.Expr, id *expr.Expr, input *logical.Plan) {
	keys, input = aggregate.Exprs[:aggregate.Op.(logical.Aggregate).Keys], aggregate.Inputs[0]
	count := slices.IndexFunc(keys, called(groupingID))
	if _, expands := input.Op.(logical.Expand); count < 0 || !expands {
		return keys, nil, input
	}
	computed := input.Inputs[0]
	return each(computed.Exprs[len(computed.Exprs)-count:], unaliased), keys[count], computed.Inputs[0]
}

// overSets makes an expression of the groups use the copies of the keys. An aggregate function still sees the row as it was.
func overSets(aggregate *logical.Plan, whole *expr.Expr) *expr.Expr {
	keys, id, _ := setsOf(aggregate)
	if id == nil {
		return whole
	}
	return substitute(whole, func(e *expr.Expr) *expr.Expr {
		if i := slices.IndexFunc(keys, e.Same); i >= 0 {
			return aggregate.Exprs[i]
		} else if isAggregate(e) {
			return e
		} else if isGrouping(e) {
			return groupingFrom(id, e, keys)
		}
		return nil
	})
}

func isGrouping(e *expr.Expr) bool { return callee(e) == "grouping" || callee(e) == "grouping_id" }

func typedGrouping(e *expr.Expr) *expr.Expr {
	if callee(e) == "grouping_id" {
		return as(e, types.Of(types.Long), false)
	} else if len(e.Args) != 1 {
		fail(e.At, "WRONG_NUM_ARGS", vocab.Say("functions.count", vocab.Code("grouping"), vocab.Number(len(e.Args))))
	}
	return as(e, types.Of(types.Byte), false)
}

// groupingFrom computes grouping(key) or grouping_id() from the id of a row's set.
func groupingFrom(id, e *expr.Expr, keys []*expr.Expr) *expr.Expr {
	if callee(e) == "grouping_id" {
		if len(e.Args) > 0 && !slices.EqualFunc(e.Args, keys, (*expr.Expr).Same) {
			fail(e.At, "GROUPING_ID_COLUMN_MISMATCH", vocab.Say("sql.not-a-key", vocab.Code(functions.Name(e))))
		}
		return id
	}
	i := slices.IndexFunc(keys, e.Args[0].Same)
	if i < 0 {
		fail(e.At, "GROUPING_COLUMN_MISMATCH", vocab.Say("sql.not-a-key", vocab.Code(functions.Name(e))))
	}
	shifted := call(e.At, "shiftright", id, constant(e.At, int64(len(keys)-1-i), types.Integer))
	return functions.Coerce(call(e.At, "&", shifted, constant(e.At, int64(1), types.Long)), e.Type)
}
