package engine

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A job is one that the program has submitted.
type job struct {
	run     *run
	request rdd.Job
	waiter  *scheduler.JobWaiter
}

func (j *job) ID() int { return j.waiter.JobID }

func (j *job) Ended() bool { return j.waiter.Ending != "" }

// RunJob submits a job and awaits it, inside the scheduler's runJob.
func (r *run) RunJob(request rdd.Job) error {
	j, err := r.announce(request, actionMark(request.Purpose))
	if err != nil {
		return err
	}
	r.scheduler.RunJob(request, func(waiter *scheduler.JobWaiter) {
		j.submitted(waiter)
		j.await()
	})
	return j.outcome()
}

// SubmitJob starts a job, and returns once its first tasks are launched.
func (r *run) SubmitJob(request rdd.Job) (rdd.Waiter, error) {
	mark := "action.async"
	if request.Purpose != rdd.ForAction && request.RDD.Planned != nil {
		mark = actionMark(request.Purpose)
	}
	j, err := r.announce(request, mark)
	if err != nil {
		return nil, err
	}
	action := r.recorder.Now() - 1
	submit := r.scheduler.SubmitJob
	if request.MapStage != nil {
		submit = r.scheduler.SubmitMapStage
	}
	waiter := submit(request)
	r.history.Job(waiter.JobID).From = action // the job's picture begins there
	j.submitted(waiter)
	r.catchUp()
	return j, r.interruption()
}

// Await waits for a job from SubmitJob.
func (j *job) Await() error {
	j.await()
	return j.outcome()
}

func actionMark(purpose rdd.Purpose) string {
	if purpose == rdd.ForAction {
		return "action"
	}
	return "action." + string(purpose)
}

// announce takes the driver's step for an action.
func (r *run) announce(request rdd.Job, mark string) (*job, error) {
	if err := r.interruption(); err != nil {
		return nil, err
	}
	r.introduceThread()
	r.jobCalls = append(r.jobCalls, request.Call)
	r.recorder.Chapter("chapter.action", r.scheduler.NextJobID())
	r.history.Source.Set(r.recorder.Now(), request.Call.Span)
	r.driver.Event(mark, idOf(request.RDD), vocab.Code(request.Call.Operator))
	return &job{run: r, request: request}, nil
}

func (j *job) submitted(waiter *scheduler.JobWaiter) {
	j.waiter = waiter
	j.run.jobs = append(slices.DeleteFunc(j.run.jobs, (*job).Ended), j)
}

func (j *job) await() { j.awaitUntil(j.Ended) }

func (r *run) AwaitAny(jobs []rdd.Waiter) error {
	jobs[0].(*job).awaitUntil(func() bool { return slices.ContainsFunc(jobs, rdd.Waiter.Ended) })
	return r.interruption()
}

func (j *job) awaitUntil(done func() bool) {
	r := j.run
	if !done() && r.threads.Current != r.threads.Main {
		r.catchUp()
	}
	wait := threads.Wait{At: j.request.Call.Span, For: vocab.Say("threads.for.job", vocab.Job(j.ID())), Until: done, Quiet: true}
	if _, halt := r.threads.Wait(wait); halt != nil && r.interruption() == nil {
		r.stop(halt.Message, halt.At)
	}
}

// outcome is the error with which a job's action ends, or nil. The program may catch that of a failed job.
func (j *job) outcome() error {
	r := j.run
	if j.Ended() {
		r.settle()
	}
	if err := r.interruption(); err != nil || j.waiter.Ending == scheduler.Succeeded {
		return err
	}
	id, operator := vocab.Job(j.ID()), vocab.Code(j.request.Call.Operator)
	failed := &rdd.Error{Message: vocab.Say(jobFailed, id, j.waiter.Failure, operator), Span: j.request.Call.Span, Failure: &data.Failure{}, Text: j.waiter.Exception}
	if thrown := j.request.Returns.Failure; thrown != nil && j.waiter.Ending == scheduler.Aborted {
		failed.Message, failed.Failure = vocab.Say("engine.functionThrew", id, operator, thrown.Message), thrown
		if thrown.Exception == nil {
			failed.Message = vocab.Say("engine.resultRefused", id, thrown.Message, operator)
		}
	}
	return failed
}

// jobFailed is the key of the message for a job that failed through no mistake in the program.
const jobFailed = "engine.jobFailed"

// catchUp does all that takes no time, so that a new job has its stages and its first tasks before the program goes on.
func (r *run) catchUp() {
	for r.settle(); r.interruption() == nil && r.cluster.OffersAreDue(); r.settle() {
		r.cluster.Advance()
	}
}

// runningJob returns the job with that id if it is running, or else the oldest that is, or else -1.
func (r *run) runningJob(preferred int) int {
	id := -1
	for _, j := range r.jobs {
		if !j.Ended() && (id < 0 || j.ID() == preferred) {
			id = j.ID()
		}
	}
	return id
}

var cancelCode = trace.NewListing("SparkContext.cancel()", `
	post | post the request to the event loop
	     | return at once`)

// Cancel posts a request to end jobs. Stopping a context that runs none takes no step.
func (r *run) Cancel(by *rdd.Call, request rdd.Cancellation) {
	if request.Kind == rdd.StopContext && !r.Busy() {
		return
	}
	r.introduceThread()
	r.history.Source.Set(r.recorder.Now(), by.Span)
	call := r.recorder.Call(cancelCode)
	defer call.Return()
	r.scheduler.Post(scheduler.CancelRequest{Cancellation: request})
	if by.Operator == "" {
		call.Event("post.exit")
	} else {
		call.Event("post", vocab.Code(by.Operator))
	}
	r.catchUp()
}
