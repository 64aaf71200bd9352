package view

import (
	"fmt"
	"path"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) logPane() g.Node {
	content := s.logReport
	if s.Log.Reading {
		content = s.logProgress
	} else if s.Log.Report == nil || s.Log.Choosing {
		content = s.logChooser
	}
	return h.Section(h.ID("log"), h.Class("side-pane"), s.label("header.log"), scrolls(), content())
}

func (s screen) logProgress() g.Node {
	return h.Div(h.ID("log-reading"),
		h.H2(s.text("log.page.reading")),
		h.Progress(s.label("log.page.reading"), g.If(s.Log.Progress > 0, h.Value(fmt.Sprintf("%.2f", s.Log.Progress)))),
		s.button("log.page.cancel", "log.cancel"),
	)
}

func (s screen) logChooser() g.Node {
	title, intro := vocab.Say("log.page.title"), h.P(s.text("log.page.intro"))
	if s.Log.Comparing {
		title, intro = vocab.Say("log.compare.choosing", vocab.Text(s.Log.Report.Name)), h.P()
	}
	return h.Div(h.ID("log-chooser"),
		h.Div(h.Class("log-head"), h.H2(s.phrase(title)),
			g.If(s.Log.Report != nil, h.Button(h.Class("quiet"), act("log.choose"), s.label("page.close"), icon("close")))),
		g.If(s.Log.WasOpen != "", h.Div(h.Class("log-warning"),
			h.P(s.sentence(vocab.Say("log.page.wasOpen", vocab.Code(s.Log.WasOpen)))), s.fileButton("log.page.reopen", "log.open", h.Class("button"), h.Multiple()))),
		intro,
		h.Div(h.Class("group"),
			s.fileButton("log.page.file", "log.open", h.Class("button primary"), h.Multiple()),
			s.fileButton("log.page.folder", "log.open", h.Class("button"), g.Attr("webkitdirectory")),
		),
		h.P(h.Class("hint"), s.text("log.page.private")),
		s.block("log-samples", "log.page.samples", h.Ul(g.Map(state.SampleLogs(), func(sample state.SampleLog) g.Node {
			open := h.A(h.Href("#/log/"+sample.Name), g.Text(sample.Name))
			if s.Log.Comparing {
				open = h.Button(act("log.against", sample.File), g.Text(sample.Name))
			}
			return h.Li(open, h.Div(h.Class("hint"), s.sentence(sample.About)))
		}))),
		s.block("log-where", "log.page.where", h.P(h.Class("hint"), s.sentence(vocab.Say("log.page.whereText")))),
	)
}

func (s screen) logReport() g.Node {
	told := s.Log.Report
	return h.Div(h.ID("log-story"),
		h.Div(h.Class("log-head"), h.H2(g.Text(told.Name)), s.button("log.page.another", "log.choose")),
		h.P(h.Class("hint"), g.If(told.ID != "", g.Text(told.ID)), g.If(told.SparkVersion != "", g.Text(" · Spark "+told.SparkVersion)),
			h.Br(), s.phrase(told.Counts())),
		g.Map(told.Warnings, s.logWarning),
		s.logViews(),
		g.Iff(!s.Log.Detailed, s.logFindings),
		g.Iff(s.Log.Detailed, func() g.Node { return g.Group{s.logJobs(), s.logNotes()} }),
	)
}

func (s screen) logViews() g.Node {
	view := func(key string, detailed bool) g.Node {
		return h.Button(h.Class("toggle"), act("log.details", detailed), pressed(s.Log.Detailed == detailed), s.text(key))
	}
	return h.Div(h.ID("log-views"), h.Class("group"), h.Role("group"), s.label("log.page.views"),
		view("log.page.findings", false), view("log.page.details", true),
		s.button("log.table.title", "log.tables", opens(state.LogTablesDialog)),
		s.button("log.compare.choose", "log.compare"),
		g.Iff(s.Log.Comparison != nil, func() g.Node {
			return h.Button(h.Class("quiet"), act("popup", state.LogCompareDialog), s.text("log.compare.again", vocab.Text(s.Log.Comparison.Reports[1].Name)))
		}),
	)
}

func (s screen) logWarning(warning logreport.Problem) g.Node {
	return h.P(h.Class("log-warning"), g.If(warning.Line > 0, h.Title(fmt.Sprint(path.Base(warning.File), ":", warning.Line))), s.sentence(warning.Message))
}
