package graph

import (
	"math"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A shuffle's edge has a label of two lines: its id, and the bytes that have been written for it.

const (
	shuffleLabelHeight = 2*labelHeight + 2
	// A label is tried at heights that are labelGrid apart, up to labelReach from the middle of its edge.
	labelGrid, labelReach = 6, 90
	// widestBytes is as wide as any size.
	widestBytes = "≈888 MiB"
)

// measureLabel leaves room for the longest id that an edge will show.
func (p *Picture) measureLabel(e *edge) {
	if !e.selectable() {
		return
	}
	id := e.Shuffle
	for _, r := range e.to.members {
		if e.number < len(r.Deps) {
			id = max(id, r.Deps[e.number].Shuffle)
		}
	}
	e.label = Rect{W: math.Ceil(max(textWidth(p.shuffleName(id), labelSize), textWidth(widestBytes, labelSize))), H: shuffleLabelHeight}
}

func (p *Picture) shuffleName(id int) string { return p.spoken(phrase{"name.shuffle", [3]int{id}}) }

// placeLabels puts each label in the gap that its edge crosses, as near to it as it can be without hiding strands.
func (p *Picture) placeLabels() {
	var labels []obstacle
	for _, e := range p.edges {
		if e.label.Empty() {
			continue
		}
		middle := e.crossing().Centre()
		centred := Rect{X: middle.X - e.label.W/2, Y: middle.Y - e.label.H/2, W: e.label.W, H: e.label.H}
		if frame := e.to.box; frame != nil && centred.X < frame.rect.X {
			centred.X = min(centred.X, frame.rect.X-centred.W-2) // a wrapped edge turns close to its stage
		}
		if e.label = centred; len(p.nodes) <= mostDetailed {
			reach := Rect{X: centred.X, Y: centred.Y - labelReach, W: centred.W, H: centred.H + 2*labelReach}
			e.label = p.freeHeight(centred, append(p.fixedObstacles(reach), labels...))
			labels = append(labels, obstacle{e.label, textCost})
		}
		p.bounds = p.bounds.Union(e.label)
	}
}

func (p *Picture) freeHeight(centred Rect, obstacles []obstacle) (best Rect) {
	lowest := math.Inf(1)
	for shift := -float64(labelReach); shift <= labelReach; shift += labelGrid {
		r := centred
		r.Y += shift
		cost := math.Abs(shift) + edgeCost*(r.W*r.H-r.Overlap(p.bounds))
		for _, o := range obstacles {
			cost += o.cost * r.Overlap(o.Rect)
		}
		if cost < lowest {
			best, lowest = r, cost
		}
	}
	return best
}

func (c *canvas) shuffleLabel(e *edge) {
	x := e.label.Centre().X
	c.line(e.id+"-name", "graph-shuffle-name", x, e.label.Y+labelHeight-2)
	c.line(e.id+"-bytes", "graph-shuffle-bytes", x, e.label.Y+2*labelHeight-2)
}

// markLabel says nothing while a prediction is open, since it may be about a shuffle's id or size.
func (m *marker) markLabel(e *edge) {
	if dep := m.dependency(e); e.selectable() && dep.Shuffle >= 0 && !m.Quiet {
		m.Texts[e.id+"-name"] = m.shuffleName(dep.Shuffle)
		if size, some := m.written(e, dep.Shuffle); some {
			m.Texts[e.id+"-bytes"] = m.sizeText(vocab.Bytes(size.Bytes))
		}
	}
}

// written returns the size of a shuffle's map outputs at the step, and whether there are any.
func (m *marker) written(e *edge, id int) (size history.Size, some bool) {
	if stage := m.stage(e.from.box); m.history.Recorded && stage != nil {
		counted := map[int]bool{}
		for _, task := range m.tasks[stage.ID] {
			if task.Until <= m.Step && task.Outcome == history.TaskSucceeded && !counted[task.Partition] {
				size.Bytes, counted[task.Partition] = size.Bytes+task.ShuffleWrite, true
			}
		}
		return size, len(counted) > 0
	}
	if shuffle := m.history.Shuffle(id); shuffle != nil {
		for partition, output := range shuffle.Written {
			if output != nil && shuffle.Outputs[partition].At(m.Step) != "" {
				size, some = size.Plus(output.Total), true
			}
		}
	}
	return size, some
}

// sizeText gives a log's size as it is, and a simulated one roughly: no fraction from ten of a unit on.
func (p *Picture) sizeText(bytes vocab.Bytes) string {
	if p.history.Recorded {
		return p.say.Text(bytes)
	}
	unit := vocab.Bytes(1)
	for bytes/unit >= 1024 {
		unit *= 1024
	}
	if bytes >= 10*unit {
		bytes = (bytes + unit/2) / unit * unit
	}
	return "≈" + p.say.Text(bytes)
}
