package placement

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Speculation holds the settings under spark.speculation, which gives a task that lags a second copy.
type Speculation struct {
	Quantile, Multiplier float64
	MinTaskRuntime       time.Duration
	// DurationThreshold, if positive, stands in until the quantile is reached, for a set of at most SlotsPerExecutor tasks.
	DurationThreshold time.Duration
	SlotsPerExecutor  int
	// With Efficiency, a task that gets through its records at ProcessRateMultiplier of the usual rate,
	// or faster, is left alone until it has run for LongRunTaskFactor times the threshold.
	Efficiency                               bool
	ProcessRateMultiplier, LongRunTaskFactor float64
}

// DefaultSpeculation returns what Spark uses if only spark.speculation is set.
func DefaultSpeculation() Speculation {
	return Speculation{
		Quantile: 0.9, Multiplier: 3, MinTaskRuntime: 100 * time.Millisecond, SlotsPerExecutor: 1,
		Efficiency: true, ProcessRateMultiplier: 0.75, LongRunTaskFactor: 2,
	}
}

// stragglers is what a task set keeps for speculation.
type stragglers struct {
	successfulTaskDurations  []time.Duration // ascending
	totalRecordsRead         int64
	totalRunTime             time.Duration
	speculatableTasks        map[int]bool // by index: a copy is wanted and has not been launched
	pendingSpeculatableTasks pendingTasks
}

// Heartbeat notes how many records a running task has read. A task that succeeds gives its total this way, too.
func (s *TaskSchedulerImpl) Heartbeat(info *TaskInfo, recordsRead int64) {
	info.recordsRead = recordsRead
	if rate := processRate(recordsRead, s.runTime(info)); rate > 0 {
		info.processRate = rate
	}
}

// runTime is in whole milliseconds, as all of Spark's times are.
func (s *TaskSchedulerImpl) runTime(info *TaskInfo) time.Duration {
	return (s.Backend.Now() - info.launchTime).Truncate(time.Millisecond)
}

func processRate(records int64, runTime time.Duration) float64 {
	if runTime <= 0 {
		return 0
	}
	return float64(records) / (float64(runTime.Milliseconds()) / 1000)
}

func (m *taskSetManager) noteDuration(info *TaskInfo) {
	if m.sched.Speculation == nil {
		return
	}
	took := m.sched.runTime(info)
	at, _ := slices.BinarySearch(m.successfulTaskDurations, took)
	m.successfulTaskDurations = slices.Insert(m.successfulTaskDurations, at, took)
	m.totalRecordsRead, m.totalRunTime = m.totalRecordsRead+info.recordsRead, m.totalRunTime+took
}

// A threshold is how long a task may run, in milliseconds, before it counts as a straggler.
type threshold struct {
	ms    float64
	fixed bool // it is the DurationThreshold, and owes nothing to other tasks
}

// exceededAfter returns the first run time that is above a threshold.
func exceededAfter(ms float64) time.Duration {
	return time.Duration(min(math.Floor(ms)+1, 1e12)) * time.Millisecond
}

func (m *taskSetManager) medianDuration() time.Duration {
	return m.successfulTaskDurations[len(m.successfulTaskDurations)/2]
}

// speculationThreshold is not found while there is nothing to measure a task against.
func (m *taskSetManager) speculationThreshold() (limit threshold, found bool) {
	switch settings := m.sched.Speculation; {
	case settings == nil || m.isZombie:
		return limit, false
	case len(m.successfulTaskDurations) >= max(int(settings.Quantile*float64(len(m.tasks))), 1):
		ms := settings.Multiplier * float64(m.medianDuration().Milliseconds())
		return threshold{ms: max(ms, float64(settings.MinTaskRuntime.Milliseconds()))}, true
	default:
		fixed := threshold{float64(settings.DurationThreshold.Milliseconds()), true}
		return fixed, fixed.ms > 0 && len(m.tasks) <= settings.SlotsPerExecutor
	}
}

func (m *taskSetManager) runsAlone(info *TaskInfo) bool {
	task := m.tasks[info.Index]
	return !task.successful && task.copiesRunning == 1 && !m.speculatableTasks[info.Index]
}

// patience is the run time at which a launch gets a copy. One that is only long because it has
// much to read is given more, since a copy would have as much. One that has sent no heartbeat is not.
func (m *taskSetManager) patience(info *TaskInfo, limit threshold) time.Duration {
	settings, usualRate := m.sched.Speculation, processRate(m.totalRecordsRead, m.totalRunTime)
	if settings.Efficiency && !limit.fixed && usualRate > 0 && info.processRate >= usualRate*settings.ProcessRateMultiplier {
		return exceededAfter(settings.LongRunTaskFactor * limit.ms)
	}
	return exceededAfter(limit.ms)
}

// NextStraggler returns the running task that CheckSpeculatableTasks will be the first to have news of,
// and from when, if nothing else happens. It returns nil if there is none.
func (s *TaskSchedulerImpl) NextStraggler() (first *TaskInfo, from time.Duration) {
	for _, m := range s.taskSets {
		limit, found := m.speculationThreshold()
		if !found {
			continue
		}
		for _, info := range m.runningTasksSet {
			at := info.launchTime + exceededAfter(limit.ms)
			if info.toldEfficient {
				at = info.launchTime + m.patience(info, limit)
			}
			if m.runsAlone(info) && (first == nil || at < from) {
				first, from = info, at
			}
		}
	}
	return first, from
}

// CheckSpeculatableTasks is a tick of the speculation timer. It returns a launch of each task that is to get a copy.
func (s *TaskSchedulerImpl) CheckSpeculatableTasks() (marked []*TaskInfo) {
	for _, m := range s.taskSets {
		marked = append(marked, m.checkSpeculatableTasks()...)
	}
	if len(marked) > 0 {
		s.Backend.ReviveOffers()
	}
	return marked
}

var checkSpeculatableTasksListing = trace.NewListing("TaskSetManager.checkSpeculatableTasks(stage)", `
          | if too few tasks have succeeded: return
threshold | threshold = multiplier * median duration
          | for each task that runs with no copy:
          |   if it has run longer than threshold:
efficient |     if it reads at a fair rate: wait
mark      |     else: queue a copy of it`)

func (m *taskSetManager) checkSpeculatableTasks() (marked []*TaskInfo) {
	limit, found := m.speculationThreshold()
	if !found {
		return nil
	}
	stage := vocab.Stage(m.Stage)
	call := m.sched.Recorder.Call(checkSpeculatableTasksListing, stage)
	defer call.Return()
	call.Thread = "task-scheduler-speculation"

	for _, info := range m.runningTasksSet {
		ran, patience := m.sched.runTime(info), m.patience(info, limit)
		if !m.runsAlone(info) || ran < exceededAfter(limit.ms) || ran < patience && info.toldEfficient {
			continue
		}
		m.tellThreshold(call, limit)
		if ran < patience {
			info.toldEfficient = true
			call.Event("efficient", vocab.Task(info.ID), stage, vocab.Duration(ran), vocab.Duration(patience))
			continue
		}
		m.pendingSpeculatableTasks.add(m, info.Index, true)
		m.speculatableTasks[info.Index], marked = true, append(marked, info)
		call.Event("mark", vocab.Task(info.ID), stage, vocab.Duration(ran), vocab.Text(info.Executor.Host))
	}
	return marked
}

// tellThreshold explains the threshold whenever it is about to be used with a new value.
func (m *taskSetManager) tellThreshold(call *trace.Frame, limit threshold) {
	settings, shown := m.sched.Speculation, vocab.Duration(limit.ms*float64(time.Millisecond))
	if call.Let("threshold", shown); limit == m.told.threshold {
		return
	}
	m.told.threshold = limit
	args := []vocab.Value{vocab.Stage(m.Stage), shown}
	switch {
	case limit.fixed:
		call.Step("threshold.fixed", args...)
	case shown == vocab.Duration(settings.MinTaskRuntime):
		call.Step("threshold.least", args...)
	default:
		call.Step("threshold", append(args, vocab.Number(len(m.successfulTaskDurations)), vocab.Number(len(m.tasks)),
			vocab.Duration(m.medianDuration()), vocab.Text(strconv.FormatFloat(settings.Multiplier, 'f', -1, 64)))...)
	}
}

// dequeueCopy takes a straggler for a second launch. It passes over, and keeps, any that has ever run on the executor's host.
func (m *taskSetManager) dequeueCopy(e *executor, allowed TaskLocality) (index int, level TaskLocality, found bool) {
	if len(m.speculatableTasks) == 0 {
		return 0, 0, false
	}
	return m.pendingSpeculatableTasks.search(e, allowed, func(s *stack) (int, bool) {
		for at := len(*s) - 1; at >= 0; at-- {
			index := (*s)[at]
			task := m.tasks[index]
			if slices.ContainsFunc(task.attempts, func(info *TaskInfo) bool { return info.executor.host == e.host }) {
				continue
			}
			*s = slices.Delete(*s, at, at+1)
			if !task.successful && (task.copiesRunning == 0 || task.copiesRunning == 1) {
				delete(m.speculatableTasks, index)
				return index, true
			}
		}
		return 0, false
	})
}

var handleSuccessfulTaskListing = trace.NewListing("TaskSetManager.handleSuccessfulTask(task)", `
     | for each other attempt still running:
kill |   backend.killTask(attempt)
     | tell the DAGScheduler`)

// killOtherAttempts stops the launches that have lost the race. Each keeps its core until it reports.
func (m *taskSetManager) killOtherAttempts(winner *TaskInfo) {
	for _, loser := range slices.Backward(m.tasks[winner.Index].attempts) {
		if !loser.running {
			continue
		}
		call := m.sched.Recorder.Call(handleSuccessfulTaskListing, vocab.Task(winner.ID))
		loser.killedByOtherAttempt = true
		m.sched.Backend.KillTask(loser)
		mark := "kill"
		if !winner.Speculative {
			mark = "kill.copy"
		}
		call.Event(mark, vocab.Task(loser.ID), vocab.Stage(m.Stage), vocab.Task(winner.ID), vocab.Executor(loser.executor.id))
		call.Return()
	}
}
