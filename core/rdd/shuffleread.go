package rdd

import "github.com/stagewalk/stagewalk/core/history"

// ReadShuffle makes the ShuffledRowRDD of a query. Each partition reads one portion. With none given, each reads one reducer's rows.
func (sc *Context) ReadShuffle(operator string, dep *Dependency, portions []history.Portion, count Count) *RDD {
	spec := Spec{Class: "ShuffledRowRDD", Operator: operator, Partitions: dep.Partitioner.Count, Count: count, Deps: []*Dependency{dep}, ShuffleLocality: true}
	if portions != nil {
		spec.Partitions = len(portions)
	}
	r := sc.New(spec)
	if r.Portions = portions; portions != nil {
		r.getPreferredLocations = r.portionLocations
	}
	return r
}

// FetchFor is what a partition of r reads of a shuffle.
func (r *RDD) FetchFor(dep *Dependency, partition int) Fetch {
	if r.Portions != nil {
		return Fetch{dep, r.Portions[partition]}
	}
	return Fetch{dep, history.Portion{From: partition, To: partition + 1, ToMap: dep.Parent.NumPartitions}}
}

// portionLocations prefers the hosts of the map tasks, if it reads only some, and otherwise those that its reducers would.
func (r *RDD) portionLocations(partition int) (locations []Location) {
	dep, portion := r.Dependencies()[0], r.Portions[partition]
	if portion.ByMap {
		return r.sc.engine.MapLocations(dep, portion.FromMap, portion.ToMap)
	}
	for reducer := portion.From; reducer < portion.To; reducer++ {
		locations = distinct(append(locations, r.sc.shuffleLocations(dep, reducer)...))
	}
	return locations
}

// SubmitMapStage starts a job that only writes the shuffle. Its parent must have a partition.
func (d *Dependency) SubmitMapStage() *Started {
	job := d.Parent.newJob(Upto(d.Parent.Partitions()), ForMapStage, nil)
	job.MapStage = d
	return job.start()
}

// NewShuffle is ShuffleOn, numbered at once as a query's are.
func (r *RDD) NewShuffle(partitioner *Partitioner) *Dependency {
	r.Partitions()
	dep := ShuffleOn(r, partitioner)
	dep.ShuffleID = r.sc.newShuffleID()
	return dep
}
