package ui

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/machines"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/plan"
	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

var pictureActions = actions{
	"picture":      func(p *Page, e Event) { p.state.Picture = state.Picture(e.Arg) },
	"picture.turn": func(p *Page, e Event) { p.turnPicture(number(e.Arg)) },
	"plan.version": func(p *Page, e Event) { p.pauseAt(number(e.Value)) },
}

// drawPicture lays out the picture that is shown. It is called again when the run, the language or an option changes.
func (p *Page) drawPicture(options graph.Options) picture.Picture {
	p.canvas.camera.Least = 0
	switch p.state.ShownPicture() {
	case state.Rows:
		p.canvas.camera.Least = rows.LeastScale
		return p.state.Flow().Draw(p.state.Speaker(), p.rowOptions())
	case state.Machines:
		p.canvas.camera.Least = machines.LeastScale
		return machines.Draw(p.state.Run, p.state.Flow(), p.state.Speaker(), p.machineOptions(options.Job))
	case state.Plan:
		p.canvas.camera.Least = plan.LeastScale
		return plan.Draw(p.state.Run.History, p.state.Speaker(), p.planOptions())
	default:
		p.canvas.camera.Least = graph.Legible
		return graph.Draw(p.state.Run.History, p.state.Speaker(), options)
	}
}

// machineOptions is zero while another picture is shown, which need not be drawn again when they change.
func (p *Page) machineOptions(job int) machines.Options {
	if p.state.ShownPicture() != state.Machines {
		return machines.Options{}
	}
	room := p.canvas.camera.Room()
	return machines.Options{Job: job, Width: room.X, Height: room.Y, Breakable: p.state.CanBreak() && p.state.Shows(state.Cluster)}
}

// planOptions is zero likewise.
func (p *Page) planOptions() (options plan.Options) {
	if p.state.ShownPicture() == state.Plan {
		options = p.state.ShownPlan()
		options.Room = p.canvas.camera.Room()
	}
	return options
}

func (p *Page) turnPicture(by int) {
	p.state.Picture = neighbour(p.state.OfferedPictures(), p.state.ShownPicture(), by)
	p.do(Focus{"#picture-" + string(p.state.Picture)})
}

// neighbour returns the tab that is some places from the open one, going round at the ends.
func neighbour[T comparable](tabs []T, open T, by int) T {
	return tabs[(max(0, slices.Index(tabs, open))+by+len(tabs))%len(tabs)]
}

// lookAs shows the picture and the depth that work was saved with. A bare scenario, such as an example, leaves them as they are.
func (p *Page) lookAs(work save.Work) {
	if work.Moment.Function != "" || work.Picture != "" || work.Depth != "" || work.JVMRDDs {
		p.state.JVMRDDs = work.JVMRDDs
		p.state.Picture, p.state.Depth = cmp.Or(state.Picture(work.Picture), state.Stages), trace.DepthNamed(work.Depth)
	}
}
