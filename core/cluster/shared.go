package cluster

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
)

// fetchBroadcasts gives a task's executor each broadcast that the task needs and that it lacks.
func (c *Cluster) fetchBroadcasts(t *task) {
	if t.rows == nil || len(c.config.History.Broadcasts) == 0 {
		return
	}
	needed := slices.Clone(t.rows.Shared.Broadcasts)
	for _, b := range t.mentionedBroadcasts() {
		if b.Eager || t.rows.Gap != nil { // a task whose work is not known is taken to read all that it mentions
			needed = append(needed, b.ID)
		}
	}
	for _, id := range needed {
		b := c.config.History.Broadcasts[id]
		isHere := func(held *history.BroadcastCopy) bool {
			return held.Executor == t.Executor && held.Until == trace.Never
		}
		if b.Until == trace.Never && !slices.ContainsFunc(b.Copies, isHere) {
			b.Copies = append(b.Copies, &history.BroadcastCopy{Executor: t.Executor, Task: t.ID, Period: trace.Since(t.From)})
		}
	}
}

func (t *task) mentionedBroadcasts() (mentioned []*rdd.Broadcast) {
	if t.info.Set.Writes == nil {
		mentioned = slices.Clone(t.info.Set.Job.Call.Broadcasts)
	}
	all := t.info.Set.RDD.Context().RDDs()
	for _, partition := range t.work.computed {
		if i, found := slices.BinarySearchFunc(all, partition.RDD, func(r *rdd.RDD, id int) int { return r.ID - id }); found {
			mentioned = append(mentioned, all[i].Broadcasts()...)
		}
	}
	return mentioned
}

// DropBroadcast removes the copies of a broadcast from every executor.
func (c *Cluster) DropBroadcast(id int) { c.dropCopies(c.config.History.Broadcasts[id], nil) }

// dropCopies removes a broadcast from an executor, or from all of them if that is nil.
func (c *Cluster) dropCopies(b *history.Broadcast, from *executor) {
	for _, held := range b.Copies {
		if held.Until == trace.Never && (from == nil || held.Executor == from.ID) {
			held.Until = c.step()
		}
	}
}

// noteUpdates records what a task that has ended sends to the driver's accumulators.
func (t *task) noteUpdates(counts bool) {
	for _, added := range t.rows.Shared.Additions {
		t.Updates = append(t.Updates, history.Update{Accumulator: added.Accumulator, Amount: added.Amount, Counts: counts})
	}
}
