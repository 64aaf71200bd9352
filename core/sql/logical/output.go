package logical

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Output lists the columns of a resolved plan, each an expr.Column. Do not change the list.
func (p *Plan) Output() []*expr.Expr {
	switch op := p.Op.(type) {
	case Relation, *LocalRelation, LogicalRDD, Range, OneRowRelation, *MapPartitions:
		return p.Exprs
	case Project:
		return expr.Each(p.Exprs, (*expr.Expr).AsColumn)
	case Aggregate:
		return expr.Each(p.Exprs[op.Keys:], (*expr.Expr).AsColumn)
	case Expand:
		return p.Exprs[:op.Columns]
	case Window, EvalPython:
		return slices.Concat(p.Inputs[0].Output(), expr.Each(p.Exprs, (*expr.Expr).AsColumn))
	case Generate:
		return slices.Concat(p.Inputs[0].Output(), p.Exprs[1:])
	case SubqueryAlias:
		return expr.Each(p.Inputs[0].Output(), func(column *expr.Expr) *expr.Expr { return column.Qualified(op.Name) })
	case Join:
		if op.Exists != nil {
			return append(slices.Clip(p.Inputs[0].Output()), op.Exists)
		}
		return joinOutput(op.Type, p.Inputs[0], p.Inputs[1])
	case Union, Intersect:
		return mergedOutput(p)
	}
	return p.Inputs[0].Output()
}

// Schema is the names and types of a resolved plan's Output.
func (p *Plan) Schema() types.Schema {
	output := p.Output()
	schema := make(types.Schema, len(output))
	for i, column := range output {
		schema[i] = types.Field{Name: column.Name(), Type: column.Type, Nullable: column.Nullable}
	}
	return schema
}

// An outer join fills a side that has no match with nulls.
func joinOutput(kind JoinType, left, right *Plan) []*expr.Expr {
	if kind == LeftSemi || kind == LeftAnti {
		return left.Output()
	}
	side := func(input *Plan, padded bool) []*expr.Expr {
		return expr.Each(input.Output(), func(column *expr.Expr) *expr.Expr { return column.OrNull(column.Nullable || padded) })
	}
	return slices.Concat(side(left, kind == RightOuter || kind == FullOuter), side(right, kind == LeftOuter || kind == LeftSingle || kind == FullOuter))
}

// A union's column may be null if any input's may, and an intersection's only if all may.
func mergedOutput(p *Plan) []*expr.Expr {
	_, union := p.Op.(Union)
	output := slices.Clone(p.Inputs[0].Output())
	for _, input := range p.Inputs[1:] {
		for i, column := range input.Output() {
			if column.Nullable == union {
				output[i] = output[i].OrNull(union)
			}
		}
	}
	return output
}
