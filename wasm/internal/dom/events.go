//go:build js

package dom

import (
	"strconv"
	"syscall/js"

	"github.com/stagewalk/stagewalk/core/ui"
)

// A Sender takes an event and reports whether the page had a use for it.
type Sender func(ui.Event) bool

func on(target js.Value, name string, handle func(event js.Value)) {
	target.Call("addEventListener", name, callback(handle), map[string]any{"passive": false})
}

// closest returns the nearest element around an event's target that matches a selector.
func closest(event js.Value, selector string) js.Value {
	if target := event.Get("target"); target.Get("closest").Truthy() {
		return target.Call("closest", selector)
	}
	return js.Null()
}

// Listen sends the events that markup asks for by attribute: data-do on a click,
// data-input, data-change and data-submit as their names say, and data-subject as "select".
func Listen(send Sender) {
	on(document, "click", func(event js.Value) { click(event, send) })
	for _, name := range []string{"input", "change"} {
		on(document, name, func(event js.Value) { fieldChanged(event.Get("target"), "data-"+name, send) })
	}
	on(document, "submit", func(event js.Value) { submit(event, send) })
	on(document, "keydown", func(event js.Value) { keyDown(event, send) })
	on(document, "dragover", func(event js.Value) { event.Call("preventDefault") })
	on(document, "drop", func(event js.Value) { drop(event, send) })
	on(window, "popstate", func(js.Value) { send(ui.Event{Action: "address", Value: Address()}) })
	listenToStorage(send)
	listenToDrags(send)
}

// listenToStorage sends what other tabs store, and the moments at which this one comes and goes.
func listenToStorage(send Sender) {
	reread := func() {
		items, _ := Shared.Read() // blocked storage holds nothing
		send(ui.Event{Action: "storage.reread", Fields: items})
	}
	on(window, "storage", func(event js.Value) {
		if key := event.Get("key"); key.IsNull() { // it was cleared
			reread()
		} else {
			send(ui.Event{Action: "storage.changed", Arg: key.String(), Value: text(event.Get("newValue"))})
		}
	})
	on(window, "pageshow", func(event js.Value) {
		if event.Get("persisted").Bool() { // it comes back from the browser's cache, where it heard nothing
			reread()
		}
	})
	on(window, "beforeunload", func(event js.Value) {
		if send(ui.Event{Action: "leaving"}) {
			event.Call("preventDefault")
		}
	})
	on(window, "pagehide", func(js.Value) { send(ui.Event{Action: "leave"}) })
}

func click(event js.Value, send Sender) {
	element := closest(event, "[data-do],[data-subject],[data-fold]")
	switch {
	case !element.Truthy():
		if closest(event, "[data-drag]").Truthy() {
			send(ui.Event{Action: "select"})
		}
	case attribute(element, "aria-disabled") == "true":
	case attribute(element, "data-do") != "":
		send(ui.Event{Action: attribute(element, "data-do"), Arg: attribute(element, "data-arg")})
	case attribute(element, "data-fold") != "":
		send(ui.Event{Action: "graph.fold", Arg: attribute(element, "data-fold")})
	default:
		send(ui.Event{Action: "select", Arg: attribute(element, "data-subject"), Fields: siteOf(element)})
	}
}

// siteOf returns, as the field "site", the data-site of an element or of the nearest one around it.
func siteOf(element js.Value) map[string]string {
	if holder := element.Call("closest", "[data-site]"); holder.Truthy() {
		return map[string]string{"site": attribute(holder, "data-site")}
	}
	return nil
}

func fieldChanged(field js.Value, name string, send Sender) {
	e := ui.Event{Action: attribute(field, name), Arg: attribute(field, "data-arg"), Value: text(field.Get("value"))}
	if e.Action == "" {
		return
	}
	switch text(field.Get("type")) {
	case "checkbox":
		e.Value = strconv.FormatBool(field.Get("checked").Bool())
	case "file":
		e.Payload = Files{List: array(field.Get("files"))}
		field.Set("value", "") // so that the same file can be chosen again
	}
	send(e)
}

func array(iterable js.Value) js.Value { return window.Get("Array").Call("from", iterable) }

func each(list js.Value, visit func(js.Value)) {
	for i := range list.Length() {
		visit(list.Index(i))
	}
}

func submit(event js.Value, send Sender) {
	event.Call("preventDefault")
	form := event.Get("target")
	fields := map[string]string{}
	each(array(window.Get("FormData").New(form)), func(pair js.Value) {
		fields[pair.Index(0).String()] = text(pair.Index(1))
	})
	send(ui.Event{Action: attribute(form, "data-submit"), Arg: attribute(form, "data-arg"), Fields: fields})
}

func drop(event js.Value, send Sender) {
	transfer := event.Get("dataTransfer")
	if transfer.Get("files").Length() == 0 {
		return
	}
	event.Call("preventDefault")
	files := Files{List: array(transfer.Get("files")), Entries: window.Get("Array").New()}
	e := ui.Event{Action: "drop", Payload: files}
	each(transfer.Get("items"), func(item js.Value) {
		if entry := item.Call("webkitGetAsEntry"); entry.Truthy() {
			files.Entries.Call("push", entry)
			if entry.Get("isDirectory").Bool() {
				e.Arg = "folder"
			}
		}
	})
	send(e)
}

// keyDown sends "key" with the key's name in Value, and in Arg where the keyboard is:
// the nearest data-keys, or "field", "button", "scroll" or nothing.
func keyDown(event js.Value, send Sender) {
	key := text(event.Get("key"))
	if event.Get("defaultPrevented").Bool() || event.Get("isComposing").Truthy() || event.Get("altKey").Truthy() {
		return
	}
	if (key == "Enter" || key == " ") && attribute(event.Get("target"), "role") == "button" {
		event.Call("preventDefault")
		click(event, send)
		return
	}
	command := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	if event.Get("shiftKey").Truthy() && (len(key) > 1 || command) {
		key = "Shift+" + key
	}
	if command {
		key = "Ctrl+" + key
	}
	if send(ui.Event{Action: "key", Value: key, Arg: keyboardPlace(event)}) {
		event.Call("preventDefault")
	}
}

func keyboardPlace(event js.Value) string {
	if place := closest(event, "[data-keys]"); place.Truthy() {
		return attribute(place, "data-keys")
	}
	if closest(event, "input,select,textarea").Truthy() {
		return "field"
	}
	if closest(event, "button,summary").Truthy() {
		return "button"
	}
	if closest(event, "[data-scroll]").Truthy() {
		return "scroll"
	}
	return ""
}
