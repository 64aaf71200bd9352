package pyspark

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Union is rdd.union(other).
func (r *RDD) Union(other *RDD) *RDD {
	united := UnionAll(r, other)
	if r.Partitions() == united.Partitions() && r.Partitioner.Equal(other.Partitioner) {
		united.Partitioner = r.Partitioner
	}
	return united
}

// UnionAll is sc.union, after which Python has no partitioner even if the JVM has.
// There must be at least one RDD.
func UnionAll(rdds ...*RDD) *RDD {
	encoding := rdds[0].serializer
	if slices.ContainsFunc(rdds, func(r *RDD) bool { return !r.serializer.equal(encoding) }) {
		encoding = autoBatched()
	}
	inputs := make([]*rdd.RDD, len(rdds))
	for i, r := range rdds {
		inputs[i] = r.reserialize(encoding).JVM()
	}
	return handle(inputs[0].Context().Union(inputs...), encoding)
}

// Cartesian pairs every row with every row of other.
func (r *RDD) Cartesian(other *RDD) *RDD {
	pairs := r.JVM().Cartesian(other.JVM()).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Product(p, inputs[0], inputs[1], func(a, b data.Row) data.Row { return coupling{a, b, true} })
	})
	return handle(pairs, crossed(r.serializer, other.serializer))
}

// Zip pairs rows up. The JVM pairs batches, so both sides must first be batched alike.
func (r *RDD) Zip(other *RDD) *RDD {
	if mine, theirs := r.serializer.batchSize(), other.serializer.batchSize(); mine != theirs || mine == 0 {
		size := min(mine, theirs)
		if size <= 0 {
			size = 100
		}
		r, other = r.reserialize(batched(size)), other.reserialize(batched(size))
	}
	if mine, theirs := r.Partitions(), other.Partitions(); mine != theirs {
		r.base().Context().Refuse(vocab.Say("rdd.zipUnequal", vocab.Number(mine), vocab.Number(theirs)),
			"ValueError", "Can only zip with RDD which has the same number of partitions")
	}
	pairs := r.JVM().Zip("zip", false, other.JVM()).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Zip(p, inputs[0], inputs[1], func(a, b data.Row) data.Row { return coupling{left: a, right: b} })
	})
	return handle(pairs, zipped(r.serializer, other.serializer))
}

// ZipWithIndex counts every partition first, if there are several.
func (r *RDD) ZipWithIndex() *RDD {
	var sizes data.Partition
	if r.Partitions() > 1 {
		sizes = r.Reduce(rdd.ForIndexing, data.Size)
	}
	return r.Pipe(false, data.Indexing(sizes))
}

// Coalesce merges partitions without a shuffle.
func (r *RDD) Coalesce(count int) *RDD { return handle(r.JVM().Coalesce(count), r.serializer) }

// Repartition deals out small batches, so that the partitions come out even.
func (r *RDD) Repartition(count int) *RDD {
	small := r.reserialize(batched(10))
	return handle(small.JVM().Repartition(count), small.serializer)
}
