package ui

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const breakpointsKey = "stagewalk.breakpoints"

var breakpointActions = actions{
	"breakpoint":         func(p *Page, e Event) { p.toggleBreakpoint(e.Arg) },
	"program.breakpoint": func(p *Page, e Event) { p.toggleProgramBreakpoint(int(e.Amount)) },
}

// savedBreakpoints is what a tab keeps for its next load.
type savedBreakpoints struct {
	Version int `json:"version"`
	// Code lists lines of the pseudocode, as "function.line".
	Code     []string         `json:"code,omitempty"`
	Programs map[string][]int `json:"programs,omitempty"`
}

func (p *Page) restoreBreakpoints() {
	var saved savedBreakpoints
	if p.state.Embed || json.Unmarshal([]byte(p.storage.tab[breakpointsKey]), &saved) != nil {
		return
	}
	for _, target := range saved.Code {
		p.state.Breakpoints[breakpointOf(target)] = true
	}
	maps.Copy(p.programBreakpoints, saved.Programs)
}

func (p *Page) keepBreakpoints() {
	saved := savedBreakpoints{Version: 1, Programs: p.programBreakpoints}
	for breakpoint := range p.state.Breakpoints {
		saved.Code = append(saved.Code, breakpoint.Function+"."+breakpoint.Line)
	}
	slices.Sort(saved.Code)
	p.storeInTab(breakpointsKey, toJSON(saved))
}

func breakpointOf(target string) state.Breakpoint {
	function, line, _ := strings.Cut(target, ".")
	return state.Breakpoint{Function: function, Line: line}
}

func (p *Page) breakpointAt(step int) state.Breakpoint {
	s := p.state.Run.Trace.Step(step)
	return state.Breakpoint{Function: s.Frame.Listing.Name, Line: s.Line()}
}

// toggleBreakpoint takes "function.line", or "" for the current line.
func (p *Page) toggleBreakpoint(target string) {
	breakpoint := breakpointOf(target)
	if _, ok := p.state.Current(); ok && target == "" {
		breakpoint = p.breakpointAt(p.state.Step)
	}
	if p.state.Breakpoints[breakpoint] {
		delete(p.state.Breakpoints, breakpoint)
	} else if breakpoint.Line != "" {
		p.state.Breakpoints[breakpoint] = true
	}
	p.keepBreakpoints()
}

// programName tells the playground's program from that of each lesson page.
func (p *Page) programName() string {
	if p.state.Mode == state.Lessons && p.state.Lesson.Scene != nil {
		return p.pageName()
	}
	return string(p.state.Mode)
}

// breakLines returns the lines of the program in the editor that have a breakpoint.
func (p *Page) breakLines() []int { return p.programBreakpoints[p.programName()] }

func (p *Page) setBreakLines(lines []int) {
	if slices.Equal(lines, p.breakLines()) {
		return
	}
	if p.programBreakpoints[p.programName()] = lines; len(lines) == 0 {
		delete(p.programBreakpoints, p.programName())
	}
	p.keepBreakpoints()
}

// toggleProgramBreakpoint refuses a line at which the run would never stop, and says why.
func (p *Page) toggleProgramBreakpoint(line int) {
	calls := slices.ContainsFunc(p.state.Run.History.Source, func(c trace.Change[vocab.Span]) bool { return c.Value.Line == line })
	switch {
	case !p.state.Shows(state.Controls):
		p.tell("code.noBreakpoints")
	case !calls && p.state.Settled() && !slices.Contains(p.breakLines(), line):
		p.tell("code.noStep", vocab.Number(line))
	default:
		p.setBreakLines(toggled(p.breakLines(), line))
	}
}

// moveBreakLines keeps each breakpoint on its line through an edit, or drops it with the line.
func (p *Page) moveBreakLines(before string) {
	old, now := strings.Split(before, "\n"), strings.Split(p.state.Scenario.Program, "\n")
	head, tail := sharedEnds(old, now)
	var moved []int
	for _, line := range p.breakLines() {
		if line > len(old)-tail {
			moved = append(moved, line+len(now)-len(old))
		} else if line <= max(head, len(now)-tail) {
			moved = append(moved, line)
		}
	}
	p.setBreakLines(moved)
}

// stopsAt reports whether a step has a breakpoint: on its line of pseudocode, or on the line of the program that makes the call.
func (p *Page) stopsAt(step int, lines []int) bool {
	call, found := p.state.Run.History.Source.Latest(step)
	return found && call.Step == step && slices.Contains(lines, call.Value.Line) || p.state.Breakpoints[p.breakpointAt(step)]
}

// firstBreakpoint returns the first step after the cursor that has a breakpoint, or else limit.
func (p *Page) firstBreakpoint(limit int) int {
	lines := p.breakLines()
	for step := p.state.Step + 1; step < limit && len(p.state.Breakpoints)+len(lines) > 0; step++ {
		if p.stopsAt(step, lines) {
			return step
		}
	}
	return limit
}
