package ui

import (
	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var rowActions = actions{
	"rows.move": (*Page).moveAmongRows,
	// "rows.show" takes a step.
	"rows.show": func(p *Page, e Event) {
		p.pauseAt(number(e.Arg))
		p.state.Picture, p.state.Area = state.Rows, state.GraphArea
	},
}

// rowOptions is zero while another picture is shown, which need not be drawn again when they change.
func (p *Page) rowOptions() rows.Options {
	s := &p.state
	if s.ShownPicture() != state.Rows {
		return rows.Options{}
	}
	return rows.Options{Part: s.Flow().PartAt(s.Job(), s.ShownStep()), Pane: p.canvas.camera.Room()}
}

// moveAmongRows selects and focuses the row that an arrow key leads to from the one in focus.
func (p *Page) moveAmongRows(e Event) {
	drawn, isRows := p.canvas.picture.(*rows.Picture)
	from, isRow := p.canvas.focused.(vocab.Row)
	if !isRows || !isRow {
		return
	}
	to := drawn.Neighbour(from, e.Arg, p.state.ShownStep())
	p.state.Selected, p.state.SelectionTold, p.canvas.focused = to, true, to
	p.do(Focus{"#" + rows.ElementOf(to)})
}
