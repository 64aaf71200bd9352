package cluster

// A real reducer takes the map outputs as they arrive. Here it takes them in order, except where
// another order shows something: when an indeterminate stage is rolled back and writes other rows.

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
)

// An indeterminateShuffle is one whose map tasks may write other rows when they are run again.
type indeterminateShuffle struct {
	dep        *rdd.Dependency
	firstStage int
	// rotation is the map output with which its map tasks begin to read.
	rotation int
}

func (c *Cluster) indeterminateIndex(set *scheduler.TaskSet) int {
	return slices.IndexFunc(c.indeterminate, func(s indeterminateShuffle) bool { return s.dep == set.Writes })
}

// chooseFetchOrder gives the rerun of an indeterminate stage another order than its last run had.
// It keeps the order, as a real run may too, if rows of the last run could survive: Spark does not
// always notice those, and the program's result would then rest on our choice.
func (c *Cluster) chooseFetchOrder(set *scheduler.TaskSet) {
	if set.Writes == nil || set.RDD.Determinism() != rdd.Indeterminate {
		return
	}
	i := c.indeterminateIndex(set)
	if i < 0 {
		c.indeterminate = append(c.indeterminate, indeterminateShuffle{dep: set.Writes, firstStage: set.Stage})
	} else if c.indeterminate[i].firstStage == set.Stage && !c.oldRowsMaySurvive(set, c.indeterminate[i+1:]) {
		c.indeterminate[i].rotation++
	}
}

// oldRowsMaySurvive looks for caches, running tasks and finished shuffles that could hold them.
func (c *Cluster) oldRowsMaySurvive(set *scheduler.TaskSet, later []indeterminateShuffle) bool {
	return slices.ContainsFunc(set.RDD.Context().RDDs(), func(r *rdd.RDD) bool {
		return r.Persisted() && r.DeterminismSoFar() > rdd.Determinate
	}) || slices.ContainsFunc(c.runningTasks(), func(t *task) bool {
		return t.Stage != set.Stage && t.rows != nil && t.info.Set.RDD.Determinism() == rdd.Indeterminate
	}) || slices.ContainsFunc(later, func(s indeterminateShuffle) bool {
		return !slices.Contains(c.files.tracker.MapStatuses(s.dep.ShuffleID), nil)
	})
}

// inFetchOrder returns the storage as the map tasks of a set see it.
func (c *Cluster) inFetchOrder(set *scheduler.TaskSet, storage rdd.Storage) rdd.Storage {
	if i := c.indeterminateIndex(set); i >= 0 {
		return rotated{storage, c.indeterminate[i].rotation}
	}
	return storage
}

type rotated struct {
	rdd.Storage
	by int
}

func (r rotated) Buckets(from rdd.Fetch) []data.Partition {
	buckets := r.Storage.Buckets(from)
	first := r.by % max(len(buckets), 1)
	return slices.Concat(buckets[first:], buckets[:first])
}
