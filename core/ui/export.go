package ui

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// afterTheRun is a step by which everything has happened.
const afterTheRun = trace.Never - 1

// SVG returns a self-contained picture of each job of a finished run, or of its RDDs if it has no job.
func SVG(h *history.History, say messages.Speaker) string {
	var stills []picture.Still
	for _, job := range jobsToExport(h) {
		stills = append(stills, picture.Still{Picture: graph.Draw(h, say, graph.Options{Job: job}), State: graph.State{Step: afterTheRun}})
	}
	return picture.Document(stills...)
}

// stillSVG returns a self-contained picture of one step: the latest job to have begun, with the walk that is under way.
func stillSVG(h *history.History, steps *trace.Trace, say messages.Speaker, step int) string {
	options := graph.Options{Job: graph.Lineage}
	for _, job := range h.Jobs {
		if job.From <= step {
			options.Job = job.ID
		}
	}
	return picture.Document(picture.Still{Picture: graph.Draw(h, say, options), State: graph.State{Trace: steps, Step: step}})
}

// Mermaid returns what SVG shows as a Mermaid flowchart.
func Mermaid(h *history.History, say messages.Speaker) string {
	return graph.Mermaid(h, say, jobsToExport(h), afterTheRun)
}

func jobsToExport(h *history.History) (jobs []int) {
	for _, job := range h.Jobs {
		if len(job.Stages) > 0 {
			jobs = append(jobs, job.ID)
		}
	}
	if len(jobs) == 0 {
		return []int{graph.Lineage}
	}
	return jobs
}
