package ui

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/ui/internal/view"
)

var runActions = actions{
	"run.progress": (*Page).showProgress,
	"run.done":     func(p *Page, e Event) { e.Payload.(func())() },
}

// run runs the session's scenario away from Update, then calls done with the result.
// A newer run cancels it.
func (p *Page) run(done func(*engine.Result)) {
	p.runs++
	session, scenario, number := p.state.Session, p.state.Scenario, p.runs
	p.state.Playing = false
	p.do(Work{Do: func(progress func(int) bool) Event {
		var result *engine.Result
		var looksLike program.Language
		survived := p.survive(func() {
			result = engine.Run(scenario, engine.Options{Record: true, Progress: progress, Parquet: p.parquet})
			looksLike = otherLanguage(result, progress)
		})
		return Event{Action: "run.done", Payload: func() {
			if p.runsDone = max(p.runsDone, number); survived && number == p.runs {
				session.LooksLike = looksLike
				p.within(session, func() { done(result) })
			}
		}}
	}})
}

// showProgress only changes the count once that is shown: drawing the whole page at each would double a run's time.
func (p *Page) showProgress(e Event) {
	p.unchanged, p.state.Progress = p.state.Progress > 0, int(e.Amount)
	p.do(SetText{"graph-progress", view.Progress(&p.state)})
}

// within calls f with a session current, since the learner may have left it meanwhile.
func (p *Page) within(session *state.Session, f func()) {
	current := p.state.Session
	defer func() { p.state.Session, current.Progress, session.Progress = current, 0, 0 }()
	p.state.Session = session
	f()
}

// load replaces the session's scenario, shows as much as runs of it from its first action, then calls then.
func (p *Page) load(scenario engine.Scenario, then func()) {
	p.state.Scenario = scenario
	p.run(func(result *engine.Result) {
		p.show(result)
		p.state.Selected, p.state.Overview, p.state.Unfolded = nil, false, nil
		p.canvas.camera.Release()
		p.state.Step = firstAction(result)
		then()
	})
}

// rerun runs a changed scenario and keeps the learner's place. While the text is broken the old picture stays.
func (p *Page) rerun(then func()) {
	p.run(func(result *engine.Result) {
		if keepsOldPicture(p.state.Run, result) {
			p.state.Latest = result
			return
		}
		step := p.samePlaceIn(result)
		p.show(result)
		p.state.Step = step
		then()
	})
}

// keepsOldPicture reports whether a run that failed is better shown by the one before it,
// than by what came before its error.
func keepsOldPicture(old, run *engine.Result) bool {
	switch {
	case !run.Program.Failed() || len(old.History.RDDs) == 0 || leftTheModel(run.Program) || aTaskThrew(run.Program):
		return false
	case len(run.History.RDDs) == 0:
		return true
	}
	return !old.Program.Failed() && !mostlyReplaced(old.Scenario.Program, run.Scenario.Program)
}

// leftTheModel reports whether a sound program stopped at something that is not modelled.
func leftTheModel(report *program.Report) bool {
	return slices.ContainsFunc(report.Diagnostics, func(d program.Diagnostic) bool {
		return d.Message.Key == "frames.streaming" || d.Message.Key == "operators.unsupported"
	})
}

// aTaskThrew reports whether a program ended because one of its functions failed on a row, or a result was too large, which is worth watching.
func aTaskThrew(report *program.Report) bool {
	return slices.ContainsFunc(report.Diagnostics, func(d program.Diagnostic) bool {
		return d.Message.Key == "engine.functionThrew" || d.Message.Key == "engine.resultRefused"
	})
}

// mostlyReplaced tells a paste of another program from typing, which loses a line at a time.
func mostlyReplaced(old, text string) bool {
	gone, all := len(insight.LinesOnlyIn(old, text)), len(insight.LinesOnlyIn(old, ""))
	return gone > 1 && 2*gone > all
}

func (p *Page) show(result *engine.Result) {
	p.state.Run, p.state.Latest, p.state.Frame = result, result, nil
}

// samePlaceIn returns the step of another run that means what the current one does.
func (p *Page) samePlaceIn(result *engine.Result) int {
	s := p.state.Session
	if s.Step == firstAction(s.Run) {
		return firstAction(result)
	}
	if s.Step == s.LastStep() {
		return max(0, result.Trace.Len()-1)
	}
	if step, found := result.Trace.Find(p.moment(), 0); found {
		return step
	}
	return firstAction(result)
}

// firstAction is where a fresh run opens: the graph is built and the scheduler has yet to start.
func firstAction(run *engine.Result) int {
	last := max(0, run.Trace.Len()-1)
	if jobs := run.History.Jobs; len(jobs) > 0 {
		return min(jobs[0].From, last)
	}
	return last
}

// moment names the current step. It is zero if there is none.
func (p *Page) moment() trace.Moment {
	if _, ok := p.state.Current(); !ok {
		return trace.Moment{}
	}
	return p.state.Run.Trace.MomentOf(p.state.Step)
}
