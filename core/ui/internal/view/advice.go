package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostAdvice is how many pieces of advice the side pane lists. Each line's own is there when it is selected.
const mostAdvice = 20

// adviceLink leads from the top of the side pane to the advice, which may be far below.
func (s screen) adviceLink() g.Node {
	count := len(s.Insight().Advice)
	return g.If(count > 0, h.Button(h.ID("advice-link"), act("advice.show"), s.text("inspector.adviceCount", vocab.Number(count)), decoration("↓")))
}

// adviceFor shows the advice that names the selection, or is about its line. A shuffle's line does much else.
func (s screen) adviceFor(line int) g.Node {
	_, isShuffle := s.Selected.(vocab.Shuffle)
	_, isJob := s.Selected.(vocab.Job)
	return s.adviceList(func(a insight.Advice) bool { return !isShuffle && a.Line == line || !isJob && a.Names(s.Selected) })
}

func (s screen) adviceList(wanted func(insight.Advice) bool) g.Node {
	var items g.Group
	for i, advice := range s.Insight().Advice {
		if !wanted(advice) || len(items) == mostAdvice {
			continue
		}
		items = append(items, h.Li(h.Class("advice"),
			h.H3(h.TabIndex("-1"), s.sentence(advice.Title)),
			h.P(s.sentence(advice.Finding)),
			h.P(s.sentence(advice.Remedy)),
			g.If(advice.Mechanical(), h.Button(act("advice.try", i), disabled(!s.Settled()), g.If(s.wasTried(advice), opens(state.CompareDialog)), s.text("inspector.try"))),
		))
	}
	return g.If(len(items) > 0, s.block("advice", "inspector.advice", h.Ul(items)))
}

func (s screen) wasTried(a insight.Advice) bool {
	tried := s.Comparison.Tried
	return tried != nil && tried.Line == a.Line && tried.Title.Key == a.Title.Key
}
