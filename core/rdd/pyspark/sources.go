package pyspark

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// Parallelize spreads a list. It calls length only if something comes to depend on it.
func Parallelize(sc *rdd.Context, list data.Partition, length func() int, partitions int, count rdd.Count) *RDD {
	encoding := batchedBy(func() int { return BatchSize(length(), partitions) })
	if list.Gap == nil {
		list.Rows = slices.Collect(encoding.encode(data.Part{}, data.Of(list.Rows...)))
	}
	return handle(sc.Parallelize(partitions, count).Slices(list), encoding)
}

// BatchSize is how many items of a list are pickled together. The JVM slices the batches, not the items.
func BatchSize(length, slices int) int { return max(1, min(length/slices, 1024)) }

// Range sends no data: each partition of an empty collection generates its own numbers.
func Range(sc *rdd.Context, numbers data.Pipe, slices int, count rdd.Count) *RDD {
	return handle(sc.Parallelize(slices, count).Slices(data.Partition{}), batched(1)).Pipe(false, numbers)
}

// OfText wraps a JVM RDD of strings.
func OfText(jvm *rdd.RDD) *RDD { return handle(jvm, text()) }

// OfTextPairs wraps a JVM RDD of (name, text) pairs.
func OfTextPairs(jvm *rdd.RDD) *RDD { return handle(jvm, zipped(text(), text())) }

// OfBytes wraps a JVM RDD of byte arrays.
func OfBytes(jvm *rdd.RDD) *RDD { return handle(jvm, rawBytes()) }

// OfBytePairs wraps a JVM RDD of (name, bytes) pairs.
func OfBytePairs(jvm *rdd.RDD) *RDD { return handle(jvm, zipped(text(), rawBytes())) }

// OfPickles wraps a JVM RDD of pickled batches.
func OfPickles(jvm *rdd.RDD) *RDD { return handle(jvm, autoBatched()) }

// OfRows wraps the JVM RDD behind a DataFrame.
func OfRows(jvm *rdd.RDD) *RDD { return handle(jvm, oneBatch()) }

// OfWritables converts Hadoop's pairs, after a job that checks that the first can be pickled.
func OfWritables(jvm *rdd.RDD) *RDD {
	converted := jvm.Map("map").Does(data.Unchanged)
	peek(converted)
	return OfPickles(converted.Map("mapPartitions").Does(data.Unchanged))
}

// peek runs the job that looks at an RDD's first row to learn its types.
func peek(jvm *rdd.RDD) {
	if jvm.Partitions() > 0 {
		jvm.RunOn([]int{0}, rdd.ForSchema, data.First(1))
	}
}
