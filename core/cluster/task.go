package cluster

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A task is one launch, on its executor.
type task struct {
	*history.Task
	info     *placement.TaskInfo
	executor *executor
	work     work
	pace     pace
	// rows is what it computed. It is nil if its input was missing when it was launched.
	rows    *rdd.Task
	missing *scheduler.FetchFailed
	bill    bill
}

func (t *task) ended() bool { return t.Outcome != "" }

var runTaskListing = trace.NewListing("Executor.runTask(task)", `
       | for each partition that it needs:
hit    |   if it is cached: read the block
fetch  |   else if shuffled: fetch map outputs
       |   else: compute it from its parents
spill  |   if short of memory: spill to disk
store  |   if it is persisted: store the block
evict  |     to make room, evict older blocks
killed | if it is told to stop: report TaskKilled
throw  | if anything threw: report the failure
map    | ShuffleMapTask: write the map output
result | ResultTask: send back the result`)

// launch gives a task a core, and works out all that it will do. It fetches its shuffle input first, and may fail then.
func (c *Cluster) launch(info *placement.TaskInfo) {
	e := c.executor(info.Executor.Executor)
	t := &task{info: info, executor: e, work: c.plan(info.Set.RDD, info.Partition(), nil)}
	c.computeRows(t)
	t.Task = &history.Task{
		ID: info.ID, Stage: info.Set.Stage, StageAttempt: info.Set.Attempt,
		Index: info.Index, Partition: info.Partition(), Attempt: info.Attempt,
		Executor: e.ID, Slot: slices.Index(e.slots, nil), Locality: info.Locality.String(), Why: info.Why, Speculative: info.Speculative,
		Period: trace.Since(c.step()), Start: c.now, Computed: t.work.computed, CacheHits: t.work.cacheHits, Repeats: t.work.repeats,
	}
	e.slots[t.Slot] = t
	c.config.History.Tasks = append(c.config.History.Tasks, t.Task)
	c.fetchBroadcasts(t)
	c.drawUpBill(t)
	c.planHeartbeat(t)
	c.after(startUp, t, func() { c.readInput(t) })
}

func (c *Cluster) readInput(t *task) {
	if lost := t.work.lostCheckpoint; lost != nil {
		c.fail(t, scheduler.TaskFailed{}, "throw.checkpoint", *lost)
		return
	}
	for _, shuffle := range t.work.shuffles {
		if _, failure := c.fetch(shuffle.ShuffleID); failure != nil {
			c.failToFetch(t, *failure)
			return
		}
	}
	c.takeMemory(t)
	duration := t.bill.duration()
	switch {
	case t.missing != nil:
		c.failToFetch(t, *t.missing)
	case t.rows.Failure != nil:
		c.after(duration, t, func() {
			c.report(t, nil)
			c.fail(t, scheduler.TaskFailed{}, "throw.function", vocab.Executor(t.Executor), t.rows.Failure.Message)
		})
	default:
		c.after(duration, t, func() { c.succeed(t) })
	}
}

func (c *Cluster) failToFetch(t *task, failure scheduler.FetchFailed) {
	if failure.MapIndex < 0 {
		c.fail(t, failure, "fetch.noAddress", vocab.Shuffle(failure.Shuffle))
	} else {
		c.fail(t, failure, "fetch.gone", vocab.Shuffle(failure.Shuffle), vocab.Number(failure.MapIndex), failure.From)
	}
}

func (c *Cluster) enter(t *task) *trace.Frame {
	call := c.config.Recorder.Call(runTaskListing, vocab.Task(t.ID))
	call.Thread = t.Executor
	call.Let("stage", vocab.Stage(t.Stage))
	call.Let("partition", vocab.Partition{RDD: t.info.Set.RDD.ID, Index: t.Partition})
	return call
}

func (c *Cluster) succeed(t *task) {
	call := c.enter(t)
	id, stage, executor := vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Executor(t.Executor)
	if len(t.CacheHits) > 0 {
		call.Step("hit", id, stage, partitionList(t.CacheHits))
	}
	t.tellSpill(call)
	c.store(t, call)
	if !c.driverTakes(t, call) {
		call.Return()
		return
	}
	c.end(t, history.TaskSucceeded)
	var result scheduler.Success
	if set, took := t.info.Set, vocab.Duration(t.End-t.Start); set.Shuffle == scheduler.NoShuffle {
		c.report(t, nil)
		call.Event("result", id, stage, executor, took)
	} else {
		result.Status = c.writeOutput(t)
		c.report(t, result.Status)
		call.Event("map", id, stage, executor, took, vocab.Shuffle(set.Shuffle))
	}
	call.Return()
	c.taskScheduler.Heartbeat(t.info, t.recordsRead())
	c.taskScheduler.StatusUpdate(t.info, result)
	c.killLosers()
}

func (c *Cluster) fail(t *task, reason scheduler.TaskEndReason, mark string, details ...vocab.Value) {
	call := c.enter(t)
	outcome := history.TaskFailed
	if _, fetchFailed := reason.(scheduler.FetchFailed); fetchFailed {
		outcome = history.TaskFetchFailed
		c.files.recheck() // the scheduler is about to write outputs off
	}
	c.end(t, outcome)
	args := append([]vocab.Value{vocab.Task(t.ID), vocab.Stage(t.Stage)}, details...)
	t.Failure = vocab.Say(runTaskListing.Name+"."+mark, args...)
	call.Event(mark, args...)
	call.Return()
	c.taskScheduler.StatusUpdate(t.info, reason)
}

// end frees a task's core and closes its record.
func (c *Cluster) end(t *task, outcome history.Outcome) {
	t.executor.slots[t.Slot] = nil
	t.Outcome, t.End, t.Until = outcome, c.now, c.step()
	if outcome != history.TaskSucceeded {
		t.Computed, t.CacheHits, t.Repeats = nil, nil, nil
	}
}

func (c *Cluster) runningTasks() (tasks []*task) {
	for _, e := range c.executors {
		for _, t := range e.slots {
			if t != nil {
				tasks = append(tasks, t)
			}
		}
	}
	return tasks
}

func partitionList(partitions []vocab.Partition) vocab.List {
	return vocab.ListOf(partitions, func(p vocab.Partition) vocab.Partition { return p })
}
