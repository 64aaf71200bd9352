package placement

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// told is what has been said about a task set. Offers come every second and mostly
// change nothing, so only news becomes a step. None of this affects placement.
type told struct {
	left, refused [anywhere + 1]bool // by level
	// waitExpired is set from a wait running out until the set returns to a better level.
	waitExpired bool
	threshold   threshold
}

func (m *taskSetManager) showState(call *trace.Frame) {
	if !m.sched.Recorder.Recording() {
		return
	}
	call.Let("levels", vocab.ListOf(m.myLocalityLevels, TaskLocality.code))
	call.Let("level", m.currentLocality().code())
	call.Let("waited", vocab.Duration(m.sched.Backend.Now()-m.lastLocalityWaitResetTime))
}

func (m *taskSetManager) tellCreated(call *trace.Frame) {
	m.showState(call)
	switch stage := vocab.Stage(m.Stage); {
	case len(m.noPrefs) == len(m.tasks):
		call.Step("create.noPref", stage)
	case len(m.myLocalityLevels) == 1:
		call.Step("create.nowhere", stage)
	default:
		call.Step("create", stage, vocab.ListOf(m.myLocalityLevels, TaskLocality.code))
	}
}

// tellLevelLeft reports a move that took no waiting: once a level, and only if a task is left to care.
func (m *taskSetManager) tellLevelLeft(call *trace.Frame, mark string, level TaskLocality) {
	if m.told.left[level] {
		return
	}
	m.told.left[level] = true
	if slices.ContainsFunc(m.all, m.isPending) {
		m.showState(call)
		call.Step(mark, vocab.Stage(m.Stage), level.code(), m.currentLocality().code())
	}
}

func (m *taskSetManager) tellWaitExpired(call *trace.Frame, level TaskLocality, wait time.Duration) {
	if wait == 0 {
		m.tellLevelLeft(call, "expired.atOnce", level)
		return
	}
	m.told.waitExpired = true
	m.showState(call)
	call.Event("expired", vocab.Stage(m.Stage), level.code(), m.currentLocality().code(), vocab.Duration(wait))
}

func (m *taskSetManager) tellRefused(call *trace.Frame, e *executor) {
	if level := m.currentLocality(); !m.told.refused[level] && len(m.all) > 0 {
		m.told.refused[level] = true
		m.showState(call)
		left := m.waitEnds() - m.sched.Backend.Now()
		call.Event("refused", vocab.Stage(m.Stage), vocab.Executor(e.id), level.code(), vocab.Duration(left))
	}
}

func (m *taskSetManager) tellRestarted(call *trace.Frame, before TaskLocality) {
	if level := m.currentLocality(); level < before && m.told.waitExpired {
		m.told.waitExpired, m.told.refused = false, [anywhere + 1]bool{}
		m.showState(call)
		call.Step("restart", vocab.Stage(m.Stage), level.code())
	}
}

// explainLaunch fills in why a task runs where it does, and returns the mark of that step.
func (m *taskSetManager) explainLaunch(info *TaskInfo, level TaskLocality) (mark string) {
	mark = [...]string{"process", "node", "noPref", "rack", "any"}[level]
	args := []vocab.Value{vocab.Task(info.ID), vocab.Stage(m.Stage), info.Executor}
	if info.Speculative {
		info.Why = vocab.Say(resourceOfferListing.Name+".copy", append(args, m.whyCopied(info))...)
		return "copy"
	}
	isThisHost := func(loc rdd.Location) bool { return loc.Executor == "" && loc.Host == info.Executor.Host }
	if level == nodeLocal && !slices.ContainsFunc(m.Tasks[info.Index].Preferred, isThisHost) {
		mark = "node.instead"
	}
	if level > noPref || mark == "node.instead" {
		args = append(args, m.whyNotPreferred(info.Index))
	}
	info.Why = vocab.Say(resourceOfferListing.Name+"."+mark, args...)
	return mark
}

// whyCopied names the launch that a speculative one races against.
func (m *taskSetManager) whyCopied(info *TaskInfo) vocab.Message {
	for _, other := range m.tasks[info.Index].attempts {
		if other != info && other.running {
			return vocab.Say("cluster.why.copy", vocab.Task(other.ID), vocab.Executor(other.executor.id))
		}
	}
	return vocab.Say("cluster.why.copy.alone")
}

func (m *taskSetManager) whyNotPreferred(index int) vocab.Message {
	preferred := m.Tasks[index].Preferred
	places := vocab.ListOf(preferred, func(loc rdd.Location) vocab.Location {
		return vocab.Location{Host: loc.Host, Executor: loc.Executor}
	})
	isPreferred := func(e *executor) bool {
		return slices.ContainsFunc(preferred, func(loc rdd.Location) bool {
			return loc.Executor == e.id || loc.Executor == "" && loc.Host == e.host
		})
	}
	switch waited := m.sched.Backend.Now() - m.tasks[index].queued; {
	case !slices.ContainsFunc(m.sched.executors, isPreferred):
		return vocab.Say("cluster.why.absent", places)
	case m.told.waitExpired && waited > 0:
		return vocab.Say("cluster.why.waited", places, vocab.Duration(waited))
	}
	return vocab.Say("cluster.why.notWaiting", places)
}

// Listings returns the pseudocode of every function here that can be stepped through.
func Listings() []*trace.Listing {
	return []*trace.Listing{
		submitTasksListing, resourceOffersListing, sortedQueueListing, resourceOfferListing, getAllowedLocalityLevelListing,
		checkSpeculatableTasksListing, handleSuccessfulTaskListing, handleFailedTaskListing, executorLostListing, killAllTaskAttemptsListing,
	}
}
