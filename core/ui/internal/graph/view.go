package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A view is a picture with each of its folds showing one turn.
type view struct {
	*Picture
	turns []int
	home  *box // where the scheduler is at work, which picks among the copies of an RDD
}

// viewAt shows the turns in which something happened last.
func (p *Picture) viewAt(step int) *view {
	v := &view{Picture: p, turns: make([]int, len(p.folds))}
	latest := make([]int, len(p.folds))
	happened := func(f *fold, turn, when int) {
		if when <= step && when >= latest[f.index] {
			latest[f.index], v.turns[f.index] = when, turn
		}
	}
	for _, b := range p.boxes {
		if b.fold != nil {
			for turn, stage := range b.stages {
				if rdds := b.rdds[turn]; len(rdds) > 0 {
					happened(b.fold, turn, rdds[len(rdds)-1].Created)
				}
				if change, ok := stage.State.Latest(step); ok {
					happened(b.fold, turn, change.Step)
				}
			}
		}
	}
	for _, n := range p.nodes {
		if n.fold != nil {
			for turn, position := range n.positions {
				happened(n.fold, turn, n.box.rdds[v.turn(n.box.fold)][position].Created)
			}
		}
	}
	return v
}

// viewOf shows the turns that marks were made for, or else the first ones.
func (p *Picture) viewOf(marks Marks) *view {
	v := &view{Picture: p, turns: make([]int, len(p.folds))}
	copy(v.turns, marks.Turns)
	return v
}

func (v *view) turn(f *fold) int {
	if f == nil {
		return 0
	}
	return v.turns[f.index]
}

// stage returns the stage that a box shows, or nil in the lineage.
func (v *view) stage(b *box) *history.Stage {
	if b.stages == nil {
		return nil
	}
	return b.stages[v.turn(b.fold)]
}

func (v *view) rdd(n *node) *history.RDD {
	return n.box.rdds[v.turn(n.box.fold)][n.positions[v.turn(n.fold)]]
}

// dependency returns what an edge stands for between the RDDs that are showing.
func (v *view) dependency(e *edge) history.Dependency {
	r := v.rdd(e.to)
	if e.number == viaCheckpoint {
		return history.Dependency{Kind: history.OneToOne, Parent: r.Checkpoint.Last()}
	}
	if e.merged {
		for _, dep := range r.Deps {
			if v.startsAt(e, dep.Parent) {
				return dep
			}
		}
	}
	return r.Deps[e.number]
}

// startsAt reports whether the node that an edge comes from is showing an RDD.
func (v *view) startsAt(e *edge, rdd int) bool {
	return slices.Contains(v.standsFor(v.rdd(e.from)), rdd)
}

// endOf returns the node that shows the RDD that a box's stage computes, or nil.
func (v *view) endOf(b *box) *node {
	if stage := v.stage(b); stage != nil {
		if at, found := v.placeIn(place{box: b, boxTurn: v.turn(b.fold)}, stage.RDD); found && v.shows(at) {
			return at.node
		}
	}
	return nil
}

func (v *view) shows(at place) bool {
	return v.turn(at.box.fold) == at.boxTurn && (at.node == nil || v.turn(at.node.fold) == at.nodeTurn)
}

// copies returns the nodes that show an RDD.
func (v *view) copies(rdd int) (nodes []*node) {
	for _, at := range v.rddPlaces[rdd] {
		if v.shows(at) {
			nodes = append(nodes, at.node)
		}
	}
	return nodes
}

// nearest returns the copy of an RDD in the home box, else any that is showing, else nil.
// Of the operators in a PythonRDD, it returns the last.
func (v *view) nearest(rdd int) (nearest *node) {
	for _, n := range v.copies(rdd) {
		if nearest == nil || n.box == v.home || n.box == nearest.box {
			nearest = n
		}
	}
	return nearest
}

// boxOf returns the box that shows a stage, or nil.
func (v *view) boxOf(stage int) *box {
	if at, ok := v.stagePlaces[stage]; ok && v.shows(at) {
		return at.box
	}
	return nil
}

// reveal turns the folds so that a thing is showing, and makes its box the home.
func (v *view) reveal(value vocab.Value) {
	switch thing := value.(type) {
	case vocab.Stage:
		if at, ok := v.stagePlaces[int(thing)]; ok {
			v.turnTo(at)
		}
	case vocab.Task:
		if task := v.history.Task(int(thing)); task != nil {
			v.reveal(vocab.Stage(task.Stage))
		}
	case vocab.Shuffle:
		if shuffle := v.history.Shuffle(int(thing)); shuffle != nil {
			home := v.home
			v.reveal(vocab.RDD(shuffle.MapRDD))
			v.home = home
			v.reveal(vocab.RDD(shuffle.Reader)) // last, since both may be in one fold
		}
	case vocab.Partition:
		v.reveal(vocab.RDD(thing.RDD))
	case vocab.RDD:
		v.revealRDD(int(thing))
	}
}

// revealRDD picks the copy in the home stage, else in a stage that ends with the RDD, else one that is showing.
func (v *view) revealRDD(rdd int) {
	best, bestScore := place{}, -1
	for _, at := range v.rddPlaces[rdd] {
		score := 0
		switch showing := v.turn(at.box.fold) == at.boxTurn; {
		case showing && at.box == v.home:
			score = 3
		case at.box.stages != nil && at.box.stages[at.boxTurn].RDD == rdd:
			score = 2
		case showing:
			score = 1
		}
		if score > bestScore || score == bestScore && at.box == best.box && at.boxTurn == best.boxTurn {
			best, bestScore = at, score
		}
	}
	if best.box != nil {
		v.turnTo(best)
	}
}

func (v *view) turnTo(at place) {
	v.home = at.box
	if at.box.fold != nil {
		v.turns[at.box.fold.index] = at.boxTurn
	}
	if at.node != nil && at.node.fold != nil {
		v.turns[at.node.fold.index] = at.nodeTurn
	}
}

// edgesOf yields the edges that show a shuffle.
func (v *view) edgesOf(shuffle int) func(func(*edge) bool) {
	return func(yield func(*edge) bool) {
		s := v.history.Shuffle(shuffle)
		if s == nil {
			return
		}
		for _, n := range v.copies(s.Reader) {
			for _, e := range n.in {
				if dep := v.dependency(e); dep.Kind == history.Wide && dep.Shuffle == shuffle && !yield(e) {
					return
				}
			}
		}
	}
}
