package history

import "slices"

// A Size is an amount of data in a simulated run.
type Size struct {
	// Rows counts the rows that tasks really computed. Bytes is what they stand for, given the sizes of the sources.
	Rows, Bytes int64
	// Assumed is set if some of the rows are not known. Rows then leaves those out, and Bytes rests on assumptions.
	Assumed bool
	// Records is what Spark's metrics count of a shuffle: its rows, or in PySpark its batches of them.
	Records int64
}

// Plus returns the two amounts together.
func (s Size) Plus(more Size) Size {
	return Size{s.Rows + more.Rows, s.Bytes + more.Bytes, s.Assumed || more.Assumed, s.Records + more.Records}
}

// Traffic is the data that one simulated task handled. It is complete only if the task succeeded.
type Traffic struct {
	// Read came from sources and checkpoints, and ReadCached from cached blocks.
	Read, ReadCached Size
	// FetchedLocal is the shuffle input that was on its own host, and FetchedRemote what crossed the network.
	FetchedLocal, FetchedRemote Size
	// Spilled did not fit in memory, so it went to disk and was read back.
	Spilled Size
	// Written is a map task's output, and Returned what a result task sent to the driver.
	Written, Returned Size
}

// Fetched returns all of a task's shuffle input.
func (t Traffic) Fetched() Size { return t.FetchedLocal.Plus(t.FetchedRemote) }

// A MapOutput is the sizes of what one map task wrote.
type MapOutput struct {
	Total Size
	// Buckets holds those that are not empty, by ascending reducer. It is nil if Total is Assumed:
	// the Reducers then share the bytes evenly.
	Buckets  []Bucket
	Reducers int
}

// A Bucket is the part of a map output that is for one reducer.
type Bucket struct {
	Reducer int
	Size
}

// For returns the size of a reducer's bucket. It is zero for a nil output.
func (m *MapOutput) For(reducer int) Size {
	if m == nil {
		return Size{}
	}
	if m.Total.Assumed {
		reducers := int64(m.Reducers)
		return Size{Bytes: (m.Total.Bytes + reducers - 1) / reducers, Assumed: true}
	}
	if i, found := slices.BinarySearchFunc(m.Buckets, reducer, func(b Bucket, reducer int) int { return b.Reducer - reducer }); found {
		return m.Buckets[i].Size
	}
	return Size{}
}

// Total returns the size of all that a shuffle's map tasks wrote.
func (s *Shuffle) Total() (total Size) {
	for _, output := range s.Written {
		if output != nil {
			total = total.Plus(output.Total)
		}
	}
	return total
}

// For returns the size of one reducer's input.
func (s *Shuffle) For(reducer int) (total Size) {
	for _, output := range s.Written {
		total = total.Plus(output.For(reducer))
	}
	return total
}

// In returns the buckets that a portion takes of one map task's output, without the empty ones.
func (s *Shuffle) In(portion Portion, mapTask int) (buckets []Bucket) {
	if mapTask < portion.FromMap || mapTask >= min(portion.ToMap, len(s.Written)) {
		return nil
	}
	for reducer := portion.From; reducer < portion.To; reducer++ {
		if size := s.Written[mapTask].For(reducer); size != (Size{}) {
			buckets = append(buckets, Bucket{reducer, size})
		}
	}
	return buckets
}

// Reducers returns how many buckets each map task of a shuffle has. Under adaptive execution, another number of tasks may read them.
func (h *History) Reducers(s *Shuffle) int {
	for _, output := range s.Written {
		if output != nil {
			return output.Reducers
		}
	}
	if s.Exchange != nil {
		return s.Exchange.Partitions
	}
	return h.RDD(s.Reader).Partitions
}
