package physical

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Planner plans with the settings of one query.
type Planner struct {
	settings.SQL
	// Parallelism is the context's default.
	Parallelism int
	NewID       func() int

	sizes estimate.Sizes
}

// Plan chooses an operator for each of an optimised plan's. It adds no exchange that they require.
// A limit at the root is left to the driver if the plan's rows are the answer, and go to no further operator.
func (pl Planner) Plan(p *logical.Plan, answer bool) *Node {
	pl.sizes = estimate.Sizes{}
	if n := pl.limit(p, answer); n != nil {
		return pl.linked(n, p)
	}
	return pl.plan(p)
}

// shufflePartitions is the number that an exchange has unless the program states one.
func (pl Planner) shufflePartitions() int {
	if pl.Adaptive && pl.Coalesce && pl.InitialPartitions > 0 {
		return pl.InitialPartitions
	}
	return pl.ShufflePartitions
}

// linked notes, on the nodes that were just made, the operator that they are for.
func (pl Planner) linked(n *Node, p *logical.Plan) *Node {
	if n.Logical != nil {
		return n
	}
	return n.changed(func(n *Node) {
		n.Logical, n.Estimate = p, pl.sizes.Of(p).Bytes
		n.Inputs = terms.Map(n.Inputs, func(input *Node) *Node { return pl.linked(input, p) })
	})
}

func (pl Planner) plan(p *logical.Plan) *Node {
	if n := cmp.Or(pl.limit(p, false), pl.scan(p)); n != nil {
		return pl.linked(n, p)
	}
	n := pl.linked(pl.operator(p), p)
	if readsCache(n) {
		return relinked(n, p)
	}
	return n
}

// readsCache reports whether a node only filters and projects a cache. Spark plans those as one, and so once the cache is full
// it takes all of that for their size.
func readsCache(n *Node) bool {
	for Is[logical.Project](n) || Is[logical.Filter](n) {
		n = n.Inputs[0]
	}
	_, isCache := CacheOf(n)
	return isCache
}

func (pl Planner) operator(p *logical.Plan) *Node {
	inputs := terms.Map(p.Inputs, pl.plan)
	switch op := p.Op.(type) {
	case logical.Relation:
		if staged, ok := op.Source.(*staged); ok {
			return relinked(staged.physical, p)
		}
	case *logical.LocalRelation:
		if op.Adapted {
			return newNode(p.At, EmptyRelation{}, nil, p.Exprs).because(vocab.Say("plan.empty"))
		}
	case logical.Range:
		op.Partitions = cmp.Or(op.Partitions, pl.Parallelism)
		return newNode(p.At, op, p.Exprs, p.Exprs)
	case logical.Offset:
		return inputs[0] // it passes over no row
	case logical.Join:
		return pl.join(p, op, inputs)
	case logical.Aggregate:
		return pl.aggregate(p, op, inputs[0])
	case logical.Repartition:
		return pl.repartition(p, op, inputs[0])
	case logical.WindowGroupLimit:
		partial := above(p.At, GroupLimit{op, false}, p.Exprs, inputs[0]).because(vocab.Say("plan.groupLimit", vocab.Number(op.Count)))
		return above(p.At, GroupLimit{op, true}, p.Exprs, partial)
	case *logical.MapPartitions:
		if op.Partial != nil {
			inputs[0] = above(p.At, MapPartial{op}, nil, inputs[0])
		}
	}
	return newNode(p.At, p.Op, p.Exprs, p.Output(), inputs...)
}

func (pl Planner) repartition(p *logical.Plan, op logical.Repartition, input *Node) *Node {
	exchange, keys := Exchange{Hashed, cmp.Or(op.Partitions, pl.shufflePartitions()), ByNumber}, p.Exprs
	switch {
	case exchange.Count == 1:
		exchange.Kind, keys = Single, nil
	case len(keys) == 0:
		exchange.Kind = RoundRobin
	case terms.Is[expr.Order](keys[0]):
		exchange.Kind = Ranged
	}
	why := vocab.Say("plan.exchange.stated", vocab.Number(exchange.Count))
	if op.Rebalance {
		exchange.Origin, why = Rebalance, vocab.Say("plan.exchange.asked", vocab.Number(exchange.Count))
	} else if op.Partitions == 0 {
		exchange.Origin, why = ByColumn, vocab.Say("plan.exchange.asked", vocab.Number(exchange.Count))
	}
	return above(p.At, exchange, keys, input).because(why)
}

// limit plans a limit, an offset or both, with the sort below them if there is one. It gives nil for any other operator.
func (pl Planner) limit(p *logical.Plan, answer bool) *Node {
	op, input, ok := limitOf(p)
	if !ok {
		return nil
	}
	sort, columns := input, input.Output()
	if _, projects := input.Op.(logical.Project); projects {
		sort, columns = input.Inputs[0], input.Exprs
	}
	if order, _ := sort.Op.(logical.Sort); order.Global && op.Count >= 0 {
		op.Kind, op.Orders = TakeOrdered, len(sort.Exprs)
		return newNode(sort.At, op, slices.Concat(sort.Exprs, columns), input.Output(), pl.plan(sort.Inputs[0])).
			because(vocab.Say("plan.takeOrdered", vocab.Number(op.Count)))
	}
	if answer {
		op.Kind = CollectLimit
		return above(p.At, op, nil, pl.plan(input)).because(vocab.Say("plan.collectLimit"))
	} else if op.Offset == 0 {
		return above(p.At, op, nil, pl.plan(p.Inputs[0]))
	} else if op.Count < 0 {
		return above(p.At, op, nil, pl.plan(input))
	}
	return above(p.At, op, nil, above(p.At, logical.LocalLimit{Count: op.Count}, nil, pl.plan(input)))
}

func limitOf(p *logical.Plan) (op Limit, input *logical.Plan, ok bool) {
	op = Limit{Kind: GlobalLimit, Count: -1}
	if offset, skips := p.Op.(logical.Offset); skips && offset.Count > 0 {
		op.Offset, input = offset.Count, p.Inputs[0]
		if count, inner, limits := optimizer.LimitOf(input); limits {
			op.Count, input = count, inner
		}
		return op, input, true
	}
	if op.Count, input, ok = optimizer.LimitOf(p); !ok {
		limit, alone := p.Op.(logical.Limit) // its other half has run
		if op.Count = limit.Count; alone {
			input = p.Inputs[0]
		}
		return op, input, alone
	}
	if offset, skips := input.Op.(logical.Offset); skips && offset.Count > 0 {
		op.Count, op.Offset, input = op.Count+offset.Count, offset.Count, input.Inputs[0]
	}
	return op, input, true
}

// scan plans files together with the Project and the Filter above them, which say what must be read. It gives nil for anything else.
func (pl Planner) scan(p *logical.Plan) *Node {
	relation, columns, filter := p, p.Output(), (*logical.Plan)(nil)
	if _, projects := relation.Op.(logical.Project); projects {
		relation, columns = relation.Inputs[0], relation.Exprs
	}
	var conditions []*expr.Expr
	if _, filters := relation.Op.(logical.Filter); filters {
		filter, relation, conditions = relation, relation.Inputs[0], terms.Conjuncts(relation.Exprs...)
	}
	op, _ := relation.Op.(logical.Relation)
	files, ok := op.Source.(*Files)
	if !ok {
		return nil
	}
	folders := terms.IDs{}
	if files.Source != nil {
		folders = terms.IDsOf(relation.Exprs[len(relation.Exprs)-len(files.Source.Partitions):])
	}
	onFolders, onRows := terms.Split(conditions, func(e *expr.Expr) bool { return folders.Meet(e) && folders.Cover(e) && terms.Deterministic(e) })
	scan, used := Scan{Files: files, Width: estimate.Width(relation.Exprs)}, terms.Used(slices.Concat(columns, onRows)...).Plus(folders)
	for i, column := range relation.Exprs {
		if used.Has(column) {
			scan.Wanted = append(scan.Wanted, i)
		}
	}
	n := newNode(relation.At, scan, onFolders, terms.Where(relation.Exprs, used.Has)).because(files.sizeReason())
	if onRows != nil {
		n = above(filter.At, logical.Filter{}, terms.And(onRows...), n)
	}
	if terms.SameList(columns, n.Output) {
		return n
	}
	return newNode(p.At, logical.Project{}, columns, p.Output(), n)
}

func (f *Files) sizeReason() vocab.Message {
	switch name, size := vocab.Code(f.Name), vocab.Bytes(f.Bytes); {
	case f.Connections > 0:
		return vocab.Say("plan.scan.database", name)
	case f.Assumed:
		return vocab.Say("plan.scan.assumed", name, size)
	default:
		return vocab.Say("plan.scan", name, size)
	}
}
