package placement

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A TaskInfo is one launch of a task.
type TaskInfo struct {
	ID             int // Spark's TID
	Set            *scheduler.TaskSet
	Index, Attempt int
	Executor       vocab.Location
	Locality       TaskLocality // as Spark reports it, which is never noPref
	Why            vocab.Message
	// Speculative is set for a second copy of a task that lags.
	Speculative bool

	manager                       *taskSetManager
	executor                      *executor
	running, killedByOtherAttempt bool

	launchTime    time.Duration
	recordsRead   int64
	processRate   float64 // records a second, at its last heartbeat
	toldEfficient bool
}

// Partition returns the partition that the task computes.
func (i *TaskInfo) Partition() int { return i.Set.Tasks[i.Index].Partition }

type taskState struct {
	// copiesRunning goes down at a failure but not at a success.
	copiesRunning, numFailures int
	attempts                   []*TaskInfo
	successful                 bool
	queued                     time.Duration
}

// A taskSetManager places the tasks of one attempt of a stage.
type taskSetManager struct {
	*scheduler.TaskSet
	pendingTasks
	stragglers
	sched *TaskSchedulerImpl

	tasks                      []taskState
	taskInfos, runningTasksSet []*TaskInfo // in order of launch
	tasksSuccessful            int
	// A zombie launches nothing more, but its running tasks still report.
	isZombie bool

	myLocalityLevels          []TaskLocality
	currentLocalityIndex      int
	lastLocalityWaitResetTime time.Duration
	noRejectsSinceLastReset   bool

	told told
}

func newTaskSetManager(s *TaskSchedulerImpl, set *scheduler.TaskSet) *taskSetManager {
	m := &taskSetManager{
		TaskSet: set, sched: s, tasks: make([]taskState, len(set.Tasks)),
		lastLocalityWaitResetTime: s.Backend.Now(), noRejectsSinceLastReset: true,
	}
	m.speculatableTasks = map[int]bool{}
	m.addPendingTasks()
	m.myLocalityLevels = m.computeValidLocalityLevels()
	return m
}

func (m *taskSetManager) isSchedulable() bool { return !m.isZombie && m.hasPendingTasks() }

// hasPendingTasks counts stale entries too.
func (m *taskSetManager) hasPendingTasks() bool {
	return len(m.all)+len(m.pendingSpeculatableTasks.all) > 0
}

func (m *taskSetManager) isFinished() bool { return m.isZombie && len(m.runningTasksSet) == 0 }

var resourceOfferListing = trace.NewListing("TaskSetManager.resourceOffer(executor, maxLocality)", `
        | level = getAllowedLocalityLevel()
        | allowed = min(level, maxLocality)
        | down to allowed, launch a task that
process |   prefers this executor: PROCESS_LOCAL
node    |   prefers this host: NODE_LOCAL
noPref  |   prefers nothing: NO_PREF
rack    |   prefers this rack: RACK_LOCAL
any     |   is left: ANY
copy    | or else, likewise, a copy of a straggler`)

// resourceOffer launches a task on a free core of e, or returns nil.
func (m *taskSetManager) resourceOffer(e *executor, maxLocality TaskLocality) *TaskInfo {
	call := m.sched.Recorder.Call(resourceOfferListing, vocab.Executor(e.id), maxLocality.code())
	defer call.Return()
	allowed := maxLocality
	if maxLocality != noPref {
		allowed = min(maxLocality, m.getAllowedLocalityLevel())
	}
	index, level, found := m.dequeueTask(e, allowed)
	speculative := !found
	if speculative {
		if index, level, found = m.dequeueCopy(e, allowed); !found {
			return nil
		}
	}
	info := m.prepareLaunchingTask(e, index, level)
	info.Speculative = speculative
	mark := m.explainLaunch(info, level)
	m.sched.Backend.LaunchTask(info)
	call.Let("allowed", allowed.code())
	call.Event(mark, info.Why.Args...)
	return info
}

func (m *taskSetManager) prepareLaunchingTask(e *executor, index int, level TaskLocality) *TaskInfo {
	if level == noPref {
		level = processLocal
	}
	task := &m.tasks[index]
	info := &TaskInfo{
		ID: m.sched.nextTaskID, Set: m.TaskSet, Index: index, Attempt: len(task.attempts),
		Executor: vocab.Location{Host: e.host, Executor: e.id}, Locality: level,
		manager: m, executor: e, running: true, launchTime: m.sched.Backend.Now(),
	}
	m.sched.nextTaskID++
	e.freeCores--
	task.copiesRunning++
	task.attempts = append(task.attempts, info)
	m.taskInfos, m.runningTasksSet = append(m.taskInfos, info), append(m.runningTasksSet, info)
	return info
}

func (m *taskSetManager) markFinished(info *TaskInfo) {
	info.running = false
	m.runningTasksSet = slices.DeleteFunc(m.runningTasksSet, func(other *TaskInfo) bool { return other == info })
}

// taskEnded tells the DAGScheduler.
func (m *taskSetManager) taskEnded(info *TaskInfo, reason scheduler.TaskEndReason) {
	m.sched.Events.Post(scheduler.CompletionEvent{
		Set: m.TaskSet, Partition: info.Partition(), Output: m.Tasks[info.Index].Output, TaskID: info.ID, Reason: reason,
	})
}

func (m *taskSetManager) handleSuccessfulTask(info *TaskInfo, result scheduler.TaskEndReason) {
	if info.killedByOtherAttempt && m.tasks[info.Index].successful { // it finished before the kill reached it
		m.handleFailedTask(info, scheduler.TaskKilled{}, false)
		return
	}
	m.markFinished(info)
	m.noteDuration(info)
	m.killOtherAttempts(info)
	m.markSuccessful(info.Index)
	m.taskEnded(info, result)
}

func (m *taskSetManager) markPartitionCompleted(partition int) {
	for index, task := range slices.Backward(m.Tasks) { // of two tasks for one partition, Spark knows the last
		if task.Partition == partition {
			m.markSuccessful(index)
			return
		}
	}
}

func (m *taskSetManager) markSuccessful(index int) {
	if task := &m.tasks[index]; !task.successful {
		task.successful, task.numFailures = true, 0
		m.tasksSuccessful++
		m.isZombie = m.isZombie || m.tasksSuccessful == len(m.tasks)
	}
}

var handleFailedTaskListing = trace.NewListing("TaskSetManager.handleFailedTask(task)", `
      | tell the DAGScheduler
fetch | if a fetch failed: become a zombie
moot  | else if zombie, or task is done: return
      | else:
      |   if task is to blame: numFailures += 1
abort |   if numFailures >= maxFailures: abort
retry |   else: addPendingTask(task)`)

func (m *taskSetManager) handleFailedTask(info *TaskInfo, reason scheduler.TaskEndReason, countsTowardsFailures bool) {
	id, stage := vocab.Task(info.ID), vocab.Stage(m.Stage)
	call := m.sched.Recorder.Call(handleFailedTaskListing, id)
	defer call.Return()
	task := &m.tasks[info.Index]
	m.markFinished(info)
	task.copiesRunning--
	m.taskEnded(info, reason)
	if _, fetchFailed := reason.(scheduler.FetchFailed); fetchFailed {
		m.isZombie = true
		call.Step("fetch", id, stage)
		return
	}
	if countsTowardsFailures && !m.isZombie {
		task.numFailures++
	}
	failures, limit := vocab.Number(task.numFailures), vocab.Number(m.sched.MaxFailures)
	call.Let("numFailures", failures)
	switch {
	case !m.isZombie && failures >= limit:
		m.isZombie = true
		m.sched.Events.Post(scheduler.TaskSetFailed{Set: m.TaskSet, Reason: vocab.Say("cluster.tooManyFailures", vocab.Number(info.Index), stage, failures)})
		call.Event("abort", id, stage, failures)
	case m.isZombie || task.successful:
		call.Step("moot", id, stage)
	case task.copiesRunning > 0:
		m.addPendingTask(info.Index, true)
		call.Step("retry.covered", id, stage)
	case countsTowardsFailures:
		m.addPendingTask(info.Index, true)
		call.Event("retry", id, stage, failures, limit)
	default:
		m.addPendingTask(info.Index, true)
		call.Event("retry.blameless", id, stage)
	}
}

var executorLostListing = trace.NewListing("TaskSetManager.executorLost(executor)", `
         | if map tasks, and no shuffle service:
         |   for each task that finished there:
resubmit |     queue it again; report Resubmitted
         | for each task running there:
running  |   handleFailedTask(task)
         | recomputeLocality()`)

func (m *taskSetManager) executorLost(id string, causedByApp bool) {
	call := m.sched.Recorder.Call(executorLostListing, vocab.Executor(id))
	defer call.Return()
	outputsLost := m.Shuffle != scheduler.NoShuffle && !m.sched.ShuffleService && !m.isZombie
	for _, info := range m.taskInfos {
		// Like Spark, this also takes a launch that failed here and succeeded elsewhere.
		if task := &m.tasks[info.Index]; outputsLost && info.executor.id == id && !info.running && task.successful && !info.killedByOtherAttempt {
			task.successful = false
			task.copiesRunning--
			m.tasksSuccessful--
			m.addPendingTask(info.Index, true)
			m.taskEnded(info, scheduler.Resubmitted{})
			call.Step("resubmit", vocab.Task(info.ID), vocab.Stage(m.Stage), vocab.Executor(id))
		}
	}
	for _, info := range m.taskInfos {
		if info.executor.id == id && info.running {
			call.Step("running", vocab.Task(info.ID), vocab.Stage(m.Stage), vocab.Executor(id))
			m.handleFailedTask(info, scheduler.TaskFailed{}, causedByApp)
		}
	}
	m.recomputeLocality()
}
