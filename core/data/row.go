// Package data is what tasks compute with, apart from any one language: rows, the pipes that
// operators pass them through, the tables that decide their order, and the generators that sample them.
package data

import (
	"iter"
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Row is one element of an RDD. Only the program's Language can look inside it.
type Row interface {
	// TypeName is how a message names the row's type, such as "Int".
	TypeName() string
}

// A Described row is one of a query's. It can tell of itself what a Language tells of the program's.
type Described interface {
	Row
	Glimpse() (key, value string)
	Size() int64
}

// Rows are computed as they are read, as in Spark's iterators.
type Rows = iter.Seq[Row]

// A Partition is rows at rest: a cached block, a bucket of a shuffle or a task's result. It is never changed.
type Partition struct {
	Rows []Row
	// Gap, if set, says why the rows are not known.
	Gap *Gap
}

// A Gap is a place in the program where something could not be known, and the reason.
type Gap struct {
	At      vocab.Span
	Message vocab.Message
	// Path is set if the reason is a file that is not there, and Limit if it is one of the limits.
	Path  string
	Limit bool
}

// Gather joins partitions end to end. The whole is unknown if any part is.
func Gather(parts []Partition) (whole Partition) {
	for _, part := range parts {
		if part.Gap != nil {
			return Partition{Gap: part.Gap}
		}
		whole.Rows = append(whole.Rows, part.Rows...)
	}
	return whole
}

// Of yields the rows that it is given.
func Of(rows ...Row) Rows { return slices.Values(rows) }

// A Count is a number that a task sends back, which the program never sees as a row.
type Count int64

func (Count) TypeName() string { return "count" }

// Total adds up a partition of Counts.
func Total(counts Partition) (total int64) {
	for _, count := range counts.Rows {
		total += int64(count.(Count))
	}
	return total
}

// A Batch is rows that travel as one: a group, a sample, or what PySpark pickles together.
type Batch struct{ Rows []Row }

func (*Batch) TypeName() string { return "batch" }

// An Addressed row has had its partition chosen before the shuffle.
type Addressed struct {
	// To may be past the last partition, and then wraps round.
	To  int
	Row Row
}

func (Addressed) TypeName() string { return "addressed row" }
