package rdd

// A Cancellation is a request to end some jobs.
type Cancellation struct {
	Kind CancelKind
	// ID is that of the job or the stage, and Name that of the group or the tag.
	ID   int
	Name string
	// Reason, if the program gave one, replaces Spark's own in the exception.
	Reason string
}

// A CancelKind says which jobs a Cancellation is for. It is the name of the context's method.
type CancelKind string

const (
	CancelJob            CancelKind = "cancelJob"
	CancelStage          CancelKind = "cancelStage"
	CancelGroup          CancelKind = "cancelJobGroup"
	CancelGroupAndFuture CancelKind = "cancelJobGroupAndFutureJobs"
	CancelTag            CancelKind = "cancelJobsWithTag"
	CancelAll            CancelKind = "cancelAllJobs"
	StopContext          CancelKind = "stop"
)

// Cancel passes a request to the scheduler, on behalf of the running call.
func (sc *Context) Cancel(request Cancellation) { sc.engine.Cancel(sc.call, request) }
