package ui

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
)

// vetAdvice tries out the advice for the run on screen, so that only what helps is shown.
// That takes more runs, so it waits until the learner's own is drawn, and any newer run cancels it.
func (p *Page) vetAdvice() {
	read := p.state.UnvettedInsight()
	if read == nil || p.vetting || p.runsDone != p.runs {
		return
	}
	p.vetting = true
	session := p.state.Session
	p.do(Work{Do: func(progress func(int) bool) Event {
		var advice []insight.Advice
		cancelled := false
		p.survive(func() {
			advice = read.Advise(engine.Options{Parquet: p.parquet, Progress: func(steps int) bool {
				cancelled = cancelled || !progress(steps)
				return !cancelled
			}})
		})
		return Event{Action: "run.done", Payload: func() {
			if p.vetting = false; !cancelled {
				read.Advice, read.Vetted = advice, true
				session.Progress, p.state.Progress = 0, 0
			}
		}}
	}})
}
