package main

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
)

type scriptedRDD struct {
	ID, Partitions              int
	Persisted, ShuffleLocality  bool
	OrderSensitive, Partitioned bool
	Preferred                   [][]string
	Deps                        []scriptedDependency
}

type scriptedDependency struct {
	Kind                      string
	RDD, Shuffle              int
	InStart, OutStart, Length int
	Parents                   [][]int
}

// A scriptedGraph is the RDDs of one scenario, with the ids that the script gives them.
type scriptedGraph struct {
	rdd.Detached
	tracker  *scheduler.MapOutputTracker
	rdds     map[int]*rdd.RDD
	shuffles map[int]*rdd.Dependency
}

func (g *scriptedGraph) ShuffleLocations(dep *rdd.Dependency, reducer int) []rdd.Location {
	return g.tracker.PreferredLocationsForShuffle(dep, reducer)
}

func newScriptedGraph(script []scriptedRDD, tracker *scheduler.MapOutputTracker) (*scriptedGraph, error) {
	g := &scriptedGraph{tracker: tracker, rdds: map[int]*rdd.RDD{}, shuffles: map[int]*rdd.Dependency{}}
	sc := rdd.NewContext(g, 1)
	for _, scripted := range script {
		spec, err := g.spec(scripted)
		if err == nil {
			err = sc.Do(&rdd.Call{}, func() { g.rdds[scripted.ID] = sc.New(spec) })
		}
		if err != nil {
			return nil, fmt.Errorf("rdd %d: %w", scripted.ID, err)
		}
		g.rdds[scripted.ID].ID = scripted.ID
		if scripted.OrderSensitive {
			g.rdds[scripted.ID].OrderSensitive()
		}
		if scripted.Persisted {
			g.rdds[scripted.ID].StorageLevel = rdd.MemoryOnly
		}
	}
	return g, nil
}

func (g *scriptedGraph) spec(scripted scriptedRDD) (rdd.Spec, error) {
	spec := rdd.Spec{Partitions: scripted.Partitions, ShuffleLocality: scripted.ShuffleLocality}
	if scripted.Partitions < 0 {
		return spec, fmt.Errorf("cannot have %d partitions", scripted.Partitions)
	}
	if scripted.Partitioned {
		spec.Partitioner = rdd.Hash(scripted.Partitions)
	}
	for _, d := range scripted.Deps {
		dep, err := g.dependency(d, scripted.Partitions)
		if err != nil {
			return spec, err
		}
		spec.Deps = append(spec.Deps, dep)
	}
	if scripted.ShuffleLocality {
		spec.Class = "ShuffledRDD"
		if len(spec.Deps) == 0 || spec.Deps[0].Kind != rdd.Shuffle {
			return spec, fmt.Errorf("shuffleLocality needs a shuffle as the first dependency")
		}
	}
	spec.Preferred = func(partition int) (locations []rdd.Location) {
		if partition < len(scripted.Preferred) {
			for _, text := range scripted.Preferred[partition] {
				locations = append(locations, rdd.ParseLocation(text))
			}
		}
		return locations
	}
	return spec, nil
}

func (g *scriptedGraph) dependency(d scriptedDependency, partitions int) (*rdd.Dependency, error) {
	parent, err := g.rdd(d.RDD)
	if err != nil {
		return nil, err
	}
	var dep *rdd.Dependency
	switch d.Kind {
	case "oneToOne":
		dep = rdd.OneToOneOn(parent)
	case "range":
		dep = rdd.RangeOn(parent, d.InStart, d.OutStart, d.Length)
	case "narrow":
		if len(d.Parents) != partitions {
			return nil, fmt.Errorf("parents has %d entries for %d partitions", len(d.Parents), partitions)
		}
		dep = rdd.NarrowOn(parent, func(partition int) []int { return d.Parents[partition] })
	case "shuffle":
		if g.shuffles[d.Shuffle] == nil {
			g.shuffles[d.Shuffle] = rdd.ShuffleOn(parent, rdd.Hash(partitions))
			g.shuffles[d.Shuffle].ShuffleID = d.Shuffle
		}
		return g.shuffles[d.Shuffle], nil
	default:
		return nil, fmt.Errorf("unknown kind of dependency %q", d.Kind)
	}
	for partition := range partitions {
		if err := checkPartitions(parent, dep.Parents(partition)...); err != nil {
			return nil, err
		}
	}
	return dep, nil
}

// rdd looks up an RDD, which must have the given partitions.
func (g *scriptedGraph) rdd(id int, partitions ...int) (*rdd.RDD, error) {
	r := g.rdds[id]
	if r == nil {
		return nil, fmt.Errorf("there is no rdd %d", id)
	}
	return r, checkPartitions(r, partitions...)
}

func checkPartitions(r *rdd.RDD, partitions ...int) error {
	if i := slices.IndexFunc(partitions, func(p int) bool { return p < 0 || p >= r.NumPartitions }); i >= 0 {
		return fmt.Errorf("rdd %d has no partition %d", r.ID, partitions[i])
	}
	return nil
}
