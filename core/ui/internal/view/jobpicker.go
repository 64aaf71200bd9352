package view

import (
	"slices"
	"sort"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// offered returns as many choices as a picker has room for, from both sides of an index.
func offered[T any](all []T, around int) []T {
	const most = 100
	first := max(0, min(around-most/2, len(all)-most))
	return all[first:min(first+most, len(all))]
}

func (s screen) jobPicker() g.Node {
	if s.ShownPicture() == state.Plan {
		return s.planPicker()
	}
	jobs, shown := s.Run.History.Jobs, s.Job()
	if len(jobs) == 0 {
		return nil
	}
	around, chosen := sort.Search(len(jobs), func(i int) bool { return jobs[i].From > s.Step }), -1
	if shown != nil {
		around, chosen = slices.Index(jobs, shown), shown.ID
	}
	return h.Select(onChange("graph.job"), s.label("graphPane.shown"),
		g.If(s.Mode != state.EventLog, option("all", shown == nil, s.text("graphPane.allRDDs"))),
		s.jobOptions(jobs, around, chosen),
	)
}

// jobOptions offers the jobs on both sides of an index, and selects the one whose id is chosen.
func (s screen) jobOptions(jobs []*history.Job, around, chosen int) g.Group {
	return g.Map(offered(jobs, around), func(job *history.Job) g.Node {
		return option(job.ID, job.ID == chosen, s.text("graphPane.job", vocab.Number(job.ID), vocab.Text(job.Call.Operator)))
	})
}
