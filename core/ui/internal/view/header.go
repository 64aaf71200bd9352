package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

func (s screen) header(more ...g.Node) g.Node {
	link := func(mode state.Mode, key string) g.Node {
		return h.A(h.Href("#/"+string(mode)), g.If(s.Mode == mode, h.Aria("current", "page")), s.text(key))
	}
	theme := "header.dark"
	if s.Dark {
		theme = "header.light"
	}
	shareTip := "header.share.tip"
	if s.Mode == state.Lessons {
		shareTip = "header.share.pageTip"
	}
	return h.Header(h.ID("header"), g.Group(more),
		h.Span(h.Class("brand"), g.Text("Stagewalk")),
		h.Nav(s.label("header.modes"),
			link(state.Lessons, "header.lessons"),
			link(state.Playground, "header.playground"),
			link(state.EventLog, "header.log"),
		),
		h.Div(h.Class("tools"),
			h.Button(act("language", s.OtherLanguage.Code), h.Lang(s.OtherLanguage.Code), g.Text(s.OtherLanguage.Name)),
			s.button(theme, "theme"),
			s.button("header.projector", "projector", h.Class("wide-only"), pressed(s.Projector)),
			s.exportMenu(),
			g.If(s.Mode != state.EventLog, s.button("header.share", "share", s.tip(shareTip))),
			h.Button(h.Class("wide-only"), act("popup", "keys"), s.labelAndTip("help.title"), g.Text("?")),
		),
	)
}

func (s screen) exportMenu() g.Node {
	return s.menu("export", "header.export", func() g.Node {
		return g.Group{
			g.If(s.Mode != state.EventLog, s.button("export.scenario", "export.scenario")),
			s.button("export.svg", "export.svg"),
			s.button("export.png", "export.png"),
			s.button("export.mermaid", "export.mermaid"),
			g.If(s.Mode != state.EventLog, s.button("export.embed", "export.embed")),
		}
	})
}

// menu is a button that opens a list of others below it.
func (s screen) menu(name, key string, items func() g.Node) g.Node {
	open := s.Popup == name
	return h.Div(h.Class("menu"),
		h.Button(act("popup", name), expanded(open), s.text(key)),
		g.Iff(open, func() g.Node {
			return g.Group{h.Div(h.Class("backdrop clear"), act("popup")), h.Div(h.Class("menu-items"), h.Data("keys", "popup"), items())}
		}),
	)
}
