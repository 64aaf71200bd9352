//go:build js

package dom

import (
	"syscall/js"

	"github.com/stagewalk/stagewalk/wasm/internal/diff"
)

// A View is an element that shows one piece of markup after another.
//
// Three attributes steer it. The content of data-keep is left alone. data-css holds
// declarations, which the content security policy forbids in a style attribute.
// data-reveal scrolls its element into view when it arrives or its value changes.
type View struct {
	id    string
	shown diff.Tree
}

// NewView empties an element.
func NewView(id string) *View {
	SetMarkup(id, "")
	return &View{id, diff.Parse("")}
}

// Show makes the content match markup.
func (v *View) Show(markup string) {
	root, next := byID(v.id), diff.Parse(markup)
	selector, element := "", js.Null()
	for _, edit := range diff.Edits("#"+v.id, v.shown, next) {
		if edit.Selector != selector {
			selector, element = edit.Selector, document.Call("querySelector", edit.Selector)
		}
		if !element.Truthy() { // an extension has changed the page
			morph(root, markup)
			break
		}
		apply(edit, element)
	}
	v.shown = next
	each(root.Call("querySelectorAll", "input:not([type=file]),select"), resetField)
	// Revealing needs a layout, so it waits for the rest of the drawing.
	Soon(func() { each(root.Call("querySelectorAll", "[data-reveal]"), reveal) })
}

func apply(edit diff.Edit, element js.Value) {
	switch edit.Kind {
	case diff.Content:
		morph(element, edit.Value)
	case diff.Text:
		// Keeping the node spares the browser most of a layout.
		if node := element.Get("firstChild"); node.Truthy() {
			element = node
		}
		element.Set("textContent", edit.Value)
	case diff.SetAttribute:
		if element.Call("setAttribute", edit.Name, edit.Value); edit.Name == "data-css" {
			applyCSS(element)
		}
	case diff.RemoveAttribute:
		if element.Call("removeAttribute", edit.Name); edit.Name == "data-css" {
			element.Call("toggleAttribute", "style", false)
		}
	}
}

// resetField makes a field show its markup's value. Typing stays until that value changes,
// or, if it was sent and refused, until the keyboard leaves.
func resetField(field js.Value) {
	switch kind := field.Get("type").String(); kind {
	case "checkbox", "radio":
		field.Set("checked", field.Get("defaultChecked"))
	case "select-one":
		if option := field.Call("querySelector", "[selected]:not(:checked)"); option.Truthy() {
			option.Set("selected", true)
		}
	default:
		value := field.Get("defaultValue")
		if text(field.Get("lastDefault")) != value.String() || kind == "range" || field.Call("matches", "[data-change]:not(:focus)").Bool() {
			field.Set("value", value)
			field.Set("lastDefault", value)
		}
	}
}

// reveal scrolls the nearest [data-scroll] around element, and nothing else:
// scrollIntoView would also move a page that embeds this one.
func reveal(element js.Value) {
	scroller := element.Call("closest", "[data-scroll]")
	key := attribute(element, "data-reveal")
	if !scroller.Truthy() || text(scroller.Get("revealed")) == key {
		return
	}
	scroller.Set("revealed", key)
	inner, outer := element.Call("getBoundingClientRect"), scroller.Call("getBoundingClientRect")
	const margin = 8
	above := inner.Get("top").Float() - outer.Get("top").Float() - margin
	below := inner.Get("bottom").Float() - outer.Get("bottom").Float() + margin
	scroller.Call("scrollBy", 0, min(above, max(below, 0)))
}
