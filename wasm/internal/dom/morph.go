//go:build js

package dom

// Morph makes an element's content match markup, through static/edits.js.
//
// Three attributes steer it. The content of data-keep is left alone. data-css holds
// declarations, which the content security policy forbids in a style attribute.
// data-reveal scrolls its element into view when it arrives or its value changes.
func Morph(id, markup string) { Loader().Call("morph", byID(id), markup) }
