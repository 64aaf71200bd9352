package cluster

import (
	"cmp"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Every partition counts as the same size, whatever rows it has, and these few numbers
// give every duration. Reading a file's block takes longer than the default locality wait,
// so that a learner can see the wait run out.
const (
	partitionBytes = 128 << 20
	mapOutputBytes = 64 << 20 // of one map task, shared evenly by the reducers

	startUp      = 200 * time.Millisecond // until a task reads its input
	perPartition = 100 * time.Millisecond // for each partition that it computes

	// These are the times to read partitionBytes. The network's comes on top of the medium's.
	fromMemory  = 500 * time.Millisecond
	fromDisk    = 4 * time.Second
	withinRack  = 2 * time.Second
	acrossRacks = 4 * time.Second
)

// work is what a task has to do, as far as is known when it starts.
type work struct {
	computed, cacheHits []vocab.Partition // parents first
	repeats             []history.Repeat
	toStore             []rdd.Block
	shuffles            []*rdd.Dependency
	duration            time.Duration // without start-up and fetches
	// lostCheckpoint is a partition that can be neither read nor computed, or nil.
	lostCheckpoint *vocab.Partition
}

func idOf(b rdd.Block) vocab.Partition { return vocab.Partition{RDD: b.RDD.ID, Index: b.Index} }

// plan walks back from a partition as RDD.iterator does, and stops at caches, shuffles and sources.
// If reached is not nil, the task never asks for any other partition.
func (c *Cluster) plan(last *rdd.RDD, partition int, on *executor, reached map[rdd.Block]bool) work {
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
		if copies := c.Locations(idOf(b)); len(copies) > 0 {
			w.cacheHits = append(w.cacheHits, idOf(b))
			w.duration += fromMemory + nearest(copies, func(l vocab.Location) time.Duration { return c.network(l.Host, on) })
			continue
		}
		c.compute(&w, b, on)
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
func (c *Cluster) compute(w *work, b rdd.Block, on *executor) {
	if b.RDD.Checkpoint == nil { // or else its iterator only reads the checkpoint
		w.computed = append(w.computed, idOf(b))
		w.duration += perPartition
	}
	if b.RDD.Persisted() {
		w.toStore = append(w.toStore, b)
	}
	if inLocalCheckpoint(b) {
		w.lostCheckpoint = new(idOf(b))
		return
	}
	deps := b.RDD.Dependencies()
	if len(deps) == 0 {
		w.duration += c.sourceCost(b, on)
	}
	for _, dep := range deps {
		if dep.Kind == rdd.Shuffle {
			w.shuffles = append(w.shuffles, dep)
		}
	}
}

// sourceCost takes a source with places to be on their disks, and any other to travel with its task.
func (c *Cluster) sourceCost(b rdd.Block, on *executor) time.Duration {
	places := b.RDD.PreferredLocations(b.Index)
	if len(places) == 0 {
		return fromMemory
	}
	return fromDisk + nearest(places, func(l rdd.Location) time.Duration { return c.network(l.Host, on) })
}

// fetchCost returns the time and the bytes of one reducer's share of a shuffle.
func (c *Cluster) fetchCost(input []hostOutputs, reducers int, on *executor) (total time.Duration, bytes int64) {
	for _, from := range input {
		share := int64(from.count) * evenShares(reducers)(0)
		perPartitionBytes := fromDisk + c.network(from.host, on)
		total += time.Duration(share*perPartitionBytes.Milliseconds()/partitionBytes) * time.Millisecond
		bytes += share
	}
	return total, bytes
}

func evenShares(reducers int) func(reducer int) int64 {
	return func(int) int64 { return mapOutputBytes / int64(max(reducers, 1)) }
}

// network returns the extra time to bring partitionBytes from a host.
func (c *Cluster) network(from string, to *executor) time.Duration {
	switch {
	case from == to.Host:
		return 0
	case to.Rack != "" && c.racks[from] == to.Rack:
		return withinRack
	}
	return acrossRacks
}

func nearest[T any](places []T, cost func(T) time.Duration) time.Duration {
	return cost(slices.MinFunc(places, func(a, b T) int { return cmp.Compare(cost(a), cost(b)) }))
}

func comparePartitions(a, b vocab.Partition) int { return cmp.Or(a.RDD-b.RDD, a.Index-b.Index) }
