package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These select, in the pane of variables, the RDD that the step pushed and the one that it popped.
const (
	pushedChip = `[data-variable="waitingForVisit"] .chip.added`
	poppedChip = `[data-variable="waitingForVisit"] .chip.removed`
)

// Moves shows the tasks that started or ended, or else a step of one of the three walks.
// The lines of a walk that the reader's depth passed over stay unseen, but for the call that led here.
func (p *Picture) Moves(from int, to picture.State) (moves []picture.Move) {
	m := marker{view: p.viewOf(p.Marks(to)), State: to}
	for _, task := range picture.MovingTasks(p.history, from, to.Step) {
		moves = append(moves, m.movesOfTask(task)...)
	}
	step, ok := m.step()
	if !ok || len(moves) > 0 {
		return moves
	}
	m.follow(step.Frame)
	steps := []trace.Step{step}
	if site := step.Frame.CallSite(); step.Frame.From == to.Step && site > from {
		steps = []trace.Step{to.Trace.Step(site), step}
	}
	for turn, step := range steps {
		if move, moving := m.moveOf(step); moving && !slices.Contains(move.Path, picture.Point{}) {
			move.Turn = turn
			moves = append(moves, move)
		}
	}
	return moves
}

// moveOf returns what a step moves. Its path has a zero point for anything that is not drawn.
func (m *marker) moveOf(step trace.Step) (move picture.Move, moving bool) {
	if len(step.Args) == 0 {
		return move, false
	}
	subject := step.Args[0]
	carry := func(text vocab.Value, tone string, way ...vocab.Value) picture.Move {
		move := picture.Move{Figure: picture.Token(m.say.Text(text), tone)}
		for _, thing := range way {
			move.Path = append(move.Path, m.middleOf(thing))
		}
		return move
	}
	switch step.Frame.Listing.Name + "." + step.Line() {
	case "getShuffleDependencies.start", "getMissingAncestorShuffleDependencies.start", "getMissingParentStages.start":
		move = carry(subject, "ink", subject)
		move.To = pushedChip
	case "getShuffleDependencies.narrow", "getMissingAncestorShuffleDependencies.push", "getMissingParentStages.narrow":
		move = carry(subject, "ink", step.Args[1], subject)
		move.To = pushedChip
	case "getShuffleDependencies.pop", "getMissingAncestorShuffleDependencies.pop", "getMissingParentStages.pop":
		move = carry(subject, "current", subject)
		move.From = poppedChip
	case "submitStage.parent":
		move = carry(vocab.Code("submitStage"), "current", step.Args[1], subject)
	case "submitWaitingChildStages.child":
		move = carry(vocab.Code("submitStage"), "current", step.Frame.Args[0], subject)
	case localityWalk + ".parent":
		asking, _ := partitionOf(step.Frame)
		move = carry(vocab.Say("motion.where"), "ink", asking, subject)
	case localityWalk + ".found":
		move = carry(places(step), "current", m.lastAsked(step.Frame), subject)
	default:
		return move, false
	}
	return move, true
}

// lastAsked returns the parent partition whose answer a call of the locality walk has just had.
func (m *marker) lastAsked(frame *trace.Frame) vocab.Value {
	callee := m.Trace.Step(m.Step - 1).Frame
	for callee != nil && callee.Parent != frame {
		callee = callee.Parent
	}
	asked, _ := partitionOf(callee)
	return asked
}

// middleOf returns the middle of a thing, of a stage's heading or of a partition's cell. It is zero if the thing is not drawn.
func (m *marker) middleOf(thing vocab.Value) picture.Point {
	r := m.anchor(thing)
	switch thing := thing.(type) {
	case vocab.Stage:
		r.H = min(r.H, 2*headingLine)
	case vocab.Partition:
		if n := m.nearest(thing.RDD); n != nil && thing.Index < n.cells {
			r = n.cell(thing.Index)
		}
	}
	return r.Centre()
}
