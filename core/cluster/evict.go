package cluster

import (
	"container/list"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A memoryStore is the blocks in one executor's memory.
type memoryStore struct {
	blocks  list.List // the least recently used first
	used    int64
	usedBy  map[int]int64 // by RDD
	guessed float64       // the bytes that rest on default sizes
}

func (m *memoryStore) add(b *block) {
	if m.usedBy == nil {
		m.usedBy = map[int]int64{}
	}
	b.turn = m.blocks.PushBack(b)
	m.count(b, 1)
}

func (m *memoryStore) remove(b *block) {
	if b.turn != nil {
		m.blocks.Remove(b.turn)
		b.turn = nil
		m.count(b, -1)
	}
}

func (m *memoryStore) count(b *block, sign int64) {
	m.used += sign * b.Bytes
	m.usedBy[b.Partition.RDD] += sign * b.Bytes
	m.guessed += float64(sign) * b.space.guessed()
}

func (m *memoryStore) touch(b *block) {
	if b.turn != nil {
		m.blocks.MoveToBack(b.turn)
	}
}

// roomFor says whether a new block of an RDD can be in an executor's memory, and which blocks would have to go.
func (c *Cluster) roomFor(r *rdd.RDD, rows load, on *executor) (victims []*block, fits bool) {
	if !r.Level().Memory {
		return nil, false
	}
	space := c.charge(footprint(rows, r.Level()), on, 1)
	working, _ := on.working()
	return on.victims(whole(space.bytes)+working+on.memory.used-on.UnifiedMemory, r.ID)
}

// victims is MemoryStore.evictBlocksToFreeSpace: the least recently used blocks that free so many bytes, or none if
// that cannot be done. It spares those that a task is reading, and those of the RDD that wants the room: a pass
// over an RDD that does not fit would otherwise evict each block just before its next use.
func (e *executor) victims(bytes int64, sparedRDD int) (victims []*block, enough bool) {
	if bytes > e.memory.used-e.memory.usedBy[sparedRDD] {
		return nil, false
	}
	for turn := e.memory.blocks.Front(); turn != nil && bytes > 0; turn = turn.Next() {
		if b := turn.Value.(*block); b.Partition.RDD != sparedRDD && !e.isReading(b.Partition) {
			victims, bytes = append(victims, b), bytes-b.Bytes
		}
	}
	if bytes > 0 {
		return nil, false
	}
	return victims, true
}

func (e *executor) isReading(id vocab.Partition) bool {
	return slices.ContainsFunc(e.slots, func(t *task) bool { return t != nil && slices.Contains(t.work.cacheHits, id) })
}

func (c *Cluster) mayGoToDisk(b *block) bool { return c.cachedRDDs[b.Partition.RDD].Level().Disk }

func (c *Cluster) evictionCost(victims []*block) (cost seconds) {
	for _, b := range victims {
		if c.mayGoToDisk(b) {
			cost += b.rows.serialised(onDisk)
		}
	}
	return cost
}

// evict takes blocks out of one executor's memory, to make room for a block or for a task's work.
func (c *Cluster) evict(call *trace.Frame, t *task, victims []*block, forWhat vocab.Value) {
	for _, b := range victims {
		mark, ending := "evict", history.BlockEvicted
		if c.mayGoToDisk(b) {
			mark, ending = "evict.disk", history.BlockMovedToDisk
			c.add(b.Partition, b.rows, b.on, true)
		}
		c.drop(b, ending)
		call.Event(mark, vocab.Task(t.ID), vocab.Stage(t.Stage), b.Partition, vocab.Executor(b.Executor), vocab.Bytes(b.Bytes), forWhat)
	}
}
