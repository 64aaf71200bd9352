package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A walk goes backwards through the lineage with a stack. The three walks that use it
// share the lines "start", "pop" and "seen", and differ in what they push.
type walk struct {
	call            *trace.Frame
	waitingForVisit []*rdd.RDD
	visited         map[*rdd.RDD]bool

	shownWaiting, shownVisited *trace.Variable
}

func newWalk(call *trace.Frame, from *rdd.RDD) *walk {
	w := &walk{
		call:         call,
		visited:      map[*rdd.RDD]bool{},
		shownWaiting: call.Declare("waitingForVisit", trace.Stack),
		shownVisited: call.Declare("visited", trace.Set),
	}
	w.push(from)
	return w
}

func (w *walk) push(r *rdd.RDD) {
	w.waitingForVisit = append(w.waitingForVisit, r)
	w.shownWaiting.Add(idOf(r))
}

// visits pops until the stack is empty, and yields each RDD the first time that it comes off.
// An RDD is tested when it is popped and not when it is pushed, so it can be on the stack twice.
func (w *walk) visits(yield func(toVisit *rdd.RDD) bool) {
	for len(w.waitingForVisit) > 0 {
		top := len(w.waitingForVisit) - 1
		toVisit := w.waitingForVisit[top]
		w.waitingForVisit = w.waitingForVisit[:top]
		w.shownWaiting.Pop()
		w.call.Let("toVisit", idOf(toVisit))
		if top == 0 {
			w.call.Step("pop", idOf(toVisit))
		} else {
			w.call.Step("pop.top", idOf(toVisit), vocab.Number(top))
		}

		if w.visited[toVisit] {
			w.call.Step("seen", idOf(toVisit))
			continue
		}
		w.visited[toVisit] = true
		w.shownVisited.Add(idOf(toVisit))
		if !yield(toVisit) {
			return
		}
	}
}

// Spark 4 calls this getShuffleDependenciesAndResourceProfiles.
var getShuffleDependenciesCode = trace.NewListing("DAGScheduler.getShuffleDependencies(rdd)", `
	start   | push rdd on waitingForVisit
	        | while waitingForVisit is not empty:
	pop     |   toVisit = pop waitingForVisit
	seen    |   if toVisit is in visited: continue
	visit   |   add toVisit to visited
	        |   for each dependency of toVisit:
	shuffle |     if shuffle: add it to parents
	narrow  |     else: push its RDD
	return  | return parents`)

// GetShuffleDependencies returns the shuffles that an RDD reaches without crossing another.
// Spark leaves their order to hashing. Here it is by id, which is one of Spark's orders.
func (s *DAGScheduler) GetShuffleDependencies(r *rdd.RDD) []*rdd.Dependency {
	call := s.recorder.Call(getShuffleDependenciesCode, idOf(r))
	defer call.Return()

	walk := newWalk(call, r)
	var parents []*rdd.Dependency
	shownParents := call.Declare("parents", trace.Set)
	call.Step("start", idOf(r))

	for toVisit := range walk.visits {
		deps := toVisit.Dependencies()
		call.Step(pick(len(deps) == 0, "visit.source", "visit"), idOf(toVisit), vocab.Number(len(deps)))
		for _, dep := range deps {
			if dep.Kind != rdd.Shuffle {
				walk.push(dep.Parent)
				call.Step("narrow", idOf(dep.Parent), idOf(toVisit))
				continue
			}
			if !slices.Contains(parents, dep) {
				parents = append(parents, dep)
				shownParents.Add(shuffleOf(dep))
			}
			call.Step("shuffle", shuffleOf(dep), idOf(toVisit), idOf(dep.Parent))
		}
	}
	slices.SortFunc(parents, func(a, b *rdd.Dependency) int { return a.ShuffleID - b.ShuffleID })
	call.Step(pick(len(parents) == 0, "return.none", "return"), idOf(r), listOfShuffles(parents))
	return parents
}

var getMissingAncestorsCode = trace.NewListing("DAGScheduler.getMissingAncestorShuffleDependencies(rdd)", `
	start    | push rdd on waitingForVisit
	         | while waitingForVisit is not empty:
	pop      |   toVisit = pop waitingForVisit
	seen     |   if toVisit is in visited: continue
	         |   add toVisit to visited
	shuffles |   deps = getShuffleDependencies(toVisit)
	         |   for each dep in deps:
	known    |     if dep has a stage: continue
	prepend  |     prepend dep to ancestors
	push     |     push its RDD
	return   | return ancestors`)

// getMissingAncestorShuffleDependencies returns the shuffles behind an RDD that have no stage,
// the last found first. One that is found twice is listed twice.
func (s *DAGScheduler) getMissingAncestorShuffleDependencies(r *rdd.RDD) []*rdd.Dependency {
	call := s.recorder.Call(getMissingAncestorsCode, idOf(r))
	defer call.Return()

	walk := newWalk(call, r)
	var ancestors []*rdd.Dependency
	shownAncestors := call.Declare("ancestors", trace.Front)
	call.Step("start", idOf(r))

	for toVisit := range walk.visits {
		call.Step("shuffles", idOf(toVisit))
		for _, dep := range s.GetShuffleDependencies(toVisit) {
			if stage := s.shuffleIDToMapStage[dep.ShuffleID]; stage != nil {
				call.Step("known", shuffleOf(dep), stage.value())
				continue
			}
			ancestors = append(ancestors, dep)
			shownAncestors.Add(shuffleOf(dep))
			call.Step("prepend", shuffleOf(dep))
			walk.push(dep.Parent)
			call.Step("push", idOf(dep.Parent), shuffleOf(dep))
		}
	}
	slices.Reverse(ancestors)
	call.Step(pick(len(ancestors) == 0, "return.none", "return"), idOf(r), listOfShuffles(ancestors))
	return ancestors
}

var getMissingParentStagesCode = trace.NewListing("DAGScheduler.getMissingParentStages(stage)", `
	start     | push stage.rdd on waitingForVisit
	          | while waitingForVisit is not empty:
	pop       |   toVisit = pop waitingForVisit
	seen      |   if toVisit is in visited: continue
	visit     |   add toVisit to visited
	lookup    |   locs = getCacheLocs(toVisit)
	cached    |   if all of it is cached: continue
	          |   for each dependency of toVisit:
	narrow    |     if narrow: push its RDD
	available |     elif its stage isAvailable: skip it
	missing   |     else: add its stage to missing
	return    | return missing`)

// getMissingParentStages returns, by id, the map stages whose output a stage needs and lacks.
func (s *DAGScheduler) getMissingParentStages(child *stage) []*stage {
	call := s.recorder.Call(getMissingParentStagesCode, child.value())
	defer call.Return()

	walk := newWalk(call, child.rdd)
	missing := newStageSet(call.Declare("missing", trace.Set))
	call.Step("start", idOf(child.rdd), child.value())

	for toVisit := range walk.visits {
		call.Step(visitMark(toVisit), idOf(toVisit))
		if s.isFullyCached(call, toVisit) {
			continue
		}
		for _, dep := range toVisit.Dependencies() {
			if dep.Kind != rdd.Shuffle {
				walk.push(dep.Parent)
				call.Step("narrow", idOf(dep.Parent), idOf(toVisit))
				continue
			}
			mapStage := s.shuffleIDToMapStage[dep.ShuffleID]
			if s.isAvailable(mapStage) {
				s.passBy(call, mapStage)
				continue
			}
			missing.add(mapStage)
			lacking, all := s.Tracker.numMissing(dep.ShuffleID), dep.Parent.NumPartitions
			call.Step(pick(lacking == all, "missing", "missing.some"),
				mapStage.value(), idOf(toVisit), shuffleOf(dep), vocab.Number(lacking), vocab.Number(all))
		}
	}
	stages := missing.byID()
	call.Step(pick(len(stages) == 0, "return.none", "return"), child.value(), listOfStages(stages))
	return stages
}

func visitMark(toVisit *rdd.RDD) string {
	switch {
	case toVisit.Persisted() || toVisit.NumPartitions == 0:
		return "visit.persisted"
	case toVisit.Checkpoint != nil:
		return "visit.checkpointed"
	case len(toVisit.Dependencies()) == 0:
		return "visit.source"
	}
	return "visit"
}

// isFullyCached reports whether no partition of an RDD needs computing, whichever ones the job wants.
func (s *DAGScheduler) isFullyCached(call *trace.Frame, r *rdd.RDD) bool {
	if r.Persisted() {
		call.Step("lookup", idOf(r))
	}
	cached := countCached(s.getCacheLocs(r))
	switch {
	case cached == r.NumPartitions:
		mark := pick(cached == 0, "cached.empty", "cached")
		if skipped := s.noteSkippedBehind(r); skipped {
			call.Event(mark, idOf(r))
		} else {
			call.Step(mark, idOf(r))
		}
		return true
	case r.Persisted():
		call.Step(pick(cached == 0, "cached.no", "cached.some"), idOf(r), vocab.Number(cached), vocab.Number(r.NumPartitions))
	}
	return false
}

// passBy leaves out a parent whose outputs all exist.
func (s *DAGScheduler) passBy(call *trace.Frame, mapStage *stage) {
	// This is increaseAttemptIdOnFirstSkip: should the stage be needed after all, it runs as a retry.
	mapStage.nextAttemptID = max(mapStage.nextAttemptID, 1)

	shuffle := shuffleOf(mapStage.shuffleDep)
	if skipped := s.noteSkipped(mapStage, shuffle); skipped {
		call.Event("available.skipped", mapStage.value(), shuffle)
	} else {
		call.Step("available", mapStage.value(), shuffle)
	}
}

// pick chooses between two marks of one line.
func pick(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}
