package pyspark

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// PortableHash names the default partition function.
const PortableHash = "portable_hash"

// A Target is the arguments numPartitions and partitionFunc of a keyed operator.
type Target struct {
	Partitions int    // 0 for the default
	Function   string // equal for the same function; empty for one that equals no other
	// Hash is that function, or nil for the default one.
	Hash func(p data.Part, key data.Row) int64
}

// Hashed is the Target with the default partition function.
func Hashed(partitions int) Target { return Target{Partitions: partitions, Function: PortableHash} }

// defaultPartitions is spark.default.parallelism if that is set, and otherwise r's own count.
func (r *RDD) defaultPartitions() (int, rdd.Count) {
	if n := r.base().Context().Parallelism; n > 0 {
		return n, rdd.FromParallelism
	}
	return r.Partitions(), rdd.FromParent
}

// PartitionBy is the one keyed shuffle of PySpark. If the keys are already in place it returns r.
func (r *RDD) PartitionBy(to Target) *RDD {
	wanted, count := r.resolve(to)
	return r.shuffle(wanted, count, rdd.ReasonFor(r.Partitioner, wanted))
}

func (r *RDD) resolve(to Target) (*rdd.Partitioner, rdd.Count) {
	partitions, count := to.Partitions, rdd.FromArgument
	if partitions == 0 {
		partitions, count = r.defaultPartitions()
	}
	place := func(p data.Part, key data.Row) int {
		if to.Hash != nil {
			return p.Remainder(key, to.Hash(p, key), partitions)
		}
		return p.Remainder(key, p.Hash(key), partitions)
	}
	return &rdd.Partitioner{Kind: rdd.PythonPartitioner, Count: partitions, Identity: to.Function, Place: place}, count
}

func (r *RDD) shuffle(wanted *rdd.Partitioner, count rdd.Count, reason rdd.Reason) *RDD {
	if reason == rdd.EqualPartitioner {
		return r
	}
	addressed := r.Pipe(true, addressing(wanted))
	addressed.serializer = rawBytes()
	pairs := addressed.JVM().Derive("PairwiseRDD", "partitionBy", true).Does(data.Unchanged)
	// The JVM makes its own check, and may know of a partitioner that Python has forgotten.
	if pairs.Partitioner.Equal(wanted) {
		pairs.Lineage()[0].Reason = rdd.EqualPartitioner
	} else {
		pairs = pairs.ShuffleTo("partitionBy", wanted, count, reason)
	}
	shuffled := handle(pairs.MapValues("values").Does(data.Delivered), oneBatch())
	shuffled.Partitioner = wanted
	return shuffled
}

// CombineByKey stands for reduceByKey, groupByKey and their like.
// They combine in Python on both sides of the shuffle, so to the JVM they are all the same.
func (r *RDD) CombineByKey(to Target, how data.Aggregator) *RDD {
	wanted, count := r.resolve(to)
	reason := rdd.ReasonFor(r.Partitioner, wanted)
	combined := r.combine(wanted, count, reason, how)
	combined.chain.last.step.SparedShuffle = reason == rdd.EqualPartitioner
	return combined
}

func (r *RDD) combine(wanted *rdd.Partitioner, count rdd.Count, reason rdd.Reason, how data.Aggregator) *RDD {
	return r.Pipe(true, how.Before(data.Dict)).shuffle(wanted, count, reason).Pipe(true, how.After(data.Dict))
}

// Rekeyed makes new keys and combines by them, so no partitioner can spare it the shuffle.
func (r *RDD) Rekeyed(keying data.Pipe, to Target, how data.Aggregator) *RDD {
	wanted, count := r.resolve(to)
	return r.Pipe(false, keying).combine(wanted, count, rdd.AlwaysShuffles, how)
}

// Cogroup is behind the joins too: it tags the values of each side, unites the sides and groups by key.
func (r *RDD) Cogroup(partitions int, others ...*RDD) *RDD {
	united := r.Pipe(true, data.Tagging(0))
	for i, other := range others {
		united = united.Union(other.Pipe(true, data.Tagging(i+1)))
	}
	inBatches := func(p data.Part) data.Combiner {
		grouping := data.Grouping(p)
		grouping.Finish = nil
		return grouping
	}
	return united.CombineByKey(Hashed(partitions), inBatches).Pipe(true, data.Untagging(1+len(others)))
}

// CompareRows stands for intersection and subtract, which cogroup whole rows and keep some.
func (r *RDD) CompareRows(other *RDD, partitions int, keep data.Pipe) *RDD {
	return r.Pipe(false, data.AsKeys).Cogroup(partitions, other.Pipe(false, data.AsKeys)).Pipe(false, data.Chain(keep, data.Keys))
}

// SortByKey counts the rows, samples the keys and shuffles into ranges. One partition needs none of that.
func (r *RDD) SortByKey(partitions int, order data.Order) *RDD {
	wanted, count := r.resolve(Target{Partitions: partitions})
	if wanted.Count == 1 {
		if r.Partitions() > 1 {
			r = r.Coalesce(1)
		}
		return r.Pipe(true, order.SortKeys)
	}
	sizes := r.Reduce(rdd.ForCounting, data.Size)
	rows := data.Total(sizes)
	if sizes.Gap == nil && rows == 0 {
		return r
	}
	draw := data.Draw{Fraction: min(20*float64(wanted.Count)/float64(max(rows, 1)), 1), Seed: 1}
	sample := r.Reduce(rdd.ForSampling, data.Chain(data.Sampler(draw.Python).Pipe, data.Keys))
	var bounds []data.Row
	gap := cmp.Or(sizes.Gap, sample.Gap)
	if language := r.base().Context().Language; gap == nil {
		gap = language.Certainly(func() { bounds = evenBounds(data.Part{Language: language}, sample.Rows, wanted.Count, order) })
	}
	wanted.Ranges = &data.Ranges{Bounds: bounds, Descending: order.Descending}
	wanted.Place = func(p data.Part, key data.Row) int {
		if gap != nil {
			p.GiveUp(gap)
		}
		return order.Range(bounds, order.Rank(p)(key))
	}
	return r.shuffle(wanted, count, rdd.AlwaysShuffles).Pipe(true, order.SortKeys)
}

// evenBounds picks keys at even intervals of a sample. Unlike the JVM's, they may repeat. PySpark sorts
// the sample by the key function and then compares ranks with the keys themselves, and so does this.
func evenBounds(p data.Part, sample []data.Row, partitions int, order data.Order) (bounds []data.Row) {
	order.Descending = false
	if sample = slices.Collect(order.Sort(p, data.Of(sample...))); len(sample) == 0 {
		p.Throw("IndexError", "list index out of range")
	}
	for i := 1; i < partitions; i++ {
		bounds = append(bounds, sample[int64(len(sample))*int64(i)/int64(partitions)])
	}
	return bounds
}
