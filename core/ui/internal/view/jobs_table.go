package view

import (
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// headings is the head of a table.
func (s screen) headings(keys ...string) g.Node {
	return h.THead(h.Tr(g.Map(keys, func(key string) g.Node { return h.Th(h.Scope("col"), s.text(key)) })))
}

// timeLink is a time that takes the cursor to its step.
func (s screen) timeLink(step int, at time.Duration) g.Node {
	return h.Button(h.Class("time-link"), act("seek", step), s.tip("dock.goToStep", vocab.Number(step)), g.Text(s.say.Text(logreport.Moment(at))))
}

// elapsed is how long something has taken by the cursor.
func (s screen) elapsed(period trace.Period, start, end time.Duration) g.Node {
	if period.Holds(s.Step) {
		end = s.now()
	}
	return g.Text(s.say.Text(vocab.Duration(max(0, end-start))))
}

// bytesCell is blank for none, as in the Spark UI.
func (s screen) bytesCell(bytes int64) g.Node {
	return h.Td(g.If(bytes > 0, g.Text(s.say.Text(vocab.Bytes(bytes)))))
}

func statusCell(status string) g.Node {
	return h.Td(h.Span(h.Class("status status-"+strings.ToLower(status)), g.Text(status)))
}

func (s screen) table(title vocab.Message, pager g.Node, parts ...g.Node) g.Node {
	return g.Group{
		h.Div(h.Class("detail-head"), h.Span(h.Class("eyebrow"), g.Text(s.say.Text(title))), pager),
		h.Table(h.Aria("label", s.say.Text(title)), g.Group(parts)),
	}
}

// tableRow begins with the id, which selects its thing.
func (s screen) tableRow(thing vocab.Value, id string, shown bool, cells ...g.Node) g.Node {
	return h.Tr(classes(when(s.Selected == thing, "selected"), when(shown, "shown")), g.If(s.Selected == thing, reveal(vocab.SubjectOf(thing))),
		h.Th(h.Scope("row"), h.Button(h.Class("row-id"), subject(thing), s.label("dock.select", thing), g.Text(id))), g.Group(cells))
}

// failureRow goes under its row, where the Spark UI has a last column: the dock is too narrow for one.
func (s screen) failureRow(key string, failure vocab.Message, columns int) g.Node {
	return g.If(failure.Key != "", h.Tr(h.Class("reason-row"), h.Td(), h.Td(h.ColSpan(strconv.Itoa(columns-1)), h.Strong(s.text(key)), g.Text(" "), s.sentence(failure))))
}
