package scheduler

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// eventLoopThread is the name that Spark gives the thread on which all scheduling happens.
const eventLoopThread = "dag-scheduler-event-loop"

// Post queues an event.
func (s *DAGScheduler) Post(event Event) { s.events = append(s.events, event) }

// HandleNextEvent handles the oldest event. It returns false if there is none.
func (s *DAGScheduler) HandleNextEvent() bool {
	if len(s.events) == 0 {
		return false
	}
	event := s.events[0]
	s.events = s.events[1:]
	s.eventBegan = s.recorder.Now()
	s.onReceive(event)
	if s.inHand = nil; s.runningStages.len() > 0 && s.failedStages.len() == 0 {
		s.chapter("chapter.run")
	}
	return true
}

var onReceiveCode = trace.NewListing("EventLoop.onReceive()", `
	          | take the next event; if it is:
	job       | JobSubmitted: handleJobSubmitted()
	mapStage  | MapStageSubmitted:
          |   handleMapStageSubmitted()
task      | CompletionEvent: handleTaskCompletion()
	lost      | ExecutorLost: handleExecutorLost()
	resubmit  | ResubmitFailedStages:
	          |   resubmitFailedStages()
	failed    | TaskSetFailed: abortStage()
	cancelled | JobCancelled: handleJobCancellation()`)

func (s *DAGScheduler) onReceive(event Event) {
	call := s.recorder.Call(onReceiveCode)
	call.Thread = eventLoopThread
	defer call.Return()

	switch e := event.(type) {
	case jobSubmitted:
		s.inHand = e.job
		call.Step("job", e.job.value())
		s.handleJobSubmitted(e.job)
	case mapStageSubmitted:
		s.inHand = e.job
		call.Step("mapStage", e.job.value())
		s.handleMapStageSubmitted(e.job)
	case CompletionEvent:
		s.inHand = e.Set.stage.activeJob()
		if _, failed := e.Reason.(FetchFailed); failed {
			s.chapter("chapter.recovery")
		}
		call.Step("task", vocab.Task(e.TaskID), vocab.Stage(e.Set.Stage))
		s.handleTaskCompletion(e)
	case ExecutorLost:
		s.chapter("chapter.recovery")
		call.Step("lost", vocab.Executor(e.Executor.Executor))
		s.handleExecutorLost(e)
	case resubmitFailedStages:
		s.chapter("chapter.recovery")
		call.Step("resubmit", vocab.Duration(resubmitTimeout))
		s.resubmitFailedStages()
	case TaskSetFailed:
		call.Event("failed", vocab.Stage(e.Set.Stage), e.Reason)
		s.abortStage(e.Set.Stage, Aborted, vocab.Say("job.aborted", vocab.Stage(e.Set.Stage), e.Reason))
	case JobCancelled:
		call.Step("cancelled", vocab.Job(e.Job))
		s.handleJobCancellation(e.Job, byUser(""))
	case CancelRequest:
		call.Step("cancelled.request")
		s.handleCancelRequest(e)
	}
}

// chapter starts a part of the scrubber for the job that the event is about, or else for the oldest.
func (s *DAGScheduler) chapter(key string) {
	if s.inHand != nil {
		s.recorder.Chapter(key, s.inHand.id)
	} else if len(s.activeJobs) > 0 {
		s.recorder.Chapter(key, s.activeJobs[0].id)
	}
}
