package physical

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// A Kind is a way in which rows are spread over partitions.
type Kind string

const (
	Unknown    Kind = ""
	Single     Kind = "single"
	Hashed     Kind = "hash"
	Ranged     Kind = "range"
	RoundRobin Kind = "round robin"
)

// A Partitioning is what is known of where an operator's rows are.
type Partitioning struct {
	Kind  Kind
	Count int
	// Keys has each list of expressions that is hashed, or of Orders. There are several if columns are equal, as after a join.
	Keys [][]*expr.Expr
	// Portions is set if neighbouring partitions have been merged.
	Portions []history.Portion
}

// maxSpellings bounds the lists of Keys, which each equal pair of columns can double.
const maxSpellings = 64

// Partitioning is that of the node's result.
func (n *Node) Partitioning() Partitioning {
	switch op := n.Op.(type) {
	case Exchange:
		return Partitioning{Kind: op.Kind, Count: op.Count, Keys: [][]*expr.Expr{n.Exprs}}
	case *Stage, ReusedExchange:
		return n.Original().Partitioning().renamed(n.Original().Output, n.Output)
	case ShuffleRead:
		if p := n.Inputs[0].Partitioning(); !op.Local && !op.Repeats {
			p.Count, p.Portions = len(op.Portions), op.Portions
			return p
		}
	case Scan:
		if op.Bucketed {
			return Partitioning{Kind: Hashed, Count: op.Buckets, Keys: [][]*expr.Expr{op.bucketKeys(n.Output)}}
		}
	case logical.Relation:
		if plan, final := op.Source.(Cached).Plan(); final {
			return plan.Partitioning().renamed(op.Source.(Cached).Columns, n.Output)
		}
	case logical.Range:
		if op.Partitions == 1 {
			return Partitioning{Kind: Single, Count: 1}
		}
		return Partitioning{Kind: Ranged, Count: op.Partitions, Keys: [][]*expr.Expr{terms.Ascending(n.Output)}}
	case logical.Project:
		return n.Inputs[0].Partitioning().projected(n.Exprs)
	case Aggregate:
		return n.Inputs[0].Partitioning().projected(op.given(n.Exprs))
	case *logical.MapPartitions:
		return n.Inputs[0].Partitioning().projected(nil)
	case Join:
		return op.partitioning(n)
	case logical.Union:
		return unionPartitioning(n)
	case Limit:
		return Partitioning{Kind: Single, Count: 1}
	case logical.Coalesce:
		if op.Partitions == 1 {
			return Partitioning{Kind: Single, Count: 1}
		}
	case logical.Expand:
	default:
		if len(n.Inputs) == 1 {
			return n.Inputs[0].Partitioning()
		}
	}
	return Partitioning{}
}

// given is the columns of an Aggregate's node that may show its keys.
func (a Aggregate) given(exprs []*expr.Expr) []*expr.Expr {
	keys, _, columns := a.Parts(exprs)
	if a.Last {
		return columns
	}
	return keys
}

func (p Partitioning) renamed(from, to []*expr.Expr) Partitioning {
	p.Keys = terms.Map(p.Keys, func(keys []*expr.Expr) []*expr.Expr { return terms.Swap(keys, from, to) })
	return p
}

// projected keeps what can be said in terms of an operator's columns.
func (p Partitioning) projected(columns []*expr.Expr) Partitioning {
	if p.Kind != Hashed && p.Kind != Ranged {
		return p
	}
	if p = p.respelt(func(key *expr.Expr) []*expr.Expr { return spellings(key, columns) }); p.Keys == nil {
		return Partitioning{}
	}
	return p
}

// respelt gives each list of keys in every way that its keys can be written.
func (p Partitioning) respelt(ways func(key *expr.Expr) []*expr.Expr) Partitioning {
	var all [][]*expr.Expr
	for _, keys := range p.Keys {
		all = append(all, product(terms.Map(keys, ways))...)
	}
	p.Keys = all[:min(len(all), maxSpellings)]
	return p
}

func product(choices [][]*expr.Expr) [][]*expr.Expr {
	lists := [][]*expr.Expr{nil}
	for _, ways := range choices {
		var longer [][]*expr.Expr
		for _, list := range lists[:min(len(lists), maxSpellings)] {
			for _, way := range ways {
				longer = append(longer, append(slices.Clip(list), way))
			}
		}
		lists = longer
	}
	return lists
}

// spellings lists the ways to write an expression of an operator's input in terms of its columns.
func spellings(e *expr.Expr, columns []*expr.Expr) []*expr.Expr {
	found := terms.Columns(terms.Where(columns, func(column *expr.Expr) bool { return terms.Unaliased(column).Same(e) }))
	if len(found) > 0 || terms.Is[expr.Column](e) {
		return found
	}
	return terms.Map(product(terms.Map(e.Args, func(arg *expr.Expr) []*expr.Expr { return spellings(arg, columns) })), func(args []*expr.Expr) *expr.Expr { return e.With(args...) })
}

// partitioning is that of the sides whose rows are never filled with nulls.
func (j Join) partitioning(n *Node) Partitioning {
	keys, _ := j.Parts(n.Exprs)
	switch streamed := 1 - j.Build; {
	case j.Strategy == Cartesian || j.Type == logical.FullOuter || j.Broadcasts() && !terms.MayDrop(j.Type, j.Build):
		return Partitioning{}
	case j.Broadcasts():
		p := n.Inputs[streamed].Partitioning()
		if p.Kind != Hashed || !terms.IsInner(j.Type) {
			return p
		}
		return p.respelt(func(key *expr.Expr) []*expr.Expr {
			if i := terms.Index(keys[streamed], key); i >= 0 {
				return []*expr.Expr{key, keys[j.Build][i]}
			}
			return []*expr.Expr{key}
		})
	case j.Type == logical.RightOuter:
		return n.Inputs[1].Partitioning()
	}
	p := n.Inputs[0].Partitioning()
	if terms.IsInner(j.Type) {
		p.Keys = slices.Concat(p.Keys, n.Inputs[1].Partitioning().Keys)
	}
	return p
}

// unionPartitioning is that of its inputs, if they are all hashed alike or each one partition.
func unionPartitioning(n *Node) Partitioning {
	first := n.Inputs[0].Partitioning()
	for _, input := range n.Inputs[1:] {
		p := input.Partitioning().renamed(input.Output, n.Inputs[0].Output)
		alike := p.Kind == Hashed && p.alignsWith(first) && slices.EqualFunc(p.Keys, first.Keys, terms.SameList) && len(p.Keys) == 1
		if !alike && (p.Kind != Single || first.Kind != Single) {
			return Partitioning{}
		}
	}
	return first
}

// alignsWith reports whether partitions of the same index hold the same hashes.
func (p Partitioning) alignsWith(other Partitioning) bool {
	return p.Kind == other.Kind && p.Count == other.Count &&
		slices.EqualFunc(p.Portions, other.Portions, func(a, b history.Portion) bool { return a.From == b.From && a.To == b.To })
}

// An ordering says how the rows of each partition are sorted. Each of its items lists Orders that come to the same.
type ordering [][]*expr.Expr

func orderedBy(orders []*expr.Expr) ordering {
	return terms.Map(orders, func(order *expr.Expr) []*expr.Expr { return []*expr.Expr{order} })
}

// isSorted reports whether each partition of a node's result is known to be in an order.
func (n *Node) isSorted(orders []*expr.Expr) bool {
	if len(orders) == 0 {
		return true
	}
	has := n.ordering()
	return len(orders) <= len(has) && slices.EqualFunc(has[:len(orders)], orders, terms.Has)
}

func (n *Node) ordering() ordering {
	switch op := n.Op.(type) {
	case logical.Sort:
		return orderedBy(n.Exprs)
	case logical.Range:
		if op.Step > 0 {
			return orderedBy(terms.Ascending(n.Output))
		}
	case logical.Project:
		return n.Inputs[0].ordering().projected(n.Exprs)
	case Aggregate:
		if op.Kind == SortAggregate {
			return orderedBy(terms.Ascending(expr.Each(n.Exprs[:op.Keys], terms.Unaliased))).projected(op.given(n.Exprs))
		}
	case Limit:
		if op.Kind == TakeOrdered {
			return orderedBy(n.Exprs[:op.Orders]).projected(n.Exprs[op.Orders:])
		}
		return n.Inputs[0].ordering()
	case Join:
		return op.ordering(n)
	case *Stage:
		if _, isCache := CacheOf(op.Plan); isCache {
			return op.Plan.ordering()
		}
	case logical.Relation:
		if plan, final := op.Source.(Cached).Plan(); final {
			return terms.Map(plan.ordering(), func(orders []*expr.Expr) []*expr.Expr {
				return terms.Swap(orders, op.Source.(Cached).Columns, n.Output)
			})
		}
	case logical.Filter, logical.LocalLimit, logical.Window, GroupLimit, logical.EvalPython:
		return n.Inputs[0].ordering()
	}
	return nil
}

func (o ordering) projected(columns []*expr.Expr) (kept ordering) {
	for _, same := range o {
		ways := slices.Concat(terms.Map(same, func(order *expr.Expr) []*expr.Expr { return spellings(order, columns) })...)
		if len(ways) == 0 {
			break
		}
		kept = append(kept, ways)
	}
	return kept
}

func (j Join) ordering(n *Node) ordering {
	keys, _ := j.Parts(n.Exprs)
	switch streamed := 1 - j.Build; {
	case j.Strategy == Cartesian || j.Type == logical.FullOuter:
		return nil
	case j.Strategy != SortMerge && terms.MayDrop(j.Type, j.Build):
		return n.Inputs[streamed].ordering()
	case j.Strategy != SortMerge:
		return nil
	case j.Type == logical.RightOuter:
		return n.Inputs[1].ordering()
	}
	sorted := slices.Clone(n.Inputs[0].ordering())
	for i, order := range terms.Ascending(keys[1]) {
		if terms.IsInner(j.Type) && i < len(sorted) {
			sorted[i] = append(slices.Clip(sorted[i]), order)
		}
	}
	return sorted
}
