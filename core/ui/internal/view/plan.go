package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// planPicker offers each version of the query that is shown, and the last version of the queries around it. Its values are steps.
func (s screen) planPicker() g.Node {
	shown := s.ShownPlan()
	choices := func(q *history.Query) g.Node {
		name := s.say.Text(insight.NameOfQuery(q))
		if q != shown.Query {
			return option(q.Final().Step, false, g.Text(name))
		}
		var versions g.Group
		for i, plan := range q.Plans {
			versions = append(versions, option(plan.Step, i == shown.Version, g.Text(s.say.Text(insight.NameOfPlan(plan)))))
		}
		return h.OptGroup(g.Attr("label", name), versions)
	}
	queries := s.Run.History.Queries
	return h.Select(onChange("plan.version"), s.label("planPicture.shown"),
		g.If(shown.Version < 0, option(s.Step, true, s.text("planPicture.none"))),
		g.Map(offered(queries, slices.Index(queries, shown.Query)), choices))
}

// operatorInBrief is the narration of a selected operator, for where there is no inspector.
func (s screen) operatorInBrief() g.Node {
	why := s.Insight().Explain(s.Selected)
	var told vocab.Value
	for _, reason := range why.Reasons[:min(2, len(why.Reasons))] {
		told = vocab.Say("planPicture.then", told, reason)
	}
	return s.sentence(vocab.Say("planPicture.phaseIs", vocab.Code(s.SelectedOperator().Name), told))
}
