package history

import (
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// JobStatus is a job's state in the Spark UI's words.
type JobStatus string

const (
	JobRunning   JobStatus = "RUNNING"
	JobSucceeded JobStatus = "SUCCEEDED"
	JobFailed    JobStatus = "FAILED"
	// JobUnknown is for a job whose end an event log has lost.
	JobUnknown JobStatus = "UNKNOWN"
)

// A Job is one call of runJob.
type Job struct {
	ID         int
	RDD        int // -1 for a job over no partitions
	Partitions int // how many it asks for
	Call       Call
	// Purpose is an rdd.Purpose: empty for an action, or else why Spark ran a job of its own.
	Purpose string
	Stages  []int // ascending

	// Period begins at the action's first step.
	trace.Period
	Status     trace.Timeline[JobStatus]
	Start, End time.Duration
	Failure    vocab.Message
}

// StageState is what a stage's box shows.
type StageState string

const (
	StageCreated StageState = "created"
	StageWaiting StageState = "waiting"
	StageRunning StageState = "running"
	StageFailed  StageState = "failed"
	StageDone    StageState = "done"
	// StageSkipped is for a stage whose work was not needed.
	StageSkipped StageState = "skipped"
	// StageUnreached is for one whose job ended before its turn. The Spark UI calls that skipped too.
	StageUnreached StageState = "unreached"
)

// A Stage is a ShuffleMapStage or a ResultStage.
type Stage struct {
	ID       int
	Label    string // in an event log, its operators, or else its name as Spark wrote it
	Result   bool
	Shuffle  int   // that it writes, or -1
	RDD      int   // its last
	RDDs     []int // that RDD and its narrow ancestors, ascending
	Parents  []int
	Job      int // the job that created it
	Created  int
	Removed  int // the step from which no job holds it
	State    trace.Timeline[StageState]
	Attempts []*Attempt // none if it was skipped or never reached
	// SkippedFor is why it was skipped, if a simulated stage was: the Shuffle whose outputs existed,
	// or the fully cached RDD or skipped Stage that hid it.
	SkippedFor vocab.Value
}

// Ran reports whether the stage was ever given tasks.
func (s *Stage) Ran() bool { return len(s.Attempts) > 0 }

// Skipped reports whether the stage never ran because its work was not needed.
func (s *Stage) Skipped() bool { return !s.Ran() && s.State.Last() == StageSkipped }

// Unreached reports whether the stage never ran because its job, or the whole run, ended first.
func (s *Stage) Unreached() bool { return !s.Ran() && !s.Skipped() }

// An Attempt is one TaskSet of a stage.
type Attempt struct {
	Number     int
	Partitions []int
	// Preferred holds the places that each of those partitions preferred.
	Preferred [][]vocab.Location

	trace.Period
	Start, End time.Duration
	Failure    vocab.Message
}
