package data

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
)

// This file takes down what the picture of rows needs. Watching runs none of the program's code and spends
// none of its steps, so a run is the same with and without it.

const (
	// firstRows is how many rows are kept of a partition or a bucket, and firstOfMany how many
	// once a task or a run has kept its plenty. Past mostRows in a run, rows are only counted.
	firstRows, firstOfMany    = 32, 4
	plentyInTask, plentyInRun = 1_000, 50_000
	mostRows                  = 150_000
)

// A Watcher makes the watches of one run. A nil Watcher watches nothing.
type Watcher struct {
	Rows history.RunRows
	kept int
	// bounds holds the ranges of each sort once, for all its tasks.
	bounds map[*Ranges][]string
}

// NewWatcher returns a watcher that has seen nothing.
func NewWatcher() *Watcher { return &Watcher{Rows: history.RunRows{}, bounds: map[*Ranges][]string{}} }

// A Watch takes down the rows of one task. A nil Watch lets them pass unseen.
type Watch struct {
	run    *Watcher
	record *history.TaskRows
	kept   int
	// reading holds the place of the row that each operator is working on, or -1.
	reading map[history.Spot]*int
	// hashed counts the keys that have gone to each reducer.
	hashed map[int]int
}

// Task begins the watch of a task.
func (w *Watcher) Task(id int) *Watch {
	if w == nil {
		return nil
	}
	w.Rows[id] = &history.TaskRows{Passed: map[history.Spot]*history.Rows{}}
	return &Watch{run: w, record: w.Rows[id], reading: map[history.Spot]*int{}, hashed: map[int]int{}}
}

// A Bundle is several rows that the JVM takes for one, as it does with those that PySpark pickles together.
type Bundle interface {
	Row
	Len() int
	At(l Language, index int) Row
}

func (b *Batch) Len() int                     { return len(b.Rows) }
func (b *Batch) At(_ Language, index int) Row { return b.Rows[index] }

// Unbundled returns the program's own rows within any row.
func Unbundled(row Row) Bundle {
	switch row := row.(type) {
	case Addressed:
		return Unbundled(row.Row)
	case Bundle:
		return row
	}
	return single{row}
}

type single struct{ Row }

func (single) Len() int               { return 1 }
func (s single) At(Language, int) Row { return s.Row }

func (w *Watch) room() int {
	switch {
	case w.run.kept >= mostRows:
		return 0
	case w.run.kept >= plentyInRun || w.kept >= plentyInTask:
		return firstOfMany
	}
	return firstRows
}

func (w *Watch) see(l Language, seen *history.Rows, row Row, from int) {
	rows := Unbundled(row)
	for i := 0; i < rows.Len() && len(seen.First) < w.room(); i++ {
		each := rows.At(l, i)
		key, value := glimpse(l, each)
		_, ofQuery := each.(Described)
		seen.First = append(seen.First, history.Row{Key: key, Value: value, OfQuery: ofQuery, From: from})
		w.kept, w.run.kept = w.kept+1, w.run.kept+1
	}
	seen.Count += rows.Len()
	for i := range rows.Len() {
		seen.Values += l.Grouped(rows.At(l, i))
	}
}

func glimpse(l Language, row Row) (key, value string) {
	if described, ok := row.(Described); ok {
		return described.Glimpse()
	}
	return l.Glimpse(row)
}

func (w *Watch) seeAll(l Language, rows []Row) history.Rows {
	seen := history.Rows{Whole: true}
	for _, row := range rows {
		w.see(l, &seen, row, -1)
	}
	return seen
}

func (w *Watch) cursor(at history.Spot) *int {
	if w.reading[at] == nil {
		w.reading[at] = new(-1)
	}
	return w.reading[at]
}

// Reading passes on the input of one step of an RDD. What the step gives while it holds a row was made from that row.
func (p Part) Reading(rdd, step int, rows Rows) Rows {
	if p.Watch == nil {
		return rows
	}
	cursor := p.Watch.cursor(history.Spot{RDD: rdd, Step: step, Partition: p.Index})
	return func(yield func(Row) bool) {
		*cursor = -1
		rows(func(row Row) bool {
			*cursor++
			return yield(row)
		})
		*cursor = -1
	}
}

// Giving passes on the output of one step of an RDD.
func (p Part) Giving(rdd, step int, rows Rows) Rows {
	w, at := p.Watch, history.Spot{RDD: rdd, Step: step, Partition: p.Index}
	if w == nil {
		return rows
	}
	return func(yield func(Row) bool) {
		if before := w.record.Passed[at]; before != nil && before.Whole {
			rows(yield)
			return
		}
		seen, cursor, more := &history.Rows{}, w.cursor(at), true
		w.record.Passed[at] = seen
		rows(func(row Row) bool {
			w.see(p.Language, seen, row, *cursor)
			more = yield(row)
			return more
		})
		seen.Whole = more
	}
}

// Fetched notes what the partition has read from a shuffle.
func (p Part) Fetched(shuffle int, rows []Row) {
	if w := p.Watch; w != nil {
		if w.record.Fetched == nil {
			w.record.Fetched = map[history.Share]*history.Rows{}
		}
		w.record.Fetched[history.Share{Shuffle: shuffle, Reducer: p.Index}] = new(w.seeAll(p.Language, rows))
	}
}

// Remainder is Modulo for the hash of a key that is on its way to a reducer.
func (p Part) Remainder(key Row, hash int64, reducers int) int {
	reducer, w := Modulo(hash, reducers), p.Watch
	if w != nil && w.hashed[reducer] < w.room() {
		if w.hashed[reducer]++; w.record.Routing.Hashes == nil {
			w.record.Routing.Hashes = map[string]int64{}
		}
		w.record.Routing.Hashes[p.glimpseOfKey(key)] = hash
	}
	return reducer
}

func (p Part) glimpseOfKey(key Row) string {
	if described, ok := key.(Described); ok {
		_, text := described.Glimpse()
		return text
	}
	text, _ := p.Glimpse(p.Tuple(key, p.Null()))
	return text
}

// Ranges is how a sort divides its keys among the reducers.
type Ranges struct {
	// Bounds is in ascending order.
	Bounds     []Row
	Descending bool
}

// Wrote notes a map task's buckets. The ranges are nil unless they decided.
func (p Part) Wrote(buckets map[int][]Row, ranges *Ranges) {
	w := p.Watch
	if w == nil {
		return
	}
	for _, reducer := range slices.Sorted(maps.Keys(buckets)) {
		w.record.Buckets = append(w.record.Buckets, &history.BucketRows{Reducer: reducer, Rows: w.seeAll(p.Language, buckets[reducer])})
	}
	if ranges == nil {
		return
	}
	if w.run.bounds[ranges] == nil {
		for _, bound := range ranges.Bounds {
			w.run.bounds[ranges] = append(w.run.bounds[ranges], p.glimpseOfKey(bound))
		}
	}
	w.record.Routing = history.Routing{Bounds: w.run.bounds[ranges], Descending: ranges.Descending}
}

// Returned notes a task's result.
func (p Part) Returned(rows []Row) {
	if w := p.Watch; w != nil {
		w.record.Returned = w.seeAll(p.Language, rows)
	}
}

// Missed notes why a task's rows are not known, if the gap is not nil.
func (w *Watch) Missed(gap *Gap) {
	if w != nil && gap != nil {
		w.record.Unknown = gap.Message
	}
}
