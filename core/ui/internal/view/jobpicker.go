package view

import (
	"slices"
	"sort"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A picker offers mostJobs, and is sized to fit them all if they are no more than fewJobs.
const fewJobs, mostJobs = 10, 100

func (s screen) jobPicker() g.Node {
	all, current := s.Run.History.Jobs, s.Job()
	if len(all) == 0 {
		return nil
	}
	jobs := offered(all, s.FirstOffered)
	if current != nil && !slices.Contains(jobs, current) {
		jobs = append(slices.Clone(jobs[:len(jobs)-1]), current) // until the others catch up with the cursor
	}
	return h.Select(onChange("graph.job"), s.label("graphPane.shown"), classes(when(len(all) > fewJobs, "long")),
		g.If(s.Mode != state.EventLog, option("all", current == nil, s.text("graphPane.allRDDs"))),
		g.Map(jobs, func(job *history.Job) g.Node {
			if job == current {
				return s.jobOption(job, true)
			}
			return s.once("job "+strconv.Itoa(job.ID), func() g.Node { return s.jobOption(job, false) })
		}),
	)
}

// FirstToOffer returns the index from which a picker has jobs on both sides of a step.
// It moves in strides, since a browser is slow to change a list of options.
func FirstToOffer(jobs []*history.Job, step int) int {
	const stride = mostJobs / 2
	current := sort.Search(len(jobs), func(i int) bool { return jobs[i].From > step }) - 1
	return max(0, min((current-stride/2)/stride*stride, len(jobs)-mostJobs))
}

func offered(jobs []*history.Job, first int) []*history.Job {
	end := min(max(0, first)+mostJobs, len(jobs))
	return jobs[max(0, end-mostJobs):end]
}

func (s screen) jobOption(job *history.Job, chosen bool) g.Node {
	return option(job.ID, chosen, s.text("graphPane.job", vocab.Number(job.ID), vocab.Text(job.Call.Operator)))
}
