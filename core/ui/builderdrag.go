package ui

import (
	"fmt"

	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A band is a drag that began on an RDD. Let go on another, it combines the two.
type band struct {
	from  vocab.Value // nil if there is none
	site  string      // of the operator whose box that was
	start layout.Point
}

// pressCanvas begins a band on an RDD. Elsewhere, or with a second finger, the pointers move the camera.
func (p *Page) pressCanvas(e Event) {
	c := &p.canvas
	p.dropBand()
	c.press(e)
	if r := p.state.RDDOf(vocab.ParseSubject(e.Arg)); r != nil && len(c.pointers) == 1 && p.state.Buildable() && p.state.ShownPicture() == state.Stages && !p.state.Stale() {
		c.band = band{vocab.RDD(r.ID), e.Fields["site"], c.camera.InDrawing(c.pointers[0].at)}
	}
}

func (p *Page) dragCanvas(e Event) {
	c := &p.canvas
	if p.unchanged = true; c.band.from == nil {
		c.drag(e)
		return
	}
	c.pointers[0].at = layout.Point{X: e.X, Y: e.Y}
	end := c.camera.InDrawing(c.pointers[0].at)
	path := fmt.Sprintf("M%.1f %.1fL%.1f %.1f", c.band.start.X, c.band.start.Y, end.X, end.Y)
	if target := p.bandTarget(e); target != nil {
		r := c.picture.BoundsOf(target)
		path += fmt.Sprintf("M%.1f %.1fh%.1fv%.1fh%.1fz", r.X, r.Y, r.W, r.H, -r.W)
	}
	p.do(SetAttribute{"graph-band", "d", path})
}

func (p *Page) releaseCanvas(e Event) {
	begun, to := p.canvas.band, p.bandTarget(e)
	p.dropBand()
	p.canvas.release(e)
	if to == nil {
		return
	}
	p.unchanged = false
	p.selectAt(begun.from, begun.site)
	p.openBuilder(state.CombineMenu)
	if site := e.Fields["site"]; site != "" {
		p.state.Builder.Other = number(site)
	} else if call, ok := p.state.CallMeantBy(to); ok {
		p.state.Builder.Other = call.Site.Start
	}
}

// bandTarget returns the other RDD that a band's pointer is over, or nil.
func (p *Page) bandTarget(e Event) vocab.Value {
	from, r := p.canvas.band.from, p.state.RDDOf(vocab.ParseSubject(e.Arg))
	if from == nil || r == nil || from == vocab.RDD(r.ID) && p.canvas.band.site == e.Fields["site"] {
		return nil
	}
	return vocab.RDD(r.ID)
}

func (p *Page) dropBand() {
	if p.unchanged = true; p.canvas.band.from != nil {
		p.canvas.band = band{}
		p.do(SetAttribute{"graph-band", "d", ""})
	}
}
