package physical

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// SplitSkew gives several tasks to each partition of a shuffled join that is far larger than the rest.
// Each reads some map tasks' share of it, and all of the other side's.
func (pl Planner) SplitSkew(root *Node) *Node {
	if !pl.SkewJoin {
		return root
	}
	split := root.Up(pl.splitJoin)
	if split == root || isValid(split) {
		return split
	} else if pl.ForceSkewJoin {
		return pl.EnsureRequirements(split)
	}
	return root
}

// HasSkewJoin reports whether SplitSkew has changed a plan.
func (n *Node) HasSkewJoin() bool {
	return n.Find(func(n *Node) bool {
		join, _ := n.Op.(Join)
		return join.Skewed
	}) != nil
}

func (pl Planner) splitJoin(n *Node) *Node {
	op, ok := n.Op.(Join)
	if !ok || op.Strategy != SortMerge && op.Strategy != ShuffledHash || op.Type == logical.ExistenceJoin {
		return n
	}
	var pieces [2][][]history.Portion
	var reads [2]ShuffleRead
	var whys [2]vocab.Message
	for side, input := range n.Inputs {
		stage, exchange, done := shuffleOf(underSort(input))
		if !done || exchange.Origin != Required || stage.Maps == 0 {
			return n
		}
		pieces[side], whys[side] = pl.piecesOf(stage, terms.MayDrop(op.Type, 1-side))
	}
	for reducer := range pieces[0] {
		for _, left := range pieces[0][reducer] {
			for _, right := range pieces[1][reducer] {
				reads[0].Portions, reads[1].Portions = append(reads[0].Portions, left), append(reads[1].Portions, right)
				reads[0].Skewed, reads[1].Skewed = reads[0].Skewed || left.ByMap, reads[1].Skewed || right.ByMap
			}
		}
	}
	if op.Skewed = reads[0].Skewed || reads[1].Skewed; !op.Skewed {
		return n
	}
	inputs := slices.Clone(n.Inputs)
	for side, input := range inputs {
		reads[side].Repeats = true
		if inputs[side] = reading(underSort(input), reads[side], whys[side]); underSort(input) != input {
			inputs[side] = input.On(inputs[side])
		}
	}
	return n.changed(func(n *Node) { n.Op, n.Inputs = op, inputs })
}

// piecesOf gives the portions in which each reducer's input is read.
func (pl Planner) piecesOf(stage *Stage, maySplit bool) (pieces [][]history.Portion, why vocab.Message) {
	sorted := slices.Sorted(slices.Values(stage.ByReducer))
	median := max(math.Floor((sorted[len(sorted)/2]+sorted[(len(sorted)-1)/2])/2), 1)
	threshold := max(float64(pl.SkewThreshold), median*pl.SkewFactor)
	usual := terms.Where(sorted, func(size float64) bool { return size <= threshold })
	target := max(float64(pl.AdvisorySize), math.Floor(sum(usual)/float64(max(len(usual), 1))))
	why = vocab.Say("plan.skew.other")
	for reducer, size := range stage.ByReducer {
		starts := []int{0}
		if maySplit && size > threshold {
			starts = splitPoints(stage.ByMap(reducer), target)
		}
		if len(starts) > 1 {
			why = vocab.Say("plan.skew", vocab.Number(reducer), vocab.Bytes(size), vocab.Bytes(median), vocab.Number(len(starts)))
		}
		var own []history.Portion
		for i, end := range append(starts[1:], stage.Maps) {
			own = append(own, history.Portion{From: reducer, To: reducer + 1, FromMap: starts[i], ToMap: end, ByMap: len(starts) > 1})
		}
		pieces = append(pieces, own)
	}
	return pieces, why
}

// splitPoints gives the first map task of each piece. A piece joins the one before if either is tiny, or if both barely pass the target.
func splitPoints(sizes []float64, target float64) []int {
	const tiny, barely = 0.2, 1.2
	starts, filled, previous := []int{0}, 0.0, -1.0
	closePiece := func() {
		if previous >= 0 && (previous+filled < barely*target || min(previous, filled) < tiny*target) {
			starts, filled = starts[:len(starts)-1], filled+previous
		}
		previous, filled = filled, 0
	}
	for i, size := range sizes {
		if i > 0 && filled+size > target {
			closePiece()
			starts = append(starts, i)
		}
		filled += size
	}
	closePiece()
	return starts
}
