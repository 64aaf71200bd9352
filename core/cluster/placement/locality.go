package placement

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A TaskLocality says how near a task is to its data. A lower one is better.
type TaskLocality int

const (
	processLocal TaskLocality = iota
	nodeLocal
	noPref
	rackLocal
	anywhere
)

func (l TaskLocality) String() string {
	return [...]string{"PROCESS_LOCAL", "NODE_LOCAL", "NO_PREF", "RACK_LOCAL", "ANY"}[l]
}

func (l TaskLocality) code() vocab.Code { return vocab.Code(l.String()) }

// computeValidLocalityLevels looks at the keys of the tables, not at whether their tasks are still pending.
func (m *taskSetManager) computeValidLocalityLevels() []TaskLocality {
	someExecutor := func(matches func(*executor) bool) bool { return slices.ContainsFunc(m.sched.executors, matches) }
	var levels []TaskLocality
	if someExecutor(func(e *executor) bool { return m.forExecutor.has(e.id) }) {
		levels = append(levels, processLocal)
	}
	if someExecutor(func(e *executor) bool { return m.forHost.has(e.host) }) {
		levels = append(levels, nodeLocal)
	}
	if len(m.noPrefs) > 0 {
		levels = append(levels, noPref)
	}
	if someExecutor(func(e *executor) bool { return m.forRack.has(e.rack) }) {
		levels = append(levels, rackLocal)
	}
	return append(levels, anywhere)
}

// getLocalityIndex returns the position of the first level in use that is the same or worse.
func (m *taskSetManager) getLocalityIndex(locality TaskLocality) int {
	return slices.IndexFunc(m.myLocalityLevels, func(l TaskLocality) bool { return l >= locality })
}

func (m *taskSetManager) currentLocality() TaskLocality {
	return m.myLocalityLevels[m.currentLocalityIndex]
}

// recomputeLocality follows a change in the executors. If a better level has appeared, the set goes back to it.
func (m *taskSetManager) recomputeLocality() {
	if m.isZombie {
		return
	}
	previousLevels, previousIndex, previous := m.myLocalityLevels, m.currentLocalityIndex, m.currentLocality()
	m.myLocalityLevels = m.computeValidLocalityLevels()
	m.currentLocalityIndex = m.getLocalityIndex(previous)
	if m.currentLocalityIndex > previousIndex {
		isNew := func(l TaskLocality) bool { return !slices.Contains(previousLevels, l) }
		m.currentLocalityIndex = slices.IndexFunc(m.myLocalityLevels, isNew)
	}
}

var getAllowedLocalityLevelListing = trace.NewListing("TaskSetManager.getAllowedLocalityLevel()", `
        | while level is not ANY:
empty   |   if no task is pending at level:
        |     level = the next; waited = 0
expired |   else if waited >= the locality wait:
        |     level = the next; waited -= the wait
        |   else: break
        | return level`)

// getAllowedLocalityLevel is delay scheduling: the worst level that the set will accept by now.
func (m *taskSetManager) getAllowedLocalityLevel() TaskLocality {
	call := m.sched.Recorder.Call(getAllowedLocalityLevelListing)
	defer call.Return()
	now := m.sched.Backend.Now()
	for m.currentLocality() != anywhere {
		level := m.currentLocality()
		wait := m.sched.wait(level)
		switch {
		case !m.moreTasksToRunIn(level):
			m.lastLocalityWaitResetTime = now
			m.currentLocalityIndex++
			m.tellLevelLeft(call, "empty", level)
		case now-m.lastLocalityWaitResetTime >= wait:
			m.lastLocalityWaitResetTime += wait
			m.currentLocalityIndex++
			m.tellWaitExpired(call, level, wait)
		default:
			return level
		}
	}
	return anywhere
}

func (m *taskSetManager) moreTasksToRunIn(level TaskLocality) bool {
	switch level {
	case processLocal:
		return m.forExecutor.prune(m.isPending)
	case nodeLocal:
		return m.forHost.prune(m.isPending)
	case noPref:
		return len(m.noPrefs) > 0
	}
	return m.forRack.prune(m.isPending)
}

// resetDelayScheduleTimer starts the wait afresh, at the best level that was just reached.
func (m *taskSetManager) resetDelayScheduleTimer(best TaskLocality) {
	m.noRejectsSinceLastReset = true
	m.lastLocalityWaitResetTime = m.sched.Backend.Now()
	m.currentLocalityIndex = m.getLocalityIndex(best)
}

// waitEnds returns the time at which the current level's wait runs out.
func (m *taskSetManager) waitEnds() time.Duration {
	return m.lastLocalityWaitResetTime + m.sched.wait(m.currentLocality())
}
