package rdd

import "github.com/stagewalk/stagewalk/core/data"

// A Kind is a class of dependency. All but Shuffle are narrow.
type Kind string

// The kinds of dependency.
const (
	OneToOne Kind = "OneToOne"
	Range    Kind = "Range"  // a stretch of a union
	Narrow   Kind = "Narrow" // any other mapping, as in coalesce and cartesian
	Prune    Kind = "Prune"  // some of the parent's partitions
	Shuffle  Kind = "Shuffle"
)

// Unnumbered is the id of a shuffle that Spark has not looked at yet.
const Unnumbered = -1

// A Dependency says which partitions of Parent each partition of a child reads.
type Dependency struct {
	Kind   Kind
	Parent *RDD
	Reason Reason // why a keyed operator shuffles this parent, or need not

	// These describe a Shuffle.
	ShuffleID      int
	Partitioner    *Partitioner // its Count is the number of reducers
	MapSideCombine bool

	parents func(partition int) []int
	// beforeWriting is what a shuffle's map side does to the rows, if anything.
	beforeWriting data.Pipe
}

// OneToOneOn makes each partition read the parent's partition of the same index.
func OneToOneOn(parent *RDD) *Dependency {
	return &Dependency{Kind: OneToOne, Parent: parent}
}

// RangeOn makes length partitions from outStart read the parent's from inStart.
func RangeOn(parent *RDD, inStart, outStart, length int) *Dependency {
	return &Dependency{Kind: Range, Parent: parent, parents: func(partition int) []int {
		if partition < outStart || partition >= outStart+length {
			return nil
		}
		return []int{partition - outStart + inStart}
	}}
}

// NarrowOn makes each partition read the parent's partitions that parents returns.
func NarrowOn(parent *RDD, parents func(partition int) []int) *Dependency {
	return &Dependency{Kind: Narrow, Parent: parent, parents: parents}
}

// ShuffleOn makes each partition read a bucket from every partition of the parent.
// The shuffle is numbered on first use, unless the caller sets ShuffleID.
func ShuffleOn(parent *RDD, partitioner *Partitioner) *Dependency {
	return &Dependency{Kind: Shuffle, Parent: parent, Partitioner: partitioner, ShuffleID: Unnumbered}
}

// Parents returns the parent's partitions that a partition reads, as Spark's getParents does.
// For a shuffle that is all of them. The caller must not change the result.
func (d *Dependency) Parents(partition int) []int {
	switch d.Kind {
	case OneToOne:
		return d.Parent.sc.upto(partition + 1)[partition:]
	case Shuffle:
		return d.Parent.sc.upto(d.Parent.NumPartitions)
	}
	return d.parents(partition)
}

// upto is Upto for callers that only read, who share one slice.
func (sc *Context) upto(n int) []int {
	for len(sc.counting) < n {
		sc.counting = append(sc.counting, len(sc.counting))
	}
	return sc.counting[:n:n]
}

// Upto returns the partitions 0 to n-1.
func Upto(n int) []int {
	partitions := make([]int, n)
	for i := range partitions {
		partitions[i] = i
	}
	return partitions
}
