//go:build js

package dom

import "github.com/stagewalk/stagewalk/wasm/internal/diff"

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
	Loader().Call("settle", root)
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
