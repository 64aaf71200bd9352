package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Parallelize spreads a collection of the driver over some partitions.
func (sc *Context) Parallelize(slices int, count Count) *RDD {
	sc.RequirePositive(slices)
	return sc.New(Spec{Class: "ParallelCollectionRDD", Operator: "parallelize", Partitions: slices, Count: count, Source: &Source{}})
}

// Slices gives each partition of a parallelized collection its stretch of the rows.
func (r *RDD) Slices(all data.Partition) *RDD {
	if all.Gap != nil {
		return r.Lacks(all.Gap)
	}
	return r.Keeps(func(partition int) []data.Row {
		from, to := Stretch(int64(len(all.Rows)), partition, r.NumPartitions)
		return all.Rows[from:to]
	})
}

// Keeps gives a source rows that are at rest, of which each task gets copies.
func (r *RDD) Keeps(rows func(partition int) []data.Row) *RDD {
	r.Source.Size = func(partition int) data.Amount { return data.Measure(r.sc.Language, rows(partition)) }
	return r.Holds(func(p data.Part) data.Rows {
		slice := rows(p.Index)
		p.Send(slice)
		return data.Copies(p, data.Of(slice...))
	})
}

// Stretch is the positions that one of so many partitions gets of a collection.
func Stretch(length int64, partition, partitions int) (from, to int64) {
	return int64(partition) * length / int64(partitions), int64(partition+1) * length / int64(partitions)
}

// MakeRDD makes one partition for each list of preferred locations.
func (sc *Context) MakeRDD(locations [][]Location) *RDD {
	r := sc.Parallelize(max(len(locations), 1), FromArgument)
	if len(locations) > 0 {
		r.getPreferredLocations = func(partition int) []Location { return locations[partition] }
	}
	return r
}

// EmptyRDD makes an RDD with no partitions.
func (sc *Context) EmptyRDD() *RDD {
	return sc.New(Spec{Class: "EmptyRDD", Operator: "emptyRDD", Count: FromOperator})
}

// File makes an RDD of the given class that reads a path, one partition for each split.
func (sc *Context) File(class, operator, path string, splits int) *RDD {
	return sc.New(Spec{Class: class, Operator: operator, Partitions: splits, Count: FromFile, Source: &Source{Path: path}})
}

// RequirePositive rejects a number of partitions below one.
func (sc *Context) RequirePositive(partitions int) {
	if partitions < 1 {
		sc.Reject(vocab.Say("rdd.partitionsNotPositive", vocab.Number(partitions)))
	}
}
