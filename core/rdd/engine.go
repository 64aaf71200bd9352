package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Engine is what RDDs ask of the scheduler and the cluster.
type Engine interface {
	// Created announces new RDDs, in id order: at the end of the call that is running,
	// and before anything else in that call involves them.
	Created(call *Call, rdds []*RDD)
	// RunJob runs a job to its end. Every shuffle in its lineage is numbered by then.
	// An error stops the program, and Context.Do returns it unchanged.
	RunJob(job Job) error
	// SubmitJob starts a job and returns while it runs. Cancel asks for running jobs to be ended.
	SubmitJob(job Job) (Waiter, error)
	Cancel(call *Call, request Cancellation)
	// AwaitAny lets other threads run until one of some jobs has ended. Its error is one that stops the whole run.
	AwaitAny(jobs []Waiter) error
	// Journal returns the run's records, for a call that is about to take steps of its own.
	Journal(call *Call) (*trace.Recorder, *history.History)

	// Persisted, Unpersisted and Checkpointed follow a change to StorageLevel or Checkpoint.
	Persisted(r *RDD)
	Unpersisted(r *RDD)
	Checkpointed(r *RDD)
	// Broadcast announces a new broadcast, and Withdrawn its unpersist or destroy.
	Broadcast(b *Broadcast)
	Withdrawn(b *Broadcast, at vocab.Span, destroyed bool)
	// IsCached reports whether some executor holds the partition now.
	IsCached(r *RDD, partition int) bool

	// PreferredLocs is the scheduler's getPreferredLocs, which coalesce and unions call.
	// The scheduler may be inside its own getPreferredLocs at the time.
	PreferredLocs(r *RDD, partition int) []Location
	// ShuffleLocations returns the hosts that hold much of a reducer's input.
	// The shuffle may be one that no job has reached yet.
	ShuffleLocations(dep *Dependency, reducer int) []Location
	// MapLocations returns the hosts of the outputs of some map tasks.
	MapLocations(dep *Dependency, from, to int) []Location
	// SourceLocations says where a partition of an RDD with a Source lives.
	// If ok is false, what the program said holds.
	SourceLocations(r *RDD, partition int) (locations []Location, ok bool)
}

// A Waiter is a job that has been submitted.
type Waiter interface {
	ID() int
	Ended() bool
	// Await lets other threads run until the job has ended. Its error is as that of RunJob.
	Await() error
}

// A Job is a call of runJob.
type Job struct {
	RDD        *RDD
	Partitions []int
	Call       *Call // the operator that runs it, with its name and place
	Purpose    Purpose
	// MapStage is set if the job has no result stage, and only writes this shuffle.
	MapStage *Dependency
	// Properties are those of the thread that submitted it.
	Properties threads.Properties

	result data.Pipe // what each task makes of its partition
	// Returns is where the engine puts what the tasks send back.
	Returns *Returns
}

// Returns is what the tasks of one job have told the driver.
type Returns struct {
	// Results holds the result of each partition that has succeeded.
	Results map[int]data.Partition
	// Gap is set if any task's work was not known, and Failure is the last exception that a task threw.
	Gap     *data.Gap
	Failure *data.Failure
}

// A Purpose says why a job runs.
type Purpose string

// The purposes. All but ForAction are jobs that the program does not plainly ask for.
const (
	ForAction     Purpose = ""
	ForSampling   Purpose = "sampling"   // a sort samples keys to choose its ranges
	ForCounting   Purpose = "counting"   // a first pass counts rows or finds their bounds
	ForIndexing   Purpose = "indexing"   // zipWithIndex needs the partitions' sizes
	ForCheckpoint Purpose = "checkpoint" // writes a checkpoint
	ForSchema     Purpose = "schema"     // looks at rows to learn their columns
	ForMoreRows   Purpose = "moreRows"   // take has not found enough rows yet

	ForMapStage  Purpose = "mapStage"  // adaptive execution runs each exchange by itself
	ForBroadcast Purpose = "broadcast" // collects the small side of a join
	ForSubquery  Purpose = "subquery"  // computes a value that the query needs
	ForCache     Purpose = "cache"     // fills a cache before the query goes on
	ForListing   Purpose = "listing"   // lists many paths in parallel
)

// Detached is an Engine with no cluster: jobs succeed at once and nothing has a place.
// Embed it to implement only a part of Engine.
type Detached struct{}

func (Detached) Created(*Call, []*RDD)                         {}
func (Detached) RunJob(Job) error                              { return nil }
func (Detached) SubmitJob(Job) (Waiter, error)                 { return finished{}, nil }
func (Detached) Cancel(*Call, Cancellation)                    {}
func (Detached) AwaitAny([]Waiter) error                       { return nil }
func (Detached) MapLocations(*Dependency, int, int) []Location { return nil }
func (Detached) Persisted(*RDD)                                {}
func (Detached) Unpersisted(*RDD)                              {}
func (Detached) Checkpointed(*RDD)                             {}
func (Detached) Broadcast(*Broadcast)                          {}
func (Detached) Withdrawn(*Broadcast, vocab.Span, bool)        {}
func (Detached) IsCached(*RDD, int) bool                       { return false }
func (Detached) PreferredLocs(*RDD, int) []Location            { return nil }
func (Detached) ShuffleLocations(*Dependency, int) []Location  { return nil }
func (Detached) SourceLocations(*RDD, int) ([]Location, bool)  { return nil, false }

func (Detached) Journal(*Call) (*trace.Recorder, *history.History) {
	return trace.NewRecorder(trace.Options{}), &history.History{}
}

// finished is the Waiter of a Detached engine.
type finished struct{}

func (finished) ID() int      { return 0 }
func (finished) Ended() bool  { return true }
func (finished) Await() error { return nil }
