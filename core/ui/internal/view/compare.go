package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostChangedLines is how many of its own lines each side of a comparison shows.
const mostChangedLines = 8

// pinning offers to keep this run as the baseline, or to compare with the one that is kept.
func (s screen) pinning() g.Node {
	hint, buttons := "compare.hint", g.Group{s.button("compare.pin", "compare.pin")}
	switch pinned, unpin := s.Comparison.Pinned, s.button("compare.unpin", "compare.unpin"); {
	case pinned == s.Run:
		hint, buttons = "compare.pinned", g.Group{unpin}
	case pinned != nil:
		hint, buttons = "", g.Group{s.button("compare.open", "compare.open", h.Class("primary"), g.If(s.Comparison.Tried == nil, opens(state.CompareDialog))), unpin}
	}
	return s.block("pinning", "compare.block", h.Div(h.Class("group"), buttons), g.If(hint != "", h.P(h.Class("hint"), s.text(hint))))
}

func (s screen) compareDialog() g.Node {
	c := &s.Comparison
	var tried g.Node
	if c.Tried != nil {
		tried = h.Div(h.Class("advice"),
			h.H3(s.sentence(c.Tried.Title)),
			h.P(s.unlinked(c.Tried.Remedy)),
			g.If(len(s.Scenario.Faults) > 0, h.P(h.Class("caveat"), s.text("compare.withoutFaults"))),
			h.Div(h.Class("group"), s.button("compare.keep", "compare.keep", h.Class("primary")), s.button("compare.discard", "popup")),
		)
	}
	return s.dialog("compare.title", h.Div(classes("comparison", when(c.Sides[0].Wide && c.Sides[1].Wide, "stacked")),
		h.Div(tried, s.differences(), h.P(h.Class("hint"), s.text("compare.simulated"))),
		s.comparedRun(0, "compare.before", "del"),
		s.comparedRun(1, "compare.after", "ins"),
	))
}

func (s screen) differences() g.Node {
	var rows g.Group
	for _, d := range s.Comparison.Differences {
		change := s.text("compare.same")
		if d.Sign != 0 {
			change = g.Text([]string{"−", "", "+"}[d.Sign+1] + s.say.Text(d.Change))
		}
		rows = append(rows, h.Tr(g.If(d.Sign != 0, h.Class("differs")),
			h.Th(h.Scope("row"), s.phrase(d.Label)), h.Td(s.phrase(d.Before)), h.Td(s.phrase(d.After)), h.Td(change)))
	}
	return h.Table(h.Class("figures"), s.headings("compare.figure", "compare.before", "compare.after", "compare.change"), h.TBody(rows))
}

// comparedRun is one side: the settings and lines that only it has, in elements of the kind mark, and one of its jobs.
func (s screen) comparedRun(index int, key, mark string) g.Node {
	side := s.Comparison.Sides[index]
	s.say = s.Catalog.About(side.Run.History)
	var lines g.Group
	for _, setting := range side.Settings {
		lines = append(lines, g.El(mark, h.Div(s.unlinked(setting))))
	}
	for _, line := range side.Lines {
		lines = append(lines, g.El(mark, h.Span(g.Text(strconv.Itoa(line.Number))), h.Code(g.Text(line.Text))))
	}
	if more := len(lines) - mostChangedLines; more > 0 {
		lines = append(lines[:mostChangedLines], s.text("name.more", vocab.Number(more)))
	}
	problem := stoppedBy(side.Run)
	return h.Section(h.Class("compared"), s.label(key),
		h.Div(h.Class("group"), h.H3(s.text(key)), s.drawnPicker(index, key)),
		h.Div(h.Class("changed"), lines),
		h.Div(classes("picture", when(s.Comparison.Query >= 0, "full-size")), scrolls(),
			g.If(problem != nil, h.P(h.Class("caveat"), s.unlinked(vocab.Say("compare.incomplete", problem)))),
			g.Raw(side.Picture)),
	)
}

// drawnPicker chooses a side's job, or the query of both sides.
func (s screen) drawnPicker(index int, key string) g.Node {
	c := &s.Comparison
	side := c.Sides[index]
	action, choices := "compare.job", s.jobOptions(side.Run.History.Jobs, side.Job, side.Job)
	if queries := side.Run.History.Queries; c.Query >= 0 {
		queries = queries[:min(len(queries), len(c.Sides[1-index].Run.History.Queries))]
		action, choices = "compare.query", g.Map(offered(queries, c.Query), func(q *history.Query) g.Node {
			return option(slices.Index(queries, q), q == queries[c.Query], g.Text(s.say.Text(insight.NameOfQuery(q))))
		})
	}
	return g.If(len(choices) > 1, h.Select(onChange(action, index), s.label(action, vocab.Say(key)), choices))
}

// stoppedBy returns what kept a run from its end, or nil.
func stoppedBy(run *engine.Result) vocab.Value {
	for _, d := range run.Program.Diagnostics {
		if d.Severity == program.Error {
			return d.Message
		}
	}
	for _, notice := range run.Notices {
		if notice.Stopped {
			return notice.Message
		}
	}
	return nil
}
