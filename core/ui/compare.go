package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/plan"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var compareActions = actions{
	"advice.try": (*Page).tryAdvice,
	"switch.try": func(p *Page, e Event) {
		name, value, _ := strings.Cut(e.Arg, "=")
		p.try(insight.Switch(name, value))
	},
	"compare.query": func(p *Page, e Event) { p.drawPlans(number(e.Value)) },
	"compare.pin":   func(p *Page, _ Event) { p.state.Comparison.Pinned = p.state.Run },
	"compare.unpin": func(p *Page, _ Event) { p.state.Comparison.Pinned = nil },
	"compare.open":  func(p *Page, _ Event) { p.compare(p.state.Comparison.Pinned, p.state.Run, nil) },
	"compare.job":   func(p *Page, e Event) { p.drawSide(number(e.Arg), number(e.Value)) },
	"compare.keep":  (*Page).keepTriedChange,
}

func (p *Page) tryAdvice(e Event) {
	if all := p.state.Insight().Advice; number(e.Arg) < len(all) {
		p.try(all[number(e.Arg)])
	}
}

// try runs the program with a change made, and leaves the learner's own as it is.
func (p *Page) try(advice insight.Advice) {
	if !p.state.Settled() {
		return
	}
	current, runs := p.state.Run, p.runs
	p.state.Playing = false
	p.do(Work{Do: func(progress func(int) bool) Event {
		var before, after *engine.Result
		survived := p.survive(func() { before, after = advice.Try(current, engine.Options{Progress: progress, Parquet: p.parquet}) })
		return Event{Action: "run.done", Payload: func() {
			if p.state.Progress = 0; survived && !before.Cancelled && !after.Cancelled && runs == p.runs && p.state.Run == current {
				p.compare(before, after, &advice)
			}
		}}
	}})
}

func (p *Page) compare(before, after *engine.Result, tried *insight.Advice) {
	c := &p.state.Comparison
	c.Differences, c.Tried = insight.Compare(insight.Read(before), insight.Read(after)), tried
	c.Sides = [2]state.Side{sideOf(before, after), sideOf(after, before)}
	if c.Query = insight.TellingQuery(before.History, after.History); c.Query >= 0 {
		p.drawPlans(c.Query)
	} else {
		jobBefore, jobAfter := insight.TellingJobs(before.History, after.History)
		p.drawSide(0, jobBefore)
		p.drawSide(1, jobAfter)
	}
	p.state.Popup = ""
	p.togglePopup(state.CompareDialog)
}

func sideOf(run, other *engine.Result) state.Side {
	return state.Side{Run: run, Lines: insight.LinesOnlyIn(run.Scenario.Program, other.Scenario.Program), Settings: insight.SettingsOnlyIn(run, other)}
}

func (p *Page) drawSide(index, job int) {
	side := &p.state.Comparison.Sides[index]
	h := side.Run.History
	drawn := graph.Draw(h, p.state.Catalog.About(h), graph.Options{Job: job, AsWritten: !p.state.JVMRDDs, HidePartitions: p.state.HidePartitions, Aspect: 1})
	side.Wide = drawn.Bounds().W > 2*drawn.Bounds().H
	side.Job, side.Picture = job, picture.Still{Picture: drawn, State: graph.State{Step: afterTheRun}}.Inline()
}

// drawPlans draws the final plan that each side has for a query, by its place among their queries.
func (p *Page) drawPlans(query int) {
	c := &p.state.Comparison
	c.Query = query
	for i := range c.Sides {
		h, other := c.Sides[i].Run.History, c.Sides[1-i].Run.History
		q := h.Queries[query]
		drawn := plan.Draw(h, p.state.Catalog.About(h), plan.Options{Query: q, Version: len(q.Plans) - 1, Against: other.Queries[query].Final(), Room: comparedPlanRoom})
		c.Sides[i].Picture = picture.Still{Picture: drawn, State: graph.State{Step: afterTheRun}}.Inline()
	}
}

// comparedPlanRoom is about half of the dialog.
var comparedPlanRoom = picture.Point{X: 420, Y: 560}

func (p *Page) keepTriedChange(Event) {
	tried := p.state.Comparison.Sides[1].Run.Scenario
	p.state.Popup, p.state.Selected = "", nil
	p.change(func(s *engine.Scenario) { s.Program, s.Cluster = tried.Program, tried.Cluster })
	p.state.Notice = state.Notice{Message: vocab.Say("compare.kept"), Action: "undo", Label: "compare.undo"}
	p.refocusInspector()
}
