package graph

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A canvas writes a picture, with any marks already in place.
type canvas struct {
	markup
	*view
	marks       Marks
	interactive bool

	labels []Label
	// skeleton is the first settled bytes of the markup, without their marks and labels.
	skeleton strings.Builder
	settled  int
}

func (p *Picture) canvas(marks Marks) *canvas { return &canvas{view: p.viewOf(marks), marks: marks} }

// vary is add for what is no part of the skeleton.
func (c *canvas) vary(template string, args ...any) {
	c.skeleton.WriteString(c.String()[c.settled:])
	c.add(template, args...)
	c.settled = c.Len()
}

// label writes an attribute of an element, or its text if the attribute is "".
func (c *canvas) label(id, attribute, value string) {
	c.labels = append(c.labels, Label{id, attribute, printable(value)})
	if attribute == "" {
		c.vary(`%`, value)
	} else {
		c.vary(` %="%"`, attribute, value)
	}
}

// open begins a group that marks can change. The caller closes the tag.
func (c *canvas) open(id, class string, subject vocab.Value) {
	c.add(`<g class="%"`, class)
	c.identify(id)
	if state := c.marks.Classes[id]; state != "" {
		c.vary(` data-state="%"`, state)
	}
	switch shown := c.marks.Subjects[id]; {
	case subject == nil || !c.interactive:
	case shown != "":
		c.vary(` data-subject="%"`, shown)
	default:
		c.label(id, "data-subject", vocab.SubjectOf(subject))
	}
}

// button closes the tag of a group that can be focused. Its title is its accessible name and its tooltip.
func (c *canvas) button(id, title string) {
	if !c.interactive {
		c.add(`>`)
		return
	}
	c.add(` role="button" tabindex="0"><title id="%">`, tipID(id))
	c.label(tipID(id), "", title)
	c.add(`</title>`)
}

// identify writes an id for the page to find. A file needs none, and may hold several pictures.
func (c *canvas) identify(id string) {
	if c.interactive {
		c.add(` id="%"`, id)
	}
}

// span writes text that marks can replace.
func (c *canvas) span(id, class string) {
	c.add(`<tspan class="%"`, class)
	c.marked(id)
	c.add(`</tspan>`)
}

// line is a span that has a line to itself.
func (c *canvas) line(id, class string, x, y float64) {
	c.add(`<text class="%" x="%" y="%"`, class, x, y)
	c.marked(id)
	c.add(`</text>`)
}

// marked closes a tag, and writes the text that the marks have for it.
func (c *canvas) marked(id string) {
	c.identify(id)
	c.add(`>`)
	c.vary(`%`, c.marks.Texts[id])
}
