package graph

import (
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Contents draws the picture with the marks of one step. If it is live, those of the next step can replace them.
func (p *Picture) Contents(marks Marks, live bool) string {
	c := p.canvas(marks)
	c.interactive = live
	c.contents()
	return c.String()
}

// Title names the job that is drawn.
func (p *Picture) Title() string {
	if p.options.Job == Lineage {
		return p.say.Say("graph.ofLineage")
	}
	return p.say.Say("graph.ofJob", vocab.Job(p.options.Job))
}

func (c *canvas) contents() {
	for _, b := range c.boxes {
		if b.stages != nil {
			c.box(b)
		}
	}
	for _, e := range c.edges {
		c.edge(e)
	}
	for _, n := range c.nodes {
		c.node(n)
	}
}

func (c *canvas) box(b *box) {
	stage, r := b.stages[0], b.rect
	if b.fold != nil {
		c.open(b.id+"-loop", "graph-loop", nil)
		c.Add(`><rect % rx="12"/></g>`, r)
	}
	c.open(b.id, "graph-stage", vocab.Stage(stage.ID))
	c.button(b.id, c.boxTip(b))
	if b.fold != nil {
		c.pile(r, 12)
	}
	x, y := r.X+boxPadding+2, r.Y+boxPadding+10
	c.Add(`<rect class="graph-frame" % rx="12"/><text x="%" y="%">`, r, x, y)
	c.span(b.id+"-title", "graph-title")
	if r.W >= b.oneLine {
		c.Add(`<tspan dx="%">`, boxPadding)
	} else {
		c.Add(`<tspan x="%" dy="%">`, x, headingLine)
	}
	c.span(b.id+"-caption", "graph-caption")
	c.Add(`</tspan></text></g>`)
	if f := b.button; f != nil {
		c.foldButton(f, r.Right()-boxPadding-c.buttonWidth(f), r.Y+5)
	}
}

// pile draws the edges of the turns that lie under the one that is showing.
func (c *canvas) pile(r Rect, radius float64) {
	for _, depth := range []float64{5, 2.5} {
		c.Add(`<rect class="graph-pile" % rx="%"/>`, Rect{X: r.X + depth, Y: r.Y + depth, W: r.W, H: r.H}, radius)
	}
}

func (c *canvas) foldButton(f *fold, x, y float64) {
	c.open(f.id, "graph-fold", nil)
	if c.interactive {
		c.Add(` data-fold="%" aria-expanded="%"`, f.number, strconv.FormatBool(f.open))
	}
	if f.open {
		c.button(f.id, c.say.Say("graph.fold", vocab.Number(f.turns)))
	} else {
		c.button(f.id, c.say.Say("graph.unfold", vocab.Number(f.turns)))
	}
	width := c.buttonWidth(f)
	c.Add(`<rect % rx="9"/>`, Rect{X: x, Y: y, W: width, H: buttonHeight})
	c.line(f.id+"-text", "graph-title", x+width/2, y+13)
	c.Add(`</g>`)
}

func (c *canvas) edge(e *edge) {
	switch {
	case e.selectable():
		c.open(e.id, e.class(), vocab.Shuffle(e.Shuffle))
		c.button(e.id, c.edgeTip(e))
		c.Add(`<path class="graph-reach" d="`)
		c.strand(e, middle, middle)
		c.Add(`"/>`)
	case e.Kind == history.Ambiguous:
		c.open(e.id, "graph-edge graph-ambiguous", nil)
		at := e.crossing()
		c.Add(`><title>%</title><text x="%" y="%">?</text>`, c.say.Say("graph.ambiguous"), at.Centre().X, at.Centre().Y-6)
	default:
		c.open(e.id, e.class(), nil)
		c.Add(`>`)
	}
	c.Add(`<path class="graph-strands" d="`)
	c.path(e)
	c.Add(`"/>`)
	if e.selectable() {
		c.shuffleLabel(e)
	}
	c.Add(`</g>`)
}

func (e *edge) selectable() bool { return e.wide() && e.Shuffle >= 0 }

func (e *edge) class() string {
	class := "graph-edge"
	if e.wide() {
		class += " graph-wide"
	}
	if e.Kind == history.Unmapped || e.from.strands() == 0 && e.to.strands() == 0 {
		class += " graph-bundle" // one line for all the partitions
	}
	return class
}

// changes reports whether a node shows different RDDs at different steps.
func (n *node) changes() bool { return n.fold != nil || n.box.fold != nil }

func (c *canvas) node(n *node) {
	r, x, class, radius := n.first(), n.body.Centre().X, "graph-rdd", 8.0
	if n.compact {
		class, radius = "graph-rdd graph-compact", 5
	}
	c.open(n.id, class, vocab.RDD(r.ID))
	if c.interactive && c.operators[r] != nil {
		c.Add(` data-site="%"`, r.Call.Site.Start)
	}
	c.button(n.id, c.nodeTip(n))
	if n.fold != nil {
		c.pile(n.body, radius)
	}
	c.Add(`<rect class="graph-halo" % rx="%"/><rect class="graph-body" % rx="%"/>`, n.body.Grow(3.5), radius+3, n.body, radius)
	c.words(n)
	if n.counts() {
		c.count(n)
	}
	for i := range n.cells {
		c.cell(n, i)
	}
	c.signs(n)
	c.tags(n)
	c.Add(`</g>`)
	if f := n.button; f != nil {
		c.foldButton(f, x-c.buttonWidth(f)/2, n.rect.Y)
	}
}

// words writes a node's title and labels: above and below its body, or inside a row.
func (c *canvas) words(n *node) {
	r, x, y := n.first(), n.body.Centre().X, n.body.Y-8
	if n.compact {
		x, y = n.body.X+rowPadding, n.body.Centre().Y+4
	}
	if n.slim {
		c.Add(`<text class="graph-slim" x="%" y="%">`, x, y)
	} else {
		c.Add(`<text class="graph-words" x="%" y="%">`, x, y)
	}
	if n.changes() {
		c.span(n.id+"-name", "graph-name")
		c.span(n.id+"-id", "graph-id")
	} else {
		c.Add(`<tspan class="graph-name">%</tspan><tspan>%</tspan>`, n.nameOf(r), c.idText(r))
	}
	for i, label := range n.labels {
		if n.compact {
			c.Add(`<tspan dx="%">%</tspan>`, rowPadding, label)
		} else {
			c.Add(`</text><text x="%" y="%">%`, x, n.body.Bottom()+n.labelsTop()+10+float64(i*labelHeight), label)
		}
	}
	c.Add(`</text>`)
}

func (n *node) cellID(index int) string { return n.id + "-" + strconv.Itoa(index) }

func (c *canvas) cell(n *node, index int) {
	r := n.cell(index)
	middle := r.Centre()
	c.open(n.cellID(index), "graph-cell", vocab.Partition{RDD: n.first().ID, Index: index})
	c.Add(`><rect % rx="4"/>`, r)
	if !n.slim && !n.compact {
		c.Add(`<text x="%" y="%">P%</text>`, middle.X, middle.Y+4, index)
	}
	if n.cached {
		c.Add(`<path class="graph-stored" d="M% %l3.5-4 3.5 4-3.5 4z"/>`, min(r.X+3, middle.X-3.5), middle.Y)
	}
	if n.last {
		x := max(r.Right()-10, middle.X-3.5)
		c.Add(`<path class="graph-running" d="M% %l7 3.5-7 3.5z"/>`, x, middle.Y-3.5)
		if n.box.stages[0].Result {
			c.Add(`<path class="graph-finished" d="M% %l2.5 2.5 4.5-5.5"/>`, x, middle.Y+0.5)
		} else {
			c.Add(`<path class="graph-output" d="M% %h8l-4-7z"/>`, x-0.5, middle.Y+3.5)
			c.Add(`<path class="graph-lost" d="M% %l6 6m0-6-6 6"/>`, x+0.5, middle.Y-3)
		}
	}
	c.Add(`</g>`)
}

// count draws the number of partitions, over a line that says how many are stored or done.
func (c *canvas) count(n *node) {
	middle := n.body.Centre()
	if n.compact {
		c.line(n.id+"-tally", "graph-tally", n.body.Right()-rowPadding, middle.Y+4)
		return
	}
	if n.changes() {
		c.line(n.id+"-count", "graph-count", middle.X, middle.Y-1)
	} else {
		c.Add(`<text class="graph-count" x="%" y="%">%</text>`, middle.X, middle.Y-1, n.first().Partitions)
	}
	if n.tallies() {
		c.line(n.id+"-tally", "graph-tally", middle.X, middle.Y+12)
	} else {
		c.Add(`<text class="graph-tally" x="%" y="%">%</text>`, middle.X, middle.Y+12, c.unit(n.first()))
	}
}

func (n *node) counts() bool { return n.cells == 0 && !n.slim }

func (n *node) tallies() bool { return n.cached || n.last || n.changes() || n.compact }

func (p *Picture) unit(r *history.RDD) string {
	return p.spoken(phrase{"graph.parts", [3]int{r.Partitions}})
}

// countText is the number of partitions and its unit, on one line.
func (p *Picture) countText(r *history.RDD) string {
	return strconv.Itoa(r.Partitions) + " " + p.unit(r)
}

// signs draws what sits on the corners of the body: visited, marked for caching, drawn elsewhere too, and partitioned.
func (c *canvas) signs(n *node) {
	b := n.body
	c.Add(`<g class="graph-visited"><circle cx="%" cy="%" r="6"/><path d="M% %l2 2 4-4.5"/></g>`, b.Right(), b.Y+2, b.Right()-3, b.Y+2.5)
	if n.cached {
		c.Add(`<path class="graph-persisted" d="M% %l5.5-6 5.5 6-5.5 6z"/>`, b.X-5, b.Y+2)
	}
	if n.shared {
		c.Add(`<path class="graph-shared" d="M% %h7v7h-7zM% %h7v7h-7z"/>`, b.X-5, b.Bottom()-8, b.X-2.5, b.Bottom()-5.5)
	}
	if c.joins && !n.slim {
		c.Add(`<g class="graph-partitioned"><circle cx="%" cy="%" r="6.5"/><text x="%" y="%">#</text></g>`, b.Right(), b.Bottom()-2, b.Right(), b.Bottom()+2)
	}
}
