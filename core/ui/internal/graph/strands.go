package graph

import (
	"math"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

// An edge is drawn as strands, one for each pair of partitions that it joins. They run side by side
// from the parent, change places in one gap, and run side by side into the child.

const (
	// The strands are lanePitch apart where they pass other boxes, and passingPitch inside the stage that reads them.
	lanePitch, passingPitch   = 4, 10
	turnRadius                = 8
	earliestBend, gentleClimb = 22, 70
)

func (e *edge) wide() bool { return e.Kind == history.Wide }

// gap is the room in which the strands change places.
func (e *edge) gap() float64 {
	switch {
	case e.wide() || e.Kind == history.Ambiguous:
		return max(44, e.label.W+8)
	case e.Kind == history.Narrow || e.Kind == history.Prune:
		return 36
	}
	return 0
}

// follow takes a route, and lets the strands start to bend beside the nodes, where they have room for a gentler curve.
// The steeper they are the less they may, or they would touch the labels.
func (e *edge) follow(route layout.Route) {
	e.route = route
	if len(route.Out) == 0 {
		return
	}
	out, in := &route.Out[len(route.Out)-1], &route.In[0]
	room := math.Floor(min(earliestBend, earliestBend*gentleClimb/(math.Abs(in.Y-out.Y)+1)))
	if e.from.box == e.to.box && !e.wide() {
		room = math.Floor(room / 3)
	}
	out.X2, in.X1 = max(out.X1, out.X2-room), min(in.X2, in.X1+room)
}

// The middle strand stands for all the partitions of a node that does not draw them.
const middle = -1

// strands returns how many of a node's partitions have a strand of their own: all, or none.
func (n *node) strands() int {
	if n.compact {
		return 0
	}
	return n.cells
}

// strandsOf returns the strands that a node's partitions leave or arrive on.
func strandsOf(n *node) []int {
	if n.strands() == 0 {
		return []int{middle}
	}
	return upTo(n.strands())
}

func upTo(cells int) []int { return []int{0, 1, 2, 3, 4, 5, 6, mostCells - 1}[:cells] }

// inletPitch keeps a shuffle at its full width on the way to a node that has no parent in its stage to pass.
func (n *node) inletPitch() float64 {
	for _, e := range n.in {
		if e.from.box == n.box {
			return passingPitch
		}
	}
	return cellPitch
}

func (n *node) strand(partition int) int {
	if partition >= n.strands() {
		return middle
	}
	return partition
}

// offset returns how far below a run's middle a strand lies.
func (n *node) offset(strand int, pitch float64) float64 {
	if strand == middle {
		return 0
	}
	return float64(strand)*pitch - n.span(pitch)/2
}

// leaving returns the runs of one of the parent's strands. Those of a shuffle merge while they pass other boxes.
func (e *edge) leaving(strand int) []layout.Run {
	if e.wide() {
		return shifted(e.route.Out, e.from.offset(strand, cellPitch), 0)
	}
	return shifted(e.route.Out, e.from.offset(strand, cellPitch), e.from.offset(strand, lanePitch))
}

func (e *edge) arriving(strand int) []layout.Run {
	return shifted(e.route.In, e.to.offset(strand, cellPitch), e.to.offset(strand, e.to.inletPitch()))
}

// shifted moves runs to their right-hand side, so that strands stay apart around a turn.
func shifted(runs []layout.Run, atNode, inLane float64) []layout.Run {
	moved := append([]layout.Run(nil), runs...)
	for i, run := range runs {
		switch {
		case !run.Lane:
			moved[i].Y += atNode
		case run.X2 < run.X1:
			moved[i] = layout.Run{X1: run.X1 - inLane, X2: run.X2 - inLane, Y: run.Y - inLane, Lane: true}
			moved[i-1].X2, moved[i+1].X1 = moved[i].X1, moved[i].X2
		default:
			moved[i].Y += inLane
		}
	}
	return moved
}

// path writes the d attribute of a whole edge.
func (m *markup) path(e *edge) {
	switch e.Kind {
	case history.Wide:
		m.allToAll(e, strandsOf(e.to))
	case history.Unmapped, history.Ambiguous:
		m.strand(e, middle, middle)
	default:
		if e.from.strands() == 0 && e.to.strands() == 0 {
			m.strand(e, middle, middle)
			return
		}
		var drawn [mostCells + 1][mostCells + 1]bool
		for partition := range e.partitions {
			for _, parent := range e.ParentPartitions(partition) {
				if from, to := e.from.strand(parent), e.to.strand(partition); !drawn[from+1][to+1] {
					drawn[from+1][to+1] = true
					m.strand(e, from, to)
				}
			}
		}
	}
}

// strand writes the way from one partition to another.
func (m *markup) strand(e *edge, from, to int) { m.runs(append(e.leaving(from), e.arriving(to)...)) }

// allToAll writes each shared stretch once, since dashes that overlap would merge into a line.
func (m *markup) allToAll(e *edge, targets []int) {
	var ends []layout.Run
	for i, from := range strandsOf(e.from) {
		runs := e.leaving(from)
		if i > 0 && len(runs) > 1 {
			m.runs([]layout.Run{runs[0], {X1: runs[1].X1, X2: runs[1].X1, Y: runs[1].Y}})
			continue
		}
		m.runs(runs)
		ends = append(ends, runs[len(runs)-1])
	}
	for _, to := range targets {
		runs := e.arriving(to)
		for _, end := range ends {
			m.Add("M% %", end.X2, end.Y)
			m.curve(end, runs[0])
		}
		m.runs(runs)
	}
}

func (m *markup) runs(runs []layout.Run) {
	m.Add("M% %", runs[0].X1, runs[0].Y)
	for i, run := range runs[:len(runs)-1] {
		next := runs[i+1]
		switch {
		case run.X2 < run.X1:
			m.turn(run, next, -1)
		case next.X2 < next.X1:
			m.turn(run, next, 1)
		case run.Y != next.Y:
			m.Add("H%", run.X2)
			m.curve(run, next)
		}
	}
	m.Add("H%", runs[len(runs)-1].X2)
}

func (m *markup) curve(from, to layout.Run) {
	x := (from.X2 + to.X1) / 2
	m.Add("C% % % % % %", x, from.Y, x, to.Y, to.X1, to.Y)
}

// turn goes down from one run to the next, on the right for side 1 and on the left for -1.
func (m *markup) turn(from, to layout.Run, side float64) {
	x, radius := from.X2, min(turnRadius, math.Abs(to.Y-from.Y)/2)
	m.Add("H%Q% % % %V%Q% % % %", x-side*radius, x, from.Y, x, from.Y+radius, to.Y-radius, x, to.Y, x-side*radius, to.Y)
}

// crossing returns the middle of the place where the strands change places.
func (e *edge) crossing() Rect {
	from, to := e.route.Out[len(e.route.Out)-1], e.route.In[0]
	return around((from.X2+to.X1)/2, (from.Y+to.Y)/2, (e.from.thickness(from)+e.to.thickness(to))/2)
}

// thickness is about how far the strands of a run spread.
func (n *node) thickness(run layout.Run) float64 {
	if run.Lane {
		return n.span(passingPitch)
	}
	return n.span(cellPitch)
}

func around(x, y, thickness float64) Rect {
	return Rect{X: x, Y: y - thickness/2, H: thickness}.Grow(2)
}

// outline yields rectangles that together cover an edge.
func (e *edge) outline(yield func(Rect)) {
	var previous Rect
	cover := func(n *node, runs []layout.Run) {
		for _, run := range runs {
			start, end := around(run.X1, run.Y, n.thickness(run)), around(run.X2, run.Y, n.thickness(run))
			if !previous.Empty() {
				waist := around((previous.Centre().X+run.X1)/2, (previous.Centre().Y+run.Y)/2, (previous.H+start.H)/2)
				yield(previous.Union(waist))
				yield(waist.Union(start))
			}
			yield(start.Union(end))
			previous = end
		}
	}
	cover(e.from, e.route.Out)
	cover(e.to, e.route.In)
}
