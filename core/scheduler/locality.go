package scheduler

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// GetPreferredLocs is for RDDs that group their parents' partitions by place. It takes no steps.
func (s *DAGScheduler) GetPreferredLocs(r *rdd.RDD, partition int) (locs []rdd.Location) {
	s.quietly(func() { locs = s.getPreferredLocs(r, partition) })
	return locs
}

// PeekPreferredLocs takes the steps of the search and then leaves cacheLocs as it was.
func (s *DAGScheduler) PeekPreferredLocs(r *rdd.RDD, partition int) []rdd.Location {
	before := maps.Clone(s.cacheLocs)
	defer func() { s.cacheLocs = before }()
	return s.getPreferredLocs(r, partition)
}

func (s *DAGScheduler) getPreferredLocs(r *rdd.RDD, partition int) []rdd.Location {
	return s.getPreferredLocsInternal(r, partition, &visitedPartitions{members: map[vocab.Partition]bool{}})
}

// visitedPartitions is the set that one task's search passes down its recursion.
type visitedPartitions struct {
	members map[vocab.Partition]bool
	shown   *trace.Variable
}

// showIn lists the set among a call's variables. The first call owns it.
func (v *visitedPartitions) showIn(call *trace.Frame) {
	if len(v.members) == 0 {
		v.shown = call.Declare("visited", trace.Set)
	} else {
		call.Show(v.shown)
	}
}

var getPreferredLocsInternalCode = trace.NewListing("DAGScheduler.getPreferredLocsInternal(rdd, partition)", `
	seen   | if it is in visited: return none
	       | add (rdd, partition) to visited
	lookup | cached = getCacheLocs(rdd)[partition]
	cached | if cached: return those executors
	own    | if the RDD names places: return them
	       | for each narrow dependency:
	       |   for each parent partition:
	parent |     locs = getPreferredLocsInternal(…)
	found  |     if locs is not empty: return locs
	none   | return none`)

// getPreferredLocsInternal asks the cache, then the RDD, then its narrow parents. The first answer wins.
func (s *DAGScheduler) getPreferredLocsInternal(r *rdd.RDD, partition int, visited *visitedPartitions) []rdd.Location {
	subject, id := vocab.Partition{RDD: r.ID, Index: partition}, idOf(r)
	call := s.recorder.Call(getPreferredLocsInternalCode, id, vocab.Number(partition))
	defer call.Return()
	visited.showIn(call)

	if visited.members[subject] {
		call.Step("seen", subject)
		return nil
	}
	visited.members[subject] = true
	visited.shown.Add(subject)

	if r.Persisted() {
		call.Step("lookup", subject)
	}
	if cacheLocs := s.getCacheLocs(r); cacheLocs != nil && len(cacheLocs[partition]) > 0 {
		return answer(call, "cached", "cached", subject, asLocations(cacheLocs[partition]))
	}
	call.Step(pick(r.Persisted(), "cached.no", "cached.unmarked"), subject)

	if rddPrefs := r.PreferredLocations(partition); len(rddPrefs) > 0 {
		return answer(call, ownMark(r), "rddPrefs", subject, rddPrefs)
	}
	call.Step(pick(readsShuffleByPlace(r), "own.spread", "own.no"), subject, id)

	for _, dep := range r.Dependencies() {
		if dep.Kind == rdd.Shuffle {
			continue
		}
		for _, inPart := range dep.Parents(partition) {
			call.Step("parent", vocab.Partition{RDD: dep.Parent.ID, Index: inPart})
			if locs := s.getPreferredLocsInternal(dep.Parent, inPart, visited); len(locs) > 0 {
				return answer(call, "found", "locs", subject, locs)
			}
		}
	}
	call.Step(noneMark(r), subject, id)
	return nil
}

// answer shows the places that a search has found, in a variable and a step, and returns them.
func answer(call *trace.Frame, mark, variable string, subject vocab.Partition, locs []rdd.Location) []rdd.Location {
	places := listOfLocations(locs)
	call.Let(variable, places)
	call.Step(mark, subject, places)
	return locs
}

func readsShuffleByPlace(r *rdd.RDD) bool {
	return (r.Class == "ShuffledRDD" || r.Class == "ShuffledRowRDD") && r.Checkpoint == nil
}

func ownMark(r *rdd.RDD) string {
	switch {
	case readsShuffleByPlace(r):
		return "own.shuffle"
	case r.Source != nil:
		return "own.source"
	}
	return "own"
}

func noneMark(r *rdd.RDD) string {
	deps := r.Dependencies()
	switch {
	case len(deps) == 0:
		return "none.source"
	case !slices.ContainsFunc(deps, func(dep *rdd.Dependency) bool { return dep.Kind != rdd.Shuffle }):
		return "none.shuffle"
	}
	return "none"
}

var getCacheLocsCode = trace.NewListing("DAGScheduler.getCacheLocs(rdd)", `
	memo | if rdd is in cacheLocs: return that
	     | if rdd is not persisted: no places
	ask  | else: ask the BlockManagerMaster
	     | keep the answer in cacheLocs`)

// getCacheLocs returns the executors that cache each partition, or nil for an RDD that is not
// persisted. That case is so common and so dull that it takes no step.
func (s *DAGScheduler) getCacheLocs(r *rdd.RDD) [][]vocab.Location {
	locs, known := s.cacheLocs[r.ID]
	if !r.Persisted() {
		if !known {
			s.cacheLocs[r.ID] = nil
		}
		return locs
	}
	call := s.recorder.Call(getCacheLocsCode, idOf(r))
	defer call.Return()

	if known {
		call.Step("memo", idOf(r))
		return locs
	}
	locs = make([][]vocab.Location, r.NumPartitions)
	for partition := range locs {
		locs[partition] = s.env.Blocks.Locations(vocab.Partition{RDD: r.ID, Index: partition})
	}
	s.cacheLocs[r.ID] = locs
	call.Step("ask", idOf(r), vocab.Number(countCached(locs)), vocab.Number(r.NumPartitions))
	return locs
}

// clearCacheLocs is the only way that the memo learns of blocks that were cached or evicted.
func (s *DAGScheduler) clearCacheLocs() { s.cacheLocs = map[int][][]vocab.Location{} }

func countCached(locs [][]vocab.Location) (count int) {
	for _, places := range locs {
		if len(places) > 0 {
			count++
		}
	}
	return count
}

func distinct(locs []rdd.Location) (unique []rdd.Location) {
	for _, loc := range locs {
		if !slices.Contains(unique, loc) {
			unique = append(unique, loc)
		}
	}
	return unique
}

func asLocations(executors []vocab.Location) []rdd.Location {
	locs := make([]rdd.Location, len(executors))
	for i, e := range executors {
		locs[i] = rdd.Location{Host: e.Host, Executor: e.Executor}
	}
	return locs
}

func placeOf(loc rdd.Location) vocab.Location {
	return vocab.Location{Host: loc.Host, Executor: loc.Executor}
}

func listOfLocations(locs []rdd.Location) vocab.List { return vocab.ListOf(locs, placeOf) }
