package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// graphPane is the frame around the picture, which is drawn into graph-canvas.
func (s screen) graphPane() g.Node {
	return h.Section(h.ID("graph"), s.label("pane.graph"), classes(when(s.Stale(), "stale")),
		h.Div(h.ID("graph-tools"),
			s.pictureTabs(),
			g.Iff(s.Buildable() && s.ShownPicture() == state.Stages, s.builderTools),
			h.Div(h.ID("job-picker"), h.Class("group"), g.Iff(s.Shows(state.Controls) && !s.Quiet, s.jobPicker)),
			s.cameraTools(),
		),
		h.Div(h.ID("graph-canvas"), h.Data("keep", ""), h.Data("drag", "graph")),
		h.Div(h.ID("graph-status"), s.graphStatus()),
		h.Div(h.ID("graph-list"), h.Class("unseen"), h.Data("keep", "")),
		s.editButton(),
	)
}

func (s screen) pictureTabs() g.Node {
	offered := s.OfferedPictures()
	if len(offered) < 2 {
		return nil
	}
	return h.Div(h.ID("pictures"), h.Role("tablist"), s.label("picture.label"), h.Data("keys", "pictures"),
		g.Map(offered, func(picture state.Picture) g.Node {
			name := string(picture)
			return tab("picture-"+name, picture == s.ShownPicture(), act("picture", name), s.text("picture."+name))
		}))
}

func (s screen) cameraTools() g.Node {
	return h.Div(h.Class("group"),
		g.If(s.ShownPicture() == state.Stages && s.Mode != state.EventLog && !s.Quiet,
			s.button("graphPane.written", "graph.written", h.Class("toggle"), pressed(!s.JVMRDDs), s.tip("graphPane.written.tip"))),
		g.If(s.ShownPicture() == state.Stages, s.button("graphPane.partitions", "graph.partitions", h.Class("toggle"), pressed(!s.HidePartitions))),
		h.Button(act("graph.zoom", "out"), s.labelAndTip("graphPane.zoomOut"), icon("minus")),
		h.Button(act("graph.zoom", "in"), s.labelAndTip("graphPane.zoomIn"), icon("plus")),
		s.button("graphPane.fit", "graph.fit"),
	)
}

// Progress says how far a long run has got.
func Progress(s *state.State) string {
	return s.Speaker().Say("graphPane.running", vocab.Number(s.Progress))
}

func (s screen) graphStatus() g.Node {
	switch {
	case s.Progress > 0:
		return h.P(h.ID("graph-progress"), h.Class("pill"), g.Text(Progress(s.State)))
	case s.Stale():
		return h.P(h.Class("pill warning"), s.text("graphPane.stale"))
	case s.Mode == state.EventLog && s.Log.Report == nil && !s.Log.Reading:
		return h.P(h.Class("empty"), s.text("log.page.drop"))
	case len(s.Run.History.RDDs) == 0 && s.Mode == state.Playground:
		return h.P(h.Class("empty"), s.text("graphPane.empty"))
	}
	return nil
}
