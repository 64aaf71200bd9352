package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// outlineRows is how many jobs and stages the outline shows at once.
const outlineRows = 12

// inspector explains what is selected, or else outlines the run.
func (s screen) inspector() g.Node {
	var content g.Node
	if story, isRow := s.SelectedRow(); isRow {
		content = s.rowStory(story)
	} else if why := s.Insight().Explain(s.Selected); why.Title != nil {
		content = s.explanation(why)
	} else if len(s.Run.History.Jobs) > 0 {
		content = s.overview()
	}
	return h.Div(h.ID("inspector"), h.TabIndex("-1"), content)
}

func (s screen) overview() g.Node {
	return s.block("outline", "inspector.outline",
		h.P(s.sentence(s.Insight().Total)),
		s.adviceLink(),
		s.outline("outline", s.Insight().Entries),
		h.P(h.Class("hint"), s.text("inspector.hint")),
	)
}

// whatToChange is the advice for the whole run, and the way to compare it with another.
func (s screen) whatToChange() g.Node {
	if explaining := s.Insight().Explain(s.Selected).Title != nil; explaining || kindOf(s.Selected) == "row" || len(s.Run.History.Jobs) == 0 {
		return g.Iff(s.Comparison.Pinned != nil, s.pinning)
	}
	return g.Group{s.adviceList(func(insight.Advice) bool { return true }), s.pinning()}
}

func (s screen) outline(list string, entries []insight.Entry) g.Node {
	shown, pager := paged(s, list, entries, outlineRows, stayPut)
	var rows g.Group
	for _, entry := range shown {
		name := s.say.Say("inspector.goTo", entry.Subject)
		rows = append(rows, h.Li(h.Class("entry-"+kindOf(entry.Subject)),
			h.Div(s.sentence(entry.Subject), g.Text(" · "), s.phrase(entry.Text),
				g.If(entry.Note != nil, h.Div(h.Class("hint"), s.sentence(entry.Note)))),
			h.Button(h.Class("quiet"), act("inspector.go", entry.Step), h.Aria("label", name), h.Title(name), icon("later")),
		))
	}
	return g.Group{h.Ul(h.Class("outline"), rows), pager}
}

func (s screen) explanation(why insight.Explanation) g.Node {
	span, _ := s.SelectedSpan()
	var more g.Node
	switch selected := s.Selected.(type) {
	case vocab.Line:
		span.Line = int(selected)
	case vocab.Job:
		more = s.outline("stages", s.stagesOf(int(selected)))
	case vocab.Shuffle:
		more = s.crossing(selected)
	case vocab.Partition:
		more = s.partitionRows(selected)
	}
	return g.Group{
		h.Div(h.ID("why"), h.Class("block"),
			h.Div(h.Class("group"), reveal(vocab.SubjectOf(s.Selected)),
				s.backToWhole(),
				g.If(why.Step != trace.Never, h.Button(h.Class("quiet"), act("inspector.go", why.Step), s.text("inspector.go"), icon("later"))),
			),
			h.H2(s.unlinked(why.Title)),
			s.paragraphs(why.Reasons),
		),
		s.adviceFor(span.Line),
		more,
	}
}

func (s screen) backToWhole() g.Node {
	return h.Button(h.Class("quiet"), act("inspector.close"), decoration("←"), s.text("inspector.whole"))
}

func (s screen) stagesOf(job int) (stages []insight.Entry) {
	for _, entry := range s.Insight().Entries {
		if entry.Job == job && entry.Subject != s.Selected {
			stages = append(stages, entry)
		}
	}
	return stages
}
