// Package graph draws the RDDs and stages of a run.
//
// A Picture is drawn once a job and never moves. What changes from step to step is its Marks.
// An RDD that several stages share is drawn in each. The iterations of a loop are drawn once,
// and that one drawing shows whichever iteration the step is about.
package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Rect is a rectangle in the coordinates of the element graph-world.
type Rect = layout.Rect

// Lineage is the Job of a picture of every RDD, with no stage boxes.
const Lineage = -1

// Options say what to draw.
type Options struct {
	Job int
	// AsWritten draws a box for each operator of the program, and not for each of the JVM's RDDs.
	AsWritten      bool
	HidePartitions bool
	// Unfolded lists the repetitions to draw in full. The button that folds or unfolds one
	// has its number in the attribute data-fold.
	Unfolded []int
	// Aspect is the pane's width over its height, or 0 for a file. Long chains wrap to suit it.
	Aspect float64
	// Room is the size that the picture should not exceed, or zero for a file.
	Room layout.Point
}

const (
	paneArea    = 740 * 490
	usualAspect = 1.5
	margin      = 6
)

// A Picture is a graph that has been laid out.
type Picture struct {
	history *history.History
	say     messages.Speaker
	options Options

	boxes  []*box
	nodes  []*node
	edges  []*edge
	folds  []*fold
	bounds Rect
	joins  bool // so it matters which RDDs have a partitioner

	rddPlaces   map[int][]place
	stagePlaces map[int]place
	tasks       map[int][]*history.Task  // by stage
	blocks      map[int][]*history.Block // by RDD

	operators      map[*history.RDD]*operator // in a picture as written, what each drawn record stands for
	operatorPlaces map[*history.RDD]place

	goesOn map[int]bool // in a slimmed picture, the RDDs whose last operator has yet to reach its result

	// What has been put into words is remembered, since most of it is wanted again at the next step.
	// Otherwise each step in a picture of a thousand RDDs would word them all again, and be felt to lag.
	phrases map[phrase]string
	entries map[entry]string
}

// Draw lays out a job. For a job that has no stages, or none at all, it lays out the lineage.
func Draw(h *history.History, say messages.Speaker, o Options) *Picture {
	p := newPicture(h, say, o)
	p.fit()
	return p
}

func (p *Picture) arrange(s style) {
	g := layout.Graph{Pane: p.pane()}
	if s.width > 0 {
		g.Width = s.width*p.options.Room.X/Legible - 2*margin
	}
	p.slim(s.slim)
	for _, b := range p.boxes {
		g.Groups = append(g.Groups, p.measureBox(b))
		for _, n := range b.nodes {
			p.measureNode(n, s)
		}
		if s.compact && b.stages != nil {
			b.alignRows()
		}
	}
	g.Nodes = make([]layout.Node, len(p.nodes))
	for i, n := range p.nodes {
		g.Nodes[i] = p.enclose(n)
	}
	for _, e := range p.edges {
		if p.measureLabel(e); !e.listed() {
			g.Edges = append(g.Edges, layout.Edge{From: e.from.index, To: e.to.index, Gap: e.gap()})
		}
	}
	drawing := layout.Arrange(g)
	for i, b := range p.boxes {
		b.rect = drawing.Groups[i]
	}
	for i, n := range p.nodes {
		n.moveTo(drawing.Nodes[i])
	}
	for _, e := range p.edges {
		if e.listed() {
			e.route = e.routeInList()
		} else {
			e.follow(drawing.Routes[0])
			drawing.Routes = drawing.Routes[1:]
		}
	}
	// Only a damaged event log has a cycle, and the edge that closes it is left out.
	unrouted := func(e *edge) bool { return len(e.route.Out) == 0 }
	p.edges = slices.DeleteFunc(p.edges, unrouted)
	for _, n := range p.nodes {
		n.in = slices.DeleteFunc(n.in, unrouted)
	}
	p.bounds = drawing.Bounds
	p.placeLabels()
	p.bounds = p.bounds.Grow(margin)
}

// Bounds returns the rectangle that holds the whole picture.
func (p *Picture) Bounds() Rect { return p.bounds }

// BoundsOf returns the rectangle around a thing, which is empty if the thing is not drawn.
// Of an RDD that is drawn several times, it is the first copy's.
func (p *Picture) BoundsOf(value vocab.Value) (bounds Rect) {
	switch v := value.(type) {
	case vocab.RDD:
		if places := p.rddPlaces[int(v)]; len(places) > 0 {
			return places[0].node.rect
		}
	case vocab.Partition:
		return p.BoundsOf(vocab.RDD(v.RDD))
	case vocab.Stage:
		if place, ok := p.stagePlaces[int(v)]; ok {
			return place.box.rect
		}
	case vocab.Task:
		if task := p.history.Task(int(v)); task != nil {
			return p.BoundsOf(vocab.Stage(task.Stage))
		}
	case vocab.Shuffle:
		if s := p.history.Shuffle(int(v)); s != nil {
			return p.BoundsOf(vocab.RDD(s.MapRDD)).Union(p.BoundsOf(vocab.RDD(s.Reader)))
		}
	case vocab.Line:
		for _, r := range p.history.RDDs {
			if madeOn(r, v) {
				bounds = bounds.Union(p.BoundsOf(vocab.RDD(r.ID)))
			}
		}
	}
	return bounds
}
