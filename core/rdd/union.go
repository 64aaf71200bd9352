package rdd

import "slices"

// Union joins RDDs end to end or, if all have equal partitioners, partition by partition.
func (sc *Context) Union(rdds ...*RDD) *RDD {
	inputs := slices.DeleteFunc(slices.Clone(rdds), func(r *RDD) bool { return r.Partitions() == 0 })
	differs := func(r *RDD) bool { return !r.Partitioner.Equal(inputs[0].Partitioner) }
	if len(inputs) > 0 && !slices.ContainsFunc(inputs, differs) {
		return sc.UnionByPartition(inputs...)
	}
	spec := Spec{Class: "UnionRDD", Operator: "union", Count: FromSum}
	for _, input := range inputs {
		spec.Deps = append(spec.Deps, RangeOn(input, 0, spec.Partitions, input.NumPartitions))
		spec.Partitions += input.NumPartitions
	}
	spec.Preferred = func(partition int) []Location {
		for _, input := range inputs {
			if partition < input.NumPartitions {
				return input.PreferredLocations(partition)
			}
			partition -= input.NumPartitions
		}
		return nil
	}
	return sc.New(spec).Combines(endToEnd)
}

// UnionByPartition is for RDDs that are known to have their keys in the same partitions.
func (sc *Context) UnionByPartition(inputs ...*RDD) *RDD {
	spec := Spec{
		Class: "PartitionerAwareUnionRDD", Operator: "union",
		Partitions: inputs[0].NumPartitions, Count: FromPartitioner, Partitioner: inputs[0].Partitioner,
	}
	for _, input := range inputs {
		dep := OneToOneOn(input)
		dep.Reason = EqualPartitioner
		spec.Deps = append(spec.Deps, dep)
	}
	spec.Preferred = func(partition int) []Location {
		var hosts []string
		for _, input := range inputs {
			hosts = append(hosts, input.currentHosts(partition)...)
		}
		if len(hosts) == 0 {
			return nil
		}
		return []Location{{Host: commonest(hosts)}}
	}
	return sc.New(spec).Combines(endToEnd)
}

// currentHosts asks the scheduler where a partition would like to run now.
func (r *RDD) currentHosts(partition int) (hosts []string) {
	r.sc.announce()
	for _, location := range r.sc.engine.PreferredLocs(r, partition) {
		hosts = append(hosts, location.Host)
	}
	return hosts
}

// commonest returns the host named most often. Spark counts in a Scala HashMap,
// so a tie goes to the host that such a map lists first.
func commonest(hosts []string) string {
	votes := map[string]int{}
	for _, host := range hosts {
		votes[host]++
	}
	ordered := hashMapOrder(slices.Compact(slices.Sorted(slices.Values(hosts))), 0)
	return slices.MaxFunc(ordered, func(a, b string) int { return votes[a] - votes[b] })
}
