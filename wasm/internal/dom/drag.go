//go:build js

package dom

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/stagewalk/stagewalk/core/ui"
)

// clickSlack is how many pixels a pointer may slip during a click.
const clickSlack = 5

// A drag serves elements with data-drag="NAME". It sends NAME.down, NAME.move and NAME.up with
// the pointer's id in Value, its place within the element in X and Y, and the subject under it in Arg and Fields.
type drag struct {
	send    Sender
	element js.Value
	presses map[int]js.Value // by pointer
	moved   bool
}

func listenToDrags(send Sender) {
	d := &drag{send: send, presses: map[int]js.Value{}}
	on(document, "pointerdown", d.press)
	on(document, "pointermove", d.move)
	on(document, "pointerup", d.release)
	on(document, "pointercancel", d.release)
	document.Call("addEventListener", "click", callback(d.swallowClick), true)
}

func (d *drag) press(event js.Value) {
	d.moved = false
	if element := closest(event, "[data-drag]"); element.Truthy() && event.Get("button").Int() == 0 {
		d.element, d.presses[event.Get("pointerId").Int()] = element, event
		d.report("down", event)
	}
}

func (d *drag) move(event js.Value) {
	press, pressed := d.presses[event.Get("pointerId").Int()]
	if !pressed {
		return
	}
	slip := func(axis string) float64 { return event.Get(axis).Float() - press.Get(axis).Float() }
	if d.moved = d.moved || math.Hypot(slip("clientX"), slip("clientY")) > clickSlack; d.moved {
		d.report("move", event)
	}
}

func (d *drag) release(event js.Value) {
	id := event.Get("pointerId").Int()
	if _, pressed := d.presses[id]; pressed {
		delete(d.presses, id)
		d.report("up", event)
	}
}

// swallowClick keeps the end of a drag from counting as a click. A click made by a key has no detail.
func (d *drag) swallowClick(event js.Value) {
	if d.moved && event.Get("detail").Int() > 0 {
		event.Call("stopPropagation")
	}
}

func (d *drag) report(phase string, event js.Value) {
	e := pointerEvent(d.element, event)
	e.Action, e.Value = attribute(d.element, "data-drag")+"."+phase, strconv.Itoa(event.Get("pointerId").Int())
	d.send(e)
}

func pointerEvent(element, event js.Value) ui.Event {
	x, y := event.Get("clientX").Float(), event.Get("clientY").Float()
	box := element.Call("getBoundingClientRect")
	e := ui.Event{X: x - box.Get("left").Float(), Y: y - box.Get("top").Float()}
	// A touch keeps its first target, so ask what is under it now.
	if under := document.Call("elementFromPoint", x, y); under.Truthy() {
		if subject := under.Call("closest", "[data-subject]"); subject.Truthy() {
			e.Arg, e.Fields = attribute(subject, "data-subject"), siteOf(subject)
		}
	}
	return e
}

// WatchCanvas sends NAME.resized, NAME.wheel and NAME.focused for an element with data-drag="NAME".
func WatchCanvas(id string, send Sender) {
	canvas := byID(id)
	name := attribute(canvas, "data-drag")
	resized := func(js.Value) {
		send(ui.Event{Action: name + ".resized", X: canvas.Get("clientWidth").Float(), Y: canvas.Get("clientHeight").Float()})
	}
	resized(js.Undefined())
	window.Get("ResizeObserver").New(callback(resized)).Call("observe", canvas)
	on(canvas, "wheel", func(event js.Value) {
		e := pointerEvent(canvas, event)
		e.Action, e.Amount = name+".wheel", event.Get("deltaY").Float()
		if event.Get("ctrlKey").Bool() {
			e.Value = "pinch" // as a touchpad reports it
		}
		if send(e) {
			event.Call("preventDefault")
		}
	})
	on(canvas, "focusin", func(event js.Value) {
		if target := event.Get("target"); target.Call("matches", ":focus-visible").Bool() {
			send(ui.Event{Action: name + ".focused", Arg: attribute(target, "data-subject")})
		}
	})
}
