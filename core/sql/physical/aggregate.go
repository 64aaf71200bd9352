package physical

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Aggregate is one half of an aggregation. Its expressions are so many Keys, a call for each of its Functions,
// and then its columns if it is the last half. Any other gives its keys and its functions' buffers.
type Aggregate struct {
	// Kind is Spark's name for it.
	Kind      string
	Keys      int
	Functions []Function
	// Final is set for the upper half of a pair, which needs all rows of a key together. Last is set if that ends the aggregation.
	Final, Last bool
}

// The kinds of Aggregate.
const (
	HashAggregate       = "HashAggregate"
	ObjectHashAggregate = "ObjectHashAggregate"
	SortAggregate       = "SortAggregate"
)

// A Function is one call of an aggregate function. It takes in rows, or else Merges the buffers that its input has.
type Function struct {
	Merges bool
	Buffer []*expr.Expr
	Result *expr.Expr
}

func (a Aggregate) results() []*expr.Expr {
	return terms.Map(a.Functions, func(f Function) *expr.Expr { return f.Result })
}

func (a Aggregate) Identity() string {
	return fmt.Sprint(a.Kind, a.Keys, a.Final, a.Last, terms.Map(a.Functions, func(f Function) bool { return f.Merges }))
}

// Parts gives the three kinds of expression that the node of an Aggregate has.
func (a Aggregate) Parts(exprs []*expr.Expr) (keys, calls, columns []*expr.Expr) {
	end := a.Keys + len(a.Functions)
	return exprs[:a.Keys], exprs[a.Keys:end], exprs[end:]
}

// aggregate plans a pair: each partition is summed up where it is, and the sums are merged where their key is.
// A distinct function needs another pair first, which groups by its arguments too, and so leaves each value once.
func (pl Planner) aggregate(p *logical.Plan, op logical.Aggregate, input *Node) *Node {
	written, columns := terms.Distinct(p.Exprs[:op.Keys]), p.Exprs[op.Keys:]
	keys, groups := expr.Each(written, pl.named), optimizer.DistinctGroups(p)
	distinct, plain := terms.Split(terms.Distinct(terms.Find(columns, terms.IsAggregate)), func(call *expr.Expr) bool { return optimizer.GroupOf(call, groups) >= 0 })
	calls := slices.Concat(plain, distinct)
	all := terms.Map(calls, pl.function)
	columns = terms.Swap(columns, calls, Aggregate{Functions: all}.results())

	merged := 0
	if distinct != nil {
		arguments := expr.Each(groups[0], pl.named)
		both := terms.Distinct(slices.Concat(keys, arguments))
		input = half(p, both, plain, all[:len(plain)], 0, input)
		input = half(p, terms.Columns(both), plain, all[:len(plain)], len(plain), input).asFinal(nil)
		keys, merged = terms.Columns(keys), len(plain)
		for i, call := range distinct {
			calls[merged+i] = call.With(terms.Swap(call.Args, groups[0], terms.Columns(arguments))...)
		}
	}
	input = half(p, keys, calls, all, merged, input)
	last := half(p, terms.Columns(keys), calls, all, len(calls), input).asFinal(append([]*expr.Expr{}, columns...))
	last.Output = p.Output()
	return last
}

func (pl Planner) named(e *expr.Expr) *expr.Expr {
	if terms.Is[expr.Column](e) {
		return e
	}
	return terms.Alias(pl.NewID(), terms.Speller{}.Text(e), e)
}

func (pl Planner) function(call *expr.Expr) Function {
	f := Function{Result: pl.named(call).AsColumn()}
	slots, _ := functions.Buffer(call)
	for _, slot := range slots {
		f.Buffer = append(f.Buffer, terms.Alias(pl.NewID(), terms.Callee(call), functions.Literal(call.At, nil, slot.Type)).AsColumn())
	}
	return f
}

// half makes the lower of a pair, whose first so many functions merge.
func half(p *logical.Plan, keys, calls []*expr.Expr, all []Function, merging int, input *Node) *Node {
	op, output := Aggregate{Keys: len(keys), Functions: slices.Clone(all)}, terms.Columns(keys)
	for i, f := range all {
		op.Functions[i].Merges, output = i < merging, append(output, f.Buffer...)
	}
	var why vocab.Message
	op.Kind, why = kindOfAggregate(calls)
	return newNode(p.At, op, slices.Concat(keys, calls), output, input).because(why)
}

// asFinal makes a half the upper of its pair, and with columns the last.
func (n *Node) asFinal(columns []*expr.Expr) *Node {
	op := n.Op.(Aggregate)
	op.Final, op.Last = true, columns != nil
	return n.changed(func(n *Node) {
		n.Op, n.Exprs, n.Why = op, slices.Concat(n.Exprs, columns), vocab.Say("plan.aggregate.final")
	})
}

// kindOfAggregate is a hash table of rows if each buffer has a fixed size.
func kindOfAggregate(calls []*expr.Expr) (kind string, why vocab.Message) {
	kind, why = HashAggregate, vocab.Say("plan.aggregate.partial")
	for _, call := range calls {
		slots, object := functions.Buffer(call)
		if name := vocab.Code(terms.Callee(call)); object {
			return ObjectHashAggregate, vocab.Say("plan.aggregate.object", name)
		} else if !terms.All(slots, func(slot types.Field) bool { return slot.Type.Mutable() }) {
			kind, why = SortAggregate, vocab.Say("plan.aggregate.sort", name)
		}
	}
	return kind, why
}
