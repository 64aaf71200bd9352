package scheduler

import "github.com/stagewalk/stagewalk/core/vocab"

// An Event is something that the scheduler's event loop handles.
type Event interface{ event() }

// jobSubmitted and mapStageSubmitted are posted by the driver.
type (
	jobSubmitted      struct{ job *activeJob }
	mapStageSubmitted struct{ job *activeJob }
)

// A CompletionEvent reports the end of one launch of a task.
type CompletionEvent struct {
	Set       *TaskSet
	Partition int
	Output    int // the Task's
	TaskID    int // Spark's TID, the id of its history.Task
	Reason    TaskEndReason
}

// ExecutorLost reports a dead executor. WorkerLost is set when its whole host has gone.
type ExecutorLost struct {
	Executor   vocab.Location
	WorkerLost bool
}

// TaskSetFailed reports that the task scheduler has given up on a task set.
type TaskSetFailed struct {
	Set    *TaskSet
	Reason vocab.Message // a phrase that can follow "because"
}

// JobCancelled asks for a job to be stopped.
type JobCancelled struct{ Job int }

// resubmitFailedStages is posted by the timer that a fetch failure starts.
type resubmitFailedStages struct{}

func (jobSubmitted) event()         {}
func (mapStageSubmitted) event()    {}
func (CompletionEvent) event()      {}
func (ExecutorLost) event()         {}
func (TaskSetFailed) event()        {}
func (JobCancelled) event()         {}
func (resubmitFailedStages) event() {}

// A TaskEndReason is Success, FetchFailed, Resubmitted, TaskKilled or TaskFailed.
type TaskEndReason interface{ taskEndReason() }

// Success carries a ShuffleMapTask's output. It is nil for a ResultTask.
type Success struct{ Status *MapStatus }

// FetchFailed says that a task could not read a map output.
type FetchFailed struct {
	Shuffle int
	// MapIndex and From name the output. They are -1 and zero if the tracker had no address for it.
	MapIndex int
	From     vocab.Location
}

// Resubmitted says that a finished map task runs again, as its executor is gone.
type Resubmitted struct{}

// TaskKilled says that a task was stopped because another attempt at it had succeeded.
type TaskKilled struct{}

// TaskFailed is any other failure. The task scheduler deals with it alone.
type TaskFailed struct{}

func (Success) taskEndReason()     {}
func (FetchFailed) taskEndReason() {}
func (Resubmitted) taskEndReason() {}
func (TaskKilled) taskEndReason()  {}
func (TaskFailed) taskEndReason()  {}
