package cluster

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the clock as the driver's threads see it.

// Now returns the time since the application began.
func (c *Cluster) Now() time.Duration { return c.now }

// AdvanceUntil is Advance, but only moves the clock to limit if nothing happens before that.
func (c *Cluster) AdvanceUntil(limit time.Duration) (stuck vocab.Message, ok bool) {
	if limit == threads.Forever {
		return c.Advance()
	}
	c.schedule(appointment{at: limit, happen: func() {}, alarm: true})
	defer func() { c.agenda = slices.DeleteFunc(c.agenda, func(a appointment) bool { return a.alarm }) }()
	return c.Advance()
}

// OffersAreDue reports whether the next thing takes no time and is no task's, as the offers for a new task set are.
func (c *Cluster) OffersAreDue() bool {
	i := slices.IndexFunc(c.agenda, func(a appointment) bool { return a.task == nil || !a.task.ended() })
	return i >= 0 && c.agenda[i].task == nil && c.agenda[i].at == c.now
}

// TasksSleepUntil returns when the last running task has slept for as long as its code says.
func (c *Cluster) TasksSleepUntil() (until time.Duration) {
	for _, t := range c.runningTasks() {
		if t.rows != nil {
			until = max(until, t.Start+t.rows.Slept)
		}
	}
	return until
}
