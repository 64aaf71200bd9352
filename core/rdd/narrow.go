package rdd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Derive makes an RDD of any class whose partitions each read the same partition of r.
func (r *RDD) Derive(class, operator string, preservesPartitioning bool) *RDD {
	child := r.sc.New(Spec{Class: class, Operator: operator, Partitions: r.NumPartitions, Count: FromParent, Deps: []*Dependency{OneToOneOn(r)}})
	if preservesPartitioning {
		child.Partitioner = r.Partitioner
	}
	return child
}

// MapPartitions makes the MapPartitionsRDD of an operator.
func (r *RDD) MapPartitions(operator string, preservesPartitioning bool) *RDD {
	return r.Derive("MapPartitionsRDD", operator, preservesPartitioning)
}

// Map stands for any operator that may change keys, and so drops the partitioner.
func (r *RDD) Map(operator string) *RDD { return r.MapPartitions(operator, false) }

// MapValues stands for any operator that cannot change keys, and so keeps the partitioner.
func (r *RDD) MapValues(operator string) *RDD { return r.MapPartitions(operator, true) }

// Sample keeps some rows of each partition.
func (r *RDD) Sample(draw data.Pipe) *RDD {
	sampled := r.Derive("PartitionwiseSampledRDD", "sample", true).OrderSensitive()
	sampled.getPreferredLocations = r.PreferredLocations
	return sampled.Does(draw)
}

// ZipWithIndex numbers the rows. It runs a job to count all partitions but the last.
func (r *RDD) ZipWithIndex() *RDD {
	indexed := r.Derive("ZippedWithIndexRDD", "zipWithIndex", false)
	indexed.getPreferredLocations = r.PreferredLocations
	var sizes data.Partition
	if n := r.Partitions(); n > 1 {
		sizes = data.Gather(r.RunOn(Upto(n-1), ForIndexing, data.Size))
	}
	return indexed.Does(data.Indexing(sizes))
}

// Prune keeps only some partitions, as filterByRange does with those that hold its keys.
func (r *RDD) Prune(operator string, kept []int) *RDD {
	r.Partitions()
	dep := &Dependency{Kind: Prune, Parent: r, parents: func(partition int) []int { return kept[partition : partition+1] }}
	return r.sc.New(Spec{Class: "PartitionPruningRDD", Operator: operator, Partitions: len(kept), Count: FromOperator, Deps: []*Dependency{dep}}).Does(data.Unchanged)
}

// Zip pairs up the partitions of r and others, which must be equally many by the time that Spark looks at them.
func (r *RDD) Zip(operator string, preservesPartitioning bool, others ...*RDD) *RDD {
	inputs := append([]*RDD{r}, others...)
	spec := Spec{Class: "ZippedPartitionsRDD" + string(rune('0'+len(inputs))), Operator: operator, Partitions: r.NumPartitions, Count: FromParent}
	for _, input := range inputs {
		spec.Deps = append(spec.Deps, OneToOneOn(input))
	}
	if preservesPartitioning {
		spec.Partitioner = r.Partitioner
	}
	zipped := r.sc.New(spec)

	// Spark fixes these when it works out the partitions, and never asks again.
	preferred := make([][]Location, r.NumPartitions)
	zipped.getPartitions = func() {
		zipped.readNarrowParents()
		requireEqualPartitions(inputs)
		for partition := range preferred {
			preferred[partition] = sharedLocations(inputs, partition)
		}
	}
	zipped.getPreferredLocations = func(partition int) []Location {
		zipped.Partitions()
		return preferred[partition]
	}
	return zipped
}

func requireEqualPartitions(inputs []*RDD) {
	var counts []string
	for _, input := range inputs {
		counts = append(counts, strconv.Itoa(input.NumPartitions))
	}
	for _, input := range inputs {
		if first := inputs[0]; input.NumPartitions != first.NumPartitions {
			first.sc.Refuse(vocab.Say("rdd.zipUnequal", vocab.Number(first.NumPartitions), vocab.Number(input.NumPartitions)),
				"IllegalArgumentException", "Can't zip RDDs with unequal numbers of partitions: List("+strings.Join(counts, ", ")+")")
		}
	}
}

// sharedLocations returns the places that all inputs prefer or, failing that, those that any does.
func sharedLocations(inputs []*RDD, partition int) []Location {
	var shared, all []Location
	for i, input := range inputs {
		own := input.PreferredLocations(partition)
		if i == 0 {
			shared = slices.Clone(own)
		}
		shared = slices.DeleteFunc(shared, func(l Location) bool { return !slices.Contains(own, l) })
		all = append(all, own...)
	}
	if len(shared) > 0 {
		return shared
	}
	return distinct(all)
}

// Cartesian makes one partition for each pair of partitions.
func (r *RDD) Cartesian(other *RDD) *RDD {
	width := other.Partitions()
	// The product of two allowed counts can overflow a 32-bit int.
	partitions := int(min(int64(r.NumPartitions)*int64(width), 1<<31-1))
	return r.sc.New(Spec{
		Class: "CartesianRDD", Operator: "cartesian", Partitions: partitions, Count: FromProduct,
		Deps: []*Dependency{
			NarrowOn(r, func(partition int) []int { return []int{partition / width} }),
			NarrowOn(other, func(partition int) []int { return []int{partition % width} }),
		},
		Preferred: func(partition int) []Location {
			return distinct(slices.Concat(r.PreferredLocations(partition/width), other.PreferredLocations(partition%width)))
		},
	})
}

func distinct(locations []Location) (unique []Location) {
	for _, location := range locations {
		if !slices.Contains(unique, location) {
			unique = append(unique, location)
		}
	}
	return unique
}
