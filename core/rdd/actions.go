package rdd

import (
	"math"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// Rows says how many rows a partition has. It is all that take needs to know of the data.
type Rows func(partition int) int

// Take runs jobs on more and more partitions until it has num rows or has seen them all.
func (r *RDD) Take(num int, rows Rows) {
	if num <= 0 {
		return
	}
	next := func(scanned, found int) int {
		return int(math.Ceil(1.5 * float64(num-found) * float64(scanned) / float64(found)))
	}
	Scan(ForAction, r.Partitions(), num, rows, next, r.RunOn)
}

// Scan is the loop of take in both languages. They differ in the next function,
// which estimates how many more partitions are needed from the rows found so far.
func Scan(purpose Purpose, partitions, num int, rows Rows, next func(scanned, found int) int, run func([]int, Purpose)) {
	const scaleUp = 4
	for scanned, found := 0, 0; found < num && scanned < partitions; {
		try := 1
		if scanned > 0 {
			try, purpose = scanned*scaleUp, ForMoreRows
		}
		if found > 0 {
			try = min(try, max(next(scanned, found), 1))
		}
		var batch []int
		for ; len(batch) < try && scanned < partitions; scanned++ {
			batch = append(batch, scanned)
			found += min(rows(scanned), num-found)
		}
		run(batch, purpose)
	}
}

// RunEach runs one job for each partition, as toLocalIterator does.
func (r *RDD) RunEach() {
	for partition := range r.Partitions() {
		r.RunOn([]int{partition}, ForAction)
	}
}

// CountByKey counts with a reduceByKey, and so may shuffle.
func (r *RDD) CountByKey() {
	r.MapValues("mapValues").CombineByKey("reduceByKey", nil, true).Run(ForAction)
}

// Lookup searches the key's own partition if there is a partitioner, and otherwise all of them.
func (r *RDD) Lookup(partition int) {
	if r.Partitioner != nil {
		r.RunOn([]int{partition}, ForAction)
		return
	}
	r.MapValues("filter").Map("map").Run(ForAction)
}

// TreeAggregate combines partial results through shuffles while that saves time at the driver.
func (r *RDD) TreeAggregate(depth int) {
	scale := r.sc.TreeScale(r.Partitions(), depth)
	if r.NumPartitions == 0 {
		return
	}
	partial := r.Map("mapPartitions")
	for n := partial.Partitions(); n > scale+(n+scale-1)/scale; {
		n /= scale
		partial = partial.Map("mapPartitionsWithIndex").shuffled("foldByKey", target{Hash(n), FromOperator}, AlwaysShuffles, true).Map("values")
	}
	partial.Run(ForAction)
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
