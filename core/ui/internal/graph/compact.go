package graph

import (
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

// Where there is little room, an RDD is a row: its name, and a square for each partition. A stage lists
// its rows from top to bottom, and a dependency is a single line.

const (
	rowHeight, slimRowHeight = 18, 7
	rowPadding               = 6
	squareSide, squarePitch  = 12, 14
	// bypass is how far beside its rows a line runs that passes some of them.
	bypass = 6
)

// compactLabels moves a row's first label to where the name would be, if it has none. A terse row has no others.
func (n *node) compactLabels(terse bool) {
	if n.first().Name == "" && len(n.labels) > 0 {
		n.heading, n.labels = n.labels[0], n.labels[1:]
	}
	if terse || len(n.labels) == 0 {
		n.labels = nil
	} else {
		n.labels = []string{shorten(strings.Join(n.labels, " "), labelSize)}
	}
}

// nameOf returns the bold part of a node's title.
func (n *node) nameOf(r *history.RDD) string {
	if n.compact && r.Name == "" {
		return n.heading
	}
	return shorten(r.Name, nameSize*boldness)
}

// measureRow sizes a row whose title is so wide.
func (p *Picture) measureRow(n *node, title float64) {
	width := title + 3*rowPadding + float64(n.cells)*squarePitch
	if n.counts() {
		width += textWidth(p.countText(n.first()), labelSize)
	}
	for _, label := range n.labels {
		width += rowPadding + textWidth(label, labelSize)
	}
	if n.body = (Rect{W: 2 * math.Ceil(width/2), H: rowHeight}); n.slim {
		n.body = Rect{W: slimWidth, H: slimRowHeight}
	}
}

// alignRows makes the rows of a stage equally wide.
func (b *box) alignRows() {
	width := 0.0
	for _, n := range b.nodes {
		width = max(width, n.body.W)
	}
	for _, n := range b.nodes {
		n.body.W = width
	}
}

func (n *node) square(index int) Rect {
	right := n.body.Right() - rowPadding - float64(n.cells-1-index)*squarePitch
	return Rect{X: right - squareSide, Y: n.body.Centre().Y - squareSide/2, W: squareSide, H: squareSide}
}

// listed reports whether an edge joins two rows of one list. The layout has no part in it.
func (e *edge) listed() bool { return e.to.compact && e.from.box == e.to.box && e.to.box.stages != nil }

// routeInList leads straight down to the next row, and around any others.
func (e *edge) routeInList() layout.Route {
	from, to := e.from.body, e.to.body
	between := func(n *node) bool { return from.Y < n.body.Y && n.body.Y < to.Y }
	if from.Y < to.Y && !slices.ContainsFunc(e.to.box.nodes, between) {
		x := to.X + 2*rowPadding
		return layout.Route{Out: []layout.Run{{X1: x, X2: x, Y: from.Bottom()}}, In: []layout.Run{{X1: x, X2: x, Y: to.Y}}}
	}
	if to.Y < from.Y { // as from a checkpoint, which is made after the RDD that reads it
		from, to = to, from
	}
	x := to.Right()
	return layout.Route{Out: []layout.Run{{X1: x, X2: x + bypass, Y: from.Centre().Y}}, In: []layout.Run{{X1: x + bypass, X2: x, Y: to.Centre().Y}}}
}
