package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var createResultStageCode = trace.NewListing("DAGScheduler.createResultStage(rdd)", `
	shuffles | deps = getShuffleDependencies(rdd)
	parents  | parents = getOrCreateParentStages(deps)
	         | id = the next stage id
	create   | return new ResultStage(id, rdd, parents)`)

func (s *DAGScheduler) createResultStage(job *activeJob) *stage {
	call := s.recorder.Call(createResultStageCode, idOf(job.rdd))
	defer call.Return()

	stage := s.newStage(call, job.rdd, nil, job)
	call.Event(pick(len(stage.parents) == 0, "create.alone", "create"), stage.value(), idOf(job.rdd), listOfStages(stage.parents))
	return stage
}

var createShuffleMapStageCode = trace.NewListing("DAGScheduler.createShuffleMapStage(shuffleDep)", `
	         | rdd = the RDD that shuffleDep reads
	shuffles | deps = getShuffleDependencies(rdd)
	parents  | parents = getOrCreateParentStages(deps)
	         | id = the next stage id
	create   | stage = new ShuffleMapStage(id, rdd, …)
	register | if the shuffle is new to the tracker:
	         |   register it, with no outputs
	         | return stage`)

func (s *DAGScheduler) createShuffleMapStage(shuffleDep *rdd.Dependency, job *activeJob) *stage {
	shuffle := shuffleOf(shuffleDep)
	call := s.recorder.Call(createShuffleMapStageCode, shuffle)
	defer call.Return()
	call.Let("rdd", idOf(shuffleDep.Parent))

	stage := s.newStage(call, shuffleDep.Parent, shuffleDep, job)
	s.shuffleIDToMapStage[shuffleDep.ShuffleID] = stage
	isNew := s.Tracker.registerShuffle(shuffleDep)
	call.Event("create", stage.value(), idOf(stage.rdd), shuffle)

	maps := stage.rdd.NumPartitions
	present := maps - s.Tracker.numMissing(shuffleDep.ShuffleID)
	call.Step(pick(isNew, "register", "register.known"), shuffle, vocab.Number(maps), vocab.Number(present))
	return stage
}

// newStage is the part that both kinds of stage share. The id is taken last, so parents have lower ids.
func (s *DAGScheduler) newStage(call *trace.Frame, r *rdd.RDD, shuffleDep *rdd.Dependency, job *activeJob) *stage {
	call.Step("shuffles", idOf(r))
	deps := s.GetShuffleDependencies(r)
	call.Let("deps", listOfShuffles(deps))

	call.Step(pick(len(deps) == 0, "parents.none", "parents"), idOf(r), listOfShuffles(deps))
	parents := s.getOrCreateParentStages(deps, job)
	call.Let("parents", listOfStages(parents))

	created := &stage{
		id: s.nextStageID, rdd: r, shuffleDep: shuffleDep, parents: parents, firstJob: job,
		failedAttemptIDs: map[int]bool{}, pendingPartitions: map[int]bool{},
	}
	r.Determinism() // Spark fixes it here, as it describes the stage to its listeners
	s.nextStageID++
	s.stageIDToStage[created.id] = created
	for _, parent := range parents {
		parent.children = append(parent.children, created)
	}
	updateJobIDStageIDMaps(job, created)
	s.noteStage(created)
	return created
}

// updateJobIDStageIDMaps makes a job hold a stage and all its ancestors.
func updateJobIDStageIDMaps(job *activeJob, stage *stage) {
	if slices.Contains(stage.jobs, job) {
		return
	}
	stage.jobs = append(stage.jobs, job)
	job.stages = append(job.stages, stage)
	for _, parent := range stage.parents {
		updateJobIDStageIDMaps(job, parent)
	}
}

var getOrCreateParentStagesCode = trace.NewListing("DAGScheduler.getOrCreateParentStages(deps)", `
	     | for each dep in deps:
	each |   getOrCreateShuffleMapStage(dep)
	     | return those stages`)

func (s *DAGScheduler) getOrCreateParentStages(deps []*rdd.Dependency, job *activeJob) []*stage {
	call := s.recorder.Call(getOrCreateParentStagesCode, listOfShuffles(deps))
	defer call.Return()

	var parents []*stage
	for i, dep := range deps {
		call.Let("dep", shuffleOf(dep))
		call.Step(pick(i == 0 && len(deps) > 1, "each.first", "each"), shuffleOf(dep), idOf(dep.Parent))
		parents = append(parents, s.getOrCreateShuffleMapStage(dep, job))
	}
	return parents
}

var getOrCreateShuffleMapStageCode = trace.NewListing("DAGScheduler.getOrCreateShuffleMapStage(shuffleDep)", `
	exists    | if shuffleDep has a stage: return it
	ancestors | ancestors =
	          |   getMissingAncestorShuffleDependencies()
	          | for each dep in ancestors:
	ancestor  |   if no stage: createShuffleMapStage(dep)
	create    | return createShuffleMapStage(shuffleDep)`)

func (s *DAGScheduler) getOrCreateShuffleMapStage(shuffleDep *rdd.Dependency, job *activeJob) *stage {
	shuffle := shuffleOf(shuffleDep)
	call := s.recorder.Call(getOrCreateShuffleMapStageCode, shuffle)
	defer call.Return()

	if stage := s.shuffleIDToMapStage[shuffleDep.ShuffleID]; stage != nil {
		if slices.Contains(stage.jobs, job) || stage.firstJob == job {
			call.Step("exists", stage.value(), shuffle)
		} else {
			call.Event("exists.shared", stage.value(), shuffle, stage.jobs[0].value(), job.value())
		}
		return stage
	}
	call.Step("ancestors", shuffle, idOf(shuffleDep.Parent))
	ancestors := s.getMissingAncestorShuffleDependencies(shuffleDep.Parent)
	call.Let("ancestors", listOfShuffles(ancestors))

	for _, dep := range ancestors {
		if stage := s.shuffleIDToMapStage[dep.ShuffleID]; stage != nil {
			call.Step("ancestor.exists", shuffleOf(dep), stage.value())
			continue
		}
		call.Step("ancestor", shuffleOf(dep))
		s.createShuffleMapStage(dep, job)
	}
	call.Step("create", shuffle)
	return s.createShuffleMapStage(shuffleDep, job)
}
