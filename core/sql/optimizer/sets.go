package optimizer

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// replaceOperators writes distinct as an aggregate, and INTERSECT and EXCEPT as joins or as counts.
func replaceOperators(o *Optimizer, p *plan) *plan {
	switch op := p.Op.(type) {
	case logical.Deduplicate:
		return deduplicated(p.At, p.Exprs, p.Inputs[0])
	case logical.Intersect:
		if op.All {
			return o.byCounting(p, "least")
		}
		return deduplicated(p.At, nil, onAllColumns(p, logical.LeftSemi))
	case logical.Except:
		if op.All {
			return o.byCounting(p, "-")
		} else if rest := exceptAsFilter(p); rest != nil {
			return deduplicated(p.At, nil, rest)
		}
		return deduplicated(p.At, nil, onAllColumns(p, logical.LeftAnti))
	}
	return p
}

// deduplicated groups by some keys, or by all columns, and takes the first value of each other column.
func deduplicated(at vocab.Span, keys []*expr.Expr, input *plan) *plan {
	if len(keys) == 0 {
		keys = input.Output()
	}
	columns := expr.Each(input.Output(), func(column *expr.Expr) *expr.Expr {
		if terms.Has(keys, column) {
			return column
		}
		return terms.As(column, terms.Typed("first", column))
	})
	if len(keys) == 0 { // without a key, an aggregate would give a row for no input
		keys = []*expr.Expr{terms.Int(at, 1)}
	}
	return aggregate(at, terms.Distinct(keys), columns, input)
}

func onAllColumns(p *plan, kind logical.JoinType) *plan {
	var equal []*expr.Expr
	for i, column := range p.Inputs[0].Output() {
		equal = append(equal, terms.Test("<=>", column, p.Inputs[1].Output()[i]))
	}
	return join(p.At, logical.Join{Type: kind}, equal, p.Inputs[0], p.Inputs[1])
}

// exceptAsFilter needs no join if the right side only filters what the left does. Otherwise it gives nil.
func exceptAsFilter(p *plan) *plan {
	unfiltered := func(p *plan) (_ *plan, conditions []*expr.Expr) {
		for ; is[logical.Filter](p); p = p.Inputs[0] {
			conditions = append(conditions, p.Exprs...)
		}
		return p, conditions
	}
	left, _ := unfiltered(p.Inputs[0])
	right, conditions := unfiltered(p.Inputs[1])
	if conditions == nil || !terms.Deterministic(conditions...) || terms.PlanFingerprint(left) != terms.PlanFingerprint(right) {
		return nil
	}
	dropped := terms.Swap(terms.And(conditions...), right.Output(), left.Output())[0]
	return filtered(p.At, []*expr.Expr{terms.Test("not", terms.Test("coalesce", dropped, terms.Bool(p.At, false)))}, p.Inputs[0])
}

// byCounting counts each row on both sides, and repeats it as often as a function of the two counts says.
func (o *Optimizer) byCounting(p *plan, function string) *plan {
	marked := make([]*plan, 2)
	for side, input := range p.Inputs {
		marks := []*expr.Expr{o.alias("inLeft", terms.Int(p.At, 1-side)), o.alias("inRight", terms.Int(p.At, side))}
		marked[side] = project(p.At, slices.Concat(marks, input.Output()), input)
	}
	both := logical.New(p.At, logical.Union{}, nil, marked...)
	marks, columns := both.Output()[:2], both.Output()[2:]
	times := o.alias("times", terms.Typed(function, terms.Typed("sum", marks[0]), terms.Typed("sum", marks[1])))
	counted := aggregate(p.At, columns, append(slices.Clip(columns), times), both)
	copies := terms.Typed("array_repeat", terms.Bool(p.At, true), functions.Coerce(times.AsColumn(), types.Of(types.Integer)))
	repeated := logical.New(p.At, logical.Generate{}, []*expr.Expr{terms.Typed("explode", copies), o.alias("copy", terms.Bool(p.At, true)).AsColumn()}, counted)
	return project(p.At, columns, repeated)
}

// combineUnions makes one union of several. Under a distinct, those within need not be distinct themselves.
func combineUnions(_ *Optimizer, p *plan) *plan {
	if union, ok := over[logical.Deduplicate, logical.Union](p); ok && len(p.Exprs) == 0 {
		return p.On(union.On(branchesOf(union, true)...))
	} else if is[logical.Union](p) {
		return p.On(branchesOf(p, false)...)
	}
	return p
}

func branchesOf(p *plan, distinct bool) (branches []*plan) {
	if union, ok := over[logical.Deduplicate, logical.Union](p); ok && distinct && len(p.Exprs) == 0 {
		p = union
	}
	if !is[logical.Union](p) {
		return []*plan{p}
	}
	for _, input := range p.Inputs {
		branches = append(branches, branchesOf(input, distinct)...)
	}
	return branches
}

// intoBranches changes each input of a union. The function is given some expressions, in terms of that input's columns.
func intoBranches(union *plan, exprs []*expr.Expr, change func(index int, exprs []*expr.Expr, input *plan) *plan) *plan {
	inputs, columns := slices.Clone(union.Inputs), union.Output()
	for i, input := range inputs {
		inputs[i] = change(i, terms.Swap(exprs, columns, input.Output()), input)
	}
	return union.On(inputs...)
}

// pushProjectionThroughUnion computes columns in each branch, where other rules can reach them.
func pushProjectionThroughUnion(o *Optimizer, p *plan) *plan {
	union, ok := over[logical.Project, logical.Union](p)
	if !ok || !terms.Deterministic(p.Exprs...) || len(terms.IDsOf(p.Exprs)) < len(p.Exprs) {
		return p
	}
	return o.projectBranches(p.At, p.Exprs, union)
}

func (o *Optimizer) projectBranches(at vocab.Span, columns []*expr.Expr, union *plan) *plan {
	return intoBranches(union, columns, func(index int, columns []*expr.Expr, input *plan) *plan {
		for i, column := range columns {
			if index > 0 && terms.Is[expr.Alias](column) {
				columns[i] = o.alias(column.Name(), column.Args[0])
			}
		}
		return project(at, columns, input)
	})
}
