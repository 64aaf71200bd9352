package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

var keyActions = actions{
	"key":    (*Page).pressKey,
	"turn":   (*Page).turn,
	"escape": (*Page).escape,
}

// Each table maps a key to an action and its argument.
var (
	keysEverywhere = map[string]string{
		"F8": "continue", "F9": "breakpoint", "F10": "over", "F11": "step", "Shift+F11": "out", "Escape": "escape",
	}
	keysOutsideFields = map[string]string{
		"ArrowRight": "step", "ArrowLeft": "back", "ArrowDown": "over", "ArrowUp": "out", " ": "play",
		"Home": "first", "End": "last", "[": "chapter.earlier", "]": "chapter.later",
		"PageDown": "turn 1", "PageUp": "turn -1", "?": "popup keys",
		"+": "graph.zoom in", "=": "graph.zoom in", "-": "graph.zoom out", "0": "graph.fit",
		"Shift+ArrowLeft": "graph.pan left", "Shift+ArrowRight": "graph.pan right",
		"Shift+ArrowUp": "graph.pan up", "Shift+ArrowDown": "graph.pan down",
		"Ctrl+z": "undo", "Ctrl+y": "redo", "Ctrl+Shift+Z": "redo", "Ctrl+Shift+z": "redo",
	}
	// keysIn holds the keys that a place, named by data-keys, uses otherwise. "" leaves a key to the browser.
	keysIn = map[string]map[string]string{
		"button":   {" ": ""},
		"scroll":   {"ArrowDown": "", "ArrowUp": ""},
		"tabs":     {" ": "", "ArrowRight": "dock.turn 1", "ArrowLeft": "dock.turn -1"},
		"pictures": {" ": "", "ArrowRight": "picture.turn 1", "ArrowLeft": "picture.turn -1"},
		"rows":     {"ArrowRight": "rows.move right", "ArrowLeft": "rows.move left", "ArrowUp": "rows.move up", "ArrowDown": "rows.move down"},
		"choices":  {"ArrowDown": "builder.down", "ArrowUp": "builder.up"},
		"slider":   {"ArrowRight": "", "ArrowLeft": "", "ArrowDown": "", "ArrowUp": "", "Home": "", "End": ""},
		"grip":     {"ArrowUp": "dock.grow 24", "ArrowDown": "dock.grow -24"},
	}
)

func (p *Page) pressKey(e Event) {
	key, place := e.Value, e.Arg
	command, special := keysIn[place][key]
	if !special {
		command = keysEverywhere[key]
	}
	if !special && command == "" && place != "field" && place != "popup" && place != "choices" {
		command = keysOutsideFields[key]
	}
	if command == "" {
		p.ignored = true
		return
	}
	action, arg, _ := strings.Cut(command, " ")
	p.dispatch(Event{Action: action, Arg: arg})
}

// turn serves a presenter's remote: it turns a lesson's pages, and elsewhere it steps.
func (p *Page) turn(e Event) {
	switch by := number(e.Arg); {
	case p.state.Mode == state.Lessons:
		p.turnLessonPage(by)
	case by > 0:
		p.dispatch(Event{Action: "step"})
	default:
		p.dispatch(Event{Action: "back"})
	}
}

func (p *Page) escape(Event) {
	switch s := &p.state; {
	case s.Popup != "":
		p.togglePopup("")
	case s.Notice.Message.Key != "":
		s.Notice = state.Notice{}
	default:
		s.Selected = nil
	}
}
