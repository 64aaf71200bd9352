package scheduler

import (
	"cmp"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// resubmitTimeout lets the other fetch failures of one loss arrive before anything is run again.
	resubmitTimeout = 200 * time.Millisecond
	// defaultStageAttempts is the default of spark.stage.maxConsecutiveAttempts.
	defaultStageAttempts = 4
)

// In Spark this is one more case of handleTaskCompletion, so it goes by that name.
var fetchFailedCode = trace.NewListing("DAGScheduler.handleTaskCompletion(task)", `
	            | case FetchFailed:
	old         |   if its attempt is an old one: return
	fetchFailed |   take failedStage out of runningStages
	unregister  |   unregister that output; epoch += 1
	            |   if too many attempts in a row failed:
	abort       |     abortStage(failedStage)
	            |   else:
	retry       |     add it and mapStage to failedStages
	            |     if mapStage.isIndeterminate:
	rollback    |       abort what cannot be rolled back
	timer       |     start a 200 ms timer, just once
	writeOff    |   removeExecutorAndUnregisterOutputs()`)

func (s *DAGScheduler) handleFetchFailed(e CompletionEvent, failedStage *stage, failure FetchFailed) {
	task, shuffle := vocab.Task(e.TaskID), vocab.Shuffle(failure.Shuffle)
	call := s.recorder.Call(fetchFailedCode, task)
	defer call.Return()

	mapStage := s.shuffleIDToMapStage[failure.Shuffle]
	call.Let("failedStage", failedStage.value())
	call.Let("mapStage", mapStage.value())
	if e.Set.Attempt != failedStage.latestAttemptID {
		call.Step("old", task, failedStage.value())
		return
	}
	mark := pick(failedStage.failedAttemptIDs[e.Set.Attempt], "fetchFailed.again", "fetchFailed")
	failedStage.failedAttemptIDs[e.Set.Attempt] = true
	s.runningStages.remove(failedStage)
	s.noteFailed(failedStage, vocab.Say("stage.fetchFailed", shuffle))
	call.Event(mark, failedStage.value(), task, shuffle)

	from := failure.From.Executor
	if failure.MapIndex < 0 {
		call.Step("unregister.unknown", shuffle)
	} else {
		removed := s.Tracker.unregisterMapOutput(failure.Shuffle, failure.MapIndex, from)
		call.Let("epoch", vocab.Number(s.Tracker.epoch))
		call.Step(pick(removed, "unregister", "unregister.already"), shuffle, vocab.Number(failure.MapIndex), vocab.Executor(from))
	}

	if failures := vocab.Number(len(failedStage.failedAttemptIDs)); int(failures) >= cmp.Or(s.env.MaxStageAttempts, defaultStageAttempts) {
		call.Step("abort", failedStage.value(), failures)
		s.abortStage(failedStage.id, MaxAttempts, vocab.Say("job.maxAttempts", failedStage.value(), failures))
	} else {
		s.scheduleRetry(call, failedStage, mapStage)
	}

	if from != "" {
		call.Step("writeOff", vocab.Executor(from))
		s.removeExecutorAndUnregisterOutputs(failure.From, executorFiles, e.Set.Epoch)
	}
}

func (s *DAGScheduler) scheduleRetry(call *trace.Frame, failedStage, mapStage *stage) {
	timerStarted := s.failedStages.has(failedStage)
	s.failedStages.add(failedStage)
	s.failedStages.add(mapStage)
	if !s.runningStages.has(mapStage) {
		s.noteState(mapStage, history.StageFailed)
	}
	call.Step("retry", mapStage.value(), failedStage.value())

	if !timerStarted {
		if mapStage.isIndeterminate() {
			call.Step("rollback", mapStage.value())
			s.filterAndAbortUnrollbackableStages(mapStage)
		}
		s.env.Timer.Schedule(resubmitTimeout, resubmitFailedStages{})
	}
	mark := pick(len(failedStage.jobs) == 0, "timer.idle", "timer")
	call.Step(pick(timerStarted, "timer.started", mark), failedStage.value(), vocab.Duration(resubmitTimeout))
}

var resubmitFailedStagesCode = trace.NewListing("DAGScheduler.resubmitFailedStages()", `
	empty | if failedStages is empty: return
	      | clearCacheLocs()
	take  | stages = failedStages; empty that set
	      | for each stage in stages:
	each  |   submitStage(stage)`)

func (s *DAGScheduler) resubmitFailedStages() {
	call := s.recorder.Call(resubmitFailedStagesCode)
	defer call.Return()

	if s.failedStages.len() == 0 {
		call.Step("empty")
		return
	}
	s.clearCacheLocs()
	stages := byFirstJob(s.failedStages.byID())
	for _, stage := range stages {
		s.failedStages.remove(stage)
	}
	call.Let("stages", listOfStages(stages))
	call.Event("take", listOfStages(stages))

	for _, stage := range stages {
		call.Step("each", stage.value())
		s.submitStage(stage)
	}
}

// fileLoss says whose shuffle files have gone along with an executor.
type fileLoss int

const (
	noFiles fileLoss = iota
	executorFiles
	hostFiles
)

var handleExecutorLostCode = trace.NewListing("DAGScheduler.handleExecutorLost(execId)", `
	files  | fileLost = no shuffle service serves
	       |   its files, or its host is gone
	remove | removeExecutorAndUnregisterOutputs()
	idle   | submit nothing`)

func (s *DAGScheduler) handleExecutorLost(e ExecutorLost) {
	executor := vocab.Executor(e.Executor.Executor)
	call := s.recorder.Call(handleExecutorLostCode, executor)
	defer call.Return()

	loss, mark := executorFiles, "files"
	if e.WorkerLost {
		loss, mark = hostFiles, "files.host"
	} else if s.env.ShuffleService {
		loss, mark = noFiles, "files.served"
	}
	call.Event(mark, executor, vocab.Text(e.Executor.Host))

	call.Step("remove", executor, vocab.Number(s.Tracker.epoch))
	s.removeExecutorAndUnregisterOutputs(e.Executor, loss, s.Tracker.epoch)
	call.Step("idle", executor)
}

var removeExecutorCode = trace.NewListing("DAGScheduler.removeExecutorAndUnregisterOutputs(execId)", `
	        | if executorFailureEpoch < epoch:
	blocks  |   set it; forget its cached blocks
	        |   clearCacheLocs()
	        | if fileLost
	        |     and shuffleFileLostEpoch < epoch:
	outputs |   set it; unregister its map outputs
	        |   add 1 to the tracker's epoch`)

// removeExecutorAndUnregisterOutputs writes an executor off. The epoch tells a new loss from a second report of one.
func (s *DAGScheduler) removeExecutorAndUnregisterOutputs(lost vocab.Location, loss fileLoss, epoch int) {
	executor := vocab.Executor(lost.Executor)
	call := s.recorder.Call(removeExecutorCode, executor)
	defer call.Return()
	call.Let("epoch", vocab.Number(epoch))

	if raise(s.executorFailureEpoch, lost.Executor, epoch) {
		s.env.Blocks.RemoveExecutor(lost.Executor)
		s.clearCacheLocs()
		call.Step("blocks", executor, vocab.Number(epoch))
	} else {
		call.Step("blocks.already", executor, vocab.Number(epoch))
	}

	switch {
	case loss == noFiles:
		call.Step("outputs.kept", executor)
	case raise(s.shuffleFileLostEpoch, lost.Executor, epoch):
		count := s.Tracker.removeOutputs(func(place vocab.Location) bool {
			return place == lost || loss == hostFiles && place.Host == lost.Host
		})
		var place vocab.Value = executor
		if loss == hostFiles {
			place = vocab.Text(lost.Host)
		}
		call.Event(pick(count == 0, "outputs.none", "outputs"), place, vocab.Number(count))
	default:
		call.Step("outputs.already", executor, vocab.Number(epoch))
	}
}

// raise stores an executor's epoch, unless it has one that is as high. It reports whether it did.
func raise(epochs map[string]int, executor string, epoch int) bool {
	if last, ok := epochs[executor]; ok && last >= epoch {
		return false
	}
	epochs[executor] = epoch
	return true
}
