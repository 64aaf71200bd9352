package scheduler

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var handleTaskCompletionCode = trace.NewListing("DAGScheduler.handleTaskCompletion(task)", `
	gone        | if its stage is forgotten: return
	            | case Success, but of an old attempt
	            |     of an indeterminate stage:
	stale       |   ignore an output; abort on a result
	            | case Success of a ShuffleMapTask:
	output      |   register its output with the tracker
	last        |   if no task is pending:
	            |     processShuffleMapStageCompletion()
	            | case Success of a ResultTask:
	result      |   hand its result to the JobWaiter
	finish      |   if it was the last: the job is done
	cleanup     |     forget the job and its stages
	resubmitted | case Resubmitted: it is pending again
	failed      | case other failure: nothing to do`)

// handleTaskCompletion counts a success from any attempt, whichever set its stage is in, unless the stage is indeterminate.
func (s *DAGScheduler) handleTaskCompletion(e CompletionEvent) {
	stage := s.stageIDToStage[e.Set.Stage]
	if failure, ok := e.Reason.(FetchFailed); ok && stage != nil {
		s.handleFetchFailed(e, stage, failure)
		return
	}
	task := vocab.Task(e.TaskID)
	call := s.recorder.Call(handleTaskCompletionCode, task)
	defer call.Return()

	if stage == nil {
		call.Step("gone", task, vocab.Stage(e.Set.Stage))
		return
	}
	call.Let("stage", stage.value())
	switch reason := e.Reason.(type) {
	case Success:
		if e.Set.Attempt < stage.latestAttemptID {
			if stage.isIndeterminate() {
				s.staleTaskSucceeded(call, e, stage)
				return
			}
			s.env.Tasks.NotifyPartitionCompletion(stage.id, e.Partition)
		}
		if stage.isResult() {
			s.resultTaskSucceeded(call, e, stage)
		} else {
			s.mapTaskSucceeded(call, e, stage, reason.Status)
		}
	case Resubmitted:
		stage.pendingPartitions[e.Partition] = true
		call.Event("resubmitted", task, stage.value(), vocab.Number(e.Partition))
	case TaskKilled:
		call.Step("failed.killed", task)
	case TaskFailed:
		call.Step("failed", task)
	}
}

func (s *DAGScheduler) mapTaskSucceeded(call *trace.Frame, e CompletionEvent, stage *stage, output *MapStatus) {
	delete(stage.pendingPartitions, e.Partition)
	pending := vocab.Number(len(stage.pendingPartitions))
	call.Let("pendingPartitions", pending)

	executor := output.Location.Executor
	mark := pick(e.Set.Attempt < stage.latestAttemptID || !s.runningStages.has(stage), "output.late", "output")
	if epoch, lost := s.executorFailureEpoch[executor]; lost && e.Set.Epoch <= epoch {
		mark = "output.lost"
	} else {
		s.Tracker.registerMapOutput(stage.shuffleDep.ShuffleID, e.Partition, output)
	}
	call.Step(mark, vocab.Task(e.TaskID), vocab.Number(e.Partition), shuffleOf(stage.shuffleDep), vocab.Executor(executor), pending)
	s.completeIfNonePending(call, stage)
}

func (s *DAGScheduler) completeIfNonePending(call *trace.Frame, stage *stage) {
	if s.runningStages.has(stage) && len(stage.pendingPartitions) == 0 {
		call.Step("last", stage.value())
		s.processShuffleMapStageCompletion(stage)
	}
}

func (s *DAGScheduler) resultTaskSucceeded(call *trace.Frame, e CompletionEvent, stage *stage) {
	job, task := stage.firstJob, vocab.Task(e.TaskID)
	if job.finished[e.Output] {
		call.Step("result.again", task, vocab.Number(e.Partition))
		return
	}
	job.finished[e.Output] = true
	mark := pick(e.Set.Attempt < stage.latestAttemptID || !s.runningStages.has(stage), "result.late", "result")
	call.Step(pick(e.Set.Attempt < stage.firstAttemptAfterRollback, "result.unsafe", mark),
		task, vocab.Number(e.Partition), vocab.Number(len(job.finished)), vocab.Number(len(job.partitions)))
	if len(job.finished) < len(job.partitions) {
		return
	}
	s.chapter("chapter.result")
	s.markStageAsFinished(stage)
	s.endJob(job, Succeeded, vocab.Message{})
	call.Event("finish", stage.value(), job.value())

	s.cleanupStateForJobAndIndependentStages(job)
	s.env.Tasks.KillAllTaskAttempts(stage.id)
	call.Step("cleanup", job.value())
}

var stageCompletionCode = trace.NewListing("DAGScheduler.processShuffleMapStageCompletion(stage)", `
	done     | take stage out of runningStages
	         | add 1 to the epoch; clearCacheLocs()
	         | if some of its outputs are missing:
	again    |   submitStage(stage)
	         | else:
         |   for each job that ends with stage:
job      |     markMapStageJobAsFinished(job)
children |   submitWaitingChildStages(stage)`)

func (s *DAGScheduler) processShuffleMapStageCompletion(stage *stage) {
	call := s.recorder.Call(stageCompletionCode, stage.value())
	defer call.Return()

	s.markStageAsFinished(stage)
	s.Tracker.epoch++
	s.clearCacheLocs()
	call.Let("epoch", vocab.Number(s.Tracker.epoch))

	shuffle := shuffleOf(stage.shuffleDep)
	if !s.isAvailable(stage) {
		call.Event("done.incomplete", stage.value(), shuffle, vocab.Number(s.Tracker.numMissing(int(shuffle))))
		s.chapter("chapter.recovery")
		call.Step("again", stage.value())
		s.submitStage(stage)
		return
	}
	call.Event("done", stage.value(), shuffle)
	for _, job := range stage.mapStageJobs() {
		call.Step("job", job.value(), stage.value())
		s.markMapStageJobAsFinished(job)
	}
	if len(stage.jobs) == 0 {
		return // no stage can be waiting for it
	}
	s.chapter("chapter.submit")
	call.Step("children", stage.value())
	s.submitWaitingChildStages(stage)
}

func (s *DAGScheduler) markStageAsFinished(stage *stage) {
	s.runningStages.remove(stage)
	clear(stage.failedAttemptIDs)
	s.noteFinished(stage)
}
