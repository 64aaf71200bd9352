package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is jobs that have no result stage. Adaptive execution submits one for each exchange, to learn its size.

var submitMapStageCode = trace.NewListing("DAGScheduler.submitMapStage(shuffleDep)", `
id     | jobId = the next job id
waiter | waiter = new JobWaiter(jobId)
post   | post MapStageSubmitted to the event loop
       | return waiter`)

// SubmitMapStage queues a job that ends once all the outputs of its shuffle exist, and returns at once.
func (s *DAGScheduler) SubmitMapStage(request rdd.Job) *JobWaiter {
	shuffle := shuffleOf(request.MapStage)
	call := s.recorder.Call(submitMapStageCode, shuffle)
	defer call.Return()

	job := s.newJob(call, request)
	call.Step("waiter", job.value(), shuffle)
	s.Post(mapStageSubmitted{job})
	call.Step("post", job.value())
	return job.waiter
}

var handleMapStageSubmittedCode = trace.NewListing("DAGScheduler.handleMapStageSubmitted(job)", `
create | finalStage =
       |   getOrCreateShuffleMapStage(shuffleDep)
       | clearCacheLocs()
active | add job to activeJobs
submit | submitStage(finalStage)
       | if all its outputs exist already:
exists |   markMapStageJobAsFinished(job)`)

func (s *DAGScheduler) handleMapStageSubmitted(job *activeJob) {
	call := s.recorder.Call(handleMapStageSubmittedCode, job.value())
	defer call.Return()

	s.recorder.Chapter("chapter.createStages", job.id)
	call.Step("create", shuffleOf(job.request.MapStage), job.value())
	stage := s.getOrCreateShuffleMapStage(job.request.MapStage, job)
	updateJobIDStageIDMaps(job, stage)
	s.activate(call, job, stage)

	if !s.isAvailable(stage) {
		return
	}
	if call.Step("exists", stage.value(), job.value()); job.waiter.Ending == "" { // submitStage has mostly ended it
		s.markMapStageJobAsFinished(job)
	}
}

// mapStageJobs returns the jobs that wait for nothing but this map stage.
func (st *stage) mapStageJobs() []*activeJob {
	return slices.DeleteFunc(slices.Clone(st.jobs), func(job *activeJob) bool { return job.finalStage != st })
}

var markMapStageJobAsFinishedCode = trace.NewListing("DAGScheduler.markMapStageJobAsFinished(job)", `
finish  | hand the shuffle's sizes to the JobWaiter
cleanup | forget the job and its stages`)

func (s *DAGScheduler) markMapStageJobAsFinished(job *activeJob) {
	call := s.recorder.Call(markMapStageJobAsFinishedCode, job.value())
	defer call.Return()

	s.recorder.Chapter("chapter.result", job.id)
	s.endJob(job, Succeeded, vocab.Message{})
	call.Event("finish", job.finalStage.value(), job.value())
	s.cleanupStateForJobAndIndependentStages(job)
	call.Step("cleanup", job.value())
}
