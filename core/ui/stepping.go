package ui

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var steppingActions = actions{
	"step":            move(func(s *state.State) int { return s.Run.Trace.Next(s.Step, s.Depth) }, stopAtBreakpoints),
	"back":            move(func(s *state.State) int { return s.Run.Trace.Previous(s.Step, s.Depth) }, jump),
	"over":            move(func(s *state.State) int { return atDepth(s, s.Run.Trace.Over(s.Step)) }, stopAtBreakpoints),
	"out":             move(func(s *state.State) int { return atDepth(s, out(s)) }, stopAtBreakpoints),
	"continue":        move((*state.State).LastStep, stopAtBreakpoints),
	"first":           move(func(*state.State) int { return 0 }, jump),
	"last":            move((*state.State).LastStep, jump),
	"chapter.earlier": move(earlierChapter, jump),
	"chapter.later":   move(laterChapter, jump),

	"seek":      func(p *Page, e Event) { p.pauseAt(number(e.Arg + e.Value)) },
	"runTo":     func(p *Page, e Event) { p.runTo(breakpointOf(e.Arg)) },
	"frame":     (*Page).pickFrame,
	"depth":     func(p *Page, e Event) { p.state.Depth = trace.Depth(number(e.Value)) },
	"speed":     func(p *Page, e Event) { p.state.Speed = number(e.Value) },
	"play":      (*Page).togglePlay,
	"play.tick": (*Page).playTick,
}

// pickFrame takes the number of a call, counted through the stacks of all threads.
func (p *Page) pickFrame(e Event) {
	stacks, _ := p.state.Stacks()
	p.state.Frame = slices.Concat(stacks...)[number(e.Arg)].Frame
}

const jump, stopAtBreakpoints = false, true

// move makes the action that goes to the step that target picks.
func move(target func(*state.State) int, breakpoints bool) func(*Page, Event) {
	return func(p *Page, _ Event) {
		if _, ok := p.state.Current(); !ok {
			return
		}
		step := target(&p.state)
		if breakpoints {
			step = p.firstBreakpoint(step)
		}
		p.pauseAt(step)
	}
}

// seek moves the cursor, and does nothing else: the run is already recorded.
func (p *Page) seek(step int) {
	s := p.state.Session
	s.Step, s.Frame, s.Overview = max(0, min(step, s.Furthest())), nil, false
	s.SelectionTold = false
	if _, isLine := s.Selected.(vocab.Line); isLine {
		s.Selected = nil // the editor has one highlight, and it follows the run again
	}
	p.editor.typing = false
}

func (p *Page) pauseAt(step int) {
	p.state.Playing = false
	p.seek(step)
}

// atDepth returns the first step from step on that the chosen depth shows.
func atDepth(s *state.State, step int) int { return s.Run.Trace.Next(step-1, s.Depth) }

func out(s *state.State) int {
	if s.Frame != nil {
		return s.Frame.Until
	}
	return s.Run.Trace.Out(s.Step)
}

func earlierChapter(s *state.State) int {
	chapter, _ := s.Run.Trace.Chapters.Latest(s.Step - 1)
	return chapter.Step
}

func laterChapter(s *state.State) int {
	chapters := s.Run.Trace.Chapters
	if i := slices.IndexFunc(chapters, func(c trace.Change[trace.Chapter]) bool { return c.Step > s.Step }); i >= 0 {
		return chapters[i].Step
	}
	return s.LastStep()
}

func (p *Page) runTo(line state.Breakpoint) {
	step, found := p.state.Run.Trace.Find(trace.Moment{Function: line.Function, Line: line.Line}, p.state.Step+1)
	if !found {
		p.tell("code.notAgain")
		return
	}
	p.pauseAt(step)
}

func (p *Page) togglePlay(Event) {
	p.state.Playing = !p.state.Playing && p.state.LastStep() > 0
	if !p.state.Playing {
		return
	}
	if p.state.Step == p.state.Furthest() {
		p.seek(0)
	}
	p.scheduleTick()
}

func (p *Page) playInterval() time.Duration {
	interval := 1500 * time.Millisecond
	if p.state.Depth == trace.Tasks {
		interval = 4 * time.Second // a step has rows to watch, and a few sentences to read
	}
	return interval / time.Duration(p.state.Speed)
}

func (p *Page) scheduleTick() {
	p.playTicks++
	p.do(After{Delay: p.playInterval(), Event: Event{Action: "play.tick", Payload: p.playTicks}})
}

func (p *Page) playTick(e Event) {
	s := &p.state
	if !s.Playing || e.Payload != p.playTicks {
		p.ignored = true
		return
	}
	p.pauseAt(p.firstBreakpoint(s.Run.Trace.Next(s.Step, s.Depth)))
	if s.Playing = s.Step < s.Furthest() && !p.stopsAt(s.Step, p.breakLines()); s.Playing {
		p.scheduleTick()
	}
}
