package frames

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (f *Front) StandIn(at *value.Call) Value {
	c := f.newCall(at)
	return c.do(func() Value { return c.standIn(at.NameSpan, at.Name) })
}

// standIn is a table that is not here, for a DataFrame whose source the program does not show.
func (c *call) standIn(at vocab.Span, name string) *frame {
	c.Note(&value.Gap{At: at, Message: vocab.Say("frames.standIn", vocab.Code(name))})
	table := c.frameOf(c.spark.Session().Missing(value.Shorten(name)))
	table.used = true // it has no plan of its own to show
	return table
}

func (f *Front) Idle() bool { return !f.acted && !f.spark.Acted() }

// maxStandInActions bounds the assumptions that a program without an action brings.
const maxStandInActions = 5

// Conclude collects the last frames of which the program made nothing further. Those that it named come first.
func (f *Front) Conclude() {
	if !f.Idle() || len(f.built) == 0 {
		return
	}
	ends := slices.DeleteFunc(slices.Clone(f.built), func(end *frame) bool { return end.used })
	if named := slices.DeleteFunc(slices.Clone(ends), func(end *frame) bool { return end.name == "" }); len(named) > 0 {
		ends = named
	}
	for _, end := range ends[max(len(ends)-maxStandInActions, 0):] {
		c := f.callAt(end.at, "collect")
		name := cmp.Or(end.name, value.Shorten(c.Source(end.at)))
		question := value.Question{Topic: "action", Subject: name, Default: Bool(true), OnlyGraph: true, Message: vocab.Say("frames.assume.action", vocab.Code(name))}
		if c.Assume(end.at, question) == Bool(true) {
			c.do(func() Value { return end.values(c, end.Collect()) })
		}
	}
}
