// Package picture says what the graph pane asks of a picture, and has what all pictures share.
//
// One run has several pictures, always at the same step and with the same selection. To add one, implement Picture
// in a package of its own, name it in state.OfferedPictures and in the catalogs ("picture.NAME"), and draw it in ui's
// drawPicture. Tabs, links, pan, zoom, Fit and export then work. A stylesheet for it is static/css/graph-NAME.css.
package picture

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Rect is a rectangle in the coordinates of the element graph-world.
type Rect = layout.Rect

// A Picture is laid out once for a run and a job, with room for all that will appear, so that nothing shifts between steps.
// What it shows is a pure function of the State: a jump, a link and an export need no earlier step.
type Picture interface {
	// Title is its accessible name, and the title of its file.
	Title() string
	// Bounds returns the rectangle that holds all of it.
	Bounds() Rect
	// BoundsOf returns the rectangle around a thing, which is empty if the thing is not drawn.
	BoundsOf(vocab.Value) Rect
	// Marks returns what differs from step to step.
	Marks(State) Marks
	// Contents returns the SVG elements that are drawn once, with the classes, texts and subjects of marks in place.
	// They have ids and buttons only if they are live, that is, in the page.
	Contents(marks Marks, live bool) string
	// List returns HTML that tells a screen reader what is drawn at a step.
	List(step int) string
}

// State is where the reader is.
type State struct {
	Trace    *trace.Trace // nil for an event log
	Step     int
	Frame    *trace.Frame // the selected frame, or nil for the step's own
	Selected vocab.Value
	// Site is where in the program the operator is by whose box the selection was made, if it was.
	Site   *int
	Picked vocab.List // the things chosen so far in answer to a question
	Quiet  bool       // a prediction is open, so nothing may give its answer away
	// Still is set for a picture that is not the page's live one, and so needs no ids or buttons.
	Still bool
}

// Marks is all that differs between two steps of one picture. The page sends only what changed.
//
// A large picture draws its elements once and switches them by Classes and Texts. A small one may simply write its Scene.
type Marks struct {
	// Classes maps an element's id to its attribute data-state. Other elements have none.
	Classes map[string]string
	// Texts maps an element's id to its text.
	Texts map[string]string
	// Subjects maps an element's id to its attribute data-subject, which is what a click on it selects.
	Subjects map[string]string
	// Scene is SVG elements above the Contents. It is morphed, so an element that keeps its id keeps the focus.
	Scene string
	// Layers maps the id of an empty element of the live Contents to what it holds. They are morphed as the Scene is, each by itself.
	Layers map[string]string
	// Overlay is SVG elements above the Scene, which screen readers pass over.
	Overlay string
	// Focus is what the view should keep in sight. It is empty if anything will do.
	Focus Rect
	// Turns says which iteration each folded loop shows. Only the picture itself reads it.
	Turns []int
}

// SVG draws a picture for the page, with its scene and overlay still empty.
// It has no viewBox: the page pans and zooms graph-world.
func SVG(p Picture, marks Marks) string {
	var svg Markup
	svg.Add(`<svg class="graph" role="group" aria-label="%"><g id="graph-world">`, p.Title())
	return svg.String() + p.Contents(marks, true) +
		`<g id="graph-scene"></g><g id="graph-overlay" aria-hidden="true"></g><path id="graph-band"/></g></svg>`
}
