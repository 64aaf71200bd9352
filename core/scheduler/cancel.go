package scheduler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A CancelRequest is posted by the driver. It stands for Spark's JobGroupCancelled, AllJobsCancelled and their kin.
type CancelRequest struct{ rdd.Cancellation }

func (CancelRequest) event() {}

// A cause is why a job is cancelled: in our words, and in those of Spark's exception.
type cause struct {
	message vocab.Message
	text    string
}

func byUser(reason string) cause { return cause{vocab.Say("job.cancelled"), reason} }

func partOfGroup(group, reason string) cause {
	return cause{vocab.Say("job.cancelled.group", vocab.Code(group)), cmp.Or(reason, "part of cancelled job group "+group)}
}

func (c cause) exception(job int) string {
	return fmt.Sprintf("[SPARK_JOB_CANCELLED] Job %d cancelled %s SQLSTATE: XXKDA", job, c.text)
}

func (s *DAGScheduler) handleCancelRequest(request CancelRequest) {
	switch request.Kind {
	case rdd.CancelJob:
		s.handleJobCancellation(request.ID, byUser(request.Reason))
	case rdd.CancelStage:
		s.handleStageCancellation(request)
	case rdd.CancelGroup, rdd.CancelGroupAndFuture:
		s.handleJobGroupCancelled(request)
	case rdd.CancelTag:
		s.handleJobTagCancelled(request)
	case rdd.CancelAll:
		s.doCancelAllJobs()
	case rdd.StopContext:
		s.cleanUpAfterSchedulerStop()
	}
}

var handleJobCancellationCode = trace.NewListing("DAGScheduler.handleJobCancellation(job)", `
	gone | if job is not active: return
	fail | failJobAndIndependentStages(job)`)

func (s *DAGScheduler) handleJobCancellation(id int, why cause) {
	call := s.recorder.Call(handleJobCancellationCode, vocab.Job(id))
	defer call.Return()

	i := slices.IndexFunc(s.activeJobs, func(job *activeJob) bool { return job.id == id })
	if i < 0 {
		call.Step("gone", vocab.Job(id))
		return
	}
	job := s.activeJobs[i]
	job.waiter.Exception = why.exception(id)
	call.Step(pick(slices.ContainsFunc(job.stages, s.isSharedAndRunning), "fail.shared", "fail"), job.value())
	s.failJobAndIndependentStages(job, Cancelled, why.message)
}

func (s *DAGScheduler) isSharedAndRunning(stage *stage) bool {
	return len(stage.jobs) > 1 && s.runningStages.has(stage)
}

// cancelEach is the part that all requests for several jobs share.
func (s *DAGScheduler) cancelEach(call *trace.Frame, jobs []*activeJob, why cause, subject ...vocab.Value) {
	shown := vocab.ListOf(jobs, (*activeJob).value)
	call.Let("jobs", shown)
	call.Event(pick(len(jobs) == 0, "find.none", "find"), append(subject, shown)...)
	for _, job := range jobs {
		s.handleJobCancellation(job.id, why)
	}
}

func (s *DAGScheduler) activeJobsWhere(test func(*activeJob) bool) []*activeJob {
	return slices.DeleteFunc(slices.Clone(s.activeJobs), func(job *activeJob) bool { return !test(job) })
}

var handleJobGroupCancelledCode = trace.NewListing("DAGScheduler.handleJobGroupCancelled(group)", `
	future | if asked to: refuse its later jobs too
	find   | jobs = the active jobs in group
	       | handleJobCancellation(job) for each`)

func (s *DAGScheduler) handleJobGroupCancelled(request CancelRequest) {
	group := vocab.Code(request.Name)
	call := s.recorder.Call(handleJobGroupCancelledCode, group)
	defer call.Return()

	if request.Kind == rdd.CancelGroupAndFuture {
		s.cancelledJobGroups = append(s.cancelledJobGroups, request.Name)
		call.Step("future", group)
	}
	inGroup := func(job *activeJob) bool { return job.isInGroup(request.Name) }
	s.cancelEach(call, s.activeJobsWhere(inGroup), partOfGroup(request.Name, request.Reason), group)
}

func (j *activeJob) isInGroup(group string) bool {
	own, has := j.request.Properties[threads.GroupKey]
	return has && own == group
}

var refuseCancelledGroupCode = trace.NewListing("DAGScheduler.checkJobGroup(job)", `
	refuse | if its group is cancelled: fail it`)

// refusesGroupOf fails a new job whose group was cancelled along with its future jobs.
func (s *DAGScheduler) refusesGroupOf(job *activeJob) bool {
	i := slices.IndexFunc(s.cancelledJobGroups, job.isInGroup)
	if i < 0 {
		return false
	}
	call := s.recorder.Call(refuseCancelledGroupCode, job.value())
	defer call.Return()
	why := partOfGroup(s.cancelledJobGroups[i], "")
	job.waiter.Exception = why.exception(job.id)
	s.endJob(job, Cancelled, why.message)
	call.Event("refuse", job.value(), vocab.Code(s.cancelledJobGroups[i]))
	return true
}

var handleJobTagCancelledCode = trace.NewListing("DAGScheduler.handleJobTagCancelled(tag)", `
	find | jobs = the active jobs with tag
	     | handleJobCancellation(job) for each`)

func (s *DAGScheduler) handleJobTagCancelled(request CancelRequest) {
	tag := vocab.Code(request.Name)
	call := s.recorder.Call(handleJobTagCancelledCode, tag)
	defer call.Return()

	tagged := func(job *activeJob) bool { return slices.Contains(job.request.Properties.Tags(), request.Name) }
	why := cause{vocab.Say("job.cancelled.tag", tag), cmp.Or(request.Reason, "part of cancelled job tags "+request.Name)}
	s.cancelEach(call, s.activeJobsWhere(tagged), why, tag)
}

var handleStageCancellationCode = trace.NewListing("DAGScheduler.handleStageCancellation(stage)", `
	find | jobs = those that hold stage
	     | handleJobCancellation(job) for each`)

func (s *DAGScheduler) handleStageCancellation(request CancelRequest) {
	id := vocab.Stage(request.ID)
	call := s.recorder.Call(handleStageCancellationCode, id)
	defer call.Return()

	holds := func(job *activeJob) bool { return slices.Contains(job.stages, s.stageIDToStage[request.ID]) }
	why := cause{vocab.Say("job.cancelled.stage", id), fmt.Sprintf("because Stage %d was cancelled", request.ID)}
	if request.Reason != "" {
		why.text = "because " + request.Reason
	}
	s.cancelEach(call, s.activeJobsWhere(holds), why, id)
}

var doCancelAllJobsCode = trace.NewListing("DAGScheduler.doCancelAllJobs()", `
	find   | jobs = the first job of each running stage
	       | handleJobCancellation(job) for each
	forget | activeJobs.clear()`)

// doCancelAllJobs misses a job that only waits for a stage which another job created. Spark then forgets it, and it never ends.
func (s *DAGScheduler) doCancelAllJobs() {
	call := s.recorder.Call(doCancelAllJobsCode)
	defer call.Return()

	running := s.runningStages.byID()
	createdOne := func(job *activeJob) bool {
		return slices.ContainsFunc(running, func(stage *stage) bool { return stage.firstJob == job })
	}
	s.cancelEach(call, s.activeJobsWhere(createdOne), byUser("as part of cancellation of all jobs"))
	for _, job := range s.activeJobs {
		job.waiter.Forgotten = true
		call.Event("forget", job.value())
	}
	s.activeJobs = nil
}

var activeJobForStageCode = trace.NewListing("DAGScheduler.activeJobForStage(stage)", `
	none | if no active job holds it: do not submit`)

// activeJob returns the oldest job that holds the stage and has not been forgotten, or nil.
func (st *stage) activeJob() *activeJob {
	if i := slices.IndexFunc(st.jobs, func(job *activeJob) bool { return !job.waiter.Forgotten }); i >= 0 {
		return st.jobs[i]
	}
	return nil
}

// isOrphan reports whether a stage is held only by jobs that doCancelAllJobs forgot.
func (s *DAGScheduler) isOrphan(stage *stage) bool {
	if len(stage.jobs) == 0 || stage.activeJob() != nil {
		return false
	}
	call := s.recorder.Call(activeJobForStageCode, stage.value())
	defer call.Return()
	call.Event("none", stage.value())
	return true
}

var cleanUpAfterStopCode = trace.NewListing("DAGScheduler.cleanUpAfterSchedulerStop()", `
	fail | fail every active job`)

func (s *DAGScheduler) cleanUpAfterSchedulerStop() {
	call := s.recorder.Call(cleanUpAfterStopCode)
	defer call.Return()

	for _, job := range slices.Clone(s.activeJobs) {
		job.waiter.Exception = fmt.Sprintf("Job %d cancelled because SparkContext was shut down", job.id)
		call.Step("fail", job.value())
		s.failJobAndIndependentStages(job, Cancelled, vocab.Say("job.cancelled.stop"))
	}
}
