package cluster

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// work is what a task has to do, as far as is known when it starts.
type work struct {
	computed, cacheHits []vocab.Partition // parents first
	repeats             []history.Repeat
	toStore             []rdd.Block
	shuffles            []*rdd.Dependency
	// lostCheckpoint is a partition that can be neither read nor computed, or nil.
	lostCheckpoint *vocab.Partition
}

func idOf(b rdd.Block) vocab.Partition { return vocab.Partition{RDD: b.RDD.ID, Index: b.Index} }

// plan walks back from a partition as RDD.iterator does, and stops at caches, shuffles and sources.
// If reached is not nil, the task never asks for any other partition.
func (c *Cluster) plan(last *rdd.RDD, partition int, reached map[rdd.Block]bool) work {
	var w work
	arrivals, pathsMeet := map[rdd.Block]int{}, false
	for waiting := []rdd.Block{{RDD: last, Index: partition}}; len(waiting) > 0; {
		b := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if reached != nil && !reached[b] {
			continue
		}
		if arrivals[b]++; arrivals[b] > 1 {
			pathsMeet = true
			continue
		}
		if c.IsCached(b.RDD, b.Index) {
			w.cacheHits = append(w.cacheHits, idOf(b))
			continue
		}
		w.compute(b)
		waiting = appendParents(waiting, b)
	}
	if pathsMeet {
		w.repeats = c.repeats(rdd.Block{RDD: last, Index: partition}, arrivals)
	}
	slices.SortFunc(w.computed, comparePartitions)
	slices.SortFunc(w.cacheHits, comparePartitions)
	return w
}

// repeats counts the paths to each partition of a task. RDD.iterator remembers nothing,
// so each path computes it again, unless a cache has it by then.
func (c *Cluster) repeats(last rdd.Block, arrivals map[rdd.Block]int) (repeats []history.Repeat) {
	paths := map[rdd.Block]int{last: 1}
	for ready := []rdd.Block{last}; len(ready) > 0; ready = ready[1:] {
		b, times := ready[0], paths[ready[0]]
		if times > 1 && (b.RDD.Checkpoint == nil || b.RDD.Persisted()) {
			repeats = append(repeats, history.Repeat{Partition: idOf(b), Extra: times - 1, Cached: b.RDD.Persisted()})
		}
		if len(c.Locations(idOf(b))) > 0 {
			continue
		}
		if b.RDD.Persisted() {
			times = 1
		}
		for _, parent := range appendParents(nil, b) {
			paths[parent] = min(paths[parent]+times, history.MostRepeats)
			if arrivals[parent]--; arrivals[parent] == 0 {
				ready = append(ready, parent)
			}
		}
	}
	return repeats
}

// appendParents adds the partitions that a block reads whole.
func appendParents(blocks []rdd.Block, b rdd.Block) []rdd.Block {
	if inLocalCheckpoint(b) {
		return blocks
	}
	for _, dep := range b.RDD.Dependencies() {
		if dep.Kind != rdd.Shuffle {
			for _, index := range dep.Parents(b.Index) {
				blocks = append(blocks, rdd.Block{RDD: dep.Parent, Index: index})
			}
		}
	}
	return blocks
}

func inLocalCheckpoint(b rdd.Block) bool {
	return b.RDD.Checkpoint != nil && b.RDD.Checkpoint.Class == "LocalCheckpointRDD"
}

// compute adds one partition to the work.
func (w *work) compute(b rdd.Block) {
	if b.RDD.Checkpoint == nil { // or else its iterator only reads the checkpoint
		w.computed = append(w.computed, idOf(b))
	}
	if b.RDD.Persisted() {
		w.toStore = append(w.toStore, b)
	}
	if inLocalCheckpoint(b) {
		w.lostCheckpoint = new(idOf(b))
		return
	}
	for _, dep := range b.RDD.Dependencies() {
		if dep.Kind == rdd.Shuffle {
			w.shuffles = append(w.shuffles, dep)
		}
	}
}

func comparePartitions(a, b vocab.Partition) int { return cmp.Or(a.RDD-b.RDD, a.Index-b.Index) }
