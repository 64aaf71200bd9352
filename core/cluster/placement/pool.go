package placement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A SchedulingMode says which of several task sets is offered a core first. The empty one is FIFO.
type SchedulingMode string

const (
	FIFO SchedulingMode = "FIFO"
	Fair SchedulingMode = "FAIR"
)

// defaultPool takes the jobs that name no pool.
const defaultPool = "default"

// A Pool is a share of the cluster under FAIR scheduling, as an allocation file describes it.
type Pool struct {
	Name string `json:"name"`
	// Mode orders the task sets within the pool.
	Mode SchedulingMode `json:"mode,omitempty"`
	// Weight is its share against other pools. Zero stands for Spark's default of 1.
	Weight int `json:"weight,omitempty"`
	// MinShare is the cores that it gets before weights count.
	MinShare int `json:"minShare,omitempty"`
}

// poolOf returns a set's pool. A name that is not described gets a pool with the defaults.
func (s *TaskSchedulerImpl) poolOf(m *taskSetManager) Pool {
	name, named := m.Job.Properties[threads.PoolKey]
	if !named {
		name = defaultPool
	}
	if i := slices.IndexFunc(s.Pools, func(p Pool) bool { return p.Name == name }); i >= 0 {
		return s.Pools[i]
	} else if name == defaultPool && len(s.Pools) == 0 {
		return Pool{Name: name, Mode: Fair} // as Spark makes it when there is no allocation file
	}
	return Pool{Name: name}
}

// A claim is what FAIR scheduling compares, of a pool or of a task set within a pool.
type claim struct {
	name                           string
	runningTasks, weight, minShare int
}

func (c claim) isNeedy() bool { return c.runningTasks < c.minShare }

// compareFairly is negative if a goes first. The rule is the line of the listing that decided.
func compareFairly(a, b claim) (sign int, rule string) {
	switch {
	case a.isNeedy() && b.isNeedy():
		sign, rule = a.runningTasks*b.minShare-b.runningTasks*a.minShare, "needy"
	case a.isNeedy():
		return -1, "needy"
	case b.isNeedy():
		return 1, "needy"
	default:
		sign, rule = a.runningTasks*b.weight-b.runningTasks*a.weight, "weight"
	}
	if sign == 0 {
		return cmp.Compare(a.name, b.name), "name"
	}
	return sign, rule
}

// A queued is a task set with what decides its turn.
type queued struct {
	*taskSetManager
	pool   Pool
	ofPool claim
	own    claim
}

// compareTurns is negative if a is offered cores before b. The rule is the mark of the step that says why.
func compareTurns(a, b queued) (sign int, rule string) {
	switch {
	case a.pool.Name != b.pool.Name:
		return compareFairly(a.ofPool, b.ofPool)
	case a.pool.Mode == Fair:
		sign, _ = compareFairly(a.own, b.own)
		return sign, "within.fair"
	}
	return cmp.Or(a.Priority-b.Priority, a.Stage-b.Stage), "within"
}

// queue returns the sets that have tasks to place, in the order in which they are offered cores.
func (s *TaskSchedulerImpl) queue() (sets []queued) {
	running := map[string]int{}
	for _, m := range s.taskSets {
		set := queued{taskSetManager: m}
		if s.Mode == Fair {
			set.pool = s.poolOf(m)
			set.own = claim{fmt.Sprint(m.Stage, ".", m.Attempt), len(m.runningTasksSet), 1, 0}
			running[set.pool.Name] += len(m.runningTasksSet) // a zombie's count too
		}
		if m.isSchedulable() {
			sets = append(sets, set)
		}
	}
	for i, set := range sets {
		sets[i].ofPool = claim{set.pool.Name, running[set.pool.Name], max(set.pool.Weight, 1), set.pool.MinShare}
	}
	slices.SortStableFunc(sets, func(a, b queued) int {
		sign, _ := compareTurns(a, b)
		return sign
	})
	return sets
}

func (s *TaskSchedulerImpl) sortedTaskSets() (sets []*taskSetManager) {
	for _, set := range s.queue() {
		sets = append(sets, set.taskSetManager)
	}
	return sets
}

var sortedQueueListing = trace.NewListing("Pool.getSortedTaskSetQueue()", `
fifo   | FIFO: sort by job, then by stage
       | FAIR: sort the pools. First comes
needy  |   the furthest below its minShare,
weight |   or the fewest tasks for its weight,
name   |   or the first by name
within |   then sort each pool by its own mode`)

// A turn is the task set that goes first among those of several jobs, and the rule that says so.
type turn struct {
	first *taskSetManager
	rule  string
}

// tellTurn says which job gets the cores on offer, if several want them and that is news.
func (s *TaskSchedulerImpl) tellTurn(offers []*executor) {
	if len(s.taskSets) < 2 || !slices.ContainsFunc(offers, func(e *executor) bool { return e.freeCores > 0 }) {
		return
	}
	wanting := slices.DeleteFunc(s.queue(), func(set queued) bool { return !slices.ContainsFunc(set.all, set.isPending) })
	next := slices.IndexFunc(wanting, func(set queued) bool { return set.Priority != wanting[0].Priority })
	if next < 0 {
		return
	}
	a, b := wanting[0], wanting[next]
	_, rule := compareTurns(a, b)
	if s.toldTurn == (turn{a.taskSetManager, rule}) {
		return
	}
	s.toldTurn = turn{a.taskSetManager, rule}
	args := []vocab.Value{vocab.Stage(a.Stage), vocab.Job(a.Priority), vocab.Stage(b.Stage), vocab.Job(b.Priority)}
	switch {
	case s.Mode != Fair:
		rule = "fifo"
	case a.pool.Name == b.pool.Name:
		args = append(args, vocab.Code(a.pool.Name), vocab.Number(a.own.runningTasks), vocab.Number(b.own.runningTasks))
	default:
		args = append(args, a.ofPool.describe(), b.ofPool.describe())
	}
	call := s.Recorder.Call(sortedQueueListing)
	defer call.Return()
	call.Let("queue", vocab.ListOf(wanting, func(set queued) vocab.Stage { return vocab.Stage(set.Stage) }))
	call.Event(rule, args...)
}

func (c claim) describe() vocab.Message {
	return vocab.Say("pool.claim", vocab.Code(c.name), vocab.Number(c.runningTasks), vocab.Number(c.weight), vocab.Number(c.minShare))
}
