package cluster

import (
	"container/list"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A block is one cached copy of a partition.
type block struct {
	*history.Block
	on *executor
	// rows is its content, and space the room that this takes.
	rows, space load
	turn        *list.Element // its place in the memory store, or nil
}

// Locations returns the executors that cache a partition.
func (c *Cluster) Locations(block vocab.Partition) (locations []vocab.Location) {
	for _, held := range c.blocks[block] {
		locations = append(locations, held.on.location())
	}
	return locations
}

// IsCached reports whether some executor caches a partition.
func (c *Cluster) IsCached(r *rdd.RDD, partition int) bool {
	return len(c.blocks[idOf(rdd.Block{RDD: r, Index: partition})]) > 0
}

// RemoveExecutor drops the blocks of an executor that the scheduler has written off.
func (c *Cluster) RemoveExecutor(executor string) {
	c.dropBlocks(history.BlockLost, func(b *history.Block) bool { return b.Executor == executor })
}

// Unpersist drops the blocks of an RDD.
func (c *Cluster) Unpersist(rddID int) {
	c.dropBlocks(history.BlockUnpersisted, func(b *history.Block) bool { return b.Partition.RDD == rddID })
}

func (c *Cluster) dropBlocks(why history.BlockEnding, matches func(*history.Block) bool) (dropped int) {
	for _, record := range c.config.History.Blocks {
		if record.Until == trace.Never && matches(record) {
			copies := c.blocks[record.Partition]
			c.drop(copies[slices.IndexFunc(copies, func(b *block) bool { return b.Block == record })], why)
			dropped++
		}
	}
	return dropped
}

func (c *Cluster) drop(b *block, why history.BlockEnding) {
	b.Until, b.Ending = c.step(), why
	b.on.memory.remove(b)
	if c.blocks[b.Partition] = slices.DeleteFunc(c.blocks[b.Partition], func(held *block) bool { return held == b }); len(c.blocks[b.Partition]) == 0 {
		delete(c.rows.blocks, b.Partition)
	}
}

// store caches what a task computed, parents first, and says what became of it.
func (c *Cluster) store(t *task, call *trace.Frame) {
	id, stage, on := vocab.Task(t.ID), vocab.Stage(t.Stage), t.executor
	t.bill.granted = 0 // it has done its grouping
	var inMemory, onDisk []vocab.Partition
	for _, b := range slices.SortedFunc(slices.Values(t.work.toStore), func(a, b rdd.Block) int { return comparePartitions(idOf(a), idOf(b)) }) {
		if !b.RDD.Persisted() || c.holds(on, idOf(b)) {
			continue
		}
		c.cachedRDDs[b.RDD.ID] = b.RDD
		level, held := b.RDD.Level(), c.put(call, t, b, on)
		size := vocab.Bytes(whole(footprint(t.bill.loads[b], level).bytes))
		switch {
		case held == nil:
			call.Event("store.full", id, stage, idOf(b), vocab.Executor(on.ID), size, vocab.Bytes(on.UnifiedMemory))
			continue
		case !held.OnDisk:
			inMemory = append(inMemory, idOf(b))
		case level.Memory:
			call.Event("store.overflow", id, stage, idOf(b), vocab.Executor(on.ID), size, vocab.Bytes(on.UnifiedMemory))
		default:
			onDisk = append(onDisk, idOf(b))
		}
		c.keepBlock(b, t.rows)
	}
	if len(inMemory) > 0 {
		call.Event("store", id, stage, partitionList(inMemory), vocab.Executor(on.ID))
	}
	if len(onDisk) > 0 {
		call.Event("store.disk", id, stage, partitionList(onDisk), vocab.Executor(on.ID))
	}
	c.replicate(t, call)
}

// replicate copies the blocks that a task has stored to other executors, if their levels ask for that.
func (c *Cluster) replicate(t *task, call *trace.Frame) {
	for _, b := range t.work.toStore {
		if !c.holds(t.executor, idOf(b)) {
			continue
		}
		var peers vocab.List
		for _, peer := range c.peersOf(t.executor, b.RDD.Level().Copies-1) {
			if !c.holds(peer, idOf(b)) && c.put(call, t, b, peer) != nil {
				peers = append(peers, vocab.Executor(peer.ID))
			}
		}
		if len(peers) > 0 {
			call.Event("store.copies", vocab.Task(t.ID), vocab.Stage(t.Stage), idOf(b), peers, vocab.Code(b.RDD.StorageLevel))
		}
	}
}

func (c *Cluster) holds(on *executor, id vocab.Partition) bool {
	return slices.ContainsFunc(c.blocks[id], func(held *block) bool { return held.on == on })
}

// put stores a block in memory if room can be made, or else on disk if its level allows. It returns nil if it can do neither.
func (c *Cluster) put(call *trace.Frame, t *task, b rdd.Block, on *executor) *block {
	rows := t.bill.loads[b]
	victims, fits := c.roomFor(b.RDD, rows, on)
	if !fits && !b.RDD.Level().Disk {
		return nil
	}
	c.evict(call, t, victims, idOf(b))
	return c.add(idOf(b), rows, on, !fits)
}

func (c *Cluster) add(id vocab.Partition, rows load, on *executor, onDisk bool) *block {
	held := &block{on: on, rows: rows, space: rows}
	if !onDisk {
		held.space = c.charge(footprint(rows, c.cachedRDDs[id.RDD].Level()), on, 1)
	}
	held.Block = &history.Block{Partition: id, Executor: on.ID, Period: trace.Since(c.step()), Size: held.space.size(), OnDisk: onDisk}
	if !onDisk {
		on.memory.add(held)
	}
	c.blocks[id] = append(c.blocks[id], held)
	c.config.History.Blocks = append(c.config.History.Blocks, held.Block)
	return held
}

// peersOf returns up to so many of the next live executors. Spark picks a replica's peers at random.
func (c *Cluster) peersOf(e *executor, count int) (peers []*executor) {
	at := slices.Index(c.executors, e)
	for i := 1; i < len(c.executors) && len(peers) < count; i++ {
		if peer := c.executors[(at+i)%len(c.executors)]; peer.alive() {
			peers = append(peers, peer)
		}
	}
	return peers
}
