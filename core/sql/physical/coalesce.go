package physical

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Tuning is a rule that changes how a stage reads the shuffles before it, now that their sizes are known.
type Tuning struct {
	Name  string
	apply func(pl Planner, stage *Node) *Node
}

// Tunings are applied in turn to each stage before it runs.
var Tunings = []Tuning{
	{"CoalesceShufflePartitions", Planner.coalesced},
	{"OptimizeShuffleWithLocalRead", Planner.withLocalReads},
}

// Apply gives the stage unchanged if the change would make it need another exchange.
func (t Tuning) Apply(pl Planner, stage *Node) *Node {
	if tuned := t.apply(pl, stage); tuned != stage && isValid(tuned) {
		return tuned
	}
	return stage
}

// readOf takes apart a node that reads a shuffle: a stage, perhaps under a ShuffleRead.
func readOf(n *Node) (stage *Node, read ShuffleRead) {
	if read, ok := n.Op.(ShuffleRead); ok {
		return n.Inputs[0], read
	}
	return n, read
}

func reading(stage *Node, read ShuffleRead, why vocab.Message) *Node {
	return above(stage.At, read, nil, stage).because(why)
}

// coalesced merges small neighbouring partitions. The shuffles that one join reads are merged alike, so that its keys still meet.
func (pl Planner) coalesced(root *Node) *Node {
	if !pl.Coalesce {
		return root
	}
	groups, reads := coalesceGroups(root, false), map[*Node]*Node{}
	var total float64
	for _, group := range groups {
		total += group.bytes()
	}
	for _, group := range groups {
		tasks, advisory := 1.0, float64(pl.AdvisorySize)
		if pl.ParallelismFirst {
			tasks = max(1, math.Round(float64(pl.Parallelism)*group.bytes()/max(total, 1)))
		}
		if group.multiplies {
			advisory = float64(pl.MinPartitionSize)
		}
		group.merge(max(min(math.Ceil(group.bytes()/tasks), advisory), float64(pl.MinPartitionSize)), float64(pl.MinPartitionSize), reads)
	}
	var rebuilt func(n *Node) *Node
	rebuilt = func(n *Node) *Node { return cmp.Or(reads[n], n.On(terms.Map(n.Inputs, rebuilt)...)) }
	return rebuilt(root)
}

// A coalesceGroup is the reads of the shuffles that must keep the same partitions.
type coalesceGroup struct {
	reads []*Node
	// multiplies is set under a join that pairs each row with each, where even a small partition is much work.
	multiplies bool
}

func coalesceGroups(n *Node, multiplies bool) (groups []coalesceGroup) {
	join, isJoin := n.Op.(Join)
	if len(n.Inputs) == 1 && !Is[ShuffleRead](n) || Is[logical.Union](n) || isJoin && (join.Broadcasts() || join.Strategy == Cartesian) {
		for _, input := range n.Inputs {
			groups = append(groups, coalesceGroups(input, multiplies || join.Strategy == Cartesian || join.Strategy == NestedLoop)...)
		}
		return groups
	}
	reads := terms.Where(leavesOf(n), func(leaf *Node) bool { return !isBroadcastStage(leaf) })
	if len(reads) == 0 || !terms.All(reads, mayCoalesce) {
		return nil
	}
	return []coalesceGroup{{reads, multiplies || n.Find(func(n *Node) bool { return n.Name() == Cartesian || n.Name() == NestedLoop }) != nil}}
}

func leavesOf(n *Node) []*Node {
	if len(n.Inputs) == 0 || Is[ShuffleRead](n) {
		return []*Node{n}
	}
	return slices.Concat(terms.Map(n.Inputs, leavesOf)...)
}

func mayCoalesce(n *Node) bool {
	leaf, _ := readOf(n)
	_, exchange, done := shuffleOf(leaf)
	return done && exchange.Kind != Single && exchange.Origin != ByNumber
}

func (g coalesceGroup) stages() []*Stage {
	return terms.Map(g.reads, func(n *Node) *Stage {
		leaf, _ := readOf(n)
		return leaf.Op.(*Stage)
	})
}

func (g coalesceGroup) bytes() (total float64) {
	for _, stage := range g.stages() {
		total += sum(stage.ByReducer)
	}
	return total
}

func sum(sizes []float64) (total float64) {
	for _, size := range sizes {
		total += size
	}
	return total
}

// merge notes the new read for each of the group's, if any partitions can be merged. Those that were split for skew stay as they are.
func (g coalesceGroup) merge(target, least float64, reads map[*Node]*Node) {
	stages := g.stages()
	sizes := make([]float64, len(stages[0].ByReducer))
	var split [][]history.Portion
	for i, stage := range stages {
		if _, read := readOf(g.reads[i]); read.Portions != nil {
			split = append(split, read.Portions)
		}
		if len(stage.ByReducer) != len(sizes) || split != nil && len(split) != i+1 {
			return
		}
		for reducer, size := range stage.ByReducer {
			sizes[reducer] += size
		}
	}
	pieces := make([]int, len(sizes))
	for i := 0; split != nil && i < len(split[0]); i++ {
		pieces[split[0][i].From]++
	}
	for i, stage := range stages {
		leaf, read := readOf(g.reads[i])
		before := max(len(sizes), len(read.Portions))
		read.Portions = mergedAround(read.Portions, pieces, sizes, stage.Maps, target, least)
		if read.Coalesced = slices.ContainsFunc(read.Portions, func(p history.Portion) bool { return p.To-p.From > 1 }); len(read.Portions) < before {
			why := vocab.Say("plan.coalesced", vocab.Number(before), vocab.Bytes(g.bytes()), vocab.Number(len(read.Portions)), vocab.Bytes(target))
			reads[g.reads[i]] = reading(leaf, read, why).changed(func(n *Node) { n.Spared = g.reads[i].Why })
		}
	}
}

// mergedAround packs the runs of reducers between those that are in several pieces.
func mergedAround(split []history.Portion, pieces []int, sizes []float64, maps int, target, least float64) (portions []history.Portion) {
	for from := 0; from < len(sizes); {
		to := from
		for to < len(sizes) && pieces[to] <= 1 {
			to++
		}
		for _, run := range pack(sizes[from:to], target, least) {
			portions = append(portions, history.Portion{From: from + run[0], To: from + run[1], ToMap: maps})
		}
		portions, from = append(portions, terms.Where(split, func(p history.Portion) bool { return p.From == to })...), to+1
	}
	if portions == nil {
		return []history.Portion{{To: len(sizes), ToMap: maps}}
	}
	return portions
}

// pack cuts sizes into runs of up to a target, and leaves out those that are empty. A run below the least size joins its smaller neighbour.
func pack(sizes []float64, target, least float64) (runs [][2]int) {
	start, filled, previous := 0, 0.0, 0.0
	for i, size := range sizes {
		switch {
		case i == start || filled+size <= target:
		case filled >= least:
			if filled > 0 {
				runs = append(runs, [2]int{start, i})
			}
			start, filled, previous = i, 0, filled
		case previous > 0 && previous < size:
			runs[len(runs)-1][1] = i
			start, filled, previous = i, 0, previous+filled
		}
		filled += size
	}
	if filled < least && previous > 0 {
		runs[len(runs)-1][1] = len(sizes)
	} else if filled > 0 {
		runs = append(runs, [2]int{start, len(sizes)})
	}
	return runs
}

// withLocalReads reads a shuffle by map task, where its rows are, once a broadcast has made their keys' places needless.
func (pl Planner) withLocalReads(root *Node) *Node {
	if !pl.LocalReads {
		return root
	} else if local := localRead(root); local != root {
		return local
	}
	return root.Up(func(n *Node) *Node {
		if join, ok := n.Op.(Join); ok && join.Strategy == BroadcastHash {
			inputs := slices.Clone(n.Inputs)
			inputs[1-join.Build] = localRead(inputs[1-join.Build])
			return n.On(inputs...)
		}
		return n
	})
}

func localRead(n *Node) *Node {
	leaf, read := readOf(n)
	stage, exchange, done := shuffleOf(leaf)
	if !done || stage.Maps == 0 || exchange.Kind == Single || exchange.Origin != Required {
		return n
	}
	reducers := len(stage.ByReducer)
	tasks := cmp.Or(len(read.Portions), reducers)
	local := ShuffleRead{Local: true}
	for _, maps := range evenRuns(stage.Maps, min(tasks, stage.Maps)) {
		for _, run := range evenRuns(reducers, max(tasks/stage.Maps, 1)) {
			local.Portions = append(local.Portions, history.Portion{From: run[0], To: run[1], FromMap: maps[0], ToMap: maps[1], ByMap: true})
		}
	}
	return reading(leaf, local, vocab.Say("plan.local", vocab.Number(len(local.Portions))))
}

// evenRuns cuts so many things into runs whose lengths differ by one at most, the longer first.
func evenRuns(things, count int) (runs [][2]int) {
	start := func(run int) int { return run*(things/count) + min(run, things%count) }
	for run := range count {
		runs = append(runs, [2]int{start(run), start(run + 1)})
	}
	return runs
}
