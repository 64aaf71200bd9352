package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// page has the same skeleton in every mode, so that the graph and the editor are never rebuilt.
func (s screen) page() g.Node {
	hasDebugger := s.Depth != trace.Tasks && s.Shows(state.Code, state.Variables, state.CallStack, state.Sets)
	area := s.Area
	if area == state.DebuggerArea && !hasDebugger {
		area = state.GraphArea
	}
	dialog := s.openDialog()
	behind := g.If(dialog != nil, g.Attr("inert"))
	return h.Div(h.ID("page"), h.Data("area", string(area)),
		classes("mode-"+string(s.Mode), when(s.Embed, "embed"), when(s.Projector, "projector"), when(!hasDebugger, "no-debugger")),
		g.If(s.DockHeight > 0, css("--dock-height:%dpx", s.DockHeight)),
		s.header(behind),
		s.notice(),
		h.Main(h.ID("main"), behind,
			h.H1(h.Class("unseen"), s.text("page.title")),
			s.areaTabs(area, hasDebugger),
			h.Div(h.ID("side"), s.side()),
			h.Div(h.ID("centre"), s.graphPane(), s.dock()),
			h.Div(h.ID("debugger"), hidden(!hasDebugger), g.Iff(hasDebugger, s.debugger)),
			s.transport(),
		),
		h.Div(h.ID("dialogs"), dialog),
	)
}

// openDialog is nil if none is open.
func (s screen) openDialog() g.Node {
	switch s.Popup {
	case "keys":
		return s.helpDialog()
	case "gallery":
		return s.galleryDialog()
	case state.DraftsDialog:
		return s.draftsDialog()
	case state.CompareDialog:
		return s.compareDialog()
	case state.LogTablesDialog:
		return s.logTablesDialog()
	case state.LogCompareDialog:
		return s.logCompareDialog()
	}
	return s.builderDialog()
}

func (s screen) side() g.Node {
	switch s.Mode {
	case state.Lessons:
		return s.lessonPane()
	case state.EventLog:
		return s.logPane()
	}
	return s.playgroundPane()
}

// areaTabs is seen only on a narrow screen, which shows one area at a time.
func (s screen) areaTabs(open state.Area, hasDebugger bool) g.Node {
	tab := func(area state.Area, key string) g.Node {
		return h.Button(act("area", area), pressed(open == area), s.text(key))
	}
	side := "area.details"
	if s.Mode == state.Lessons {
		side = "area.lesson"
	}
	return h.Nav(h.ID("areas"), s.label("area.label"),
		tab(state.SideArea, side),
		tab(state.GraphArea, "area.graph"),
		g.If(s.Shows(state.DockTabs()...), tab(state.DockArea, "dockPane."+string(s.openTab()))),
		g.If(hasDebugger, tab(state.DebuggerArea, "area.debugger")),
	)
}

func (s screen) notice() g.Node {
	n := s.Notice
	return h.Div(h.ID("notices"), h.Role("alert"), s.unsavedWarning(), g.If(n.Message.Key != "",
		h.Div(classes("notice", when(n.Problem, "problem")),
			h.P(s.sentence(n.Message)),
			g.If(n.Link != "", h.Input(h.ID("link"), h.ReadOnly(), h.Value(n.Link), s.label("share.link"))),
			g.If(n.Action != "", s.button(n.Label, n.Action)),
			h.Button(h.Class("quiet"), act("notice.close"), s.label("page.close"), icon("close")),
		)))
}

// dialog is a box over the page, which Escape closes.
func (s screen) dialog(titleKey string, content ...g.Node) g.Node {
	return g.Group{
		h.Div(h.Class("backdrop"), act("popup")),
		h.Div(h.Class("dialog"), h.Role("dialog"), h.Aria("modal", "true"), h.Aria("labelledby", "dialog-title"), h.Data("keys", "popup"), scrolls(),
			h.Div(h.Class("dialog-head"),
				h.H2(h.ID("dialog-title"), s.text(titleKey)),
				h.Button(h.Class("quiet"), act("popup"), s.label("page.close"), icon("close")),
			),
			g.Group(content),
		),
	}
}
