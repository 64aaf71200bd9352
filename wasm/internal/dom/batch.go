//go:build js

package dom

import "strings"

// A Batch is edits that reach the browser together, through static/edits.js.
type Batch struct{ words []byte }

// SetText replaces the text of an element.
func (b *Batch) SetText(id, text string) { b.SetAttribute(id, "", text) }

// SetAttribute sets an attribute, or removes it if value is empty.
func (b *Batch) SetAttribute(id, name, value string) {
	value = strings.ReplaceAll(value, "\x00", "\uFFFD") // a user's text must not end the word
	b.words = append(b.words, id+"\x00"+name+"\x00"+value+"\x00"...)
}

// Apply makes the edits so far.
func (b *Batch) Apply() {
	if len(b.words) > 0 {
		words := string(b.words)
		b.words = nil
		Loader().Call("applyEdits", words)
	}
}
