package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const stagePairsPerPage = 10

func (s screen) logCompareDialog() g.Node {
	c := s.Log.Comparison
	return s.dialog("log.compare.title", h.Div(h.ID("log-comparison"),
		h.Div(
			g.Map([]int{0, 1}, func(side int) g.Node {
				told := c.Reports[side]
				return g.Group{h.P(s.text("log.compare.side", logreport.SideName(side), told.Title())), g.Map(told.Warnings, s.logWarning)}
			}),
			h.Table(h.Class("figures"),
				h.THead(h.Tr(g.Map([]vocab.Value{vocab.Say("log.compare.figure"), logreport.SideName(0), logreport.SideName(1), vocab.Say("log.compare.change")}, s.columnHeading))),
				h.TBody(g.Map(c.Totals, func(d logreport.Difference) g.Node {
					return h.Tr(h.Th(h.Scope("row"), s.phrase(d.Name)), h.Td(s.phrase(d.Sides[0])), h.Td(s.phrase(d.Sides[1])), h.Td(s.phrase(d.Change())))
				}))),
		),
		h.Div(g.Iff(len(c.Stages) > 0, s.stagePairs), g.Iff(len(c.Plans)+c.SamePlans > 0, s.planPairs)),
	))
}

func (s screen) columnHeading(name vocab.Value) g.Node { return h.Th(h.Scope("col"), s.phrase(name)) }

func (s screen) stagePairs() g.Node {
	pairs, pager := paged(s, "log.stagePairs", s.Log.Comparison.Stages, stagePairsPerPage, stayPut)
	return g.Group{
		h.Div(h.Class("log-head"), h.H3(s.text("log.compare.stages")), pager),
		h.Div(h.Class("log-table"), scrolls(), h.Role("region"), s.label("log.compare.stages"), h.Table(
			h.THead(h.Tr(s.columnHeading(vocab.Say("log.column.name")), g.Map(pairs[0].Figures, func(d logreport.Difference) g.Node { return s.columnHeading(d.Name) }))),
			h.TBody(g.Map(pairs, func(pair logreport.StagePair) g.Node {
				return h.Tr(h.Td(h.Class("cell-name"), g.Text(pair.Name)), g.Map(pair.Figures, func(d logreport.Difference) g.Node { return h.Td(s.phrase(d.Both())) }))
			})),
		)),
	}
}

// planPairs shows one query at a time.
func (s screen) planPairs() g.Node {
	c := s.Log.Comparison
	pairs, pager := paged(s, "log.planPairs", c.Plans, 1, stayPut)
	return g.Group{
		h.Div(h.Class("log-head"), h.H3(s.text("log.compare.plans")), pager),
		h.P(h.Class("hint"), s.phrase(c.PlanCounts())),
		g.Map(pairs, func(pair logreport.PlanPair) g.Node {
			return h.Div(h.Class("log-plans"), g.Map([]int{0, 1}, func(side int) g.Node {
				q := pair.Queries[side]
				if q == nil {
					return h.Div()
				}
				return h.Div(h.P(s.text("log.compare.side", logreport.SideName(side), vocab.Say("log.text.query", vocab.Number(q.ID), vocab.Text(q.Label)))),
					h.Ul(g.Map(pair.Outlines[side], func(line logreport.PlanLine) g.Node {
						return s.planLine(line, c.Reports[side].Figures(q, line.Operator), []string{"del", "ins"}[side])
					})))
			}))
		}),
	}
}

// planLine puts an operator that only this side has in an element of the kind mark.
func (s screen) planLine(line logreport.PlanLine, figures vocab.List, mark string) g.Node {
	if !line.Differs {
		mark = "span"
	}
	return h.Li(css("--depth:%d", line.Depth), classes(when(line.Branch, "branch")), h.Title(line.Detail), g.El(mark,
		h.B(g.Text(line.Name)), g.Map(figures, func(figure vocab.Value) g.Node { return g.Text(" · " + s.say.Text(figure)) }), h.Code(g.Text(line.Detail))))
}
