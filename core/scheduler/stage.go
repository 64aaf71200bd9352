package scheduler

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A stage is a ShuffleMapStage, which writes shuffleDep, or else the ResultStage of firstJob.
type stage struct {
	id         int
	rdd        *rdd.RDD
	shuffleDep *rdd.Dependency

	parents, children []*stage
	firstJob          *activeJob   // that created it
	jobs              []*activeJob // that hold it now, in order of id

	nextAttemptID, latestAttemptID int
	failedAttemptIDs               map[int]bool
	// firstAttemptAfterRollback only serves the narration: a result of an earlier attempt was made from rows that are gone.
	firstAttemptAfterRollback int
	// pendingPartitions is the map tasks not yet heard from, which is not the same as missing outputs.
	pendingPartitions map[int]bool

	record *history.Stage
}

func (st *stage) isResult() bool { return st.shuffleDep == nil }

func (st *stage) value() vocab.Stage { return vocab.Stage(st.id) }

// isAvailable reports whether the tracker has all the outputs of a map stage.
func (s *DAGScheduler) isAvailable(mapStage *stage) bool {
	return s.Tracker.numMissing(mapStage.shuffleDep.ShuffleID) == 0
}

// findMissingPartitions returns the partitions that a new attempt must compute.
func (s *DAGScheduler) findMissingPartitions(stage *stage) (missing []int) {
	if !stage.isResult() {
		return s.Tracker.findMissingPartitions(stage.shuffleDep.ShuffleID)
	}
	for _, output := range stage.firstJob.missingOutputs() {
		missing = append(missing, stage.firstJob.partitions[output])
	}
	return missing
}

// A stageSet is one of the scheduler's sets, with the variable that shows it.
type stageSet struct {
	members map[*stage]bool
	shown   *trace.Variable
}

func newStageSet(shown *trace.Variable) stageSet { return stageSet{map[*stage]bool{}, shown} }

func (set stageSet) len() int { return len(set.members) }

func (set stageSet) has(st *stage) bool { return set.members[st] }

func (set stageSet) add(st *stage) {
	if !set.has(st) {
		set.members[st] = true
		set.shown.Add(st.value())
	}
}

func (set stageSet) remove(st *stage) {
	if set.has(st) {
		delete(set.members, st)
		set.shown.Remove(st.value())
	}
}

// byID returns the members in ascending order.
func (set stageSet) byID() []*stage {
	return slices.SortedFunc(maps.Keys(set.members), func(a, b *stage) int { return a.id - b.id })
}

// byFirstJob sorts stages as Spark does before it submits several. Stages of one job keep the order
// of the hash set that they came from, whose table starts at 16 and doubles when three quarters full.
func byFirstJob(stages []*stage) []*stage {
	table := 16
	for len(stages) >= table*3/4 {
		table *= 2
	}
	slices.SortFunc(stages, func(a, b *stage) int {
		return cmp.Or(a.firstJob.id-b.firstJob.id, a.id%table-b.id%table, a.id-b.id)
	})
	return stages
}

func idOf(r *rdd.RDD) vocab.RDD { return vocab.RDD(r.ID) }

func shuffleOf(dep *rdd.Dependency) vocab.Shuffle { return vocab.Shuffle(dep.ShuffleID) }

func listOfStages(stages []*stage) vocab.List { return vocab.ListOf(stages, (*stage).value) }

func listOfShuffles(deps []*rdd.Dependency) vocab.List { return vocab.ListOf(deps, shuffleOf) }

func listOfNumbers(numbers []int) vocab.List {
	return vocab.ListOf(numbers, func(n int) vocab.Number { return vocab.Number(n) })
}
