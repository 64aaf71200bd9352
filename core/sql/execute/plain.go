package execute

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
)

// A plain query only reads a source, as a program does on its way to RDDs. It is given just as many RDDs as Spark
// makes for it, so that the program's own have Spark's ids.

// lacking is how many more RDDs Spark makes for the query's plan than it has operators.
func (q *Query) lacking() (count int, plain bool) {
	n, projections := q.main.plan, 0
	if limit, ok := n.Op.(physical.Limit); ok && limit.Kind == physical.CollectLimit {
		n = n.Inputs[0]
	}
	for ; physical.Is[logical.Project](n); n = n.Inputs[0] {
		projections++
	}
	switch op := n.Op.(type) {
	case physical.Scan:
		if q.Formats && projections == 0 {
			return 2, true
		}
		return 1, true
	case logical.Range:
		return 2 - projections, true
	case logical.LogicalRDD:
		if op.Objects != nil {
			return 1 - projections, true
		}
		return 0, true
	}
	return 0, false
}

// result is the RDD of the rows of a plan, or of what a limit takes its rows from.
func (q *Query) result(n *physical.Node) *rdd.RDD {
	if q.lowered[n] == nil {
		r := q.rowsOf(n)
		for count, _ := q.lacking(); count > 0 && len(q.subqueries) == 0; count-- {
			r = passOn(r)
		}
		q.lowered[n] = r
	}
	return q.rowsOf(n)
}

// sent is result, as the driver fetches it.
func (q *Query) sent(n *physical.Node) *rdd.RDD {
	if _, plain := q.lacking(); plain {
		return passOn(q.result(n))
	}
	return q.result(n)
}

func passOn(r *rdd.RDD) *rdd.RDD {
	next := r.Map(r.Operator).Does(data.Unchanged)
	next.Planned = &rdd.Planned{Share: 1}
	return next
}
