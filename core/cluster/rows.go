package cluster

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the rows in the cluster. A task computes when it is launched, and what it made counts only once it succeeds.

// storedRows is the content of the blocks and the map outputs, which the history and the scheduler know only by name.
type storedRows struct {
	blocks  map[vocab.Partition]data.Partition
	outputs map[*scheduler.MapStatus]*rdd.Task
}

// storage is the cluster as a task sees it.
type storage struct {
	*Cluster
	watch *data.Watch
	info  *placement.TaskInfo
}

func (s storage) Identity() rdd.Identity {
	return rdd.Identity{
		ID: s.info.ID, Stage: s.info.Set.Stage, StageAttempt: s.info.Set.Attempt, Attempt: s.info.Attempt,
		CPUs: s.config.Spec.CPUsPerTask(), Partition: s.info.Partition(), Partitions: s.info.Set.RDD.NumPartitions,
	}
}

func (s storage) Watch() *data.Watch { return s.watch }

func (s storage) Block(r *rdd.RDD, partition int) (data.Partition, bool) {
	return s.rows.blocks[idOf(rdd.Block{RDD: r, Index: partition})], s.IsCached(r, partition)
}

func (s storage) Buckets(from rdd.Fetch) (buckets []data.Partition) {
	for _, status := range s.files.tracker.MapStatuses(from.Shuffle.ShuffleID)[from.FromMap:from.ToMap] {
		output := s.rows.outputs[status]
		rows := slices.Clip(output.Buckets[from.From])
		for reducer := from.From + 1; reducer < from.To; reducer++ {
			rows = append(rows, output.Buckets[reducer]...)
		}
		if len(rows) > 0 || output.Gap != nil {
			buckets = append(buckets, data.Partition{Rows: rows, Gap: output.Gap})
		}
	}
	return buckets
}

// computeRows runs a task's code, unless some of its input is gone.
func (c *Cluster) computeRows(t *task) {
	if t.work.lostCheckpoint != nil {
		return
	}
	for _, shuffle := range t.work.shuffles {
		if _, t.missing = c.fetch(shuffle.ShuffleID); t.missing != nil {
			return
		}
	}
	set, partition := t.info.Set, t.info.Partition()
	if set.Writes != nil {
		t.rows = set.Writes.RunMapTask(c.inFetchOrder(set, storage{c, c.config.Watcher.Task(t.info.ID), t.info}), partition, t.work.toStore)
	} else {
		t.rows = set.Job.RunResultTask(storage{c, c.config.Watcher.Task(t.info.ID), t.info}, partition, t.work.toStore)
	}
	// Iterators are lazy, so a task that wants few rows may never reach some of its input.
	if t.rows.Gap == nil && len(t.rows.Reached) < len(t.work.computed)+len(t.work.cacheHits) {
		t.work = c.plan(set.RDD, partition, t.rows.Reached)
	}
}

// keepBlock keeps the rows of a block that a task has stored.
func (c *Cluster) keepBlock(b rdd.Block, by *rdd.Task) {
	rows, known := by.Stored[b]
	if !known {
		rows.Gap = by.Gap
	}
	c.rows.blocks[idOf(b)] = rows
}

// report hands the driver what a task that has ended made. Its status is nil unless it wrote a map output.
func (c *Cluster) report(t *task, status *scheduler.MapStatus) {
	for _, job := range t.info.Set.Serves() {
		job.Returns.Gap, job.Returns.Failure = cmp.Or(job.Returns.Gap, t.rows.Gap), cmp.Or(t.rows.Failure, job.Returns.Failure)
	}
	returns, counts := t.info.Set.Job.Returns, t.rows.Failure == nil
	switch _, returned := returns.Results[t.Partition]; {
	case t.rows.Failure != nil:
	case status != nil:
		c.rows.outputs[status] = &rdd.Task{Outcome: data.Outcome{Gap: t.rows.Gap}, Buckets: t.rows.Buckets}
	case returned:
		counts = false // Spark takes each result once, but each map output as often as it is written
	default:
		returns.Results[t.Partition] = data.Partition{Rows: t.rows.Result, Gap: t.rows.Gap}
	}
	t.noteUpdates(counts)
	if t.rows.Deliver != nil {
		t.rows.Deliver(data.Ending{Task: t.ID, Stage: t.Stage, Partition: t.Partition, Executor: t.Executor, Counts: counts})
	}
}
