package estimate

import (
	"math"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// Counted is a Source that may know how many rows it has at most.
type Counted interface{ MaxRows() float64 }

// MaxRows is the most rows that a plan can give. It is infinite if nothing bounds them.
func MaxRows(p *logical.Plan) float64 {
	switch op := p.Op.(type) {
	case logical.Relation:
		if counted, ok := op.Source.(Counted); ok {
			return counted.MaxRows()
		}
	case *logical.LocalRelation:
		if op.Gap == nil {
			return float64(len(op.Rows))
		}
	case logical.OneRowRelation:
		return 1
	case logical.Range:
		return float64(RangeLength(op))
	case logical.Limit:
		return float64(op.Count)
	case logical.Offset:
		return max(MaxRows(p.Inputs[0])-float64(op.Count), 0)
	case logical.Aggregate:
		if op.Keys == 0 {
			return 1
		}
		return MaxRows(p.Inputs[0])
	case logical.Union:
		var total float64
		for _, input := range p.Inputs {
			total += MaxRows(input)
		}
		return total
	case logical.Join:
		return maxJoined(op.Type, MaxRows(p.Inputs[0]), MaxRows(p.Inputs[1]))
	default:
		if keepsRows(p) {
			return MaxRows(p.Inputs[0])
		}
	}
	return math.Inf(1)
}

func maxJoined(kind logical.JoinType, left, right float64) float64 {
	switch {
	case kind == logical.LeftSemi || kind == logical.LeftAnti:
		return left
	case math.IsInf(left+right, 1):
		return math.Inf(1)
	case terms.IsInner(kind):
		return left * right
	case kind == logical.RightOuter:
		return max(left*right, right)
	case kind == logical.FullOuter:
		return max(left*right, left+right)
	}
	return max(left*right, left)
}

// keepsRows reports whether an operator gives each row of its one input at most once.
func keepsRows(p *logical.Plan) bool {
	switch op := p.Op.(type) {
	case logical.Project, logical.Filter, logical.Sort, logical.Window, logical.WindowGroupLimit, logical.Repartition, logical.Coalesce,
		logical.LocalLimit, logical.Limit, logical.Offset:
		return true
	case logical.Sample:
		return !op.WithReplacement
	}
	return false
}

// MaxRowsInPartition is MaxRows for any one partition.
func MaxRowsInPartition(p *logical.Plan) float64 {
	switch op := p.Op.(type) {
	case logical.LocalLimit:
		return float64(op.Count)
	case logical.Project, logical.Filter:
		return MaxRowsInPartition(p.Inputs[0])
	}
	return MaxRows(p)
}

// IsUnique reports whether no two rows of a plan can share some keys.
func IsUnique(p *logical.Plan, keys []*expr.Expr) bool {
	switch op := p.Op.(type) {
	case logical.Aggregate:
		return terms.Subset(p.Exprs[:op.Keys], terms.Inline(keys, p.Exprs[op.Keys:]))
	case logical.Project:
		return IsUnique(p.Inputs[0], terms.Inline(keys, p.Exprs))
	case logical.Join:
		if op.Type == logical.LeftSemi || op.Type == logical.LeftAnti {
			return IsUnique(p.Inputs[0], keys)
		}
		joined, _ := terms.EquiKeys(p)
		for side, input := range p.Inputs {
			if other := 1 - side; joined[0] != nil && terms.MayDrop(op.Type, other) && IsUnique(input, keys) && IsUnique(p.Inputs[other], joined[other]) {
				return true
			}
		}
	}
	return keepsRows(p) && IsUnique(p.Inputs[0], keys)
}
