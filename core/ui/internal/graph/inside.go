package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// An operator's box opens out into a card that lists the JVM's RDDs in it. The card lies over the picture,
// so that nothing shifts.

const cardPadding, cardPitch = 5, 18

// An opening is a box that is opened out, and the RDD in it that the step is about.
type opening struct {
	node *node
	rdd  int
}

// openAt opens the box of an RDD that no box is the same as. In a walk, any box of several RDDs opens.
func (m *marker) openAt(value vocab.Value, walking bool) {
	rdd, isRDD := value.(vocab.RDD)
	if !isRDD || m.opened.node != nil {
		return
	}
	if n := m.nearest(int(rdd)); n != nil {
		r := m.rdd(n)
		if r.ID != int(rdd) || m.isFused(r) || walking && len(m.standsFor(r)) > 1 {
			m.opened = opening{n, int(rdd)}
		}
	}
}

// placeCard draws the card of the opened box, and returns the room that it takes.
func (m *marker) placeCard() Rect {
	n := m.opened.node
	ids := slices.DeleteFunc(slices.Clone(m.standsFor(m.rdd(n))), func(id int) bool { return m.history.RDD(id).Created > m.Step })
	heading := m.say.Say("graph.inside")
	lines, width := make([]string, len(ids)), textWidth(heading, labelSize)
	for i, id := range ids {
		r := m.history.RDD(id)
		lines[i] = r.Class + " [" + m.say.Text(vocab.Number(id)) + "]"
		width = max(width, textWidth(lines[i], labelSize*boldness))
	}
	about := Rect{X: n.body.X, Y: n.rect.Y, W: n.body.W, H: n.rect.H}
	r := m.placeBeside(about, width+4*cardPadding, float64(len(ids)+1)*cardPitch+2*cardPadding, nil)
	from, to := closest(r, about.Centre()), closest(n.body, r.Centre())
	m.overlay.Add(`<g class="graph-inside"><path d="M% %L% %"/><rect % rx="8"/>`, from.X, from.Y, to.X, to.Y, r)
	row := Rect{X: r.X + cardPadding, Y: r.Y + cardPadding, W: r.W - 2*cardPadding, H: cardPitch}
	m.overlay.Add(`<text x="%" y="%">%</text>`, row.X+cardPadding, row.Y+13, heading)
	for i, id := range ids {
		class := "graph-inner"
		if row.Y += cardPitch; id == m.opened.rdd {
			class += " graph-here"
		}
		m.overlay.Add(`<g class="%"><rect % rx="4"/><text x="%" y="%">%</text></g>`, class, row, row.X+cardPadding, row.Y+13, lines[i])
	}
	m.overlay.Add(`</g>`)
	return r
}
