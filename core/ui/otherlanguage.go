package ui

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// otherLanguage returns the language in which a program gets further than in the one that was chosen for it, or "".
func otherLanguage(run *engine.Result, progress func(int) bool) program.Language {
	scenario := run.Scenario
	if scenario.Language == "" || !run.Program.Failed() {
		return ""
	}
	scenario.Language, scenario.Faults = "", nil
	other := engine.Run(scenario, engine.Options{Progress: progress})
	made, otherMade := len(run.History.RDDs), len(other.History.RDDs)
	if other.Program.Language != run.Program.Language && (otherMade > made || otherMade > 0 && !other.Program.Failed()) {
		return other.Program.Language
	}
	return ""
}

// switchLanguage takes up the offer of that language. In a challenge, the text moves to the page's version in it.
func (p *Page) switchLanguage(e Event) {
	text := p.state.Scenario.Program
	if p.state.Mode == state.Lessons {
		p.preferLanguage(e)
		p.setAside(p.state.Scenario)
	}
	p.change(func(s *engine.Scenario) { s.Program, s.Language = text, e.Arg })
}
