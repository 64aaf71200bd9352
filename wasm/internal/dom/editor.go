//go:build js

package dom

import (
	"syscall/js"

	"github.com/stagewalk/stagewalk/core/ui"
)

// An Editor is a textarea, until CodeMirror arrives to take its place.
type Editor struct{ textarea, rich js.Value }

// NewEditor sends what is typed into a textarea as "program.typed".
func NewEditor(id string, send Sender) *Editor {
	e := &Editor{textarea: byID(id)}
	typed := func(text js.Value) { send(ui.Event{Action: "program.typed", Value: text.String()}) }
	on(e.textarea, "input", func(js.Value) { typed(e.textarea.Get("value")) })
	hooks := map[string]any{
		"onChange":     callback(typed),
		"onCursor":     callback(func(offset js.Value) { send(ui.Event{Action: "program.cursor", Amount: offset.Float()}) }),
		"onBreakpoint": callback(func(line js.Value) { send(ui.Event{Action: "program.breakpoint", Amount: line.Float()}) }),
		"onUndo":       callback(func(js.Value) { send(ui.Event{Action: "undo"}) }),
		"onRedo":       callback(func(js.Value) { send(ui.Event{Action: "redo"}) }),
	}
	go func() {
		if e.rich, _ = await(Loader().Call("attachEditor", e.textarea, hooks)); e.rich.Truthy() {
			send(ui.Event{Action: "editor.attached"})
		}
	}()
	return e
}

// Tell calls a setter of CodeMirror's glue. A textarea can follow two of them.
func (e *Editor) Tell(method string, arg any) {
	switch {
	case e.rich.Truthy():
		e.rich.Call(method, arg)
	case method == "setText":
		e.textarea.Set("value", arg)
	case method == "setReadOnly":
		e.textarea.Set("readOnly", arg)
	}
}

// Loader returns what the page's loader left for this program.
func Loader() js.Value { return window.Get("stagewalk") }
