// Package rdd models Spark's RDDs: their dependencies and partitioners, and the
// operators that build them. It makes the RDDs that Spark makes, with the ids that
// Spark gives them, and asks an [Engine] to run the jobs. A [Task] computes their rows.
//
// Spark works out an RDD's partitions and dependencies on first use, and numbers a
// shuffle at that moment, so the order of reads matters. [RDD.Partitions] and
// [RDD.Dependencies] are those reads. The fields and [RDD.Lineage] only look.
//
// Operators must be called inside [Context.Do], which reports what Spark would reject.
package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
)

// An RDD is one of the JVM's RDDs.
type RDD struct {
	ID            int
	Class         string // Spark's simple class name, such as "ShuffledRDD"
	NumPartitions int
	Partitioner   *Partitioner // nil if it has none
	StorageLevel  string       // such as "MEMORY_ONLY"; empty unless it is persisted
	Pickled       bool         // PySpark persisted it, and so its blocks hold bytes at every level
	Source        *Source      // nil unless data enters the program here

	// Checkpoint is the RDD that has replaced its dependencies, once the checkpoint is written.
	Checkpoint *RDD

	Name     string // the variable that holds it, if any
	Call     *Call  // the call in the program that made it
	Operator string // the step inside that call: a join's "cogroup", "mapValues", "flatMapValues"
	Fused    []Step // for a PythonRDD, the learner's operators that run inside it, in order
	Count    Count  // where NumPartitions came from
	// Pending marks a PythonRDD that PySpark never built, since nothing needed it. It is made only to be shown.
	Pending bool
	// Planned is set on the RDD of an operator of a query. Portions is what each partition reads of its shuffle, if not one reducer's rows.
	Planned  *Planned
	Portions []history.Portion

	sc   *Context
	deps []*Dependency
	// chain is the RDDs on the longest path to this one that crosses no shuffle, and longestChain the most of any ancestor.
	chain, longestChain int
	depth               int // the RDDs on the longest path from a source to this one

	// getPartitions and getPreferredLocations are what an RDD class overrides. Either may be nil.
	getPartitions         func()
	getPreferredLocations func(partition int) []Location

	compute   computation // nil if its rows are not known
	gap       *data.Gap
	gapSought bool

	determinism determinism

	partitionsRead, dependenciesRead bool
	checkpointing                    checkpointing
	checkpointVisited                bool
	placeless                        bool // a coalesce whose input had no location when its partitions were read
}

// Planned is what the cost of a query's operator depends on.
type Planned struct {
	// Share is how much of its input it is assumed to give, where the rows are not known.
	Share float64
	// Gathers is set if it holds all its input at once, and Peeks if a job on it wants only its first rows.
	Gathers, Peeks bool
	// Few is set if it gives no more rows for more data, as a limit does.
	Few bool
	// Saves is set if its tasks write its rows to files.
	Saves bool
}

// A Source is where an RDD without parents gets its data.
type Source struct {
	Path string // as the program wrote it; empty if the data is not in a file
	// Size gives that of a partition. It is nil if that is not known.
	Size func(partition int) data.Amount
	// Assumed is, if Size is nil, the bytes that it is taken to have, or 0 for the usual assumption.
	Assumed int64
}

// Context returns the context that the RDD belongs to.
func (r *RDD) Context() *Context { return r.sc }

// Persisted reports whether the RDD has a storage level.
func (r *RDD) Persisted() bool { return r.StorageLevel != "" }

// LongestChain is the most RDDs that one task of a job on r goes through.
func (r *RDD) LongestChain() int { return r.longestChain }

// Lineage returns the dependencies that the RDD was built with, even after a checkpoint.
// It numbers nothing, so a shuffle among them may still be [Unnumbered].
func (r *RDD) Lineage() []*Dependency { return r.deps }

// Dependencies returns what the scheduler sees, and numbers the RDD's shuffles on first use.
func (r *RDD) Dependencies() []*Dependency {
	if r.Checkpoint != nil {
		return []*Dependency{OneToOneOn(r.Checkpoint)}
	}
	if !r.dependenciesRead {
		r.dependenciesRead = true
		for _, dep := range r.deps {
			if dep.Kind == Shuffle && dep.ShuffleID == Unnumbered {
				dep.ShuffleID = r.sc.newShuffleID()
				dep.Parent.Partitions()
			}
		}
	}
	return r.deps
}

// Partitions returns NumPartitions. The first call has the side effects of Spark's
// `partitions`: it reads ancestors, which may number their shuffles.
func (r *RDD) Partitions() int {
	if !r.partitionsRead {
		r.partitionsRead = true
		read := false
		defer func() { r.partitionsRead = read }() // what Spark rejects, it rejects each time
		if r.getPartitions != nil {
			r.getPartitions()
		}
		read = true
	}
	return r.NumPartitions
}

// PreferredLocations returns the RDD's own preference for a partition,
// without looking at caches or parents as the scheduler goes on to do.
func (r *RDD) PreferredLocations(partition int) []Location {
	r.sc.announce()
	if r.Checkpoint != nil {
		return r.Checkpoint.PreferredLocations(partition)
	}
	if r.Source != nil && !r.sc.asLocal {
		if locations, ok := r.sc.engine.SourceLocations(r, partition); ok {
			return locations
		}
	}
	if r.getPreferredLocations == nil {
		return nil
	}
	// An RDD may ask its parents, and they theirs. Remembering the answers until the
	// first question is answered keeps a lineage of diamonds from taking exponential time.
	if r.sc.locations == nil {
		r.sc.locations = map[Block][]Location{}
		defer func() { r.sc.locations = nil }()
	}
	locations, asked := r.sc.locations[Block{r, partition}]
	if !asked {
		locations = r.getPreferredLocations(partition)
		r.sc.locations[Block{r, partition}] = locations
	}
	return locations
}

// readNarrowParents is the getPartitions of most classes.
func (r *RDD) readNarrowParents() {
	for _, dep := range r.Dependencies() {
		if dep.Kind != Shuffle {
			dep.Parent.Partitions()
		}
	}
}

// shuffleLocations is the getPreferredLocations of a ShuffledRDD.
func (r *RDD) shuffleLocations(partition int) []Location {
	return r.sc.shuffleLocations(r.Dependencies()[0], partition)
}
