package pyspark

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// Collect runs a job on r itself.
func (r *RDD) Collect() data.Partition { return r.JVM().Collect(rdd.ForAction, decode) }

// Reduce stands for most actions: it fuses the action's own function in, and so runs on a new PythonRDD.
func (r *RDD) Reduce(purpose rdd.Purpose, pipe data.Pipe) data.Partition {
	return r.Pipe(false, pipe).JVM().Collect(purpose, decode)
}

// RunOn is sc.runJob.
func (r *RDD) RunOn(partitions []int, purpose rdd.Purpose, pipe data.Pipe) []data.Partition {
	return r.Pipe(false, pipe).JVM().RunOn(partitions, purpose, decode)
}

// Fetch runs the job for one partition of toLocalIterator, which writes no checkpoint.
func (r *RDD) Fetch(partition int) data.Partition {
	return r.JVM().Submit([]int{partition}, rdd.ForAction, decode)[0]
}

// Take runs jobs on more and more partitions until it has num rows or has seen them all.
func (r *RDD) Take(purpose rdd.Purpose, num int, rows rdd.Rows) data.Partition {
	next := func(scanned, found int) int {
		return int(min(1.5*float64(num)*float64(scanned)/float64(found), math.MaxInt32)) - scanned
	}
	return rdd.Scan(purpose, r.Partitions(), num, rows, rdd.Widening{Next: next}, r.RunOn)
}

// TreeAggregate is Scala's, except that it divides the partitions in floating point.
func (r *RDD) TreeAggregate(depth int, first data.Pipe, merge data.Aggregator, last data.Pipe) data.Partition {
	scale := float64(r.base().Context().TreeScale(r.Partitions(), depth))
	if r.Partitions() == 0 {
		return data.Partition{}
	}
	partial := r.Pipe(false, first)
	for n := float64(r.Partitions()); n > scale+n/scale; {
		n /= scale
		wanted, _ := r.resolve(Hashed(int(n)))
		partial = partial.Pipe(false, rdd.Branching(int(n))).combine(wanted, rdd.FromOperator, rdd.AlwaysShuffles, merge).Pipe(false, data.Values)
	}
	return partial.Reduce(rdd.ForAction, last)
}

// Unpickled hands the rows to the JVM as its own objects.
func (r *RDD) Unpickled() *rdd.RDD {
	return r.reserialize(autoBatched()).JVM().Map("pythonToJava").Does(decode)
}

// Approximately stands for the approximate actions, which the JVM computes from what the pipe gives.
func (r *RDD) Approximately(pipe, inJVM data.Pipe) data.Partition {
	numbers := r.Pipe(false, pipe).Unpickled()
	numbers.Map("map") // JavaDoubleRDD boxes the numbers, and never uses them
	return data.Gather(numbers.Submit(rdd.Upto(numbers.Partitions()), rdd.ForAction, inJVM))
}

// AsText is what saveAsTextFile writes: the rows become text in Python, and the JVM takes them.
func (r *RDD) AsText(text data.Pipe) *rdd.RDD {
	return r.Pipe(false, text).JVM().Map("map").Does(decode).Map("mapPartitions").Does(data.Unchanged)
}

// AsPickles is what saveAsPickleFile writes: batches of the given size, or of a varying size for 0.
func (r *RDD) AsPickles(batchSize int) *rdd.RDD {
	encoding := batched(batchSize)
	if batchSize == 0 {
		encoding = autoBatched()
	}
	return r.reserialize(encoding).JVM().Map("mapPartitions").Does(data.Unchanged).Map("map").Does(decode)
}

// AsWritables is what Hadoop's formats write. It checks with a job that the rows are pairs and, unless
// the program named their classes, looks at the first pair with another.
func (r *RDD) AsWritables(classesGiven bool) *rdd.RDD {
	arrays := r.Unpickled()
	peek(arrays)
	pairs := arrays.Map("map").Does(data.Unchanged)
	if !classesGiven {
		peek(pairs)
	}
	return pairs.Map("map").Does(data.Unchanged)
}
