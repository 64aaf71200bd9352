//go:build js

package dom

import "strings"

// A Batch is edits that reach the browser together, through static/edits.js.
type Batch struct{ words []byte }

func (b *Batch) add(verb, selector, name, value string) {
	value = strings.ReplaceAll(value, "\x00", "\uFFFD") // a user's text must not end the word
	for _, word := range [...]string{verb, selector, name, value} {
		b.words = append(append(b.words, word...), 0)
	}
}

// SetText replaces the text of an element.
func (b *Batch) SetText(id, text string) { b.add("text", "#"+id, "", text) }

// SetAttribute sets an attribute, or removes it if value is empty.
func (b *Batch) SetAttribute(id, name, value string) {
	if value == "" {
		b.add("remove", "#"+id, name, "")
	} else {
		b.add("set", "#"+id, name, value)
	}
}

// Apply makes the edits so far, and reports whether every element was there.
func (b *Batch) Apply() bool {
	words := string(b.words)
	b.words = b.words[:0]
	return words == "" || Loader().Call("applyEdits", words).Bool()
}
