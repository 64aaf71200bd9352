package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Call is one execution of an operator in the program. A line in a loop makes many.
type Call struct {
	Number    int    // from 1, in the order of execution; set by Context.Do
	Operator  string // as the learner wrote it
	Span      vocab.Span
	Functions []string   // the source text of the functions passed to it
	Shipped   []data.Row // the functions and values that it sends to the executors
	// Broadcasts are those that its functions mention.
	Broadcasts []*Broadcast
	Inputs     []*RDD // the RDDs it was applied to, where the JVM has them
	Jobs       []int  // that it, or a call within it, has started so far
}

// A Step is one of the learner's operators inside a fused PythonRDD.
type Step struct {
	Call *Call
	Name string // the variable that holds its result, if any
	// DropsPartitioner is set if the step's input had a partitioner and its result has none.
	DropsPartitioner bool
	// SparedShuffle is set for a keyed operator that found its keys already in place.
	SparedShuffle bool
}

// A Reason says why a keyed operator's dependency is a shuffle, or is not.
type Reason string

// The reasons. Dependencies of other operators have the empty one.
const (
	NoPartitioner        Reason = "noPartitioner"        // shuffled: the parent has no partitioner
	DifferentPartitioner Reason = "differentPartitioner" // shuffled: the parent's is not the one wanted
	EqualPartitioner     Reason = "equalPartitioner"     // narrow: the keys are already in place
	AlwaysShuffles       Reason = "alwaysShuffles"       // shuffled: the operator never checks
	ForQuery             Reason = "query"                // shuffled: the plan of a query has an exchange there
)

// ReasonFor compares the partitioner that a parent has with the one that an operator wants.
func ReasonFor(has, wants *Partitioner) Reason {
	switch {
	case has == nil:
		return NoPartitioner
	case has.Equal(wants):
		return EqualPartitioner
	}
	return DifferentPartitioner
}

// A Count says where an RDD's number of partitions came from.
type Count string

// The origins of a partition count.
const (
	FromParent      Count = "parent"      // the same as its parent's
	FromArgument    Count = "argument"    // the program gave a number or a partitioner
	FromParallelism Count = "parallelism" // the default parallelism
	FromFile        Count = "file"        // the file's splits, which are assumed if it cannot be read
	FromPartitioner Count = "partitioner" // an input's partitioner was reused
	FromWidestInput Count = "widestInput" // the input with the most partitions
	FromSum         Count = "sum"         // the inputs' counts added up
	FromProduct     Count = "product"     // the inputs' counts multiplied
	FromSample      Count = "sample"      // a sort found too few distinct keys for the ranges it asked for
	FromOperator    Count = "operator"    // the operator's own rule, as in a tree aggregation
	FromSetting     Count = "setting"     // spark.sql.shuffle.partitions
	FromSizes       Count = "sizes"       // adaptive execution chose it from the sizes of a shuffle
)
