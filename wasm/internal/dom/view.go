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
	if !apply(diff.Edits("#"+v.id, v.shown, next)) { // an extension has changed the page
		morph(root, markup)
	}
	v.shown = next
	each(root.Call("querySelectorAll", "input:not([type=file]),select"), resetField)
	// Revealing needs a layout, so it waits for the rest of the drawing.
	Soon(func() { each(root.Call("querySelectorAll", "[data-reveal]"), reveal) })
}

// apply reports whether every element was there.
func apply(edits []diff.Edit) bool {
	var batch Batch
	for _, edit := range edits {
		switch edit.Kind {
		case diff.Content:
			element := document.Call("querySelector", edit.Selector)
			if !element.Truthy() {
				return false
			}
			morph(element, edit.Value)
		case diff.Text:
			batch.add("text", edit.Selector, "", edit.Value)
		case diff.SetAttribute:
			batch.add("set", edit.Selector, edit.Name, edit.Value)
		case diff.RemoveAttribute:
			batch.add("remove", edit.Selector, edit.Name, "")
		}
	}
	return batch.Apply()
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
