package rdd

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
)

// Coalesce merges partitions into at most count, without a shuffle.
func (r *RDD) Coalesce(count int) *RDD {
	r.sc.RequirePositive(count)
	origin := FromArgument
	if count > r.NumPartitions {
		count, origin = r.NumPartitions, FromParent
	}
	// The groups depend on where the data is when Spark first needs them. Until then, show plain ranges.
	groups := consecutiveGroups(r.NumPartitions, count)
	coalesced := r.sc.New(Spec{
		Class: "CoalescedRDD", Operator: "coalesce", Partitions: count, Count: origin,
		Deps: []*Dependency{NarrowOn(r, func(partition int) []int { return groups[partition].partitions })},
	})
	coalesced.getPartitions = func() {
		justRead := !r.partitionsRead
		hosts := make([][]string, r.Partitions())
		// A coalesce that has just found no host needs no second search, which in a chain would take quadratic time.
		if coalesced.placeless = justRead && r.placeless; coalesced.placeless {
			return
		}
		hostsOf := r.currentHosts
		if r.sc.GroupsAsLocal {
			hostsOf = r.localHosts
		}
		for partition := range hosts {
			hosts[partition] = hostsOf(partition)
		}
		if coalesced.placeless = !slices.ContainsFunc(hosts, func(own []string) bool { return len(own) > 0 }); !coalesced.placeless {
			groups = groupsByLocality(hosts, count)
		}
	}
	coalesced.getPreferredLocations = func(partition int) []Location {
		coalesced.Partitions()
		if host := groups[partition].host; host != "" && host != localhost {
			return []Location{{Host: host}}
		}
		return nil
	}
	return coalesced.Does(data.Unchanged)
}

// localhost is the one host of local mode.
const localhost = "localhost"

// localHosts is what currentHosts would give in local mode: no place for a file, and one host for all
// cached blocks and shuffle files. Places that the program names stay as they are.
func (r *RDD) localHosts(partition int) (hosts []string) {
	r.sc.announce()
	asLocal, answers := r.sc.asLocal, r.sc.locations
	r.sc.asLocal, r.sc.locations = true, nil
	defer func() { r.sc.asLocal, r.sc.locations = asLocal, answers }()
	for _, location := range r.sc.engine.PreferredLocs(r, partition) {
		if location.Executor != "" {
			return []string{localhost}
		}
		hosts = append(hosts, location.Host)
	}
	return hosts
}

// shuffleLocations returns the hosts that hold much of a reducer's input.
func (sc *Context) shuffleLocations(dep *Dependency, reducer int) []Location {
	locations := sc.engine.ShuffleLocations(dep, reducer)
	if sc.asLocal && len(locations) > 0 {
		return []Location{{Host: localhost}}
	}
	return locations
}

// Repartition deals the rows out over exactly count partitions, through a shuffle.
func (r *RDD) Repartition(count int) *RDD {
	r.sc.RequirePositive(count)
	keyed := r.Map("mapPartitionsWithIndex").OrderSensitive().Does(data.Dealing(count))
	return keyed.shuffled("repartition", target{Hash(count), FromArgument}, AlwaysShuffles, false).Coalesce(count).Map("values").Does(data.Delivered)
}

// A group is the parent partitions that one coalesced partition reads.
type group struct {
	host       string
	partitions []int
}

func consecutiveGroups(partitions, count int) []*group {
	all := Upto(partitions)
	groups := make([]*group, count)
	start := func(i int) int64 { return int64(i) * int64(partitions) / int64(count) }
	for i := range groups {
		groups[i] = &group{partitions: all[start(i):start(i+1)]}
	}
	return groups
}
