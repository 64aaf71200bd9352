package scheduler

import (
	"time"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A TaskScheduler runs task sets. It reports back by posting events, never by a direct call.
type TaskScheduler interface {
	SubmitTasks(set *TaskSet)
	// KillAllTaskAttempts stops every task set of a stage whose job has ended.
	KillAllTaskAttempts(stage int)
	// NotifyPartitionCompletion says that an older attempt has computed a partition.
	NotifyPartitionCompletion(stage, partition int)
}

// A BlockManagerMaster knows which executors cache which partitions.
type BlockManagerMaster interface {
	// Locations returns the executors that hold a block, each with its host.
	Locations(block vocab.Partition) []vocab.Location
	// RemoveExecutor forgets the blocks of an executor that has been written off.
	RemoveExecutor(executor string)
}

// A Timer posts an event after a delay.
type Timer interface {
	Schedule(delay time.Duration, event Event)
}

// An EventLoop takes events for the scheduler, to be handled later and in order.
type EventLoop interface {
	Post(event Event)
}

// MapOutputs is what tasks ask of the MapOutputTracker.
type MapOutputs interface {
	// MapStatuses returns a shuffle's outputs by map partition, with nil for a missing one.
	// The caller must not change the slice.
	MapStatuses(shuffle int) []*MapStatus
}

// NoShuffle stands for the shuffle of a result stage, which writes none.
const NoShuffle = -1

// A TaskSet is one attempt at the missing partitions of a stage.
type TaskSet struct {
	Stage, Attempt int
	Priority       int // the job's id; lower goes first
	RDD            *rdd.RDD
	// Shuffle is the one that ShuffleMapTasks write, or NoShuffle for ResultTasks.
	Shuffle int
	// Writes is that shuffle's dependency, or nil.
	Writes   *rdd.Dependency
	Reducers int
	Epoch    int // the tracker's, at submission
	Tasks    []Task
	// Job is the oldest job that held the stage at submission. Its properties choose the pool.
	Job rdd.Job

	stage *stage
}

// Serves returns the jobs that hold the set's stage now. Jobs that run at the same time can share a map stage.
func (set *TaskSet) Serves() (jobs []rdd.Job) {
	for _, job := range set.stage.jobs {
		jobs = append(jobs, job.request)
	}
	return jobs
}

// A Task computes one partition of its set's RDD.
type Task struct {
	Partition int
	// Output is a ResultTask's place among its job's partitions, which may name one twice.
	Output    int
	Preferred []rdd.Location
}

// A MapStatus says where a map task left its output and how big it is.
type MapStatus struct {
	Location vocab.Location
	// Size returns the bytes for one reducer. It is a function so that
	// 10,000 maps and 10,000 reducers need no table.
	Size func(reducer int) int64
}
