package history

import (
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Outcome is how a launch of a task ended.
type Outcome string

const (
	TaskSucceeded   Outcome = "SUCCESS"
	TaskFailed      Outcome = "FAILED"
	TaskFetchFailed Outcome = "FETCH_FAILED"
	TaskLost        Outcome = "EXECUTOR_LOST"
	TaskKilled      Outcome = "KILLED"
	// TaskUnknown is for a task whose end an event log has lost.
	TaskUnknown Outcome = "UNKNOWN"
)

// A Task is one launch of a task.
type Task struct {
	ID           int
	Stage        int
	StageAttempt int
	Index        int // in its TaskSet
	Partition    int
	Attempt      int
	Executor     string
	Slot         int    // the executor's core
	Locality     string // as Spark reports it
	// Speculative is set for a second copy of a task that lagged.
	Speculative bool
	// Why says why it ran there. An event log does not hold that.
	Why vocab.Message

	trace.Period
	Start, End time.Duration
	Outcome    Outcome // "" if it never ended
	Failure    vocab.Message
	// Computed lists the partitions that it computed, and CacheHits those that it read
	// from a cache, parents first. Both are empty if it ended without success.
	Computed, CacheHits []vocab.Partition
	Repeats             []Repeat
	// Updates is what it sent to the driver's accumulators when it ended.
	Updates []Update
	// ShuffleRead and ShuffleWrite are in bytes.
	ShuffleRead, ShuffleWrite int64
	Traffic
}

// An Executor is one worker process. Its Period is its life.
type Executor struct {
	ID, Host, Rack string
	Cores          int
	// Memory is the size of its heap in bytes, and UnifiedMemory the part that cached blocks and
	// running tasks share. Both are 0 in an event log.
	Memory, UnifiedMemory int64
	// Slowness is how many times longer than usual a fault makes its tasks take.
	Slowness trace.Timeline[int]
	trace.Period
}

// A Block is one cached copy of a partition. One that moves from memory to disk ends, and another begins.
type Block struct {
	Partition vocab.Partition
	Executor  string
	trace.Period
	Size
	OnDisk bool
	Ending BlockEnding // "" if it lasts to the end
}

// A BlockEnding says why a block is gone.
type BlockEnding string

const (
	BlockEvicted     BlockEnding = "evicted"     // to make room in memory
	BlockMovedToDisk BlockEnding = "movedToDisk" // likewise, but its storage level allows the disk
	BlockUnpersisted BlockEnding = "unpersisted"
	BlockLost        BlockEnding = "lost"    // with its executor
	BlockDropped     BlockEnding = "dropped" // by a fault
)

// MostPlaces is how many partitions of a Source have their places recorded.
// It is a multiple of the small numbers of hosts, so that repeating the list keeps a file's pattern.
const MostPlaces = 12

// A Source is an RDD through which data enters the program.
type Source struct {
	RDD int
	// Name is what a cluster's description calls it.
	Name string
	// Places lists the hosts that hold each of its first partitions.
	Places [][]string
	// AllPlaces has every partition's, unless the first ones have none.
	AllPlaces [][]string
	// Actual is its size as it is. If that is Assumed, the source has no data.
	Actual Size
	// Bytes is the size that it stands for, which the learner has Chosen or else is the default.
	Bytes  int64
	Chosen bool
}

// A Repeat is a partition that one task reached by several paths, and so needed Extra more times.
type Repeat struct {
	Partition vocab.Partition
	Extra     int
	// Cached is set if those times read a cache. Otherwise each computed it again.
	Cached bool
}

// MostRepeats is where the count of paths stops, since each diamond in a row doubles it.
const MostRepeats = 1_000_000
