package rdd

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// MemoryOnly is the storage level of cache().
const MemoryOnly = "MEMORY_ONLY"

// checkpointing is the kind of checkpoint that an RDD is marked for.
type checkpointing int

const (
	noCheckpoint checkpointing = iota
	reliableCheckpoint
	localCheckpoint
)

// Persist sets the storage level. Spark refuses to change one that is set.
func (r *RDD) Persist(level string) {
	if r.Persisted() {
		if r.checkpointing == localCheckpoint && level != "" {
			r.StorageLevel = withDisk(level)
		} else if level != r.StorageLevel {
			r.sc.Refuse(vocab.Say("rdd.storageLevel", vocab.Code(r.StorageLevel), vocab.Code(level)),
				"SparkUnsupportedOperationException", "Cannot change storage level of an RDD after it was already assigned a level")
		}
		return
	}
	if level == "" {
		return
	}
	r.sc.announce()
	r.StorageLevel = level
	r.sc.engine.Persisted(r)
}

// Unpersist clears the storage level and drops the cached blocks.
func (r *RDD) Unpersist() {
	if r.Persisted() {
		r.StorageLevel = ""
		r.sc.engine.Unpersisted(r)
	}
}

// MarkCheckpoint is checkpoint(): the first job to reach the RDD is followed by one that saves it.
func (r *RDD) MarkCheckpoint() {
	if r.sc.CheckpointDir == "" {
		r.sc.Reject(vocab.Say("rdd.checkpointDir"))
	}
	if r.checkpointing == noCheckpoint {
		r.checkpointing = reliableCheckpoint
	}
}

// MarkLocalCheckpoint is localCheckpoint(): the cached blocks become the checkpoint.
func (r *RDD) MarkLocalCheckpoint() {
	if !r.Persisted() {
		r.Persist("MEMORY_AND_DISK")
	}
	r.StorageLevel = withDisk(r.StorageLevel)
	if r.Checkpoint == nil {
		r.checkpointing = localCheckpoint
	}
}

// LocallyCheckpointed is true from the mark on, before any job has written the checkpoint.
func (r *RDD) LocallyCheckpointed() bool { return r.checkpointing == localCheckpoint }

// CheckpointNow saves a marked RDD without waiting for a job on it.
func (r *RDD) CheckpointNow() { r.doCheckpoint() }

// withDisk is the level of a local checkpoint, whose blocks must never be dropped for want of memory.
func withDisk(level string) string { return strings.Replace(level, MemoryOnly, "MEMORY_AND_DISK", 1) }

// IsCached reports whether some executor holds the partition now.
func (r *RDD) IsCached(partition int) bool { return r.sc.engine.IsCached(r, partition) }

// doCheckpoint writes the nearest marked RDDs. It looks at each RDD once in its
// life, so a mark that is made after the RDD's first job has no effect.
func (r *RDD) doCheckpoint() {
	if r.checkpointVisited {
		return
	}
	r.checkpointVisited = true
	switch r.checkpointing {
	case reliableCheckpoint:
		written := r.RunOn(Upto(r.Partitions()), ForCheckpoint, data.Copies)
		r.truncate("ReliableCheckpointRDD", "checkpoint", r.Partitioner)
		r.Checkpoint.compute = func(t *Task, p data.Part) data.Rows { return data.Copies(p, t.open(written[p.Index])) }
	case localCheckpoint:
		if missing := r.uncachedPartitions(); len(missing) > 0 {
			r.RunOn(missing, ForCheckpoint, data.Drain)
		}
		r.truncate("LocalCheckpointRDD", "localCheckpoint", nil)
	default:
		for _, dep := range r.Dependencies() {
			dep.Parent.doCheckpoint()
		}
	}
}

func (r *RDD) uncachedPartitions() (missing []int) {
	for partition := range r.NumPartitions {
		if !r.IsCached(partition) {
			missing = append(missing, partition)
		}
	}
	return missing
}

func (r *RDD) truncate(class, operator string, partitioner *Partitioner) {
	checkpoint := r.sc.New(Spec{Class: class, Operator: operator, Partitions: r.NumPartitions, Count: FromParent, Partitioner: partitioner})
	r.sc.announce()
	r.Checkpoint, r.depth = checkpoint, checkpoint.depth+1
	r.chain, r.longestChain = r.depth, r.depth
	r.sc.engine.Checkpointed(r)
}
