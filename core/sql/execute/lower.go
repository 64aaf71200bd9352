package execute

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// rowsOf turns a plan into RDDs: one for each operator, where Spark fuses several into one piece of generated code.
// It runs the jobs that must come first. The broadcasts start together.
func (q *Query) rowsOf(n *physical.Node) *rdd.RDD {
	for _, broadcast := range n.Find(physical.Is[physical.BroadcastExchange]) {
		q.exchangeOf(broadcast).submit()
	}
	return q.lower(n)
}

func (q *Query) lower(n *physical.Node) *rdd.RDD {
	if q.lowered[n] == nil {
		q.lowered[n] = q.newRDD(n)
	}
	return q.lowered[n]
}

func (q *Query) newRDD(n *physical.Node) *rdd.RDD {
	switch op := n.Op.(type) {
	case *physical.Stage:
		return q.lower(op.Plan)
	case physical.Exchange, physical.ReusedExchange:
		return q.readShuffle(n, n, nil)
	case physical.ShuffleRead:
		return q.readShuffle(n, n.Inputs[0], op.Portions)
	case physical.Join:
		return q.planned(n, q.join(n, op))
	case physical.Limit:
		return q.limit(n, op)
	case logical.Union:
		return q.planned(n, q.union(n))
	case logical.Coalesce:
		input := q.lower(n.Inputs[0])
		if input.Partitions() == 0 && op.Partitions == 1 {
			return q.planned(n, q.sc.Parallelize(1, rdd.FromArgument).Slices(data.Partition{}))
		}
		return q.planned(n, input.Coalesce(op.Partitions))
	}
	if len(n.Inputs) == 0 {
		return q.planned(n, q.source(n))
	}
	input := q.lower(n.Inputs[0])
	return q.derive(n, input, pipeOf(n, q.bound(n.Exprs)))
}

// derive makes the RDD of an operator that works on each partition of one input.
func (q *Query) derive(n *physical.Node, input *rdd.RDD, pipe data.Pipe) *rdd.RDD {
	return q.planned(n, input.Map(n.Name()).Does(pipe))
}

// planned makes an RDD that of an operator.
func (q *Query) planned(n *physical.Node, r *rdd.RDD) *rdd.RDD {
	r.Operator, r.Planned = n.Name(), &rdd.Planned{Share: 1}
	if scan, ok := n.Op.(physical.Scan); ok {
		r.Planned.Share = q.assumedBytes(n) / float64(max(scan.Bytes, 1))
	} else if input := q.assumedInput(n); input > 0 {
		r.Planned.Share = q.assumedBytes(n) / input
	}
	switch op := n.Op.(type) {
	case logical.Sort:
		r.Planned.Gathers = true
	case physical.Aggregate:
		r.Planned.Gathers, r.Planned.Few = op.Final && op.Keys > 0, op.Keys == 0
	case physical.Limit, logical.LocalLimit:
		r.Planned.Few = true
	}
	q.journal.follow(n, r)
	return r
}

// union puts its inputs end to end or, if they are hashed alike, side by side.
func (q *Query) union(n *physical.Node) *rdd.RDD {
	inputs := terms.Map(n.Inputs, q.lower)
	if n.Partitioning().Kind == physical.Unknown {
		return q.sc.Union(inputs...)
	}
	return q.sc.UnionByPartition(inputs...)
}

func valuesOf(row data.Row) []types.Value { return row.(*types.Row).Values }

// known gives up the task unless all the values are.
func known(p data.Part, values []types.Value) []types.Value {
	if gap := types.GapIn(values...); gap != nil {
		p.GiveUp(gap)
	}
	return values
}

// A maker makes the rows of one operator.
type maker func(values []types.Value) data.Row

func makerOf(columns []*expr.Expr) maker {
	layout := &types.Layout{Schema: terms.Schema(columns)}
	return func(values []types.Value) data.Row { return &types.Row{Values: values, Layout: layout} }
}

// pipeOf is what an operator with one input does to a partition.
func pipeOf(n *physical.Node, exprs []*expr.Expr) data.Pipe {
	input, row := n.Inputs[0].Output, makerOf(n.Output)
	switch op := n.Op.(type) {
	case logical.Project:
		return projecting(exprs, input, row)
	case logical.EvalPython:
		return projecting(slices.Concat(input, exprs), input, row)
	case logical.Filter:
		return func(p data.Part, rows data.Rows) data.Rows {
			test := functions.Compile(p, exprs[0], input)
			return data.Kept(rows, func(r data.Row) bool { return optimizer.Holds(p, test(valuesOf(r))) })
		}
	case logical.Expand:
		return expanding(terms.ExpandedRows(op, exprs), input, row)
	case logical.Generate:
		return generating(op, exprs, input, row)
	case logical.Sample:
		return sampling(n.At, op)
	case logical.LocalLimit:
		return between(0, op.Count)
	case logical.Sort:
		return sorting(exprs, input)
	case logical.Window:
		return windowing(exprs, input, row)
	case physical.GroupLimit:
		return limitingGroups(op.Count, exprs[0], input)
	case physical.Aggregate:
		return aggregating(op, exprs, input, row)
	case physical.MapPartial:
		return data.Chain(op.Of.Partial, relabelling(row))
	}
	return data.Chain(n.Op.(*logical.MapPartitions).Pipe, relabelling(row))
}

// relabelling tells rows from outside the plan what their columns are.
func relabelling(row maker) data.Pipe {
	return data.Each(func(_ data.Part, r data.Row) data.Row { return row(valuesOf(r)) })
}

func projecting(columns, input []*expr.Expr, row maker) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		compute := functions.CompileAll(p, columns, input)
		return data.Changed(rows, func(r data.Row) data.Row { return row(compute(valuesOf(r))) })
	}
}

func expanding(copies [][]*expr.Expr, input []*expr.Expr, row maker) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		computes := terms.Map(copies, func(cells []*expr.Expr) func([]types.Value) []types.Value {
			return functions.CompileAll(p, cells, input)
		})
		return data.Expanded(rows, func(r data.Row) data.Rows {
			return data.Of(terms.Map(computes, func(compute func([]types.Value) []types.Value) data.Row { return row(compute(valuesOf(r))) })...)
		})
	}
}

func generating(op logical.Generate, exprs, input []*expr.Expr, row maker) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		generate := functions.CompileGenerator(p, exprs[0], input)
		return data.Expanded(rows, func(r data.Row) data.Rows {
			added, gap := generate(valuesOf(r))
			if gap != nil {
				p.GiveUp(gap)
			} else if len(added) == 0 && op.Outer {
				added = [][]types.Value{make([]types.Value, len(exprs)-1)}
			}
			return data.Of(terms.Map(added, func(more []types.Value) data.Row { return row(slices.Concat(valuesOf(r), more)) })...)
		})
	}
}

func sampling(at vocab.Span, op logical.Sample) data.Pipe {
	switch {
	case op.Unseeded && (op.WithReplacement || op.Upper-op.Lower < 1):
		return data.Unknowable(&data.Gap{At: at, Message: vocab.Say("query.unseeded")})
	case op.WithReplacement:
		return func(p data.Part, rows data.Rows) data.Rows {
			return data.Draw{WithReplacement: true, EachRow: true, Fraction: op.Upper - op.Lower, Seed: op.Seed}.JVM(p.Index+1).Pipe(p, rows)
		}
	}
	return data.Sampler(data.Share{From: op.Lower, To: op.Upper, Seed: op.Seed}.JVM).Pipe
}
