package pyspark

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// The JVM never sees Python's rows, only batches of them, and that is what it slices, deals out and pairs.

// A coupling is two batches that the JVM has paired, for zip or for cartesian.
type coupling struct {
	left, right data.Row
	crossed     bool
}

func (coupling) TypeName() string { return "pair of batches" }

func (c coupling) Len() int {
	if c.crossed {
		return data.Unbundled(c.left).Len() * data.Unbundled(c.right).Len()
	}
	return min(data.Unbundled(c.left).Len(), data.Unbundled(c.right).Len())
}

func (c coupling) At(l data.Language, index int) data.Row {
	left, right := data.Unbundled(c.left), data.Unbundled(c.right)
	if c.crossed {
		return l.Tuple(left.At(l, index/right.Len()), right.At(l, index%right.Len()))
	}
	return l.Tuple(left.At(l, index), right.At(l, index))
}

// maxAutoBatch stands for the size at which PySpark stops doubling its batches, which depends on their bytes.
const maxAutoBatch = 1 << 14

// encode puts rows in batches.
func (s *serializer) encode(_ data.Part, rows data.Rows) data.Rows {
	if s.batch == nil && s.format != formatAutoBatched {
		return rows
	}
	return func(yield func(data.Row) bool) {
		var batch []data.Row
		size := max(s.batchSize(), 1)
		for row := range rows {
			if batch = append(batch, row); len(batch) < size {
				continue
			}
			if !yield(&data.Batch{Rows: batch}) {
				return
			}
			if batch = nil; s.format == formatAutoBatched {
				size = min(2*size, maxAutoBatch)
			}
		}
		if batch != nil {
			yield(&data.Batch{Rows: batch})
		}
	}
}

// decode gives the rows that the JVM's rows hold, each a copy, as unpickling does.
func decode(p data.Part, rows data.Rows) data.Rows {
	return data.Expanded(rows, func(row data.Row) data.Rows { return unpack(p, row) })
}

func unpack(p data.Part, row data.Row) data.Rows {
	pair := func(a, b data.Row) data.Row { return p.Tuple(a, b) }
	switch row := row.(type) {
	case *data.Batch:
		p.Allow(len(row.Rows))
		p.Spend(len(row.Rows))
		return data.Copies(p, data.Of(row.Rows...))
	case coupling:
		left, right := slices.Collect(unpack(p, row.left)), slices.Collect(unpack(p, row.right))
		if row.crossed {
			return data.Product(p, data.Of(left...), data.Of(right...), pair)
		}
		if len(left) != len(right) {
			p.Throw("ValueError", fmt.Sprintf("Can not deserialize PairRDD with different number of items in batches: (%d, %d)", len(left), len(right)))
		}
		return data.Zip(p, data.Of(left...), data.Of(right...), pair)
	}
	return data.Of(row)
}

// addressing puts pairs in a batch for each reducer. It sends off what it has at ever longer intervals.
func addressing(to *rdd.Partitioner) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		var sent []data.Row
		open, held, patience := map[int]*data.Batch{}, 0, float64(min(10*to.Count, 1000))
		for row := range rows {
			key, value := p.Split(row)
			reducer := to.PartitionOf(p, key)
			if open[reducer] == nil {
				open[reducer] = &data.Batch{}
				sent = append(sent, data.Addressed{To: reducer, Row: open[reducer]})
			}
			open[reducer].Rows = append(open[reducer].Rows, p.Tuple(key, value))
			if held++; float64(held) > patience {
				open, held, patience = map[int]*data.Batch{}, 0, patience*1.5
			}
		}
		return data.Of(sent...)
	}
}
