package cluster

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Locations returns the executors that cache a partition.
func (c *Cluster) Locations(block vocab.Partition) (locations []vocab.Location) {
	for _, held := range c.blocks[block] {
		locations = append(locations, c.executor(held.Executor).location())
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
	for _, b := range c.config.History.Blocks {
		if b.Until == trace.Never && matches(b) {
			b.Until, b.Ending = c.step(), why
			c.blocks[b.Partition] = slices.DeleteFunc(c.blocks[b.Partition], func(held *history.Block) bool { return held == b })
			if len(c.blocks[b.Partition]) == 0 {
				delete(c.rows.blocks, b.Partition)
			}
			dropped++
		}
	}
	return dropped
}

// store caches what a task computed, and returns the blocks that are new to its executor.
func (c *Cluster) store(t *task) (stored []vocab.Partition) {
	on := t.executor
	for _, b := range t.work.toStore {
		if !b.RDD.Persisted() || !c.put(idOf(b), on) {
			continue
		}
		stored, c.cachedRDDs[b.RDD.ID] = append(stored, idOf(b)), b.RDD
		c.keepBlock(b, t.rows)
		if peer := c.peerOf(on); peer != nil && strings.HasSuffix(b.RDD.StorageLevel, "_2") {
			c.put(idOf(b), peer)
		}
	}
	slices.SortFunc(stored, comparePartitions)
	return stored
}

func (c *Cluster) put(id vocab.Partition, on *executor) (isNew bool) {
	if slices.ContainsFunc(c.blocks[id], func(held *history.Block) bool { return held.Executor == on.ID }) {
		return false
	}
	held := &history.Block{Partition: id, Executor: on.ID, Period: trace.Since(c.step())}
	c.blocks[id] = append(c.blocks[id], held)
	c.config.History.Blocks = append(c.config.History.Blocks, held)
	return true
}

// peerOf returns the next live executor, or nil. Spark picks a replica's peer at random.
func (c *Cluster) peerOf(e *executor) *executor {
	at := slices.Index(c.executors, e)
	for i := 1; i < len(c.executors); i++ {
		if peer := c.executors[(at+i)%len(c.executors)]; peer.alive() {
			return peer
		}
	}
	return nil
}
