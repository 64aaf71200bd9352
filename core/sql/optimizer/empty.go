package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// A Stage is the Source of a leaf that adaptive execution has begun to compute.
type Stage interface {
	// IsEmpty reports whether it has ended without a row.
	IsEmpty() bool
	// IsRepartition reports whether it is a shuffle that the program asked for.
	IsRepartition() bool
	// IsBroadcast reports whether only a join can read it.
	IsBroadcast() bool
}

func stageOf(p *plan) (Stage, bool) {
	relation, _ := p.Op.(logical.Relation)
	stage, ok := relation.Source.(Stage)
	return stage, ok
}

func isEmpty(p *plan) bool {
	local, ok := p.Op.(*logical.LocalRelation)
	return ok && len(local.Rows) == 0 && local.Gap == nil
}

// propagateEmptyRelation removes whatever can give no row. A repartition at the root stays, as its number of partitions is asked for.
func propagateEmptyRelation(o *Optimizer, root *plan) *plan {
	kept := root
	for is[logical.Project](kept) || is[logical.Filter](kept) {
		kept = kept.Inputs[0]
	}
	if stage, staged := stageOf(kept); !is[logical.Repartition](kept) && !is[logical.Coalesce](kept) && !(staged && stage.IsRepartition()) {
		kept = nil
	}
	var walk func(p *plan) *plan
	walk = func(p *plan) *plan {
		changed := p.On(terms.Map(p.Inputs, walk)...)
		if stage, staged := stageOf(p); p == kept || !(staged && stage.IsEmpty()) && !slices.ContainsFunc(changed.Inputs, isEmpty) {
			return changed
		}
		if changed = withEmptyInput(changed); o.adapting && is[*logical.LocalRelation](changed) {
			return logical.New(changed.At, &logical.LocalRelation{Adapted: true}, changed.Exprs)
		}
		return changed
	}
	return walk(root)
}

func withEmptyInput(p *plan) *plan {
	switch op := p.Op.(type) {
	case logical.Union:
		_, rest := terms.Split(p.Inputs, isEmpty)
		if len(rest) == 0 {
			break
		}
		columns := slices.Clone(rest[0].Output())
		for i, column := range p.Output() {
			if column.ID() != columns[i].ID() {
				columns[i] = terms.As(column, columns[i])
			}
		}
		if rest[0] = selecting(columns, rest[0]); len(rest) == 1 {
			return rest[0]
		}
		return p.On(rest...)
	case logical.Join:
		return joinWithEmpty(p, op.Type)
	case logical.Aggregate:
		if op.Keys == 0 {
			return p
		}
	case *logical.MapPartitions, logical.Intersect, logical.Except:
		return p
	}
	return nothing(p)
}

// joinWithEmpty keeps the other side's rows if the join keeps those without a match.
func joinWithEmpty(p *plan, kind logical.JoinType) *plan {
	other := slices.IndexFunc(p.Inputs, func(input *plan) bool { return !isEmpty(input) })
	if other < 0 || terms.MayDrop(kind, other) || kind == logical.LeftSemi {
		return nothing(p)
	} else if stage, ok := stageOf(p.Inputs[other]); ok && stage.IsBroadcast() || kind == logical.ExistenceJoin {
		return p
	}
	kept := columnsOf(p.Inputs[other])
	return selecting(expr.Each(p.Output(), func(column *expr.Expr) *expr.Expr {
		if kept.Has(column) {
			return column
		}
		return terms.As(column, terms.Null(column))
	}), p.Inputs[other])
}

// optimizeOneRowPlan neither sorts a single row nor makes it distinct.
func optimizeOneRowPlan(_ *Optimizer, p *plan) *plan {
	if is[logical.Sort](p) && estimate.MaxRows(p.Inputs[0]) <= 1 {
		return p.Inputs[0]
	} else if is[logical.Aggregate](p) && onlyGroups(p) && estimate.MaxRows(p.Inputs[0]) <= 1 {
		_, columns := partsOf(p)
		return project(p.At, columns, p.Inputs[0])
	}
	return p
}
