package execute

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An exchange is a shuffle or a broadcast at work. All that reuse it share one.
type exchange struct {
	query *Query
	node  *physical.Node
	input *rdd.RDD
	job   *rdd.Started

	shuffle *rdd.Dependency
	// written holds the rows of each map task that has run to its end, as their metrics and map statuses tell Spark of them.
	written map[int][]data.Row

	// collected is the rows of a broadcast, once the driver has them.
	collected *data.Partition
}

func (q *Query) exchangeOf(n *physical.Node) *exchange {
	n = n.Original()
	if q.exchanges[n] == nil {
		e := &exchange{query: q, node: n, input: q.rowsOf(n.Inputs[0]), written: map[int][]data.Row{}}
		if op, shuffles := n.Op.(physical.Exchange); shuffles {
			e.prepareShuffle(op)
		} else {
			e.input = q.derive(n, e.input, data.Unchanged)
		}
		q.exchanges[n] = e
	}
	return q.exchanges[n]
}

// submit starts its job, unless that is done or there is nothing to compute.
func (e *exchange) submit() *rdd.Started {
	switch {
	case e.job != nil || e.input.Partitions() == 0:
	case e.shuffle != nil:
		e.job = e.shuffle.SubmitMapStage()
	default:
		e.job = e.input.Start(rdd.Upto(e.input.Partitions()), rdd.ForBroadcast, data.Unchanged)
	}
	return e.job
}

// broadcast waits for the rows.
func (e *exchange) broadcast() data.Partition {
	if e.collected == nil {
		var rows data.Partition
		if e.submit() != nil {
			rows = data.Gather(e.job.Results())
		}
		e.collected = &rows
	}
	return *e.collected
}

func (e *exchange) prepareShuffle(op physical.Exchange) {
	q, n := e.query, e.node
	keys := q.bound(n.Exprs)
	partitioner := &rdd.Partitioner{Kind: rdd.HashPartitioner, Count: op.Count}
	address := data.Pipe(toOnePartition)
	switch op.Kind {
	case physical.Hashed:
		address = addressedBy(keys, n.Output, func(p data.Part, key *types.Row) int {
			return p.Remainder(key, int64(types.Hash(key.Layout.Schema, key.Values)), op.Count)
		})
	case physical.Ranged:
		partitioner = e.sampleRanges(keys, op)
		address = addressedBy(keys, n.Output, func(p data.Part, key *types.Row) int { return partitioner.Place(p, key) })
	case physical.RoundRobin:
		address = data.Chain(inOrderOfHashes(terms.Schema(n.Output)), data.Dealing(op.Count))
	}
	e.input = q.derive(n, e.input, data.Chain(address, func(p data.Part, rows data.Rows) data.Rows {
		all := slices.Collect(rows)
		e.written[p.Index] = all
		return data.Of(all...)
	}))
	e.shuffle = e.input.NewShuffle(partitioner)
	e.shuffle.Reason, n.Work.Shuffle = rdd.ForQuery, e.shuffle.ShuffleID
}

func toOnePartition(_ data.Part, rows data.Rows) data.Rows {
	return data.Changed(rows, func(row data.Row) data.Row { return data.Addressed{Row: row} })
}

// keysOf gives the row of each row's keys. The task gives up on one that is not known, since nobody can say where it goes.
func keysOf(p data.Part, keys, input []*expr.Expr) func(data.Row) *types.Row {
	compute, layout := functions.CompileAll(p, keys, input), &types.Layout{Schema: terms.Schema(keys)}
	return func(row data.Row) *types.Row {
		return &types.Row{Values: known(p, compute(valuesOf(row))), Layout: layout}
	}
}

func addressedBy(keys, input []*expr.Expr, place func(p data.Part, key *types.Row) int) data.Pipe {
	schema := terms.Schema(input)
	return func(p data.Part, rows data.Rows) data.Rows {
		keyOf := keysOf(p, keys, input)
		return data.Changed(rows, func(row data.Row) data.Row {
			key := keyOf(row)
			return data.Addressed{To: place(p, key), Row: &types.Row{Values: valuesOf(row), Layout: &types.Layout{Schema: schema, Key: key}}}
		})
	}
}

// samplesPerRange is how many keys a query's sort wants to see for each range.
const samplesPerRange = 100

// sampleRanges runs the job that chooses the bounds.
func (e *exchange) sampleRanges(orders []*expr.Expr, op physical.Exchange) *rdd.Partitioner {
	q, compare := e.query, comparing(orders)
	sampled := false
	partitioner := e.input.RangePartitioner(rdd.Sort{
		Asked: op.Count, Samples: samplesPerRange, Assume: func() int { return op.Count },
		Order: data.Order{Compare: func(a, b data.Row) int { return compare(valuesOf(a), valuesOf(b)) }},
		Keys: func(p data.Part, rows data.Rows) data.Rows {
			keyOf, count := keysOf(p, orders, e.node.Output), 0
			return data.Changed(rows, func(row data.Row) data.Row {
				count++
				sampled = sampled || count*e.input.NumPartitions > 3*samplesPerRange*op.Count
				return keyOf(row)
			})
		},
	})
	if sampled && op.Origin != physical.Required {
		q.runner.Host.Warn(e.node.At, vocab.Say("query.sampledBounds"))
	}
	return partitioner
}

// inOrderOfHashes sorts a partition before it is dealt out, as Spark does, so that a second attempt deals each row to the same place.
func inOrderOfHashes(schema types.Schema) data.Pipe {
	type hashed struct {
		row   data.Row
		hash  int32
		bytes []byte
	}
	return func(p data.Part, rows data.Rows) data.Rows {
		var all []hashed
		for row := range rows {
			bytes := schema.AppendRow(nil, known(p, valuesOf(row)))
			all = append(all, hashed{row, types.HashOfRow(bytes), bytes})
		}
		slices.SortStableFunc(all, func(a, b hashed) int { return cmp.Or(cmp.Compare(a.hash, b.hash), slices.Compare(a.bytes, b.bytes)) })
		return data.Of(terms.Map(all, func(h hashed) data.Row { return h.row })...)
	}
}

// readShuffle makes the RDD that reads an exchange, for the node that stands for it or for a ShuffleRead.
func (q *Query) readShuffle(n, of *physical.Node, portions []history.Portion) *rdd.RDD {
	e, count := q.exchangeOf(of), rdd.FromSetting
	if op := of.Original().Op.(physical.Exchange); portions != nil {
		count = rdd.FromSizes
	} else if op.Origin == physical.ByNumber {
		count = rdd.FromArgument
	} else if e.shuffle.Partitioner.Count < op.Count {
		count = rdd.FromSample
	} else if op.Kind == physical.Single {
		count = rdd.FromOperator
	}
	name := physical.NameOf(physical.Exchange{})
	if portions != nil {
		name, n.Work.Shuffle = n.Name(), e.shuffle.ShuffleID
	}
	r := q.sc.ReadShuffle(name, e.shuffle, portions, count).Does(data.Delivered)
	if r.Planned = (&rdd.Planned{Share: 1}); portions != nil {
		q.journal.follow(n, r)
	}
	return r
}

// singlePartition brings an RDD's rows together, where an operator needs that and the plan shows no exchange.
func (q *Query) singlePartition(n *physical.Node, r *rdd.RDD) *rdd.RDD {
	addressed := r.Map(n.Name()).Does(toOnePartition)
	shuffle := addressed.NewShuffle(rdd.Hash(1))
	single := q.sc.ReadShuffle(n.Name(), shuffle, nil, rdd.FromOperator).Does(data.Delivered)
	shuffle.Reason, addressed.Planned, single.Planned = rdd.ForQuery, &rdd.Planned{Share: 1}, &rdd.Planned{Share: 1}
	return single
}
