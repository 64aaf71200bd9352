package graph

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A badge is a few words about the step, next to the thing that they are about.
type badge struct {
	about Rect
	tone  string // the accent that colours it
	text  vocab.Message
}

const (
	badgeHeight = 20
	// mostEnlarged is the scale at which the camera shows a small picture.
	mostEnlarged = 1.35
	// Places are tried on a grid of badgeGrid, up to badgeReach from the thing.
	badgeGrid, badgeReach = 8, 96
	// What it costs to cover a unit of area, against moving one unit away.
	textCost, edgeCost, outsideCost = 1, 0.05, 0.02
)

// An obstacle is something that a badge should not cover.
type obstacle struct {
	Rect
	cost float64
}

func (m *marker) addBadge(about Rect, tone string, text vocab.Message) {
	m.badges = append(m.badges, badge{about, tone, text})
}

func (m *marker) placeBadges() {
	var placed []obstacle
	if m.opened.node != nil {
		card := m.placeCard()
		placed, m.Focus = append(placed, obstacle{card.Grow(3), textCost}), m.Focus.Union(card)
	}
	for _, b := range m.badges {
		text := m.say.Text(b.text)
		width := textWidth(text, labelSize*boldness) + 14
		r := m.placeBeside(b.about, width, badgeHeight, placed)
		placed = append(placed, obstacle{r.Grow(3), textCost})
		from, to := closest(r.Grow(-badgeHeight/2+1), b.about.Centre()), closest(b.about, r.Centre())
		m.overlay.Add(`<g class="graph-badge graph-%"><path d="M% %L% %"/><rect % rx="10"/><text x="%" y="%">%</text></g>`,
			b.tone, from.X, from.Y, to.X, to.Y, r, r.Centre().X, r.Y+14, text)
		m.Focus = m.Focus.Union(r)
	}
}

// placeBeside finds room of a size near a thing.
func (m *marker) placeBeside(about Rect, width, height float64, placed []obstacle) Rect {
	reach := about.Grow(badgeReach + height)
	reach.X, reach.W = reach.X-width, reach.W+2*width
	obstacles := append(m.fixedObstacles(reach), placed...)
	for _, b := range m.boxes {
		if stage := m.stage(b); stage != nil && (stage.Created <= m.Step || b.button != nil) {
			obstacles = append(obstacles, obstacle{Rect{X: b.rect.X, Y: b.rect.Y, W: b.rect.W, H: b.headerHeight(b.rect.W)}, textCost})
		}
	}
	for _, e := range m.edges {
		obstacles = append(obstacles, obstacle{e.label, textCost})
	}
	return m.freePlace(about, width, height, slices.DeleteFunc(obstacles, func(o obstacle) bool { return o.Overlap(reach) == 0 }))
}

// fixedObstacles returns the nodes and edges within an area.
func (p *Picture) fixedObstacles(area Rect) (near []obstacle) {
	add := func(r Rect, cost float64) {
		if r.Overlap(area) > 0 {
			near = append(near, obstacle{r, cost})
		}
	}
	for _, n := range p.nodes {
		if n.rect.Overlap(area) > 0 {
			for _, part := range n.parts(n.first().Name != "") {
				add(part.Grow(2), textCost)
			}
		}
	}
	for _, e := range p.edges {
		e.outline(func(r Rect) { add(r, edgeCost) })
	}
	return near
}

// parts returns the rectangles of a node's title, body and labels. An id alone is no wider than the body.
func (n *node) parts(named bool) [3]Rect {
	title := Rect{X: n.rect.X, Y: n.rect.Y, W: n.rect.W, H: n.body.Y - n.rect.Y}
	if !named && n.button == nil {
		title.X, title.W = n.body.X, n.body.W
	}
	return [3]Rect{title, n.body.Grow(3), {X: n.rect.X, Y: n.body.Bottom(), W: n.rect.W, H: n.rect.Bottom() - n.body.Bottom()}}
}

// freePlace returns the place near a thing that covers the least.
// It looks from the middle column outwards, so that a good place soon rules out the rest.
func (m *marker) freePlace(about Rect, width, height float64, obstacles []obstacle) (best Rect) {
	lowest, centre := math.Inf(1), about.Centre()
	columns, rows := math.Floor((about.W/2+width/2+badgeReach)/badgeGrid), math.Floor((about.H/2+(height-badgeHeight)/2+badgeReach)/badgeGrid)
	try := func(column, row float64) {
		r := Rect{X: centre.X - width/2 + column*badgeGrid, Y: centre.Y - height/2 + row*badgeGrid, W: width, H: height}
		cost := math.Abs(column)
		for i := 0; i < len(obstacles) && cost < lowest; i++ {
			cost += obstacles[i].cost * r.Overlap(obstacles[i].Rect)
		}
		if cost >= lowest {
			return
		}
		from, to := closest(r, centre), closest(about, r.Centre())
		if cost += math.Hypot(from.X-to.X, from.Y-to.Y) + outsideCost*(r.W*r.H-r.Overlap(m.inSight())); cost < lowest {
			best, lowest = r, cost
		}
	}
	for column := 0.0; column <= columns; column++ {
		for row := -rows; row <= rows; row++ {
			if gap := max(0, math.Abs(row)*badgeGrid-height/2-about.H/2); gap+column < lowest {
				try(-column, row)
				try(column, row)
			}
		}
	}
	return best
}

// inSight is what the pane shows around a picture that is centred in it.
func (p *Picture) inSight() Rect {
	room, middle := p.options.Room, p.bounds.Centre()
	scale := max(Legible, min(room.X/p.bounds.W, room.Y/p.bounds.H, mostEnlarged))
	return p.bounds.Union(Rect{X: middle.X - room.X/scale/2, Y: middle.Y - room.Y/scale/2, W: room.X / scale, H: room.Y / scale})
}

// closest returns the point of r that is nearest to p.
func closest(r Rect, p layout.Point) layout.Point {
	return layout.Point{X: max(r.X, min(p.X, r.Right())), Y: max(r.Y, min(p.Y, r.Bottom()))}
}
