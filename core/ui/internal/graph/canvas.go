package graph

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A markup can also draw strands.
type markup struct{ picture.Markup }

// A canvas writes a picture, with any marks already in place.
type canvas struct {
	markup
	*view
	marks       Marks
	interactive bool
}

func (p *Picture) canvas(marks Marks) *canvas { return &canvas{view: p.viewOf(marks), marks: marks} }

// open begins a group that marks can change. The caller closes the tag.
func (c *canvas) open(id, class string, subject vocab.Value) {
	c.Add(`<g class="%"`, class)
	c.identify(id)
	if state := c.marks.Classes[id]; state != "" {
		c.Add(` data-state="%"`, state)
	}
	if subject != nil && c.interactive {
		c.Add(` data-subject="%"`, cmp.Or(c.marks.Subjects[id], vocab.SubjectOf(subject)))
	}
}

// button closes the tag of a group that can be focused. Its title is its accessible name and its tooltip.
func (c *canvas) button(id, title string) {
	if !c.interactive {
		c.Add(`>`)
		return
	}
	c.Add(` role="button" tabindex="0"><title id="%">%</title>`, tipID(id), title)
}

// identify writes an id for the page to find. A file needs none, and may hold several pictures.
func (c *canvas) identify(id string) {
	if c.interactive {
		c.Add(` id="%"`, id)
	}
}

// span writes text that marks can replace.
func (c *canvas) span(id, class string) {
	c.Add(`<tspan class="%"`, class)
	c.marked(id)
	c.Add(`</tspan>`)
}

// line is a span that has a line to itself.
func (c *canvas) line(id, class string, x, y float64) {
	c.Add(`<text class="%" x="%" y="%"`, class, x, y)
	c.marked(id)
	c.Add(`</text>`)
}

// marked closes a tag, and writes the text that the marks have for it.
func (c *canvas) marked(id string) {
	c.identify(id)
	c.Add(`>%`, c.marks.Texts[id])
}
