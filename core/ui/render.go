package ui

import (
	"fmt"
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/plan"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/ui/internal/view"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// drawn is what the browser already shows, so that Render sends only what differs.
type drawn struct {
	current   bool
	document  SetDocument
	markup    string
	drawing   drawing
	pane      [2]float64
	marks     picture.Marks
	list      string
	selected  vocab.Value
	transform string
	motion    motion
	fileText  fileText
}

// A drawing is all that a picture depends on.
type drawing struct {
	run               *engine.Result
	language, options string
	job               int
	picture           state.Picture
	plan              plan.Options
}

// onlyChangesScene reports whether both are of one run's machines or plans, which are all in the scene.
func (d drawing) onlyChangesScene(old drawing) bool {
	return (d.picture == state.Machines || d.picture == state.Plan) && d.picture == old.picture && d.run == old.run && d.language == old.language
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
		p.renderFileText()
	}
	p.renderGraph()
	p.renderMotion()
	p.drawn.current = true
	p.vetAdvice()
}

func (p *Page) renderMarkup() {
	document := SetDocument{Title: p.title(), Language: p.state.Catalog.Language, Theme: p.theme()}
	if changed(&p.drawn.document, document) {
		p.do(document)
	}
	if changed(&p.drawn.markup, view.Page(&p.state)) {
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
	options.AsWritten, options.Room = !p.state.JVMRDDs, p.canvas.camera.Room()
	if job := p.state.Job(); job != nil {
		options.Job = job.ID
	}
	if camera := &p.canvas.camera; camera.Height > 0 {
		options.Aspect = math.Round(2*camera.Width/camera.Height) / 2 // coarse, so that resizing seldom moves anything
	}
	return options
}

func (p *Page) graphState() picture.State {
	s := p.state.Session
	where := picture.State{Trace: s.Run.Trace, Step: s.Step, Frame: s.Frame, Selected: s.SelectedFor(p.state.ShownPicture()), Quiet: s.Quiet}
	where.Site = p.state.PickedSite()
	if s.Quiet {
		where.Picked = p.state.Lesson.Picked
	}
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
	redrawn := changed(&p.drawn.drawing, drawing{p.state.Run, p.state.Catalog.Language, fmt.Sprint(options, p.rowOptions(), p.machineOptions(options.Job)), options.Job, p.state.ShownPicture(), p.planOptions()})
	if redrawn {
		c.picture = p.drawPicture(options)
		if now := p.drawn.drawing; now.onlyChangesScene(old.drawing) {
			p.renderMarks(c.picture.Marks(p.graphState())) // which morphs them, so the keyboard keeps its place
		} else {
			p.renderPicture()
		}
		if old.drawing.job != options.Job || old.drawing.picture != p.drawn.drawing.picture {
			c.camera.Release()
		}
	} else if !old.current {
		p.renderMarks(c.picture.Marks(p.graphState()))
	}
	reframed := changed(&p.drawn.pane, [2]float64{c.camera.Width, c.camera.Height}) || redrawn
	if reframed {
		c.camera.Frame(c.picture.Bounds())
	}
	if reframed || old.marks.Focus != p.drawn.marks.Focus {
		c.camera.Follow(p.drawn.marks.Focus)
	}
	if changed(&p.drawn.selected, p.state.Selected) && p.state.Selected != nil {
		c.camera.Follow(c.picture.BoundsOf(p.graphState().Selected))
	}
	if changed(&p.drawn.transform, c.camera.Transform()) {
		p.do(SetAttribute{"graph-world", "transform", p.drawn.transform})
	}
}

func (p *Page) renderPicture() {
	marks := p.canvas.picture.Marks(p.graphState())
	p.do(SetMarkup{"graph-canvas", picture.SVG(p.canvas.picture, marks)})
	p.drawn.marks, p.drawn.transform = marks, ""
	p.drawn.marks.Scene, p.drawn.marks.Layers, p.drawn.marks.Overlay = "", nil, "" // which the SVG leaves out
	p.renderMarks(marks)
}

func (p *Page) renderMarks(marks picture.Marks) {
	old := p.drawn.marks
	for _, id := range differing(old.Classes, marks.Classes) {
		p.do(SetAttribute{id, "data-state", marks.Classes[id]})
	}
	for _, id := range differing(old.Subjects, marks.Subjects) {
		p.do(SetAttribute{id, "data-subject", marks.Subjects[id]})
	}
	for _, id := range differing(old.Texts, marks.Texts) {
		p.do(SetText{id, marks.Texts[id]})
	}
	if old.Scene != marks.Scene {
		p.do(MorphScene{"graph-scene", marks.Scene})
	}
	for _, id := range differing(old.Layers, marks.Layers) {
		p.do(MorphScene{id, marks.Layers[id]})
	}
	if old.Overlay != marks.Overlay {
		p.do(SetMarkup{"graph-overlay", marks.Overlay})
	}
	p.drawn.marks = marks
	if changed(&p.drawn.list, p.canvas.picture.List(p.graphState().Step)) {
		p.do(SetMarkup{"graph-list", p.drawn.list})
	}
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
