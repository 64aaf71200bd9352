package view

import (
	"sort"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// A picker offers mostJobs, and is sized to fit them all if they are no more than fewJobs.
const fewJobs, mostJobs = 10, 100

// graphPane is the frame around the picture, which package graph draws into graph-canvas.
func (s screen) graphPane() g.Node {
	return h.Section(h.ID("graph"), s.label("pane.graph"), classes(when(s.Stale(), "stale")),
		h.Div(h.ID("graph-tools"),
			g.If(s.Buildable(), s.once("builder", s.builderTools)),
			h.Div(h.Class("group"), g.Iff(s.Shows(state.Controls) && !s.Quiet, s.jobPicker)),
			s.once("camera", s.cameraTools),
		),
		h.Div(h.ID("graph-canvas"), h.Data("keep", ""), h.Data("drag", "graph")),
		h.Div(h.ID("graph-status"), s.graphStatus()),
		h.Div(h.ID("graph-list"), h.Class("unseen"), h.Data("keep", "")),
		s.editButton(),
	)
}

func (s screen) cameraTools() g.Node {
	return h.Div(h.Class("group"),
		s.button("graphPane.partitions", "graph.partitions", h.Class("toggle"), pressed(!s.HidePartitions)),
		h.Button(act("graph.zoom", "out"), s.labelAndTip("graphPane.zoomOut"), icon("minus")),
		h.Button(act("graph.zoom", "in"), s.labelAndTip("graphPane.zoomIn"), icon("plus")),
		s.button("graphPane.fit", "graph.fit"),
	)
}

func (s screen) jobPicker() g.Node {
	jobs, current := s.Run.History.Jobs, s.Job()
	if len(jobs) == 0 {
		return nil
	}
	begun := sort.Search(len(jobs), func(i int) bool { return jobs[i].From > s.Step })
	return h.Select(onChange("graph.job"), s.label("graphPane.shown"), classes(when(len(jobs) > fewJobs, "long")),
		g.If(s.Mode != state.EventLog, option("all", current == nil, s.text("graphPane.allRDDs"))),
		g.Map(jobsAround(jobs, begun-1), func(job *history.Job) g.Node {
			if job == current {
				return s.jobOption(job, true)
			}
			return s.once("job "+strconv.Itoa(job.ID), func() g.Node { return s.jobOption(job, false) })
		}),
	)
}

// jobsAround returns the jobs that a picker offers, with a quarter of them or more on each side of one.
// They move in strides, since a browser is slow to rebuild a list of options.
func jobsAround(jobs []*history.Job, index int) []*history.Job {
	const stride = mostJobs / 2
	from := max(0, min((index-stride/2)/stride*stride, len(jobs)-mostJobs))
	return jobs[from:min(from+mostJobs, len(jobs))]
}

func (s screen) jobOption(job *history.Job, chosen bool) g.Node {
	return option(job.ID, chosen, s.text("graphPane.job", trace.Number(job.ID), trace.Text(job.Call.Operator)))
}

// Progress says how far a long run has got.
func Progress(s *state.State) string {
	return s.Speaker().Say("graphPane.running", trace.Number(s.Progress))
}

func (s screen) graphStatus() g.Node {
	switch {
	case s.Progress > 0:
		return h.P(h.ID("graph-progress"), h.Class("pill"), g.Text(Progress(s.State)))
	case s.Stale():
		return h.P(h.Class("pill warning"), s.text("graphPane.stale"))
	case s.Mode == state.EventLog && s.Log.Story == nil && !s.Log.Reading:
		return h.P(h.Class("empty"), s.text("log.page.drop"))
	case len(s.Run.History.RDDs) == 0 && s.Mode == state.Playground:
		return h.P(h.Class("empty"), s.text("graphPane.empty"))
	}
	return nil
}
