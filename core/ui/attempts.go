package ui

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An attempt is the learner's version of a challenge, with which its page opens. Any tab may replace it, so
// its edits go to a draft as well.
const attemptPrefix = "stagewalk.challenge."

func (p *Page) inChallenge() bool {
	scene := p.state.Lesson.Scene
	return p.state.Mode == state.Lessons && scene != nil && scene.Page.Challenge != nil
}

// pageName tells the open page's program from any other, such as "narrow-and-wide/your-turn/scala".
func (p *Page) pageName() string {
	l := &p.state.Lesson
	return l.Current.ID + "/" + l.Scene.Page.ID + "/" + l.Start.Language
}

func (p *Page) attemptKey() string { return attemptPrefix + p.pageName() }

func (p *Page) restoreAttempt() {
	if work, _, problem := p.storage.openStored(p.storage.shared[p.attemptKey()]); problem == nil && p.inChallenge() {
		p.state.Scenario = work.Scenario
		p.state.Lesson.Assessed = p.state.Latest
		p.rerun(func() {})
	}
}

func (p *Page) keepAttempt(before engine.Scenario) {
	if p.isShownSolution(p.state.Scenario) {
		return
	}
	if p.storage.shared[p.attemptKey()] != scenarioFile(before) {
		p.shelveAttempt() // this edit is not of that version
	}
	if p.isOwnWork(p.state.Scenario) {
		p.store(p.attemptKey(), p.storage.fileToStore(save.Work{Scenario: p.state.Scenario}))
	} else {
		p.store(p.attemptKey(), "")
	}
}

// shelveAttempt makes sure that a draft holds the stored attempt, which is about to be replaced.
func (p *Page) shelveAttempt() {
	if file := p.storage.shared[p.attemptKey()]; file != "" {
		p.addDraft(file, p.newLabel())
	}
}

func (p *Page) solution() engine.Scenario {
	l := &p.state.Lesson
	return l.Current.Scenarios[l.Scene.Page.Challenge.Solution].Choose(l.Start.Language)
}

// isShownSolution tells the course's solution from the same text arrived at by the learner.
func (p *Page) isShownSolution(s engine.Scenario) bool {
	return p.state.Lesson.SolutionShown && scenarioFile(s) == scenarioFile(p.solution())
}

// showSolution leaves the learner's own attempt as the one with which the page opens.
func (p *Page) showSolution(Event) {
	p.setAside(p.state.Scenario)
	p.state.Lesson.SolutionShown = true
	p.change(func(s *engine.Scenario) { *s = p.solution() })
	p.state.Notice = state.Notice{Message: vocab.Say("lesson.solutionShown"), Action: "undo", Label: "lesson.backToMine"}
}

// resetPage starts the page afresh. A challenge's edits can be had back with Undo, or from Earlier work.
func (p *Page) resetPage(Event) {
	l, edited := &p.state.Lesson, p.state.Scenario
	if p.inChallenge() {
		p.shelveAttempt()
		p.store(p.attemptKey(), "")
	}
	p.openPage(l.Current, l.Index)
	if p.isOwnWork(edited) {
		p.state.Undo = []engine.Scenario{edited}
		p.state.Notice = state.Notice{Message: vocab.Say("lesson.wasReset"), Action: "undo", Label: "lesson.backToMine"}
	}
}
