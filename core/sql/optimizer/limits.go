package optimizer

import (
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func localLimit(at vocab.Span, count int, input *plan) *plan {
	return logical.New(at, logical.LocalLimit{Count: count}, nil, input)
}

func limited(at vocab.Span, count int, input *plan) *plan {
	return logical.New(at, logical.Limit{Count: count}, nil, localLimit(at, count, input))
}

// LimitOf takes apart both halves of a limit.
func LimitOf(p *logical.Plan) (count int, input *logical.Plan, ok bool) {
	local, ok := over[logical.Limit, logical.LocalLimit](p)
	if !ok || local.Op.(logical.LocalLimit).Count != p.Op.(logical.Limit).Count {
		return 0, nil, false
	}
	return p.Op.(logical.Limit).Count, local.Inputs[0], true
}

// eliminateLimits removes a limit that cannot bite, and keeps the lower of two.
func eliminateLimits(_ *Optimizer, p *plan) *plan {
	op, ok := p.Op.(logical.Limit)
	if !ok {
		return p
	} else if op.Count == 0 {
		return nothing(p)
	}
	_, input, paired := LimitOf(p)
	if !paired {
		input = p.Inputs[0]
	}
	if estimate.MaxRows(input) <= float64(op.Count) {
		return input
	} else if _, inner, nested := LimitOf(input); nested {
		return limited(p.At, op.Count, inner)
	}
	return p
}

// pushProjectionThroughLimit leaves the limit on top, where it can meet another, or be the query's last step.
func pushProjectionThroughLimit(_ *Optimizer, p *plan) *plan {
	if is[logical.Project](p) && terms.Deterministic(p.Exprs...) {
		if count, input, ok := LimitOf(p.Inputs[0]); ok {
			return limited(p.Inputs[0].At, count, p.On(input))
		}
	}
	return p
}

// pushDownLimit copies a limit into each input that need not give more rows than that.
func pushDownLimit(_ *Optimizer, p *plan) *plan {
	if count, input, ok := LimitOf(p); ok && count == 1 && is[logical.Aggregate](input) && onlyGroups(input) {
		_, columns := partsOf(input)
		return limited(p.At, 1, project(input.At, columns, input.Inputs[0]))
	}
	op, ok := p.Op.(logical.LocalLimit)
	if !ok {
		return p
	}
	below, restore := underProject(p.Inputs[0])
	var sides []int
	switch inner := below.Op.(type) {
	case logical.Union, logical.EvalPython:
		sides = rdd.Upto(len(below.Inputs))
	case logical.Join:
		sides = limitedSides(inner.Type, len(below.Exprs) > 0)
	case logical.Window:
		if first := topOfWindow(p.At, op.Count, below); first != nil {
			return restore(first)
		}
	}
	for _, side := range sides {
		if input := below.Inputs[side]; estimate.MaxRowsInPartition(input) > float64(op.Count) && !isLimitedBelow(input, op.Count) {
			below = withInput(below, side, localLimit(p.At, op.Count, input))
		}
	}
	return p.On(restore(below))
}

// isLimitedBelow reports whether an earlier copy of a limit has sunk further, so that it is not copied again.
func isLimitedBelow(p *plan, count int) bool {
	below, _ := underProject(p)
	return is[logical.Window](below) && estimate.MaxRows(below) <= float64(count)
}

func limitedSides(kind logical.JoinType, hasCondition bool) []int {
	switch {
	case kind == logical.LeftOuter && hasCondition:
		return []int{0}
	case kind == logical.RightOuter && hasCondition:
		return []int{1}
	case !hasCondition && (terms.IsInner(kind) || kind == logical.LeftOuter || kind == logical.RightOuter || kind == logical.FullOuter):
		return []int{0, 1}
	}
	return nil
}

// collapseRepartition keeps the last of two, since it undoes the other. A coalesce does not undo a shuffle into more partitions.
func collapseRepartition(_ *Optimizer, p *plan) *plan {
	if len(p.Inputs) != 1 {
		return p
	}
	input := p.Inputs[0]
	shuffle, shuffles := input.Op.(logical.Repartition)
	switch op := p.Op.(type) {
	case logical.Coalesce:
		if shuffles && shuffle.Partitions > 0 && op.Partitions >= shuffle.Partitions {
			return input
		} else if is[logical.Coalesce](input) {
			return p.On(input.Inputs...)
		}
	case logical.Repartition:
		if sort, _ := input.Op.(logical.Sort); shuffles || is[logical.Coalesce](input) || sort.Global && len(p.Exprs) > 0 {
			return p.On(input.Inputs...)
		} else if op.Partitions == 0 && !op.Rebalance && len(p.Exprs) > 0 && terms.All(p.Exprs, terms.Is[expr.Literal]) {
			return logical.New(p.At, logical.Repartition{Partitions: 1}, p.Exprs, input)
		}
	}
	return p
}

// eliminateSorts removes a sort whose order nothing above it can see, or that sorts by a constant.
func eliminateSorts(_ *Optimizer, p *plan) *plan {
	switch op := p.Op.(type) {
	case logical.Sort:
		if len(terms.Used(p.Exprs...)) == 0 && terms.Deterministic(p.Exprs...) {
			return p.Inputs[0]
		}
		return p.On(unsorted(p.Inputs[0], op.Global))
	case logical.Join:
		return p.On(unsorted(p.Inputs[0], true), unsorted(p.Inputs[1], true))
	case logical.Aggregate:
		if terms.All(terms.Find(p.Exprs, terms.IsAggregate), ignoresOrder) {
			return p.On(unsorted(p.Inputs[0], true))
		}
	}
	return p
}

// SortedForWrite brings the rows of each folder together. Unless the program's own sort begins with those columns, this one takes its place.
func SortedForWrite(at vocab.Span, p *logical.Plan, columns []*expr.Expr) *logical.Plan {
	below, keys := p, columns
	for ; is[logical.Project](below) || is[logical.Filter](below); below = below.Inputs[0] {
		if is[logical.Project](below) {
			keys = terms.Inline(keys, below.Exprs)
		}
	}
	if is[logical.Sort](below) && len(below.Exprs) >= len(keys) &&
		terms.SameList(keys, expr.Each(below.Exprs[:len(keys)], func(order *expr.Expr) *expr.Expr { return order.Args[0] })) {
		return p
	}
	return logical.New(at, logical.Sort{}, terms.Ascending(columns), unsorted(p, false))
}

func unsorted(p *plan, evenGlobal bool) *plan {
	if !terms.Deterministic(p.Exprs...) && !is[logical.Sort](p) {
		return p
	}
	switch op := p.Op.(type) {
	case logical.Sort:
		if evenGlobal || !op.Global {
			return unsorted(p.Inputs[0], evenGlobal)
		}
	case logical.Project, logical.Filter:
		return p.On(unsorted(p.Inputs[0], evenGlobal))
	case logical.Repartition, logical.Coalesce:
		return p.On(unsorted(p.Inputs[0], true))
	}
	return p
}

// ignoresOrder is false for a sum of floating-point numbers, whose rounding depends on it.
func ignoresOrder(call *expr.Expr) bool {
	switch terms.Callee(call) {
	case "min", "max", "count", "count_if", "bit_and", "bit_or", "bit_xor", "bool_and", "bool_or":
		return true
	case "sum", "avg", "mean":
		return !call.Args[0].Type.Floating()
	}
	return false
}
