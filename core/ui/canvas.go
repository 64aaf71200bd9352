package ui

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/camera"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	zoomStep = 1.25
	panStep  = 60
)

// canvas is the graph pane: its picture, its camera, and the pointers on it.
type canvas struct {
	picture  picture.Picture
	camera   camera.Camera
	pointers []pointer
	band     band
	// focused is what in the picture the keyboard or a click came to last.
	focused vocab.Value
}

type pointer struct {
	id string
	at layout.Point
}

var canvasActions = actions{
	"select":           (*Page).selectSubject,
	"graph.partitions": func(p *Page, _ Event) { p.state.HidePartitions = !p.state.HidePartitions },
	"graph.written":    func(p *Page, _ Event) { p.state.JVMRDDs, p.state.Unfolded = !p.state.JVMRDDs, nil },
	"graph.job":        (*Page).pickJob,
	"graph.fold":       func(p *Page, e Event) { p.state.Unfolded = toggled(p.state.Unfolded, number(e.Arg)) },
	"graph.down":       (*Page).pressCanvas,
	"graph.move":       (*Page).dragCanvas,
	"graph.up":         (*Page).releaseCanvas,
	"graph.zoom":       onCanvas((*canvas).zoom),
	"graph.pan":        onCanvas((*canvas).pan),
	"graph.wheel":      (*Page).wheel,
	"graph.fit":        onCanvas(func(c *canvas, _ Event) { c.camera.Fit() }),
	"graph.resized":    onCanvas(func(c *canvas, e Event) { c.camera.Width, c.camera.Height = e.X, e.Y }),
	"graph.focused":    onCanvas((*canvas).focus),
}

// onCanvas makes an action that moves only the camera.
func onCanvas(action func(*canvas, Event)) func(*Page, Event) {
	return func(p *Page, e Event) {
		action(&p.canvas, e)
		p.unchanged = true
	}
}

func toggled(list []int, item int) []int {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(slices.Clone(list), i, i+1)
	}
	return append(slices.Clone(list), item)
}

func (p *Page) selectSubject(e Event) {
	subject := vocab.ParseSubject(e.Arg)
	if p.state.Mode == state.Lessons && p.answerWith(subject) {
		return
	}
	p.canvas.focused, p.state.SelectionTold = subject, true
	site, picked := e.Fields["site"], p.state.PickedSite()
	if subject == p.state.Selected && (site == "" || picked == nil || *picked == number(site)) {
		subject = nil
	}
	p.selectAt(subject, site)
	if p.state.Mode == state.EventLog {
		p.visitSelection()
	}
	p.refocusInspector()
}

// selectAt selects a thing. A site says which of the operators in a PythonRDD is meant.
func (p *Page) selectAt(subject vocab.Value, site string) {
	p.state.Selected, p.state.Builder.Selection = subject, nil
	if site != "" {
		p.pickCall(number(site))
	}
}

func (p *Page) pickJob(e Event) {
	if job := p.state.Run.History.Job(number(e.Value)); job != nil && e.Value != "all" {
		p.pauseAt(job.From)
		return
	}
	p.state.Overview = true
}

func (c *canvas) focus(e Event) {
	c.focused = vocab.ParseSubject(e.Arg)
	c.camera.Follow(c.picture.BoundsOf(c.focused))
}

func (c *canvas) press(e Event) {
	c.pointers = append(c.pointers, pointer{e.Value, layout.Point{X: e.X, Y: e.Y}})
}

func (c *canvas) release(e Event) {
	c.pointers = slices.DeleteFunc(c.pointers, func(p pointer) bool { return p.id == e.Value })
}

// drag pans with one pointer, and zooms with two.
func (c *canvas) drag(e Event) {
	i := slices.IndexFunc(c.pointers, func(p pointer) bool { return p.id == e.Value })
	if i < 0 {
		return
	}
	from, to := c.pointers[i].at, layout.Point{X: e.X, Y: e.Y}
	c.pointers[i].at = to
	if len(c.pointers) == 2 {
		other := c.pointers[1-i].at
		c.camera.Zoom(distance(to, other)/distance(from, other), other)
		return
	}
	c.camera.Pan(to.X-from.X, to.Y-from.Y)
}

func distance(a, b layout.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func (c *canvas) zoom(e Event) {
	factor := zoomStep
	if e.Arg == "out" {
		factor = 1 / zoomStep
	}
	c.camera.Zoom(factor, layout.Point{X: c.camera.Width / 2, Y: c.camera.Height / 2})
}

func (c *canvas) pan(e Event) {
	towards := map[string]layout.Point{"left": {X: 1}, "right": {X: -1}, "up": {Y: 1}, "down": {Y: -1}}[e.Arg]
	c.camera.Pan(towards.X*panStep, towards.Y*panStep)
}

func (p *Page) wheel(e Event) {
	pinch := e.Value == "pinch"
	if p.state.Embed && !pinch {
		p.ignored = true // the page around it must still scroll
		return
	}
	perPixel := 0.002
	if pinch {
		perPixel = 0.01
	}
	p.canvas.camera.Zoom(math.Exp(-max(-100, min(e.Amount, 100))*perPixel), layout.Point{X: e.X, Y: e.Y})
	p.unchanged = true
}
