package ui

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/ui/internal/view"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// drawn is what the browser already shows, so that Render sends only what differs.
type drawn struct {
	current   bool
	document  SetDocument
	markup    string
	steady    view.Steady
	drawing   drawing
	pane      [2]float64
	skeleton  string
	marks     graph.Marks
	tips      map[string]string
	list      string
	lagging   bool
	selected  vocab.Value
	transform string
}

// A drawing is all that a picture depends on.
type drawing struct {
	run               *engine.Result
	language, options string
	job               int
}

// Render returns the effects that bring the browser up to date.
func (p *Page) Render() []Effect {
	if !p.survive(p.render) {
		// Whatever could not be drawn is put away, so that the message can be.
		p.show(state.EmptyRun())
		p.state.Step, p.state.Selected, p.state.Popup, p.effects, p.drawn = 0, nil, "", nil, drawn{}
		p.render()
	}
	effects := p.effects
	p.effects = nil
	return effects
}

func (p *Page) render() {
	if !p.drawn.current {
		p.renderMarkup()
		p.renderEditor()
	}
	p.renderGraph()
	p.drawn.current = true
}

func (p *Page) renderMarkup() {
	document := SetDocument{Title: p.title(), Language: p.state.Catalog.Language, Theme: p.theme()}
	if changed(&p.drawn.document, document) {
		p.do(document)
	}
	if p.drawn.steady == nil {
		p.drawn.steady = view.Steady{}
	}
	if changed(&p.drawn.markup, view.Page(&p.state, p.drawn.steady)) {
		p.do(Morph{p.drawn.markup})
	}
}

func (p *Page) title() string {
	if lesson := p.state.Lesson.Current; lesson != nil && p.state.Mode == state.Lessons {
		return lesson.Title.In(p.state.Catalog.Language) + " · Stagewalk"
	}
	return p.state.Speaker().Say("header."+string(p.state.Mode)) + " · Stagewalk"
}

// changed sets *old to value, and reports whether that made a difference.
func changed[T comparable](old *T, value T) bool {
	differs := *old != value
	*old = value
	return differs
}

func (p *Page) graphOptions() graph.Options {
	options := graph.Options{Job: graph.Lineage, HidePartitions: p.state.HidePartitions, Unfolded: p.state.Unfolded}
	if job := p.state.Job(); job != nil {
		options.Job = job.ID
	}
	if camera := &p.canvas.camera; camera.Height > 0 {
		options.Aspect = math.Round(2*camera.Width/camera.Height) / 2 // coarse, so that resizing seldom moves anything
	}
	return options
}

func (p *Page) graphState() graph.State {
	s := p.state.Session
	where := graph.State{Trace: s.Run.Trace, Step: s.Step, Frame: s.Frame, Selected: s.Selected, Quiet: s.Quiet}
	if s.Overview {
		where.Step, where.Frame = s.LastStep(), nil
	}
	if s.Overview || s.Run.Trace.Len() == 0 || p.stepTellsAnswer() {
		where.Trace = nil
	}
	return where
}

// renderGraph draws a picture once, and from then on only switches its marks.
func (p *Page) renderGraph() {
	c, old, options := &p.canvas, p.drawn, p.graphOptions()
	redrawn := changed(&p.drawn.drawing, drawing{p.state.Run, p.state.Catalog.Language, fmt.Sprint(options), options.Job})
	if redrawn {
		c.picture = graph.Draw(p.state.Run.History, p.state.Speaker(), options)
		p.renderPicture()
		if old.drawing.job != options.Job {
			c.camera.Release()
		}
	} else if !old.current {
		p.renderMarks(c.picture.Marks(p.graphState()))
	}
	if (redrawn || !old.current) && changed(&p.drawn.lagging, true) {
		p.do(After{Delay: longestLag, Event: Event{Action: "graph.list"}})
	}
	reframed := changed(&p.drawn.pane, [2]float64{c.camera.Width, c.camera.Height}) || redrawn
	if reframed {
		c.camera.Frame(c.picture.Bounds())
	}
	if reframed || old.marks.Focus != p.drawn.marks.Focus {
		c.camera.Follow(p.drawn.marks.Focus)
	}
	if changed(&p.drawn.selected, p.state.Selected) && p.state.Selected != nil {
		c.camera.Follow(c.picture.BoundsOf(p.state.Selected))
	}
	if changed(&p.drawn.transform, c.camera.Transform()) {
		p.do(SetAttribute{"graph-world", "transform", p.drawn.transform})
	}
}

// renderPicture shows a new picture, in the elements of the old one if they will do.
func (p *Page) renderPicture() {
	marks := p.canvas.picture.Marks(p.graphState())
	svg := p.canvas.picture.SVG(marks)
	p.drawn.tips = nil
	if changed(&p.drawn.skeleton, svg.Skeleton) {
		p.do(SetMarkup{"graph-canvas", svg.Markup})
		p.drawn.marks, p.drawn.transform, svg.Labels = marks, "", nil
		p.drawn.marks.Overlay = ""
	}
	p.renderMarks(marks)
	for _, label := range svg.Labels {
		if label.Attribute == "" {
			p.do(SetText{label.ID, label.Value})
		} else {
			p.do(SetAttribute{label.ID, label.Attribute, label.Value})
		}
	}
}

func (p *Page) renderMarks(marks graph.Marks) {
	old := p.drawn.marks
	for _, id := range differing(old.Classes, marks.Classes) {
		p.do(SetAttribute{id, "data-state", marks.Classes[id]})
	}
	for _, id := range differing(old.Subjects, marks.Subjects) {
		p.do(SetAttribute{id, "data-subject", marks.Subjects[id]})
	}
	p.renderTexts(old.Texts, marks.Texts)
	if old.Overlay != marks.Overlay {
		p.do(SetMarkup{"graph-overlay", marks.Overlay})
	}
	p.drawn.marks = marks
}

func (p *Page) renderTexts(old, texts map[string]string) {
	for _, id := range differing(old, texts) {
		p.do(SetText{id, texts[id]})
	}
}

// longestLag is how far what is out of sight may lag: the graph's tooltips, its list for screen readers, and
// the picker's other jobs. Nobody reaches them sooner than that after a move, and each would slow it.
const longestLag = 200 * time.Millisecond

func (p *Page) renderLagging(Event) {
	s := p.state.Session
	p.moved = changed(&s.FirstOffered, view.FirstToOffer(s.Run.History.Jobs, s.Step))
	p.drawn.lagging, p.unchanged = false, !p.moved
	if changed(&p.drawn.list, p.canvas.picture.List(p.graphState().Step)) {
		p.do(SetMarkup{"graph-list", p.drawn.list})
	}
	tips := p.canvas.picture.Tips(p.drawn.marks)
	p.renderTexts(p.drawn.tips, tips)
	p.drawn.tips = tips
}

// differing returns the keys whose values are not the same in both maps, sorted.
func differing(a, b map[string]string) []string {
	var keys []string
	for key := range a {
		if a[key] != b[key] {
			keys = append(keys, key)
		}
	}
	for key, value := range b {
		if _, seen := a[key]; !seen && value != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
