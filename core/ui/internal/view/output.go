package view

import (
	"math"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// outputPage is how many lines the Output tab shows at once, and outputPreview how many the side pane does.
const outputPage, outputPreview = 200, 8

// outputTab is the console as it stands at the cursor. A stale picture is of another run, so then it shows all.
func (s screen) outputTab() g.Node {
	output, step, ended := s.Output(), s.Step, s.Stale() || s.Step == s.LastStep()
	if ended {
		step = math.MaxInt
	}
	driver, executors := output.Driver.UpTo(step), output.Executors.UpTo(step)
	return h.Section(h.ID("output"), s.label("dockPane.output"),
		h.Div(h.Class("consoles"),
			h.Div(s.driverConsole(driver), g.Iff(ended, s.ending), g.If(!s.Quiet, s.printedLater(output.Driver[len(driver):], len(driver) > 0))),
			g.Iff(len(executors) > 0, func() g.Node { return s.executorConsole(executors) }),
		),
		g.Iff(!s.Quiet, s.outputNotes),
	)
}

func (s screen) outputTools() g.Node {
	return g.If(len(s.Output().Driver) > 0 && !s.Quiet, h.Div(h.Class("group"), s.button("files.download", "output.download", h.Class("quiet"), s.tip("output.download"))))
}

func (s screen) driverConsole(pieces dockindex.Pieces) g.Node {
	shown, pager := paged(s, "output", pieces, outputPage, len(pieces)-1)
	return g.Group{
		h.Div(h.Class("detail-head"), h.H3(h.Class("eyebrow"), s.text("output.driver")), pager),
		g.If(len(shown) > 0, h.Pre(h.ID("driver-output"), g.Map(shown, s.piece), h.Span(reveal("output", len(pieces))))),
	}
}

func (s screen) printedLater(later dockindex.Pieces, some bool) g.Node {
	switch {
	case len(later) > 0:
		key := "output.notYet"
		if some {
			key = "output.more"
		}
		return h.P(h.Class("hint later"), s.text(key),
			h.Button(act("seek", min(later[0].Step, s.LastStep())), s.text("output.toNext")), s.button("output.toEnd", "last"))
	case !some && !s.Latest.Program.Failed():
		return h.P(h.Class("hint"), s.sentence(vocab.Say("output.nothing")))
	}
	return nil
}

// ending is the error that ended the program, if one did.
func (s screen) ending() g.Node {
	var rows g.Group
	for _, d := range s.Latest.Program.Diagnostics {
		if d.Severity == program.Error {
			rows = append(rows, s.problem(s.Latest, "error", d.Span, d.Message))
		}
	}
	for _, n := range s.Latest.Notices {
		if n.Stopped {
			rows = append(rows, s.problem(s.Latest, "error", n.Span, n.Message))
		}
	}
	return g.If(len(rows) > 0, h.Ul(h.Class("ending"), rows))
}

// executorConsole has a row for each task's output, and for each exception.
func (s screen) executorConsole(pieces dockindex.Pieces) g.Node {
	shown, pager := paged(s, "executorOutput", pieces, outputPage, len(pieces)-1)
	say := s.Catalog.About(s.Latest.History)
	var rows g.Group
	for len(shown) > 0 {
		first, n := shown[0], 1
		if first.Threw != nil {
			rows = append(rows, h.Li(h.Class("error"), s.linked(say.Sentence(first.Threw.Failure))))
		} else {
			for n < len(shown) && shown[n].Print != nil && shown[n].Print.Task == first.Print.Task {
				n++
			}
			by := vocab.Say("output.by", vocab.Executor(first.Print.Executor), vocab.Task(first.Print.Task))
			rows = append(rows, h.Li(h.Span(h.Class("by"), s.linked(say.Pieces(by))), h.Pre(g.Map(shown[:n], s.piece))))
		}
		shown = shown[n:]
	}
	return h.Div(h.ID("executor-output"),
		h.Div(h.Class("detail-head"), h.H3(h.Class("eyebrow"), s.text("output.executors")), pager),
		h.P(h.Class("hint"), s.text("output.executorsWhy")),
		h.Ul(rows),
	)
}

// piece marks what is not certainly Spark's. A mark selects the line of its reason.
func (s screen) piece(piece dockindex.Piece) g.Node {
	printed := piece.Print
	mark := func(key string, why data.Gap) g.Node {
		return h.Button(h.Class("unsure"), g.If(why.At.Line > 0, subject(vocab.Line(why.At.Line))), h.Title(s.say.Text(why.Message)), s.text(key))
	}
	var nodes g.Group
	if piece.First && program.Marked(*printed) != printed.Text {
		nodes = append(nodes, mark("output.assumed", data.Gap{At: printed.At, Message: vocab.Say("output.assumedWhy")}), g.Text(" "))
	}
	why := data.Gap{At: printed.At, Message: vocab.Say("output.unknownWhy")}
	if printed.Why != nil && printed.Why.Message.Key != "" {
		why = *printed.Why
	}
	for i, known := range strings.Split(piece.Text, program.UnknownMark) {
		nodes = append(nodes, g.If(i > 0, mark("output.unknown", why)), g.Text(known))
	}
	return h.Span(g.If(printed.Error, g.Group{h.Class("stderr"), s.tip("output.stderr")}), nodes)
}

func (s screen) outputNotes() g.Node {
	notes := s.Latest.Program.Notes
	return g.If(len(notes) > 0, h.Div(h.ID("output-notes"),
		h.H3(h.Class("eyebrow"), s.text("output.notes")),
		h.Ul(g.Map(notes[:min(len(notes), mostProblems)], func(note data.Gap) g.Node { return h.Li(s.note(note)) })),
	))
}

// note says why something is not known. If a file is missing, it offers to make it.
func (s screen) note(note data.Gap) g.Node {
	message := note.Message
	if note.At.Line > 0 {
		message = vocab.Say("playground.aside", vocab.Line(note.At.Line), message)
	}
	return g.Group{s.sentence(message), g.Text(" "), g.If(note.Path != "" && s.Mode == state.Playground, s.makeFileButton(note.Path))}
}

// printed shows the start of the whole run's output, so that an edit's result is in sight beside the editor.
func (s screen) printed() g.Node {
	pieces := s.Output().Driver
	if len(pieces) == 0 {
		return nil
	}
	return s.block("printed", "playground.printed",
		h.Pre(scrolls(), g.Map(pieces[:min(len(pieces), outputPreview)], s.piece)),
		g.If(len(pieces) > outputPreview, s.button("output.showAll", "output.all", h.Class("quiet"))),
	)
}
