package rdd

import (
	"cmp"
	"math"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Rows says how many rows a partition is taken to have, where they are not known.
type Rows func(partition int) int

// Take runs jobs on more and more partitions until it has num rows or has seen them all.
func (r *RDD) Take(num int, rows Rows) data.Partition { return r.TakeWith(num, rows, r.RunOn) }

// TakeWith is Take with another way to run each job.
func (r *RDD) TakeWith(num int, rows Rows, run func([]int, Purpose, data.Pipe) []data.Partition) data.Partition {
	if num <= 0 {
		return data.Partition{}
	}
	next := func(scanned, found int) int {
		return int(math.Ceil(1.5 * float64(num-found) * float64(scanned) / float64(found)))
	}
	return Scan(ForAction, r.Partitions(), num, rows, Widening{r.sc.FirstScan, r.sc.ScanFactor, next}, func(partitions []int, purpose Purpose, first data.Pipe) []data.Partition {
		return run(partitions, purpose, data.Chain(first, data.Copies))
	})
}

// A Widening is how many partitions each job of a take reads.
type Widening struct {
	// First is for the first job, and Factor times those so far is the most for a later one. Zero is the default.
	First, Factor int
	// Next estimates how many more are needed from the rows found so far.
	Next func(scanned, found int) int
}

// Scan is the loop of take in both languages.
func Scan(purpose Purpose, partitions, num int, rows Rows, widen Widening, run func([]int, Purpose, data.Pipe) []data.Partition) data.Partition {
	var taken []data.Partition
	for scanned, found := 0, 0; found < num && scanned < partitions; {
		try := cmp.Or(widen.First, 1)
		if scanned > 0 {
			try, purpose = int(min(int64(scanned)*int64(cmp.Or(widen.Factor, 4)), MaxPartitions)), ForMoreRows
		}
		if found > 0 {
			try = min(try, max(widen.Next(scanned, found), 1))
		}
		var batch []int
		for ; len(batch) < try && scanned < partitions; scanned++ {
			batch = append(batch, scanned)
		}
		for i, result := range run(batch, purpose, data.First(num-found)) {
			if found == num {
				break
			} else if result.Gap != nil {
				found += min(rows(batch[i]), num-found)
			} else {
				result.Rows = result.Rows[:min(len(result.Rows), num-found)]
				found += len(result.Rows)
			}
			taken = append(taken, result)
		}
	}
	return data.Gather(taken)
}

// CountByKey counts with a reduceByKey, and so may shuffle.
func (r *RDD) CountByKey() data.Partition {
	return r.MapValues("mapValues").Does(data.Unchanged).CombineByKey("reduceByKey", nil, true, data.Counting).Collect(ForAction, data.Unchanged)
}

// TreeAggregate makes a partial result of each partition, and merges these through shuffles while that
// saves time at the driver. It returns those that are left, after the last pipe.
func (r *RDD) TreeAggregate(depth int, first data.Pipe, merge data.Aggregator, last data.Pipe) data.Partition {
	scale := r.sc.TreeScale(r.Partitions(), depth)
	if r.NumPartitions == 0 {
		return data.Partition{}
	}
	partial := r.Map("mapPartitions").Does(first)
	for n := partial.Partitions(); n > scale+(n+scale-1)/scale; {
		n /= scale
		keyed := partial.Map("mapPartitionsWithIndex").Does(Branching(n))
		partial = keyed.shuffled("foldByKey", target{Hash(n), FromOperator}, AlwaysShuffles, true).aggregates(merge).Map("values").Does(data.Values)
	}
	return partial.Collect(ForAction, last)
}

// Branching keys a partition's rows by the branch of a tree that it belongs to.
func Branching(branches int) data.Pipe {
	return data.Each(func(p data.Part, row data.Row) data.Row { return p.Tuple(p.Int(p.Index%branches), row) })
}

// TreeScale is the factor by which each level of a tree aggregation narrows.
func (sc *Context) TreeScale(partitions, depth int) int {
	if depth < 1 {
		sc.Reject(vocab.Say("rdd.treeDepth", vocab.Number(depth)))
	}
	// The root is found in whole numbers, since math.Pow rounds differently from one machine to another.
	scale := 2
	for !reaches(scale, depth, partitions) {
		scale++
	}
	return scale
}

// reaches reports whether base to the power of exponent is at least goal.
func reaches(base, exponent, goal int) bool {
	for ; exponent > 0 && goal > 1; exponent-- {
		goal = (goal + base - 1) / base
	}
	return goal <= 1
}

// ReadForDebugString makes the reads of toDebugString. It goes first parent first,
// so it can number shuffles differently from a job.
func (r *RDD) ReadForDebugString() {
	visited := map[*RDD]bool{}
	var visit func(*RDD)
	visit = func(next *RDD) {
		visited[next] = true
		for _, dep := range next.Dependencies() {
			if !visited[dep.Parent] {
				visit(dep.Parent)
			}
		}
	}
	r.Partitions()
	visit(r)
}
