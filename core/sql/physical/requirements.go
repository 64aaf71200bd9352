package physical

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A requirement is what an operator needs of one input.
type requirement struct {
	// kind is Hashed if the rows of each key must be together, Ranged if the partitions must be in order, or Single.
	kind Kind
	keys []*expr.Expr
	// broadcast is set if every task needs all of it, as a table by the keys.
	broadcast bool
	// orders is how each partition must be sorted.
	orders []*expr.Expr
}

// together needs each key's rows in one partition. Without keys that is all rows.
func together(keys, orders []*expr.Expr) requirement {
	if len(keys) == 0 {
		return requirement{kind: Single, orders: orders}
	}
	return requirement{kind: Hashed, keys: keys, orders: orders}
}

// requirements has one for each input.
func (n *Node) requirements() []requirement {
	needs := make([]requirement, len(n.Inputs))
	switch op := n.Op.(type) {
	case Aggregate:
		keys := expr.Each(n.Exprs[:op.Keys], terms.Unaliased)
		if op.Final {
			needs[0] = together(keys, nil)
		}
		if op.Kind == SortAggregate {
			needs[0].orders = terms.Ascending(keys)
		}
	case Join:
		keys, _ := op.Parts(n.Exprs)
		if op.Broadcasts() {
			needs[op.Build] = requirement{keys: keys[op.Build], broadcast: true}
		}
		for side := range needs {
			if (op.Strategy == SortMerge || op.Strategy == ShuffledHash) && !op.Skewed {
				needs[side] = together(keys[side], nil)
			}
			if op.Strategy == SortMerge {
				needs[side].orders = terms.Ascending(keys[side])
			}
		}
	case logical.Sort:
		if op.Global {
			needs[0] = requirement{kind: Ranged, keys: n.Exprs}
		}
	case logical.Window, GroupLimit:
		keys := terms.WindowKeys(n.Exprs[0])
		needs[0] = together(keys, slices.Concat(terms.Ascending(keys), terms.WindowOrders(n.Exprs[0])))
		if limit, limits := op.(GroupLimit); limits && !limit.Final {
			needs[0].kind = Unknown
		}
	case Limit:
		if op.Kind == GlobalLimit {
			needs[0] = together(nil, nil)
		}
	case *logical.MapPartitions:
		if keys := n.Inputs[0].Output[:op.Keys]; op.Grouped && op.Partial == nil {
			needs[0] = together(keys, terms.Ascending(keys))
		} else if op.Grouped {
			needs[0] = together(keys, nil)
		}
	}
	return needs
}

// isMetBy leaves out the order within partitions.
func (r requirement) isMetBy(input *Node) bool {
	if r.broadcast || r.kind == Unknown {
		return !r.broadcast || Is[BroadcastExchange](input.Original())
	}
	p := input.Partitioning()
	return p.Kind == Single || p.Count == 1 && r.kind == Single || slices.ContainsFunc(p.Keys, func(keys []*expr.Expr) bool {
		switch {
		case r.kind == Hashed && p.Kind == Hashed:
			return terms.Subset(keys, r.keys)
		case r.kind == Hashed && p.Kind == Ranged:
			return terms.Subset(expr.Each(keys, func(order *expr.Expr) *expr.Expr { return order.Args[0] }), r.keys)
		}
		shared := min(len(keys), len(r.keys))
		return r.kind == Ranged && p.Kind == Ranged && terms.SameList(keys[:shared], r.keys[:shared])
	})
}

// EnsureRequirements adds an exchange or a sort wherever an operator's input is not as it needs it, and removes those that change nothing.
func (pl Planner) EnsureRequirements(root *Node) *Node {
	return root.Up(func(n *Node) *Node {
		if op, ok := n.Op.(Exchange); ok && op.Kind == Hashed && op.Origin != Required && op.Origin != Rebalance {
			if p := n.Inputs[0].Partitioning(); p.alignsWith(n.Partitioning()) && p.hashes(n.Exprs) {
				return n.Inputs[0]
			}
		}
		n = pl.satisfied(withKeysInOrder(n))
		if op, ok := n.Op.(GroupLimit); ok && op.Final && Is[GroupLimit](n.Inputs[0]) {
			return n.On(n.Inputs[0].Inputs...)
		} else if Is[logical.Sort](n) && n.Inputs[0].isSorted(n.Exprs) {
			return n.Inputs[0]
		}
		return n
	})
}

func (p Partitioning) hashes(keys []*expr.Expr) bool {
	return p.Kind == Hashed && slices.ContainsFunc(p.Keys, func(own []*expr.Expr) bool { return terms.SameList(own, keys) })
}

func (pl Planner) satisfied(n *Node) *Node {
	needs, inputs := n.requirements(), slices.Clone(n.Inputs)
	for i, need := range needs {
		if !need.isMetBy(inputs[i]) {
			inputs[i] = pl.exchangeFor(n, need, pl.shufflePartitions(), inputs[i])
		}
	}
	if len(needs) == 2 && needs[0].kind == Hashed {
		pl.coPartition(n, needs, inputs)
	}
	for i, need := range needs {
		if placed := underSort(inputs[i]); need.kind != Unknown && !Is[Exchange](placed.Original()) && !Is[ShuffleRead](placed) {
			n = n.changed(func(n *Node) { n.Spared = spared(inputs[i].Partitioning()) })
		}
		if !inputs[i].isSorted(need.orders) {
			inputs[i] = above(n.At, logical.Sort{}, need.orders, inputs[i]).because(vocab.Say("plan.sort", vocab.Code(n.Name()), code(need.orders)))
		}
	}
	return n.On(inputs...)
}

func underSort(n *Node) *Node {
	if Is[logical.Sort](n) && n.Logical == nil {
		return n.Inputs[0]
	}
	return n
}

func code(list []*expr.Expr) vocab.Code { return vocab.Code(terms.Speller{}.List(list)) }

func spared(p Partitioning) vocab.Message {
	if p.Kind == Single || len(p.Keys) == 0 {
		return vocab.Say("plan.spared.single")
	}
	return vocab.Say("plan.spared", code(p.Keys[0]))
}

func (pl Planner) exchangeFor(n *Node, need requirement, count int, input *Node) *Node {
	name := vocab.Code(n.Name())
	why := vocab.Say("plan.exchange.hash", name, code(need.keys), vocab.Number(count))
	switch {
	case need.broadcast:
		return above(n.At, BroadcastExchange{}, need.keys, input).because(vocab.Say("plan.exchange.broadcast"))
	case need.kind == Ranged:
		why = vocab.Say("plan.exchange.range", code(need.keys), vocab.Number(count))
	case need.kind == Single && Is[logical.Window](n):
		count, why = 1, vocab.Say("plan.exchange.window")
	case need.kind == Single:
		count, why = 1, vocab.Say("plan.exchange.single", name)
	}
	return above(n.At, Exchange{need.kind, count, Required}, need.keys, input).because(why)
}

// maxSinglePartition is the most that each side of a join may have, for both to stay in one partition.
const maxSinglePartition = 128 << 20

// coPartition makes the two sides of a join agree on where each key is. It keeps the hashing that spares an exchange, or else the widest.
func (pl Planner) coPartition(n *Node, needs []requirement, inputs []*Node) {
	sides := terms.Map(inputs, (*Node).Partitioning)
	if sides[0].Kind == Single && sides[1].Kind == Single && max(inputs[0].Estimate, inputs[1].Estimate) <= maxSinglePartition {
		return
	}
	fits := func(side int) bool { return sides[side].hashes(needs[side].keys) }
	inPlace, fresh := terms.Split(terms.Where([]int{0, 1}, fits), func(side int) bool { return !Is[Exchange](inputs[side]) })
	if inPlace == nil {
		inPlace = terms.Where(fresh, func(side int) bool { return sides[side].Count >= pl.ShufflePartitions })
	}
	best := Partitioning{Kind: Hashed, Count: pl.shufflePartitions()}
	if inPlace != nil {
		best = sides[slices.MaxFunc(inPlace, func(a, b int) int { return sides[a].Count - sides[b].Count })]
	}
	if best.Portions != nil && !(fits(0) && fits(1) && sides[0].alignsWith(sides[1])) {
		best, inPlace = Partitioning{Kind: Hashed, Count: pl.shufflePartitions()}, nil
	}
	for side, input := range inputs {
		if inPlace != nil && fits(side) && sides[side].alignsWith(best) {
			continue
		}
		op, replaces := input.Op.(Exchange)
		if !replaces {
			inputs[side] = pl.exchangeFor(n, needs[side], best.Count, input)
			continue
		}
		inputs[side] = pl.exchangeFor(n, needs[side], best.Count, input.Inputs[0])
		inputs[side].Op, inputs[side].Logical = Exchange{Hashed, best.Count, op.Origin}, input.Logical
	}
}

// withKeysInOrder puts a join's keys in the order by which one of its sides is hashed already.
func withKeysInOrder(n *Node) *Node {
	op, ok := n.Op.(Join)
	if !ok || op.Keys < 2 || op.Broadcasts() {
		return n
	}
	keys, rest := op.Parts(n.Exprs)
	for side, input := range n.Inputs {
		for _, hashed := range input.Partitioning().Keys {
			if len(hashed) == op.Keys && len(terms.Distinct(hashed)) == op.Keys && terms.Subset(hashed, keys[side]) {
				ordered := func(of int) []*expr.Expr { return terms.Swap(hashed, keys[side], keys[of]) }
				return n.changed(func(n *Node) { n.Exprs = slices.Concat(ordered(0), ordered(1), rest) })
			}
		}
	}
	return n
}

// isValid reports whether every operator has its input as it needs it.
func isValid(root *Node) bool {
	return root.Find(func(n *Node) bool {
		needs := n.requirements()
		if len(needs) == 2 && needs[0].kind == Hashed && !n.Inputs[0].Partitioning().alignsWith(n.Inputs[1].Partitioning()) {
			return true
		}
		return !slices.EqualFunc(needs, n.Inputs, requirement.isMetBy)
	}) == nil
}

// WantsAdaptive reports whether a plan, before EnsureRequirements, has anything that adaptive execution could change.
func WantsAdaptive(root *Node) bool {
	return root.Find(func(n *Node) bool {
		cached, isCache := CacheOf(n)
		return IsExchange(n) || isCache && cached.IsAdaptive() || terms.Holds(n.Exprs, terms.Is[expr.Subquery]) ||
			slices.ContainsFunc(n.requirements(), func(r requirement) bool { return r.kind != Unknown || r.broadcast })
	}) != nil
}

// UseBuckets reads a table bucket by bucket wherever an operator above it needs rows together, and only simple operators lie between.
func UseBuckets(n *Node, wanted bool) *Node {
	switch op := n.Op.(type) {
	case Scan:
		if op.Bucketed = wanted && op.Buckets > 0 && op.bucketKeys(n.Output) != nil; op.Bucketed {
			return n.changed(func(n *Node) { n.Op = op })
		}
	case logical.Project, logical.Filter, logical.Sort, Aggregate:
	default:
		wanted = false
	}
	inputs := slices.Clone(n.Inputs)
	for i, need := range n.requirements() {
		inputs[i] = UseBuckets(inputs[i], need.kind == Hashed || wanted && need.kind == Unknown)
	}
	return n.On(inputs...)
}

// bucketKeys picks the columns that a table is bucketed by from those that are read. It is nil unless all are.
func (s Scan) bucketKeys(output []*expr.Expr) (keys []*expr.Expr) {
	for _, column := range s.BucketBy {
		i := slices.Index(s.Wanted, column)
		if i < 0 {
			return nil
		}
		keys = append(keys, output[i])
	}
	return keys
}
