package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Ending is how a job ended. It is empty while the job runs.
type Ending string

// The ways in which a job ends.
const (
	Succeeded   Ending = "succeeded"
	Cancelled   Ending = "cancelled"
	Aborted     Ending = "aborted"     // the task scheduler gave up on a task set
	MaxAttempts Ending = "maxAttempts" // a stage met too many fetch failures
	// Indeterminate is for a job whose results could have come from different runs of an indeterminate stage.
	Indeterminate Ending = "indeterminate"
)

// A JobWaiter is how the driver learns of its job's end.
type JobWaiter struct {
	JobID   int
	Ending  Ending
	Failure vocab.Message // why, unless it succeeded
	// Exception is the text of Spark's exception for a job that was cancelled.
	Exception string
	// Forgotten is set if the scheduler has dropped the job without ending it.
	Forgotten bool
}

// An activeJob is a job that has not ended.
type activeJob struct {
	id         int
	request    rdd.Job
	rdd        *rdd.RDD
	partitions []int
	finished   map[int]bool // by output: the index in partitions
	finalStage *stage
	stages     []*stage
	waiter     *JobWaiter
	record     *history.Job
}

func (j *activeJob) value() vocab.Job { return vocab.Job(j.id) }

// missingOutputs returns the indexes of the partitions that have no result yet.
func (j *activeJob) missingOutputs() []int {
	return slices.DeleteFunc(rdd.Upto(len(j.partitions)), func(output int) bool { return j.finished[output] })
}

// NextJobID returns the id that the next job will get.
func (s *DAGScheduler) NextJobID() int { return s.nextJobID }

var runJobCode = trace.NewListing("DAGScheduler.runJob(rdd)", `
	submit | waiter = submitJob(rdd, partitions)
	wait   | sleep until waiter is done
	return | if the job succeeded: return results
	throw  | else: throw its error`)

// RunJob submits a job and waits for it. It is await that lets the event loop, the cluster and other
// threads work meanwhile. If that returns with the job unfinished, so does RunJob.
func (s *DAGScheduler) RunJob(job rdd.Job, await func(*JobWaiter)) {
	call := s.recorder.Call(runJobCode, idOf(job.RDD))
	defer call.Return()

	call.Step("submit", idOf(job.RDD), vocab.Number(len(job.Partitions)))
	waiter := s.SubmitJob(job)
	id := vocab.Job(waiter.JobID)
	s.history.Job(waiter.JobID).From = max(call.CallSite(), 0) // the job's picture begins at its action
	if waiter.Ending == "" {
		call.Step("wait", id)
	}
	if await(waiter); waiter.Ending == "" {
		return
	}
	s.history.ReturnTo(s.recorder.Now(), job.Call.Span)
	call.Step(pick(waiter.Ending == Succeeded, "return", "throw"), id)
}

// Busy reports whether the scheduler has work in hand.
func (s *DAGScheduler) Busy() bool {
	return len(s.events) > 0 || len(s.activeJobs) > 0 || s.runningStages.len() > 0
}

var submitJobCode = trace.NewListing("DAGScheduler.submitJob(rdd)", `
	id     | jobId = the next job id
	empty  | if there are no partitions: done
	waiter | waiter = new JobWaiter(jobId)
	post   | post JobSubmitted to the event loop
	       | return waiter`)

// SubmitJob queues a job, and returns at once.
func (s *DAGScheduler) SubmitJob(request rdd.Job) *JobWaiter {
	call := s.recorder.Call(submitJobCode, idOf(request.RDD))
	defer call.Return()

	job := s.newJob(call, request)

	if len(job.partitions) == 0 {
		s.endJob(job, Succeeded, vocab.Message{})
		call.Event("empty", job.value())
		return job.waiter
	}
	call.Step("waiter", job.value(), vocab.Number(len(job.partitions)))
	s.Post(jobSubmitted{job})
	call.Step("post", job.value())
	return job.waiter
}

func (s *DAGScheduler) newJob(call *trace.Frame, request rdd.Job) *activeJob {
	job := &activeJob{id: s.nextJobID, request: request, rdd: request.RDD, partitions: request.Partitions, finished: map[int]bool{}}
	s.nextJobID++
	job.waiter = &JobWaiter{JobID: job.id}
	s.noteJob(job, request)
	call.Let("jobId", job.value())
	call.Step("id", job.value())
	return job
}

var handleJobSubmittedCode = trace.NewListing("DAGScheduler.handleJobSubmitted(job)", `
	create | finalStage = createResultStage(rdd)
	       | clearCacheLocs()
	active | add job to activeJobs
	submit | submitStage(finalStage)`)

func (s *DAGScheduler) handleJobSubmitted(job *activeJob) {
	call := s.recorder.Call(handleJobSubmittedCode, job.value())
	defer call.Return()

	if s.refusesGroupOf(job) {
		return
	}
	s.recorder.Chapter("chapter.createStages", job.id)
	call.Step("create", idOf(job.rdd), job.value())
	s.activate(call, job, s.createResultStage(job))
}

// activate is the rest of taking in a job of either kind, once it has its stages.
func (s *DAGScheduler) activate(call *trace.Frame, job *activeJob, finalStage *stage) {
	job.finalStage = finalStage
	call.Let("finalStage", job.finalStage.value())

	s.clearCacheLocs()
	s.activeJobs = append(s.activeJobs, job)
	noteJobStages(job)
	call.Event("active", job.value(), vocab.Number(len(job.stages)))

	s.chapter("chapter.submit")
	call.Step("submit", job.finalStage.value())
	s.submitStage(job.finalStage)
}

// endJob wakes the driver.
func (s *DAGScheduler) endJob(job *activeJob, ending Ending, failure vocab.Message) {
	job.waiter.Ending, job.waiter.Failure = ending, failure
	s.noteJobEnd(job)
}

// cleanupStateForJobAndIndependentStages forgets a job and the stages that no other job holds.
// Their map outputs stay in the tracker.
func (s *DAGScheduler) cleanupStateForJobAndIndependentStages(job *activeJob) {
	for _, stage := range job.stages {
		stage.jobs = without(stage.jobs, job)
		if len(stage.jobs) > 0 {
			continue
		}
		delete(s.stageIDToStage, stage.id)
		if !stage.isResult() {
			delete(s.shuffleIDToMapStage, stage.shuffleDep.ShuffleID)
		}
		s.waitingStages.remove(stage)
		s.runningStages.remove(stage)
		s.failedStages.remove(stage)
		s.noteRemoved(stage, job)
	}
	s.activeJobs = without(s.activeJobs, job)
}

func without(jobs []*activeJob, job *activeJob) []*activeJob {
	return slices.DeleteFunc(jobs, func(j *activeJob) bool { return j == job })
}
