package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// logFindings gives the advice for a kind only with its first finding.
func (s screen) logFindings() g.Node {
	var items g.Group
	advised := map[logreport.Kind]bool{}
	for _, f := range s.Log.Report.Findings {
		place := s.Log.Report.Place(f)
		items = append(items, h.Li(classes("log-finding", when(f.Kind.IsFailure(), "went-wrong")),
			h.H3(s.phrase(f.Kind.Title())),
			g.If(place != nil, h.P(h.Class("place"), s.sentence(place))),
			h.P(classes("log-evidence", when(f.Inferred, "inferred")), s.logEvidence(f.Note)),
			g.If(!advised[f.Kind], h.P(h.Class("hint"), s.sentence(f.Kind.Advice()), g.Text(" "),
				h.A(h.Href("#/"+string(state.Lessons)+"/"+logreport.Lessons()[f.Kind]), s.text("log.page.lesson")))),
			g.If(f.More > 0, h.P(h.Class("hint"), s.text("log.page.more", vocab.Number(f.More)))),
		))
		advised[f.Kind] = true
	}
	return h.Ol(h.ID("log-findings"), s.label("log.page.findings"), items)
}

// logEvidence is a note with the mark that says what it rests on.
func (s screen) logEvidence(note logreport.Note) g.Node {
	return g.Group{s.sentence(note.Message), g.Text(" "), h.Small(s.phrase(note.Basis()))}
}
