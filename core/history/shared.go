package history

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Broadcast is a value that the driver keeps, and that each executor fetches once for all its tasks.
type Broadcast struct {
	// ID counts the program's own broadcasts. Spark's ids also count those that it makes for itself.
	ID    int
	Name  string // the program's name for it, if any
	Site  vocab.Span
	Bytes int64 // 0 if the value is not known
	// Period ends when it is destroyed.
	trace.Period
	// RDDs are those whose functions use it, and Jobs those whose action's function does. Both are ascending.
	RDDs, Jobs []int
	Copies     []*BroadcastCopy
}

// A BroadcastCopy is a broadcast on one executor, from the launch of the Task that fetched it.
type BroadcastCopy struct {
	Executor string
	Task     int
	trace.Period
}

// An Update is what one task added to one accumulator.
type Update struct {
	// Accumulator is the program's name for it, if any.
	Accumulator string
	// Amount is the sum as the program would print it, or "" if the accumulator holds no number.
	Amount string
	// Counts is set if the driver added it to the total.
	Counts bool
}
