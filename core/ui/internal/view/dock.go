package view

import (
	"cmp"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

func (s screen) dockTabs() []state.Pane {
	return slices.DeleteFunc(state.DockTabs(), func(tab state.Pane) bool { return !s.Shows(tab) })
}

// openTab is the one that the learner chose, if it is shown here.
func (s screen) openTab() state.Pane {
	if tabs := s.dockTabs(); len(tabs) > 0 && !slices.Contains(tabs, s.Dock) {
		return tabs[0]
	}
	return s.Dock
}

func (s screen) dock() g.Node {
	tabs, open := s.dockTabs(), s.openTab()
	return h.Section(h.ID("dock"), s.label("pane.dock"), hidden(len(tabs) == 0),
		h.Div(h.ID("dock-grip"), h.Role("separator"), h.TabIndex("0"), s.label("dockPane.resize"), h.Data("drag", "dock"), h.Data("keys", "grip"),
			h.Aria("valuenow", strconv.Itoa(cmp.Or(s.DockHeight, state.UsualDockHeight))), h.Aria("valuemax", "2000")),
		h.Div(h.ID("dock-bar"),
			h.Div(h.Role("tablist"), h.Data("keys", "tabs"), g.Map(tabs, func(tab state.Pane) g.Node { return s.dockTab(tab, tab == open) })),
			g.Iff(open == state.Program, s.programTools),
			g.Iff(open == state.Files, s.filesTools),
			g.Iff(open == state.Output, s.outputTools),
			g.Iff(open == state.Cluster, s.clusterTools),
		),
		h.Div(h.ID("dock-program"), h.Role("tabpanel"), h.Aria("labelledby", "tab-program"), hidden(open != state.Program), s.programTab()),
		g.Iff(open != state.Program, func() g.Node {
			return h.Div(h.ID("dock-"+string(open)), h.Class("dock-panel"), h.Role("tabpanel"), h.Aria("labelledby", "tab-"+string(open)),
				scrolls(), s.dockPanel(open))
		}),
	)
}

func (s screen) dockTab(pane state.Pane, open bool) g.Node {
	return tab("tab-"+string(pane), open, act("dock", pane), s.text("dockPane."+string(pane)))
}

func (s screen) dockPanel(tab state.Pane) g.Node {
	switch tab {
	case state.Files:
		return s.filesTab()
	case state.Output:
		return s.outputTab()
	case state.Cluster:
		return s.clusterTab()
	case state.Jobs:
		return s.jobsTab()
	case state.DriverLog:
		return s.driverLogTab()
	}
	return s.callsTab()
}
