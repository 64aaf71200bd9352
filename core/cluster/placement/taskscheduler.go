// Package placement decides where and when tasks start, as Spark's TaskSchedulerImpl and
// TaskSetManager do: resource offers, locality levels, delay scheduling, retries and zombies.
// It has no clock and runs nothing. A Backend does both.
package placement

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// DefaultMaxFailures is Spark's default for spark.task.maxFailures.
const DefaultMaxFailures = 4

// A Backend runs tasks and tells the time.
type Backend interface {
	Now() time.Duration
	LaunchTask(info *TaskInfo)
	// KillTask asks for a task to be stopped. Its end comes later, as a StatusUpdate.
	KillTask(info *TaskInfo)
	// ReviveOffers asks for a call of MakeOffers, at once or later.
	ReviveOffers()
}

// Config holds Spark's settings and the scheduler's surroundings.
type Config struct {
	// These are spark.locality.wait.process, .node and .rack.
	ProcessWait, NodeWait, RackWait time.Duration
	MaxFailures                     int
	// CPUsPerTask is spark.task.cpus, or 0 for 1.
	CPUsPerTask    int
	ShuffleService bool
	Racks          map[string]string // by host; a host may have none

	// Speculation is nil unless spark.speculation is set.
	Speculation *Speculation

	// Mode is spark.scheduler.mode. Pools count only if it is Fair.
	Mode  SchedulingMode
	Pools []Pool

	Backend  Backend
	Events   scheduler.EventLoop
	Recorder *trace.Recorder
}

func (c Config) wait(level TaskLocality) time.Duration {
	return [...]time.Duration{processLocal: c.ProcessWait, nodeLocal: c.NodeWait, rackLocal: c.RackWait, anywhere: 0}[level]
}

// A TaskSchedulerImpl hands free cores to task sets, in the order that pool.go decides.
type TaskSchedulerImpl struct {
	Config
	executors  []*executor       // the live ones, in the order in which they are offered
	taskSets   []*taskSetManager // in order of submission
	nextTaskID int
	toldTurn   turn
}

type executor struct {
	id, host, rack string
	// freeCores counts each CPUsPerTask cores as one, since a task takes them together.
	freeCores int
}

// New returns a scheduler with no executors.
func New(config Config) *TaskSchedulerImpl { return &TaskSchedulerImpl{Config: config} }

// ExecutorAdded registers an executor and offers its cores.
func (s *TaskSchedulerImpl) ExecutorAdded(id, host string, cores int) {
	e := &executor{id: id, host: host, rack: s.Racks[host], freeCores: cores / max(s.CPUsPerTask, 1)}
	s.executors = append(s.executors, e)
	for _, m := range s.sortedTaskSets() {
		m.recomputeLocality()
	}
	s.resourceOffers([]*executor{e}, false)
}

// ExecutorLost forgets an executor and queues its work again.
// The loss counts against its running tasks only if the application caused it.
func (s *TaskSchedulerImpl) ExecutorLost(loss scheduler.ExecutorLost, causedByApp bool) {
	id := loss.Executor.Executor
	s.executors = slices.DeleteFunc(s.executors, func(e *executor) bool { return e.id == id })
	for _, m := range s.taskSets {
		m.executorLost(id, causedByApp)
	}
	s.Events.Post(loss)
	s.Backend.ReviveOffers()
}

var submitTasksListing = trace.NewListing("TaskSchedulerImpl.submitTasks(stage)", `
zombie | make its earlier task sets zombies
create | manager = new TaskSetManager(taskSet)
       | backend.reviveOffers()`)

// SubmitTasks starts to place an attempt of a stage.
func (s *TaskSchedulerImpl) SubmitTasks(set *scheduler.TaskSet) {
	stage := vocab.Stage(set.Stage)
	call := s.Recorder.Call(submitTasksListing, stage)
	defer call.Return()
	s.taskSets = slices.DeleteFunc(s.taskSets, (*taskSetManager).isFinished)
	for _, earlier := range s.taskSets {
		if earlier.Stage == set.Stage {
			earlier.isZombie = true
			call.Step("zombie", stage, vocab.Number(earlier.Attempt), vocab.Number(len(earlier.runningTasksSet)))
		}
	}
	m := newTaskSetManager(s, set)
	s.taskSets = append(s.taskSets, m)
	m.tellCreated(call)
	s.Backend.ReviveOffers()
}

// NotifyPartitionCompletion spares the stage's live attempt a partition that an older one has computed.
func (s *TaskSchedulerImpl) NotifyPartitionCompletion(stage, partition int) {
	for _, m := range s.taskSets {
		if m.Stage == stage && !m.isZombie {
			m.markPartitionCompleted(partition)
		}
	}
}

var killAllTaskAttemptsListing = trace.NewListing("TaskSchedulerImpl.killAllTaskAttempts(stage)", `
     | for each task set of stage:
     |   make it a zombie
kill |   kill its running tasks`)

// KillAllTaskAttempts ends a stage's task sets. The backend must stop their tasks, and not report them.
func (s *TaskSchedulerImpl) KillAllTaskAttempts(stage int) {
	call := s.Recorder.Call(killAllTaskAttemptsListing, vocab.Stage(stage))
	defer call.Return()
	var killed vocab.List
	for _, m := range s.taskSets {
		if m.Stage != stage {
			continue
		}
		m.isZombie = true
		for _, info := range m.taskInfos {
			if info.running {
				info.executor.freeCores++
				m.markFinished(info)
				killed = append(killed, vocab.Task(info.ID))
			}
		}
	}
	if len(killed) > 0 {
		call.Event("kill", vocab.Stage(stage), killed)
	}
}

// StatusUpdate takes the end of a running task. Its core is offered first, before
// the set knows how it ended, as usually happens on a real cluster.
func (s *TaskSchedulerImpl) StatusUpdate(info *TaskInfo, reason scheduler.TaskEndReason) {
	info.executor.freeCores++
	info.manager.markFinished(info) // so that its pool has the core to its credit
	s.resourceOffers([]*executor{info.executor}, false)
	m := info.manager
	if _, succeeded := reason.(scheduler.Success); succeeded {
		m.handleSuccessfulTask(info, reason)
		return
	}
	m.handleFailedTask(info, reason, reason != scheduler.TaskKilled{})
	if !m.isZombie && !m.tasks[info.Index].successful {
		s.Backend.ReviveOffers()
	}
}

// MakeOffers offers every free core, as the revive timer does each second.
func (s *TaskSchedulerImpl) MakeOffers() { s.resourceOffers(s.executors, true) }

// NextWaitEnds returns the first time at which a set that is passing up a free core lowers
// its demands. A copy of a straggler never waits by itself. If waiting is false, no offer can launch anything until something else happens.
func (s *TaskSchedulerImpl) NextWaitEnds() (first time.Duration, waiting bool) {
	if !slices.ContainsFunc(s.executors, func(e *executor) bool { return e.freeCores > 0 }) {
		return 0, false
	}
	for _, m := range s.taskSets {
		if !m.isZombie && len(m.all) > 0 && (!waiting || m.waitEnds() < first) {
			first, waiting = m.waitEnds(), true
		}
	}
	return first, waiting
}

var resourceOffersListing = trace.NewListing("TaskSchedulerImpl.resourceOffers()", `
        | for each taskSet of the sorted queue:
        |   for each of its levels, best first:
        |     until nothing more launches:
        |       for each executor with a core:
        |         resourceOffer(executor, level)
refused |   if it passed up a core: keep waiting
restart |   else if it launched: restart its wait`)

// resourceOffers is one round of offers. The round has isAllFreeResources if it covers every executor.
func (s *TaskSchedulerImpl) resourceOffers(offers []*executor, isAllFreeResources bool) {
	call := s.Recorder.Call(resourceOffersListing)
	defer call.Return()
	call.Thread = "dispatcher-CoarseGrainedScheduler"
	s.tellTurn(offers)
	for _, m := range s.sortedTaskSets() {
		result := offerResult{best: anywhere}
		for _, maxLocality := range m.myLocalityLevels {
			for m.resourceOfferSingleTaskSet(offers, maxLocality, &result) {
			}
		}
		if result.refused != nil {
			m.noRejectsSinceLastReset = false
			m.tellRefused(call, result.refused)
		} else if result.launched && (isAllFreeResources || m.noRejectsSinceLastReset) {
			before := m.currentLocality()
			m.resetDelayScheduleTimer(result.best)
			m.tellRestarted(call, before)
		}
	}
}

// An offerResult is what one task set made of a round.
type offerResult struct {
	launched bool
	best     TaskLocality // reported for any of the launches
	refused  *executor    // the first whose core it passed up to wait for a better one
}

// resourceOfferSingleTaskSet asks once for each executor, which spreads tasks over the cluster.
func (m *taskSetManager) resourceOfferSingleTaskSet(offers []*executor, maxLocality TaskLocality, result *offerResult) (launchedTask bool) {
	for _, e := range offers {
		if e.freeCores == 0 {
			continue
		}
		if info := m.resourceOffer(e, maxLocality); info != nil {
			launchedTask, result.launched, result.best = true, true, min(result.best, info.Locality)
		} else if maxLocality == anywhere && m.hasPendingTasks() && result.refused == nil {
			result.refused = e
		}
	}
	return launchedTask
}
