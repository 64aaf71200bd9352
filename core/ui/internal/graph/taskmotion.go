package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The turns of a step's motion: tasks end before others start.
const (
	ending = iota
	fetching
	computing
)

// movesOfTask shows a task that has just started going through its stage, or the output of one that has just ended.
// The history has neither for a task that fails.
func (m *marker) movesOfTask(task *history.Task) (moves []picture.Move) {
	stage, home := m.history.Stage(task.Stage), m.boxOf(task.Stage)
	if home == nil || task.Outcome != history.TaskSucceeded {
		return nil
	}
	add := func(words vocab.Value, tone string, turn int, way ...picture.Point) {
		if !slices.Contains(way, picture.Point{}) {
			moves = append(moves, picture.Move{Figure: picture.Token(m.say.Text(words), tone), Path: way, Turn: turn})
		}
	}
	last := vocab.Partition{RDD: stage.RDD, Index: task.Partition}
	switch {
	case task.Until > m.Step:
		for _, partition := range task.Computed {
			for _, start := range m.bucketsFor(partition, stage) {
				add(vocab.Text("▲"), "shuffle", fetching, start, m.middleIn(home, partition))
			}
		}
		way := []picture.Point{m.middleOf(vocab.Stage(stage.ID))}
		for _, partition := range m.pipeline(task, last) {
			way = append(way, m.middleIn(home, partition))
		}
		add(vocab.Executor(task.Executor), "current", computing, slices.Compact(way)...)
	case stage.Result:
		add(vocab.Say("machines.report.result", vocab.Number(task.Partition)), "done", ending, m.middleIn(home, last), m.middleOf(vocab.Stage(stage.ID)))
	default:
		add(vocab.Text("▲"), "shuffle", ending, m.middleIn(home, last), m.middleOf(vocab.Shuffle(stage.Shuffle)))
	}
	return moves
}

// middleIn returns the middle of a partition in one box, since several stages may compute it.
func (m *marker) middleIn(home *box, partition vocab.Partition) picture.Point {
	m.home = home
	return m.middleOf(partition)
}

// bucketsFor returns the places of the map outputs from which a partition of a stage fetches anything.
func (m *marker) bucketsFor(partition vocab.Partition, stage *history.Stage) (places []picture.Point) {
	for _, id := range stage.Parents {
		parent := m.history.Stage(id)
		shuffle := m.history.Shuffle(parent.Shuffle)
		deps := m.history.RDD(partition.RDD).Deps
		i := slices.IndexFunc(deps, func(dep history.Dependency) bool { return dep.Kind == history.Wide && dep.Shuffle == parent.Shuffle })
		if shuffle == nil || i < 0 {
			continue
		}
		for index := range shuffle.Written {
			if len(shuffle.In(deps[i].PortionFor(partition.Index, len(shuffle.Written)), index)) > 0 {
				places = append(places, m.middleIn(m.boxOf(id), vocab.Partition{RDD: shuffle.MapRDD, Index: index}))
			}
		}
	}
	return slices.Compact(places) // a box of many partitions is one place
}

// pipeline returns one chain of the partitions that a task goes through, which ends at last and begins where it reads its input.
func (m *marker) pipeline(task *history.Task, last vocab.Partition) []vocab.Partition {
	used := map[vocab.Partition]bool{}
	for _, partition := range slices.Concat(task.Computed, task.CacheHits) {
		used[partition] = true
	}
	chain := []vocab.Partition{last}
	for i := 0; i < len(chain); i++ {
		for _, dep := range m.history.RDD(chain[i].RDD).Deps {
			for _, index := range dep.ParentPartitions(chain[i].Index) {
				if parent := (vocab.Partition{RDD: dep.Parent, Index: index}); used[parent] && len(chain) == i+1 {
					chain = append(chain, parent)
				}
			}
		}
	}
	slices.Reverse(chain)
	return chain
}
