// Package physical chooses how a plan is computed: which kind of join, which kind of aggregate, and where rows must be exchanged.
// It also has the rules by which adaptive execution changes that choice. It runs nothing.
package physical

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Node is one operator of a physical plan. It is never changed: a rule makes a new one.
type Node struct {
	// Op is one of the types below, or the logical operator of the same name if there is only one way to compute that.
	Op     any
	Exprs  []*expr.Expr
	Inputs []*Node
	Output []*expr.Expr
	At     vocab.Span
	// Logical is the operator that it was planned for. It is nil for the exchanges and sorts that other operators require.
	Logical *logical.Plan
	// Estimate is the size of that.
	Estimate float64
	// Why says why it is there or of this kind, and Spared why it needs no exchange. Either may have no key.
	Why, Spared vocab.Message
	// Work is shared by all versions of the node.
	Work *history.Work
}

type (
	// A Scan reads the Wanted columns of some files. Its expressions are conditions on the folders that it reads.
	Scan struct {
		*Files
		Wanted []int
		// Width is the size that a row with all the columns is supposed to have.
		Width float64
		// Bucketed is set if it has a partition for each of a table's buckets.
		Bucketed bool
	}
	// An EmptyRelation is what adaptive execution has found to give no row.
	EmptyRelation struct{}

	// An Exchange is a shuffle, by its expressions.
	Exchange struct {
		Kind   Kind
		Count  int
		Origin Origin
	}
	// A BroadcastExchange sends all its rows to every executor, as a table by its expressions if it has any.
	BroadcastExchange struct{}
	// A ReusedExchange stands for another that gives the same rows.
	ReusedExchange struct{ Of *Node }
	// A ShuffleRead reads its input, a Stage, in other portions than one for each reducer.
	ShuffleRead struct {
		Portions                 []history.Portion
		Local, Coalesced, Skewed bool
		// Repeats is set on both sides of a join whose skewed partitions are split, where several tasks have the same keys.
		Repeats bool
	}

	// A Limit passes over Offset rows and stops at Count, which is -1 for no end. Its Kind is Spark's name for it.
	// The expressions of a TakeOrdered are so many Orders, and then its columns.
	Limit struct {
		Kind                  string
		Count, Offset, Orders int
	}
	// A GroupLimit is a WindowGroupLimit before or after the exchange.
	GroupLimit struct {
		logical.WindowGroupLimit
		Final bool
	}
	// A MapPartial is the Partial half of a logical.MapPartitions.
	MapPartial struct{ Of *logical.MapPartitions }
)

// The kinds of Limit.
const (
	CollectLimit = "CollectLimit" // the driver takes the first rows
	GlobalLimit  = "GlobalLimit"
	TakeOrdered  = "TakeOrderedAndProject"
)

// An Origin says who asked for an exchange, and so what adaptive execution may do with it.
type Origin string

const (
	Required  Origin = "ENSURE_REQUIREMENTS"
	ByColumn  Origin = "REPARTITION_BY_COL"
	ByNumber  Origin = "REPARTITION_BY_NUM"
	Rebalance Origin = "REBALANCE_PARTITIONS"
)

// Files is the Source of a Relation that is read from outside.
type Files struct {
	// Name is the path or the table, as the program wrote it.
	Name, Format string
	// Key is shared by the readings that give the same rows.
	Key string
	// Source is nil if the data is not here, and the Gap then says so.
	Source *sources.Source
	Gap    *data.Gap
	Schema types.Schema
	// Bytes is the size to plan by. It is Assumed if the data is not here, or if the learner has chosen it.
	Bytes   int64
	Assumed bool
	// Connections is the number of partitions of a database's table, whose size Spark does not ask. It is 0 for files.
	Connections int
	// BucketBy has the indexes of the columns by whose hash a table was written into so many Buckets.
	BucketBy []int
	Buckets  int
}

func (f *Files) Identity() string { return f.Key }

func (f *Files) Stats() estimate.Stats {
	if f.Connections > 0 {
		return estimate.Bytes(estimate.Boundless)
	}
	return estimate.Bytes(float64(f.Bytes))
}

// Cached is the Source of a Relation whose rows are kept by cache().
type Cached struct {
	Cache
	// Columns are the cached plan's, in the order of the Relation's.
	Columns []*expr.Expr
}

// A Cache is a plan whose rows are kept.
type Cache interface {
	estimate.Sized
	terms.Identified
	// Plan is the one that fills it. It is not yet final while adaptive execution may change it.
	Plan() (plan *Node, final bool)
	IsAdaptive() bool
}

func (s Scan) Identity() string       { return fmt.Sprint(s.Key, s.Wanted, s.Bucketed) }
func (m MapPartial) Identity() string { return "partial" + terms.Identity(m.Of) }

func newNode(at vocab.Span, op any, exprs, output []*expr.Expr, inputs ...*Node) *Node {
	work := &history.Work{RDD: -1, Shuffle: -1, Rows: history.Unmeasured, Bytes: history.Unmeasured, Step: trace.Never}
	return &Node{Op: op, Exprs: exprs, Inputs: inputs, Output: output, At: at, Estimate: history.Unmeasured, Work: work}
}

// above makes an operator that keeps its input's columns.
func above(at vocab.Span, op any, exprs []*expr.Expr, input *Node) *Node {
	return newNode(at, op, exprs, input.Output, input)
}

// Is reports whether a node is of a kind.
func Is[Op any](n *Node) bool {
	_, ok := n.Op.(Op)
	return ok
}

// On is n on other inputs.
func (n *Node) On(inputs ...*Node) *Node {
	if slices.Equal(inputs, n.Inputs) {
		return n
	}
	return n.changed(func(n *Node) { n.Inputs = inputs })
}

func (n *Node) changed(change func(*Node)) *Node {
	other := *n
	change(&other)
	return &other
}

func (n *Node) because(why vocab.Message) *Node { return n.changed(func(n *Node) { n.Why = why }) }

// Up rewrites a tree from its leaves. It does not enter a Stage.
func (n *Node) Up(rule func(*Node) *Node) *Node {
	return rule(n.On(terms.Map(n.Inputs, func(input *Node) *Node { return input.Up(rule) })...))
}

// Find lists the nodes that pass a test, inputs first. It does not enter a Stage.
func (n *Node) Find(test func(*Node) bool) (found []*Node) {
	n.Up(func(n *Node) *Node {
		if test(n) {
			found = append(found, n)
		}
		return n
	})
	return found
}

// Original is the node that does the work of a Stage or of a ReusedExchange. For any other it is the node itself.
func (n *Node) Original() *Node {
	switch op := n.Op.(type) {
	case *Stage:
		return op.Plan.Original()
	case ReusedExchange:
		return op.Of.Original()
	}
	return n
}

// CacheOf returns what a node reads, if it is an InMemoryTableScan.
func CacheOf(n *Node) (Cached, bool) {
	relation, _ := n.Op.(logical.Relation)
	cached, ok := relation.Source.(Cached)
	return cached, ok
}

// Fingerprint is shared by the nodes that give the same rows in the same partitions.
func (n *Node) Fingerprint() terms.Fingerprint {
	n = n.Original()
	known := slices.Concat(terms.Map(n.Inputs, func(input *Node) []*expr.Expr { return input.Output })...)
	if op, ok := n.Op.(Aggregate); ok {
		known = slices.Concat(known, n.Exprs[:op.Keys], op.results())
	} else if len(n.Inputs) == 0 {
		known = n.Output
	}
	return terms.FingerprintOf(terms.Identity(n.Op), n.Exprs, known, terms.Map(n.Inputs, (*Node).Fingerprint))
}

// IsExchange reports whether a node is a shuffle or a broadcast.
func IsExchange(n *Node) bool { return Is[Exchange](n) || Is[BroadcastExchange](n) }

// Reusing is what stands for an exchange when another gives the same rows.
func (n *Node) Reusing(other *Node) *Node {
	reused := newNode(n.At, ReusedExchange{other}, nil, n.Output).because(vocab.Say("plan.reused"))
	reused.Logical, reused.Work = n.Logical, other.Work
	return reused
}
