package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostProblems is how many are listed under the editor. The editor marks them all.
const mostProblems = 20

func (s screen) programTab() g.Node {
	return g.Group{
		h.Div(h.ID("editor"), h.Data("keep", ""), h.Data("keys", "field"),
			h.Textarea(h.ID("program"), s.label("dockPane.program"), g.Attr("wrap", "off"), g.Attr("spellcheck", "false"),
				g.Attr("autocapitalize", "off"), h.AutoComplete("off"))),
		h.Div(h.ID("problems"), h.Aria("live", "polite"), s.problems()),
	}
}

func (s screen) programTools() g.Node {
	return h.Div(h.Class("group"),
		g.If(!s.ReadOnly, s.undoButtons()),
		g.If(s.Mode == state.Playground, g.Group{s.fileButton("editor.open", "file.open", h.Class("button quiet")), s.languagePicker()}),
	)
}

func (s screen) undoButtons() g.Node {
	return g.Group{
		h.Button(h.Class("quiet"), act("undo"), disabled(len(s.Undo) == 0), s.labelAndTip("editor.undo"), icon("undo")),
		h.Button(h.Class("quiet"), act("redo"), disabled(len(s.Redo) == 0), s.labelAndTip("editor.redo"), icon("redo")),
	}
}

// fileButton lets the learner choose a file, and sends action with it.
func (s screen) fileButton(key, action string, look g.Node, input ...g.Node) g.Node {
	return h.Label(look, s.text(key), h.Input(h.Type("file"), h.Class("unseen"), onChange(action), g.Group(input)))
}

func (s screen) languagePicker() g.Node {
	chosen := program.Language(s.Scenario.Language)
	recognised := s.text("editor.recognise")
	if s.Latest.Program.IsSQL {
		recognised = s.text("editor.recognised", vocab.Text("SQL"))
	} else if found := s.Latest.Program.Language; chosen == "" && found != "" {
		recognised = s.text("editor.recognised", vocab.Text(languageName(found)))
	}
	return h.Select(h.Class("quiet"), onChange("program.language"), s.label("editor.language"),
		option("", chosen == "", recognised),
		g.Map([]program.Language{program.Scala, program.Python}, func(l program.Language) g.Node {
			return option(l, chosen == l, g.Text(languageName(l)))
		}),
	)
}

func languageName(language program.Language) string {
	if language == program.Python {
		return "PySpark"
	}
	return "Scala"
}

// LooksLike stands in for the errors of a program that is read in the wrong language.
func LooksLike(s *state.Session) vocab.Message {
	return vocab.Say("editor.looksLike", vocab.Text(languageName(s.LooksLike)), vocab.Text(languageName(s.Latest.Program.Language)))
}

func (s screen) otherLanguage() g.Node {
	possible := s.Mode == state.Playground
	if l := &s.Lesson; s.Mode == state.Lessons {
		_, possible = l.Current.Scenarios[l.Scene.Page.Scenario][string(s.LooksLike)]
	}
	return h.Ul(scrolls(), s.label("editor.messages"), h.Li(h.Class("error"), s.sentence(LooksLike(s.Session)), g.Text(" "),
		g.If(possible, h.Button(act("program.switch", s.LooksLike), s.text("editor.switch", vocab.Text(languageName(s.LooksLike)))))))
}

func (s screen) problems() g.Node {
	if s.LooksLike != "" {
		return s.otherLanguage()
	}
	var rows g.Group
	for _, d := range s.Latest.Program.Diagnostics {
		rows = append(rows, s.problem(s.Latest, string(d.Severity), d.Span, d.Message))
	}
	for _, n := range s.Latest.Notices {
		if n.Stopped && !s.Quiet {
			rows = append(rows, s.problem(s.Latest, "warning", n.Span, n.Message))
		} else if !s.Quiet {
			rows = append(rows, s.problem(s.Latest, "note", n.Span, n.Message))
		}
	}
	for _, note := range s.Latest.Program.Notes {
		if s.Mode == state.Playground && (note.Path != "" || note.Limit) {
			rows = append(rows, h.Li(classes("note", when(note.Limit, "warning")), s.note(note)))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return h.Ul(scrolls(), s.label("editor.messages"), rows[:min(len(rows), mostProblems)])
}

func (s screen) problem(run *engine.Result, severity string, at vocab.Span, message vocab.Message) g.Node {
	return h.Li(h.Class(severity),
		h.Strong(s.text("editor."+severity)), g.Text(" "),
		g.If(at.Line > 0, h.Span(h.Class("place"), s.text("editor.place", vocab.Number(at.Line), vocab.Number(at.Column)), g.Text(" "))),
		s.linked(s.Catalog.About(run.History).Sentence(message)),
	)
}
