package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const leastDockHeight, leastGraphHeight = 80, 120

var dockActions = actions{
	"dock":        func(p *Page, e Event) { p.state.Dock = state.Pane(e.Arg) },
	"dock.turn":   func(p *Page, e Event) { p.turnDock(number(e.Arg)) },
	"dock.grow":   func(p *Page, e Event) { p.growDock(number(e.Arg)) },
	"dock.down":   ignore,
	"dock.move":   func(p *Page, e Event) { p.growDock(-int(e.Y)) },
	"dock.up":     ignore,
	"dock.follow": (*Page).followEntry,
	"output.all": func(p *Page, _ Event) {
		p.state.Dock, p.state.Area = state.Output, state.DockArea
		p.pauseAt(p.state.LastStep())
	},
	"dock.page": (*Page).turnPage,
}

func ignore(p *Page, _ Event) { p.ignored = true }

func (p *Page) turnDock(by int) {
	tabs := slices.DeleteFunc(state.DockTabs(), func(tab state.Pane) bool { return !p.state.Shows(tab) })
	p.state.Dock = neighbour(tabs, p.state.Dock, by)
	p.do(Focus{"#tab-" + string(p.state.Dock)})
}

func (p *Page) growDock(by int) {
	by = min(by, int(p.canvas.camera.Height)-leastGraphHeight)
	p.state.DockHeight = max(leastDockHeight, cmp.Or(p.state.DockHeight, state.UsualDockHeight)+by)
}

// followEntry goes to the step of a log line or a call, and selects what that step is about.
func (p *Page) followEntry(e Event) {
	p.pauseAt(number(e.Arg))
	if step, ok := p.state.Current(); ok && len(step.Args) > 0 && vocab.SubjectOf(step.Args[0]) != "" {
		p.state.Selected = step.Args[0]
	}
}

// turnPage takes "LIST PAGE".
func (p *Page) turnPage(e Event) {
	view := &p.state.ClusterView
	if view.Pages == nil {
		view.Pages = map[string]state.TurnedPage{}
	}
	list, page, _ := strings.Cut(e.Arg, " ")
	view.Pages[list] = state.TurnedPage{Page: number(page), Step: p.state.Step}
}
