package history

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Row is how one row looked when it passed.
type Row struct {
	// Key is empty unless the row is a pair. Value is then the pair's second part, and otherwise the whole row.
	Key, Value string
	// OfQuery is set for a DataFrame's row. Value is then all of it, and Key what it was shuffled by, if it was.
	OfQuery bool
	// From is the place, among the rows that its operator read, of the one that this was made from.
	// It is -1 if the operator had read them all by then.
	From int
}

// Omitted stands in a Row for what is too long or cannot be shown, and UnknownValue for what is not known.
const Omitted, UnknownValue = "…", "⟨?⟩"

// Text returns the whole row.
func (r Row) Text() string {
	if r.Key == "" || r.OfQuery {
		return r.Value
	}
	return "(" + r.Key + ", " + r.Value + ")"
}

// Exact reports whether a text of a Row tells it from every other.
func Exact(text string) bool {
	return text != "" && !strings.Contains(text, Omitted) && !strings.Contains(text, UnknownValue)
}

// Rows is the rows that passed one place in a task.
type Rows struct {
	Count int
	// Values is Count, but with each value in a key's group counted by itself. A hot key shows only in this, once it is grouped.
	Values int
	First  []Row
	// Whole is set if no more were to come. Otherwise the task needed no more, failed, or lost sight of them.
	Whole bool
}

// A Spot is one partition of what an operator gives. Step is its place in RDD.Fused, or else 0.
type Spot struct{ RDD, Step, Partition int }

// A Share is one reducer's part of a shuffle.
type Share struct{ Shuffle, Reducer int }

// TaskRows is what one task did to rows.
type TaskRows struct {
	// Passed holds what it computed or found in a cache, and Fetched what it read from shuffles.
	Passed  map[Spot]*Rows
	Fetched map[Share]*Rows
	// Buckets is what a map task wrote, by ascending reducer and without the empty ones.
	Buckets []*BucketRows
	Routing Routing
	// Returned is the result of any other task.
	Returned Rows
	// Unknown says why some of its rows are not known, if any are not.
	Unknown vocab.Message
}

// BucketRows is what a map task wrote for one reducer.
type BucketRows struct {
	Reducer int
	Rows
}

// Bucket returns the rows for one reducer.
func (t *TaskRows) Bucket(reducer int) Rows {
	if i, found := slices.BinarySearchFunc(t.Buckets, reducer, func(b *BucketRows, reducer int) int { return b.Reducer - reducer }); found {
		return t.Buckets[i].Rows
	}
	return Rows{Whole: true}
}

// Routing is how a map task chose the reducers.
type Routing struct {
	// Hashes holds the hash of each of the first keys, if hashes decided.
	Hashes map[string]int64
	// Bounds holds the last key of each range but the highest, in ascending order, if ranges did.
	Bounds     []string
	Descending bool
}

// RunRows holds the rows of a run's tasks, by task id. Only a run whose trace is recorded has any.
type RunRows map[int]*TaskRows
