package view

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) playgroundPane() g.Node {
	// What changes a plan stands beside it, unless something is being explained.
	whatIf, plansFirst := g.Group{s.planSwitches(), s.dataSizes()}, s.ShownPicture() == state.Plan && s.Selected == nil
	return h.Section(h.ID("playground"), h.Class("side-pane"), s.label("header.playground"), scrolls(),
		h.Div(h.Class("group"),
			s.button("gallery.open", "popup", h.Data("arg", "gallery")),
			s.button("playground.new", "playground.new"),
			s.button("practice.quiz", "practice.own", s.tip("practice.quiz.tip")),
			s.button("playground.drafts", "popup", h.Data("arg", state.DraftsDialog)),
		),
		s.printed(),
		g.If(plansFirst, whatIf),
		s.inspector(),
		s.editBlock(),
		s.assumptions(),
		g.If(!plansFirst, whatIf),
		s.whatToChange(),
		s.setAside(),
	)
}

// block is a titled part of the side pane.
func (s screen) block(id, key string, content ...g.Node) g.Node {
	return h.Div(h.ID(id), h.Class("block"), h.H2(h.Class("eyebrow"), s.text(key)), g.Group(content))
}

func (s screen) assumptions() g.Node {
	assumptions := s.Latest.Program.Assumptions
	if len(assumptions) == 0 {
		return nil
	}
	return s.block("assumptions", "playground.assumptions",
		h.P(h.Class("hint"), s.text("playground.assumptionsWhy")),
		h.Ul(g.Map(assumptions, s.assumption)),
	)
}

func (s screen) assumption(a program.Assumption) g.Node {
	id := "assume-" + a.Key
	field := g.Group{h.ID(id), onChange("assume", a.Key)}
	var input g.Node
	switch a.Kind {
	case program.YesNo:
		input = h.Select(field, option("yes", a.Value == "yes", s.text("playground.yes")), option("no", a.Value == "no", s.text("playground.no")))
	case program.Count:
		input = h.Input(field, h.Type("number"), h.Min(strconv.Itoa(a.Min)), h.Value(a.Value))
	default:
		input = h.Input(field, h.Value(a.Value))
	}
	return h.Li(classes("assumption", when(a.Chosen, "chosen")),
		h.Div(g.If(a.Span.Line > 0, s.phrase(vocab.Line(a.Span.Line))), g.Text(" "), h.Label(h.For(id), g.Text(s.say.Text(a.Message)))),
		input,
	)
}

func (s screen) setAside() g.Node {
	asides := s.Latest.Program.SetAside
	if len(asides) == 0 {
		return nil
	}
	var reasons []string
	lines := map[string]vocab.List{}
	for _, aside := range asides {
		reason := s.say.Text(aside.Reason)
		if lines[reason] == nil {
			reasons = append(reasons, reason)
		}
		lines[reason] = append(lines[reason], vocab.Line(aside.Span.Line))
	}
	return s.block("set-aside", "playground.setAside", h.Ul(g.Map(reasons, func(reason string) g.Node {
		return h.Li(s.sentence(vocab.Say("playground.aside", lines[reason], vocab.Text(reason))))
	})))
}
