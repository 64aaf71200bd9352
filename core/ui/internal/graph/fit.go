package graph

import (
	"cmp"
	"math"

	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

// Legible is the least scale at which every text in the picture is 11 pixels high.
const Legible = 11 / labelSize

// A style is one way to lay a picture out.
type style struct {
	// slim leaves the words off the steps inside an operator, compact draws each RDD as a row,
	// and terse leaves out of that row the operator of an RDD that has a name.
	slim, compact, terse bool
	// width, if set, is the part of the room's width to which rows are wrapped.
	width float64
}

// fit tries ever denser styles until one is legible in the room. Failing that, it keeps the one of which most is seen.
func (p *Picture) fit() {
	p.arrange(style{})
	if p.options.Room.X <= 0 || p.options.Room.Y <= 0 || len(p.nodes) > mostDetailed || p.seen() == 1 {
		return
	}
	densities := []style{{}, {compact: true}, {compact: true, terse: true}}
	if !p.options.AsWritten && !p.history.Recorded && len(p.nodes) > worthSlimming {
		densities = []style{{}, {slim: true}, {compact: true}, {compact: true, terse: true}, {slim: true, compact: true, terse: true}}
	}
	best, mostSeen := style{}, p.seen()
	for _, s := range densities {
		for _, s.width = range []float64{1, 0.8} {
			if p.arrange(s); p.seen() == 1 {
				return
			} else if p.seen() > mostSeen {
				best, mostSeen = s, p.seen()
			}
		}
	}
	p.arrange(best)
}

// seen returns the part of the picture that is in sight at a legible scale.
// Overflow to the side counts twice, since it cuts every row short.
func (p *Picture) seen() float64 {
	across := min(1, p.options.Room.X/Legible/p.bounds.W)
	return across * across * min(1, p.options.Room.Y/Legible/p.bounds.H)
}

// pane is the size that the layout should suit.
func (p *Picture) pane() layout.Point {
	aspect := cmp.Or(p.options.Aspect, usualAspect)
	return layout.Point{X: math.Sqrt(paneArea * aspect), Y: math.Sqrt(paneArea / aspect)}
}
