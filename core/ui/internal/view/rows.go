package view

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// rowStory is the inspector of a row.
func (s screen) rowStory(story rows.Story) g.Node {
	part := func(key string, told vocab.Message) g.Node {
		return g.If(told.Key != "", g.Group{h.H3(h.Class("eyebrow"), s.text(key)), h.P(s.sentence(told))})
	}
	return h.Div(h.ID("why"), h.Class("block row-story"),
		h.Div(h.Class("group"), reveal(vocab.SubjectOf(s.Selected)), s.backToWhole()),
		h.H2(s.text("flow.row.title")),
		h.P(s.sentence(story.Place)),
		part("flow.row.origin", story.Origin),
		part("flow.row.reason", story.Reason),
		part("flow.row.fate", story.Fate),
		h.P(h.Class("hint"), s.text("flow.row.keys")),
	)
}

// partitionRows lists the first rows of a partition, once a task has had them.
func (s screen) partitionRows(partition vocab.Partition) g.Node {
	listing, known := s.Flow().List(partition, s.ShownStep())
	if !known {
		return nil
	}
	var items g.Group
	for i, name := range listing.Rows {
		items = append(items, h.Li(h.Button(h.Class("name"), subject(name), h.Code(g.Text(listing.Texts[i])))))
	}
	count := s.text("flow.count", vocab.Number(listing.Count))
	if listing.InPart {
		count = s.text("flow.partition.read", vocab.Number(listing.Count))
	} else if listing.Count > len(items) {
		count = s.text("flow.partition.first", vocab.Number(len(items)), vocab.Number(listing.Count))
	}
	return s.block("partition-rows", "flow.partition.title", h.P(h.Class("hint"), count), h.Ul(items))
}

// crossing says how many of the program's rows go through a shuffle, and to which reducers.
func (s screen) crossing(shuffle vocab.Shuffle) g.Node {
	crossing, written := s.Flow().Cross(int(shuffle))
	if !written {
		return nil
	}
	reducer := func(r rows.Reducer) g.Node {
		return h.Tr(h.Th(h.Scope("row"), g.Text(strconv.Itoa(r.Number))), h.Td(g.If(len(r.Keys) > 0, s.phrase(r.Keys))),
			h.Td(g.Text(strconv.Itoa(r.Rows)), h.Span(h.Class("load"), css("width:%d%%", 100*r.Rows/max(1, crossing.Rows)))))
	}
	return s.block("crossing", "closeup.title",
		s.paragraphs(crossing.Findings),
		g.If(len(crossing.Reducers) > 0, h.Table(h.Class("figures"),
			h.THead(h.Tr(h.Th(s.text("flow.shuffle.reducer")), h.Th(s.text("flow.shuffle.keys")), h.Th(s.phrase(crossing.Unit)))),
			h.TBody(g.Map(crossing.Reducers, reducer)))),
		h.Button(act("rows.show", crossing.Step), s.text("flow.shuffle.show")),
	)
}
