package execute

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
)

// between keeps the rows from one position up to another, which is -1 for no end.
func between(from, to int) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		if to == 0 {
			return data.Of()
		} else if to > 0 {
			rows = data.First(to)(p, rows)
		}
		position := 0
		return data.Kept(rows, func(data.Row) bool { position++; return position > from })
	}
}

func cut(rows data.Partition, from, to int) data.Partition {
	rows.Rows = slices.Collect(between(from, to)(data.Part{}, data.Of(rows.Rows...)))
	return rows
}

// limit is the RDD of a limit whose rows go on to other code.
func (q *Query) limit(n *physical.Node, op physical.Limit) *rdd.RDD {
	input := q.lower(n.Inputs[0])
	if op.Kind == physical.GlobalLimit {
		return q.derive(n, input, between(op.Offset, op.Count))
	}
	first, last := between(0, op.Count), between(op.Offset, op.Count)
	if op.Kind == physical.TakeOrdered {
		exprs := q.bound(n.Exprs)
		first = topRows(op.Count, exprs[:op.Orders], n.Inputs[0].Output)
		last = data.Chain(first, last, projecting(exprs[op.Orders:], n.Inputs[0].Output, makerOf(n.Output)))
	}
	if input.Partitions() != 1 {
		input = q.singlePartition(n, q.derive(n, input, first))
	}
	return q.derive(n, input, last)
}

// collect brings a plan's rows to the driver. Those that it holds already need no job.
func (q *Query) collect(n *physical.Node, purpose rdd.Purpose) data.Partition {
	switch op := n.Op.(type) {
	case *logical.LocalRelation, physical.EmptyRelation:
		return q.journal.onDriver(n, localRows(n))
	case physical.Limit:
		if op.Kind == physical.TakeOrdered {
			return q.takeOrdered(n, op, purpose)
		} else if op.Kind == physical.CollectLimit && op.Count >= 0 {
			return q.journal.onDriver(n, cut(q.take(n.Inputs[0], op.Count, purpose), op.Offset, -1))
		} else if op.Kind == physical.CollectLimit {
			return q.journal.onDriver(n, cut(q.collect(n.Inputs[0], purpose), op.Offset, -1))
		}
	}
	return q.sent(n).Collect(purpose, data.Unchanged)
}

// take runs jobs on more and more partitions, until it has enough rows.
func (q *Query) take(n *physical.Node, count int, purpose rdd.Purpose) data.Partition {
	if op, _ := n.Op.(physical.Limit); isOnDriver(n) || op.Kind == physical.CollectLimit {
		return cut(q.collect(n, purpose), 0, count)
	}
	r := q.sent(n)
	r.Planned.Peeks = true
	return r.TakeWith(count, q.assumedRows(n, count, purpose), func(partitions []int, then rdd.Purpose, first data.Pipe) []data.Partition {
		return r.RunOn(partitions, cmp.Or(purpose, then), first)
	})
}

func isOnDriver(n *physical.Node) bool {
	return physical.Is[*logical.LocalRelation](n) || physical.Is[physical.EmptyRelation](n)
}

// assumedRows asks only where the answer can change the jobs that the program sees as its own.
func (q *Query) assumedRows(n *physical.Node, wanted int, purpose rdd.Purpose) rdd.Rows {
	if purpose != rdd.ForAction {
		return func(int) int { return wanted }
	}
	return q.runner.Host.AssumeRows(q.lower(n).NumPartitions)
}

// tail is take from the other end.
func (q *Query) tail(n *physical.Node, count int) data.Partition {
	if isOnDriver(n) {
		all := q.collect(n, rdd.ForAction)
		return cut(all, len(all.Rows)-count, -1)
	}
	r := q.rowsOf(n)
	backwards := func(_ data.Part, rows data.Rows) data.Rows {
		all := slices.Collect(rows)
		slices.Reverse(all)
		return data.Of(all...)
	}
	last := r.TakeWith(count, q.assumedRows(n, count, rdd.ForAction), func(partitions []int, purpose rdd.Purpose, first data.Pipe) []data.Partition {
		return r.RunOn(terms.Map(partitions, func(i int) int { return r.NumPartitions - 1 - i }), purpose, data.Chain(backwards, first))
	})
	slices.Reverse(last.Rows)
	return last
}

// takeOrdered has each task send its first rows, and the driver merge them.
func (q *Query) takeOrdered(n *physical.Node, op physical.Limit, purpose rdd.Purpose) (result data.Partition) {
	input, rows := n.Inputs[0].Output, q.rowsOf(n.Inputs[0])
	exprs := q.bound(n.Exprs)
	orders, columns := exprs[:op.Orders], exprs[op.Orders:]
	if rows.Partitions() == 0 {
		return result
	}
	found := q.derive(n, rows, topRows(op.Count, orders, input)).Collect(purpose, data.Unchanged)
	if result.Gap = found.Gap; found.Gap == nil {
		result.Gap = q.sc.Language.Certainly(func() {
			p := data.Part{Language: q.sc.Language}
			p.Allow(len(found.Rows))
			merged := rowsIn(sortedStably(keyedRows(p, orders, input, data.Of(found.Rows...)), orders))
			result.Rows = slices.Collect(data.Chain(between(op.Offset, op.Count), projecting(columns, input, makerOf(n.Output)))(p, merged))
		})
	}
	return result
}
