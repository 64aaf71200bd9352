package graph

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
)

const (
	// worthFolding is how many RDDs a picture can show before its loops are folded.
	worthFolding = 18
	fewestTurns  = 3
	// periodsTried is how often one call may occur within an iteration.
	periodsTried = 8
)

// A fold is a run of stages, or of RDDs in one stage, that repeats. Each repeat is a turn.
type fold struct {
	id     string
	index  int
	number int // names it in Options.Unfolded: odd for stages, and even for RDDs
	turns  int
	open   bool
}

// repetition is the part that a box or a node plays in a fold.
type repetition struct {
	fold   *fold // that it is folded into, if any
	button *fold // whose button it carries, if any
}

// A shape is a hash of what stays the same from one iteration to the next.
type shape uint64

func (s shape) with(n int) shape { return (s ^ shape(n) ^ s>>29) * 0x9E3779B97F4A7C15 }

func (s shape) withText(text string) shape {
	for i := range len(text) {
		s = s.with(int(text[i]))
	}
	return s.with(len(text))
}

func shapeOfRDD(r *history.RDD) shape {
	s := shape(1).with(r.Call.Site.Start).with(r.Call.Site.End).withText(r.Call.Label).withText(r.Call.Operator).withText(r.Inner)
	for _, call := range r.Fused {
		s = s.with(call.Site.Start)
	}
	for _, dep := range r.Deps {
		s = s.withText(string(dep.Kind))
	}
	return s.with(len(r.Deps))
}

func shapeOfStage(stage *history.Stage, rdds []*history.RDD) shape {
	s := shape(1).withText(kindOf(stage))
	for _, r := range rdds {
		s = (s + shapeOfRDD(r)).with(len(rdds))
	}
	return s
}

// A slot is the items that one box or node draws.
type slot struct {
	members []int
	repetition
}

// slots gives each item a slot of its own, except that the turns of a closed fold share theirs.
func (p *Picture) slots(shapes []shape, folding bool, number func(first int) int) []slot {
	slots, items := make([]slot, 0, len(shapes)), make([]int, len(shapes))
	next := nextAlike(shapes)
	for start := 0; start < len(shapes); {
		period, turns := 1, 1
		if folding {
			period, turns = repeatAt(shapes, next, start)
		}
		var f *fold
		if turns > 1 {
			f = p.newFold(number(start), turns)
		}
		first, end := len(slots), start+period*turns
		if f == nil || f.open {
			for i := start; i < end; i++ {
				items[i] = i
				slots = append(slots, slot{members: items[i : i+1]})
			}
		} else {
			slots = append(slots, f.share(start, period)...)
		}
		slots[first].button, start = f, end
	}
	return slots
}

func (p *Picture) newFold(number, turns int) *fold {
	f := &fold{id: "graph-f" + strconv.Itoa(len(p.folds)), index: len(p.folds), number: number, turns: turns}
	f.open = slices.Contains(p.options.Unfolded, number)
	p.folds = append(p.folds, f)
	return f
}

func (f *fold) share(start, period int) []slot {
	slots := make([]slot, period)
	for i := range period * f.turns {
		s := &slots[i%period]
		s.fold, s.members = f, append(s.members, start+i)
	}
	return slots
}

// nextAlike returns for each item the next one of the same shape, or 0.
func nextAlike(shapes []shape) []int {
	next, later := make([]int, len(shapes)), make(map[shape]int, len(shapes))
	for i, s := range slices.Backward(shapes) {
		next[i], later[s] = later[s], i
	}
	return next
}

// repeatAt finds the repetition that covers the most items from start on. With none, it is one item once.
func repeatAt(shapes []shape, next []int, start int) (period, turns int) {
	period, turns = 1, 1
	for again, tried := next[start], 0; again > 0 && tried < periodsTried; again, tried = next[again], tried+1 {
		length, end := again-start, again
		for end < len(shapes) && shapes[end] == shapes[end-length] {
			end++
		}
		if count := (end - start) / length; count >= fewestTurns && count*length > turns*period {
			period, turns = length, count
		}
	}
	return period, turns
}
