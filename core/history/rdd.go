package history

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An RDD is one node of the lineage graph.
type RDD struct {
	ID          int
	Class       string // such as ShuffledRDD
	Name        string // the program's name for it, if any
	Partitions  int
	Count       string // an rdd.Count: where the number of partitions came from
	Partitioner *Partitioner
	Deps        []Dependency // in Spark's order, before any checkpoint
	Created     int
	// Source is set if data enters the program here, and Path if it is read from a file.
	Source bool
	Path   string

	// Call is the operator that the program called, and Inner what it did to make this RDD:
	// a join makes "cogroup", "mapValues" and "flatMapValues".
	Call  Call
	Inner string
	// Planned is set if it belongs to a query. Inner is then the name of its operator in the plan.
	Planned bool
	// Saves is set if it is the last of a query that writes its rows.
	Saves bool
	// Operator is that operator, unless the plan does not show it or the run is an event log.
	Operator *Operator
	// Fused lists the program's own operators inside a PythonRDD, first to last.
	Fused []Call

	// Determinism is an rdd.Determinism, or empty if no job reached it. If it is INDETERMINATE,
	// IndeterminateSince is the order-sensitive RDD that made it so.
	Determinism        string
	IndeterminateSince int

	Persisted trace.Timeline[bool]
	// PersistedBy is the last call that marked it.
	PersistedBy Call
	// Checkpoint is the id of the RDD that replaces Deps. It is empty if none ever does.
	Checkpoint trace.Timeline[int]
}

// A Call is one use of an operator in the program.
type Call struct {
	Number     int // shared by the RDDs and jobs of this call
	Operator   string
	Site       vocab.Span
	Functions  []string // the source text of the functions passed to it
	Inputs     []int    // the RDDs that it was applied to
	Broadcasts []int    // those that its functions mention
	// In RDD.Fused, Name is the variable that holds the step's result, and
	// DropsPartitioner is set if its input had a partitioner and its result has none.
	Name             string
	DropsPartitioner bool
	// SparedShuffle is set there if the step found its keys already in place.
	SparedShuffle bool
	Label         string // in an event log, the call site as Spark wrote it
}

// A Partitioner is Hash, Range, Python or Custom.
type Partitioner struct {
	Kind  string
	Count int
}

// DependencyKind is the class of a dependency.
type DependencyKind string

const (
	OneToOne DependencyKind = "OneToOne"
	Range    DependencyKind = "Range"
	Narrow   DependencyKind = "Narrow"
	Prune    DependencyKind = "Prune"
	Wide     DependencyKind = "Shuffle"
	// An event log shows that an edge is narrow but not its mapping, and sometimes not even that.
	Unmapped  DependencyKind = "Unmapped"
	Ambiguous DependencyKind = "Ambiguous"
)

// A Dependency leads from an RDD to one parent.
type Dependency struct {
	Kind   DependencyKind
	Parent int
	// Reason is an rdd.Reason: why a keyed operator shuffles this parent, or need not.
	Reason string

	// Shuffle is the id of a Wide dependency, or -1 if Spark has not numbered it.
	Shuffle        int
	MapSideCombine bool
	// Portions is what each partition reads of a Wide dependency. It is nil if each reads the reducer of its own index.
	Portions []Portion

	InStart, OutStart, Length int     // of a Range
	Reads                     [][]int // of a Narrow or Prune: the parent's partitions, by partition
}

// A Portion is the part of a shuffle that one partition reads: what the map tasks from FromMap up to ToMap
// wrote for the reducers from From up to To.
type Portion struct {
	From, To, FromMap, ToMap int
	// ByMap is set if it was cut by map task, and so is best read where those ran.
	ByMap bool
}

// PortionFor returns what a partition reads of a Wide dependency on some map tasks.
func (d Dependency) PortionFor(partition, maps int) Portion {
	if d.Portions != nil {
		return d.Portions[partition]
	}
	return Portion{From: partition, To: partition + 1, ToMap: maps}
}

// ParentPartitions returns the parent's partitions that a partition reads whole.
func (d Dependency) ParentPartitions(partition int) []int {
	switch d.Kind {
	case OneToOne:
		return []int{partition}
	case Range:
		if offset := partition - d.OutStart; offset >= 0 && offset < d.Length {
			return []int{d.InStart + offset}
		}
	case Narrow, Prune:
		return d.Reads[partition]
	}
	return nil
}

// A Shuffle is the files between a map stage and its readers.
type Shuffle struct {
	ID     int
	MapRDD int
	Reader int // the RDD that depends on it, or MapRDD if a query never came to read it
	// Exchange is the operator that writes it, if it is a simulated query's.
	Exchange *Operator
	// Outputs holds, for each map partition, the executor that the tracker has its output on, or "".
	Outputs []trace.Timeline[string]
	// Written holds, for each map partition, the sizes of its last output, or nil if it never had one.
	// It is empty in an event log, and until a map task has succeeded.
	Written []*MapOutput
}
