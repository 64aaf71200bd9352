package graph

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A broadcast is no dependency, so it has no edge. It is a tag under each RDD whose functions use it.

const (
	tagHeight, tagPitch = 17, 20
	tagSign             = 15 // the room for its sign
)

// broadcastsOf returns those that a drawn record uses. The last RDD of a job also stands for the action's function.
func (p *Picture) broadcastsOf(r *history.RDD) (used []*history.Broadcast) {
	job := p.history.Job(p.options.Job)
	for _, b := range p.history.Broadcasts {
		uses := slices.Contains(r.Call.Broadcasts, b.ID)
		if p.operators[r] == nil {
			_, uses = slices.BinarySearch(b.RDDs, r.ID)
		}
		if uses || job != nil && job.RDD == r.ID && !p.isFused(r) && slices.Contains(b.Jobs, job.ID) {
			used = append(used, b)
		}
	}
	return used
}

func (p *Picture) broadcastName(b *history.Broadcast) string {
	return cmp.Or(b.Name, p.say.Say("graph.broadcast.unnamed"))
}

func (p *Picture) tagWidth(b *history.Broadcast) float64 {
	return textWidth(shorten(p.broadcastName(b), labelSize), labelSize) + tagSign + 12
}

func (c *canvas) tags(n *node) {
	for i, b := range n.broadcasts {
		width := c.tagWidth(b)
		r := Rect{X: n.body.Centre().X - width/2, Y: n.rect.Bottom() - float64(len(n.broadcasts)-i)*tagPitch + tagPitch - tagHeight, W: width, H: tagHeight}
		c.Add(`<g class="graph-broadcast"><title>%</title><rect % rx="8.5"/>`, c.say.Say("graph.broadcast", vocab.Text(c.broadcastName(b)), vocab.Line(b.Site.Line)), r)
		c.Add(`<path d="M% %h1m2-3a4.5 4.5 0 0 1 0 6m3-8a7.5 7.5 0 0 1 0 10"/>`, r.X+6, r.Centre().Y)
		c.Add(`<text x="%" y="%">%</text></g>`, r.Centre().X+tagSign/2-1, r.Y+12.5, shorten(c.broadcastName(b), labelSize))
	}
}
