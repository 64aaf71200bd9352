package ui

import (
	"maps"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// typingPause ends a burst of typing, which is undone as one.
	typingPause = 800 * time.Millisecond
	undoDepth   = 200
)

var editingActions = actions{
	"program.typed":  (*Page).typed,
	"program.paused": (*Page).pausedTyping,
	"program.cursor": (*Page).movedCursor,
	"program.language": func(p *Page, e Event) {
		p.change(func(s *engine.Scenario) { s.Language = e.Value })
	},
	"program.switch":  (*Page).switchLanguage,
	"editor.attached": func(p *Page, _ Event) { p.editor.told = nil },
	"assume":          (*Page).assume,
	"undo":            (*Page).undo,
	"redo":            func(p *Page, _ Event) { p.travel(&p.state.Redo, &p.state.Undo) },
}

// change edits a copy of the scenario, as one step that can be undone, and runs it again.
func (p *Page) change(edit func(*engine.Scenario)) { p.changeThen(edit, func() {}) }

// changeThen is change with something to do once the new run is shown.
func (p *Page) changeThen(edit func(*engine.Scenario), then func()) {
	p.remember()
	before, scenario := p.state.Scenario, p.state.Scenario
	scenario.Faults, scenario.Assumptions = slices.Clone(scenario.Faults), maps.Clone(scenario.Assumptions)
	scenario.Files = slices.Clone(scenario.Files)
	edit(&scenario)
	p.state.Scenario = scenario
	p.keepEdit(before)
	p.moveBreakLines(before.Program)
	p.rerun(then)
}

// remember puts the scenario on the undo stack.
func (p *Page) remember() {
	s := p.state.Session
	s.Undo, s.Redo = append(s.Undo[max(0, len(s.Undo)-undoDepth):], s.Scenario), nil
	p.forgetOutdated()
}

// forgetOutdated drops what was true only of the scenario before a change: an offer to undo, a link to it, a refusal.
func (p *Page) forgetOutdated() {
	if notice := p.state.Notice; notice.Action != "" || notice.Link != "" {
		p.state.Notice = state.Notice{}
	}
	p.state.Builder.Problem, p.state.ClusterView.Refused, p.editor.typing = vocab.Message{}, vocab.Message{}, false
}

func (p *Page) undo(Event) {
	if len(p.state.Undo) > 0 {
		p.keepUndone()
		p.travel(&p.state.Undo, &p.state.Redo)
	}
}

func (p *Page) travel(from, to *[]engine.Scenario) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	if (*from)[last].Program != p.state.Scenario.Program {
		p.state.Selected = nil // its id may mean something else there
	}
	before := p.state.Scenario
	*to = append(*to, before)
	p.state.Scenario, *from = (*from)[last], (*from)[:last]
	p.forgetOutdated()
	p.keepWork(before)
	p.moveBreakLines(before.Program)
	p.rerun(func() {})
}

func (p *Page) typed(e Event) {
	p.editor.holds(e.Value)
	if e.Value != p.state.Scenario.Program {
		p.state.Selected = nil
		p.typeIn(func(s *engine.Scenario) { s.Program, s.Files = e.Value, filesAfterTyping(*s, e.Value) })
	}
}

// typeIn is change for a keystroke. The edit must replace what it changes, since it is given no copy.
func (p *Page) typeIn(edit func(*engine.Scenario)) {
	if !p.editor.typing {
		p.remember()
	}
	p.editor.typing = true
	p.editor.keystrokes++
	p.do(After{Delay: typingPause, Event: Event{Action: "program.paused", Payload: p.editor.keystrokes}})
	before := p.state.Scenario
	edit(&p.state.Scenario)
	p.keepEdit(before)
	p.moveBreakLines(before.Program)
	p.rerun(func() {})
}

func (p *Page) pausedTyping(e Event) {
	p.ignored = e.Payload != p.editor.keystrokes
	p.editor.typing = p.editor.typing && p.ignored
}

// movedCursor lights up what the line under the editor's cursor made.
func (p *Page) movedCursor(e Event) {
	line := vocab.Line(lineAt(p.state.Scenario.Program, int(e.Amount)))
	if p.editor.typing || p.state.Stale() || p.state.Quiet || p.state.Selected == line {
		p.ignored = true
		return
	}
	p.state.Selected = line
}

func (p *Page) assume(e Event) {
	p.change(func(s *engine.Scenario) {
		if s.Assumptions == nil {
			s.Assumptions = map[string]string{}
		}
		if s.Assumptions[e.Arg] = e.Value; e.Value == "" {
			delete(s.Assumptions, e.Arg)
		}
	})
}
