package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The limits on what one program may build.
const (
	MaxRDDs            = 20_000
	MaxPartitions      = 100_000   // of one RDD
	MaxTotalPartitions = 5_000_000 // of all RDDs together
	MaxJobs            = 5_000
	// MaxDepth is the longest lineage. Like Spark's, some walks recurse, and a browser's stack is small.
	MaxDepth = 2_000
)

// Settings are those that the driver reads. Each is zero unless the program sets it.
type Settings struct {
	// LocalCores is the n of a master "local[n]", and Parallelism is spark.default.parallelism.
	LocalCores, Parallelism int
	CheckpointDir           string
	// FirstScan is spark.rdd.limit.initialNumPartitions, and ScanFactor is spark.rdd.limit.scaleUpFactor.
	FirstScan, ScanFactor int
	// GroupsAsLocal is set if nobody has asked for a cluster. Then coalesce groups partitions as it does
	// on one machine, so that hosts which are only made up do not change the order of rows.
	GroupsAsLocal bool
}

// A Context is the part of a SparkContext that makes RDDs and starts their jobs.
type Context struct {
	// Cores counts those of the live executors.
	Cores int
	Settings
	// Language is the program's. Without one, no rows are known.
	Language data.Language
	// Threads are the program's. A job takes the properties of the current one.
	Threads *threads.Set

	engine    Engine
	rdds      []*RDD
	announced int // how many of rdds the engine has heard of
	running   *Task
	call      *Call                // the one that is running
	locations map[Block][]Location // answers so far, during a call of PreferredLocations
	asLocal   bool                 // set while localHosts asks
	counting  []int                // 0, 1, 2 and so on

	broadcasts []*Broadcast

	nextRDDID, nextShuffleID, calls, jobs, totalPartitions int
}

// NewContext returns a context on a cluster with the given number of cores.
func NewContext(engine Engine, cores int) *Context {
	sc := &Context{engine: engine, Cores: cores, call: &Call{}, Threads: threads.New()}
	sc.Threads.Keep(func() func() {
		call := sc.call
		return func() { sc.call = call }
	})
	return sc
}

// DefaultParallelism is the number of slices that parallelize makes by default.
func (sc *Context) DefaultParallelism() int {
	switch {
	case sc.Parallelism > 0:
		return sc.Parallelism
	case sc.LocalCores > 0:
		return sc.LocalCores
	}
	return max(sc.Cores, 2)
}

// DefaultMinPartitions is the least number of partitions that textFile asks for by default.
func (sc *Context) DefaultMinPartitions() int { return min(sc.DefaultParallelism(), 2) }

// RDDs returns every RDD so far, in id order.
func (sc *Context) RDDs() []*RDD { return sc.rdds }

// Jobs is how many have been started.
func (sc *Context) Jobs() int { return sc.jobs }

// Call returns the call that is running.
func (sc *Context) Call() *Call { return sc.call }

// An Error is something that Spark would reject, or a limit that was passed.
type Error struct {
	Message vocab.Message
	Span    vocab.Span
	// Class and Text are those of the exception that Spark throws, if the program could catch it.
	Class, Text string
	// Failure is set if a job failed. It has an exception if a function threw.
	Failure *data.Failure
}

func (e *Error) Error() string { return e.Message.Key }

// stop carries an error from deep inside an operator up to Do, as Spark's exceptions do.
type stop struct{ err error }

// Do runs operators on behalf of one call in the program.
// It returns an *Error, or the error of a job, if the call could not finish.
func (sc *Context) Do(call *Call, operators func()) (err error) {
	sc.calls++
	call.Number = sc.calls
	outer := sc.call
	sc.call = call
	defer func() {
		sc.call, outer.Jobs = outer, append(outer.Jobs, call.Jobs...)
		switch thrown := recover().(type) {
		case nil:
		case stop:
			err = thrown.err
		default:
			panic(thrown)
		}
	}()
	operators()
	sc.announce()
	return nil
}

// Reject ends the running call with an *Error.
func (sc *Context) Reject(message vocab.Message) {
	panic(stop{&Error{Message: message, Span: sc.call.Span}})
}

// Refuse is Reject where Spark throws an exception of a class, with a text.
func (sc *Context) Refuse(message vocab.Message, class, text string) {
	panic(stop{&Error{Message: message, Span: sc.call.Span, Class: class, Text: text}})
}

// Fail ends the running call with an error that has its own place.
func (sc *Context) Fail(err *Error) { panic(stop{err}) }

// Journal returns where the planning of a query is recorded.
func (sc *Context) Journal() (*trace.Recorder, *history.History) {
	sc.announce()
	return sc.engine.Journal(sc.call)
}

// announce tells the engine of the RDDs that it has not seen.
func (sc *Context) announce() {
	if fresh := sc.rdds[sc.announced:]; len(fresh) > 0 {
		sc.announced = len(sc.rdds)
		sc.engine.Created(sc.call, fresh)
	}
}

func (sc *Context) newShuffleID() int {
	sc.nextShuffleID++
	return sc.nextShuffleID - 1
}

// A Spec describes an RDD of any class.
type Spec struct {
	Class, Operator string
	Partitions      int
	Count           Count
	Deps            []*Dependency
	Partitioner     *Partitioner
	Source          *Source
	// Preferred is its getPreferredLocations, if it has one.
	Preferred func(partition int) []Location
	// ShuffleLocality makes it prefer the hosts of its first dependency's output, as a ShuffledRDD does.
	ShuffleLocality bool
}

// New makes an RDD with the next id. The operators are built on it, and it serves for any
// graph that they do not make. Within the limits, it may be called outside Do.
func (sc *Context) New(spec Spec) *RDD {
	depth, chain, longest := 1, 1, 1
	for _, dep := range spec.Deps {
		depth, longest = max(depth, dep.Parent.depth+1), max(longest, dep.Parent.longestChain)
		if dep.Kind != Shuffle {
			chain = max(chain, dep.Parent.chain+1)
		}
	}
	sc.checkLimits(spec.Partitions, depth)
	r := &RDD{
		ID: sc.nextRDDID, Class: spec.Class, NumPartitions: spec.Partitions,
		Partitioner: spec.Partitioner, Source: spec.Source,
		Call: sc.call, Operator: spec.Operator, Count: spec.Count,
		sc: sc, deps: spec.Deps, depth: depth, chain: chain, longestChain: max(longest, chain), getPreferredLocations: spec.Preferred,
	}
	r.getPartitions = r.readNarrowParents
	if spec.ShuffleLocality {
		r.getPartitions, r.getPreferredLocations = nil, r.shuffleLocations
	}
	sc.nextRDDID++
	sc.totalPartitions += spec.Partitions
	sc.rdds = append(sc.rdds, r)
	return r
}

func (sc *Context) checkLimits(partitions, depth int) {
	switch {
	case depth > MaxDepth:
		sc.Reject(vocab.Say("rdd.limit.depth", vocab.Number(MaxDepth)))
	case len(sc.rdds) >= MaxRDDs:
		sc.Reject(vocab.Say("rdd.limit.rdds", vocab.Number(MaxRDDs)))
	case partitions > MaxPartitions:
		sc.Reject(vocab.Say("rdd.limit.partitions", vocab.Number(partitions), vocab.Number(MaxPartitions)))
	case sc.totalPartitions+partitions > MaxTotalPartitions:
		sc.Reject(vocab.Say("rdd.limit.totalPartitions", vocab.Number(MaxTotalPartitions)))
	}
}
