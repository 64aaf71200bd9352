package view

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// lessonCloseUp is the close-up that a lesson's page asks for. It stays whatever the learner selects.
func (s screen) lessonCloseUp() g.Node {
	scene := s.Lesson.Scene
	shuffle, selected := scene.Selected.(vocab.Shuffle)
	if !selected || scene.Page.CloseUp == "" {
		return nil
	}
	if s.isPlain() {
		return g.Group{h.Pre(g.Text(scene.Page.CloseUp)),
			g.If(len(scene.Rounds) == 0, s.shuffled(scene.Page.CloseUp, insight.RoutingOf(s.Lesson.Run.History, int(shuffle))))}
	}
	return s.block("lesson-closeup", "closeup.title", s.closeUp(s.Lesson.Run.History, int(shuffle)))
}

// closeUp follows the sample through a shuffle. While a prediction is open it shows only the sample.
func (s screen) closeUp(run *history.History, shuffle int) g.Node {
	routing := insight.RoutingOf(run, shuffle)
	if s.Sample.Shuffle == shuffle && s.Sample.Reducers > 0 {
		routing.Reducers = s.Sample.Reducers
	}
	example := func(key, records string) g.Node { return s.button(key, "closeup.example", h.Data("arg", records)) }
	return h.Div(h.ID("closeup"),
		h.Label(h.For("closeup-records"), h.Class("hint"), s.text("closeup.records")),
		// A parser drops the first line break of a textarea.
		h.Textarea(h.ID("closeup-records"), h.Rows("3"), g.Attr("spellcheck", "false"), h.Data("input", "closeup.typed"),
			g.If(s.Quiet, h.ReadOnly()), g.Text("\n"+s.Sample.Records)),
		g.Iff(!s.Quiet, func() g.Node {
			return g.Group{
				h.Div(h.Class("group"),
					example("closeup.own", s.Lesson.Scene.Page.CloseUp),
					example("closeup.numbers", "1 2 3 4 -1 -7\n10 20 30 40 4 4"),
					example("closeup.hotKey", "cat cat cat dog cat cat\ncat owl cat cat ant cat"),
					h.Label(s.text("closeup.reducers"),
						h.Input(h.Type("number"), h.Min("1"), h.Value(strconv.Itoa(routing.Reducers)), onChange("closeup.reducers", shuffle))),
				),
				s.shuffled(s.Sample.Records, routing),
			}
		}),
	)
}

func (s screen) shuffled(sample string, routing insight.Routing) g.Node {
	closeUp, problem := insight.Shuffle(sample, routing.Reducers)
	if problem.Key != "" {
		return h.P(h.Class("caveat"), h.Role("status"), s.sentence(problem))
	}
	return g.Group{
		g.If(routing.Caveat.Key != "", h.P(h.Class("caveat"), s.sentence(routing.Caveat))),
		g.If(closeUp.All > 0, s.buckets(closeUp, routing)),
		h.Div(h.Aria("live", "polite"), s.paragraphs(closeUp.Findings(routing.Combines))),
		h.P(h.Class("hint"), s.sentence(vocab.Say("closeup.rule", vocab.Number(closeUp.Reducers)))),
	}
}

func (s screen) buckets(closeUp insight.CloseUp, routing insight.Routing) g.Node {
	own := func(combines bool) g.Node { return g.If(combines == routing.Combines, h.Class("own")) }
	counts := func(t insight.Traffic) g.Node {
		return g.Group{h.Td(own(false), g.Text(strconv.Itoa(t.All))), h.Td(own(true), g.Text(strconv.Itoa(t.Combined)))}
	}
	var bodies g.Group
	for _, bucket := range closeUp.Buckets {
		rows := g.Group{h.Tr(h.Class("reducer"),
			h.Th(h.Scope("rowgroup"), s.text("closeup.reducer", vocab.Number(bucket.Reducer))),
			h.Td(h.Span(h.Class("load"), css("width:%d%%", 100*bucket.Sent(routing.Combines)/closeUp.All))),
			counts(bucket.Traffic))}
		for _, key := range bucket.Keys {
			rows = append(rows, h.Tr(h.Td(h.Code(g.Text(key.Literal))), h.Td(g.Text(strconv.Itoa(int(key.HashCode)))), counts(key.Traffic)))
		}
		bodies = append(bodies, h.TBody(rows))
	}
	caption := "closeup.sendsAll"
	if routing.Combines {
		caption = "closeup.sendsCombined"
	}
	return h.Table(h.Class("figures"),
		h.Caption(s.sentence(vocab.Say(caption, vocab.Code(routing.Operator)))),
		h.THead(h.Tr(h.Th(s.text("closeup.key")), h.Th(g.Text("hashCode")),
			h.Th(own(false), s.text("closeup.all")), h.Th(own(true), s.text("closeup.combined")))),
		bodies,
		h.TFoot(h.Tr(h.Th(h.Scope("row"), h.ColSpan("2"), s.text("closeup.total")), counts(closeUp.Traffic))),
	)
}

func (s screen) paragraphs(said []vocab.Message) g.Node {
	var nodes g.Group
	for _, message := range said {
		nodes = append(nodes, h.P(s.sentence(message)))
	}
	return nodes
}
