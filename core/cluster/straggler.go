package cluster

// This file makes tasks slow, and keeps the timers by which the driver notices.

import (
	"cmp"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	defaultSlowness = 10
	maxSlowness     = 100
	// heartbeatInterval is spark.executor.heartbeatInterval.
	heartbeatInterval = 10 * time.Second
)

// A pace is how fast a task works, and how far it has come.
type pace struct {
	slowness int           // its own; 0 unless a fault has set it
	planned  time.Duration // all the work that is known so far, at full speed
	due      time.Duration // when that will be done
	checkAt  time.Duration // when the speculation timer is next to look at it
	reports  bool          // a heartbeat is on its way
}

// slowdown is how many times longer than usual the task's work takes.
func (t *task) slowdown() time.Duration {
	return time.Duration(max(1, t.pace.slowness, t.executor.slowness))
}

// takeOn adds work to a task, and returns how long that will take at its pace.
func (t *task) takeOn(work, now time.Duration) time.Duration {
	t.pace.planned += work
	t.pace.due = now + work*t.slowdown()
	return t.pace.due - now
}

// changePace stretches, or shortens, what is left of the running tasks' work by what change does to their slowdown.
func (c *Cluster) changePace(change func()) {
	before := map[*task]time.Duration{}
	for _, t := range c.runningTasks() {
		before[t] = t.slowdown()
	}
	change()
	for i, next := range c.agenda {
		if t := next.task; next.isWork && !t.ended() && t.slowdown() != before[t] {
			t.pace.due = c.now + (next.at-c.now)/before[t]*t.slowdown()
			c.agenda[i].at = t.pace.due
		}
	}
	slices.SortStableFunc(c.agenda, func(a, b appointment) int { return cmp.Compare(a.at, b.at) })
	for _, t := range c.runningTasks() {
		c.planHeartbeat(t)
	}
}

func (c *Cluster) slowTask(call *trace.Frame, fault Fault) bool {
	t := c.aimedAt(fault)
	if t == nil {
		return false
	}
	c.changePace(func() { t.pace.slowness = fault.factor() })
	call.Event("slowTask", vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Number(fault.factor()), c.prospects())
	return true
}

func (c *Cluster) slowExecutor(call *trace.Frame, fault Fault) bool {
	e := c.executor(fault.Executor)
	if e == nil || !e.alive() {
		return false
	}
	c.changePace(func() { e.slowness = fault.factor() })
	e.Slowness.Set(c.step(), e.slowness)
	if e.slowness == 1 {
		call.Event("slowExecutor.recovered", vocab.Executor(e.ID))
	} else {
		call.Event("slowExecutor", vocab.Executor(e.ID), vocab.Number(e.slowness), c.prospects())
	}
	return true
}

// prospects says what Spark will do about a straggler.
func (c *Cluster) prospects() vocab.Message {
	if c.taskScheduler.Speculation == nil {
		return vocab.Say("cluster.speculation.off")
	}
	return vocab.Say("cluster.speculation.on")
}

// planHeartbeat has a task's progress reported at the next heartbeat, which only speculation reads.
// At a steady pace one report tells all, so only a slowed task sends more.
func (c *Cluster) planHeartbeat(t *task) {
	if c.taskScheduler.Speculation == nil || t.pace.reports {
		return
	}
	t.pace.reports = true
	c.schedule(appointment{at: nextTick(c.now+1, heartbeatInterval), task: t, happen: func() {
		left := (t.pace.due - c.now) / t.slowdown()
		done := 1 - float64(left)/float64(max(t.pace.planned, 1))
		c.taskScheduler.Heartbeat(t.info, int64(done*float64(t.recordsRead())))
		if t.pace.reports = false; t.slowdown() > 1 {
			c.planHeartbeat(t)
		}
	}})
}

// recordsRead is in bytes, which stand for a source's true number of rows. Only ratios of it matter.
func (t *task) recordsRead() int64 {
	return t.Read.Bytes - t.bill.uncounted + t.ReadCached.Bytes + t.ShuffleRead
}

// planSpeculation puts on the agenda the next tick of the speculation timer that could find anything.
func (c *Cluster) planSpeculation() {
	straggler, from := c.taskScheduler.NextStraggler()
	if straggler == nil {
		return
	}
	t, at := c.taskOf(straggler), nextTick(max(from, c.now), c.config.Spec.Speculation.interval())
	if t.pace.checkAt != at {
		t.pace.checkAt = at
		c.schedule(appointment{at: at, task: t, happen: func() {
			t.pace.checkAt = 0
			c.taskScheduler.CheckSpeculatableTasks()
		}})
	}
}

// nextTick returns the first multiple of interval that is not before from.
func nextTick(from, interval time.Duration) time.Duration {
	return (from + interval - 1).Truncate(interval)
}

func (c *Cluster) taskOf(info *placement.TaskInfo) *task {
	slots := c.executor(info.Executor.Executor).slots
	return slots[slices.IndexFunc(slots, func(t *task) bool { return t != nil && t.info == info })]
}

func (b backend) KillTask(info *placement.TaskInfo) {
	b.c.losers = append(b.c.losers, b.c.taskOf(info))
}

// killLosers stops the tasks whose other attempt has just succeeded. Here a kill takes no time.
func (c *Cluster) killLosers() {
	for len(c.losers) > 0 {
		t := c.losers[0]
		c.losers = c.losers[1:]
		call := c.enter(t)
		c.end(t, history.TaskKilled)
		t.Failure = vocab.Say("runTask.killed", vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Executor(t.Executor), vocab.Duration(t.End-t.Start))
		call.Event("killed", t.Failure.Args...)
		call.Return()
		c.taskScheduler.StatusUpdate(t.info, scheduler.TaskKilled{})
	}
}
