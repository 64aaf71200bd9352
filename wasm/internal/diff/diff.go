// Package diff finds the few edits that turn one page's markup into the next one's.
//
// A step changes a handful of texts and attributes. Finding those here spares the
// browser from parsing the whole page, and from styling and laying out new elements.
package diff

import (
	"slices"
	"strconv"
	"strings"
)

// An Edit changes one element.
type Edit struct {
	Kind     Kind
	Selector string
	// Name is that of an attribute. Value is markup for Content, and otherwise plain text.
	Name, Value string
}

// Kind says what an Edit does.
type Kind int

const (
	Content Kind = iota
	Text         // changes the one text that is all of the content
	SetAttribute
	RemoveAttribute
)

// Edits returns what to do to the element that root selects, which shows old, for it to show next.
// The content of an element with data-keep is left alone.
func Edits(root string, old, next Tree) []Edit {
	return compare(root, node{&old, 0}, node{&next, 0})
}

// compare edits the children in place if they pair up, and else gives the whole content.
func compare(selector string, old, next node) (edits []Edit) {
	if old.content() == next.content() {
		return nil
	}
	oldChildren, oldTexts := old.children()
	children, texts := next.children()
	if len(oldChildren)+len(children) == 0 && oldTexts[0] != "" && texts[0] != "" {
		return []Edit{{Kind: Text, Selector: selector, Value: unescape(texts[0])}}
	}
	if !slices.Equal(oldTexts, texts) || !slices.EqualFunc(oldChildren, children, canBecome) {
		return []Edit{{Kind: Content, Selector: selector, Value: next.content()}}
	}
	for i, child := range children {
		if was := oldChildren[i]; !same(was, child) {
			selector := selectorOf(selector, children[:i], child)
			edits = append(edits, attributeEdits(selector, was, child)...)
			if _, kept := child.attribute("data-keep"); !kept {
				edits = append(edits, compare(selector, was, child)...)
			}
		}
	}
	return edits
}

func same(a, b node) bool { return a.attributes() == b.attributes() && a.content() == b.content() }

// canBecome reports whether edits of its own can turn one element into another.
func canBecome(old, next node) bool {
	if old.name() != next.name() {
		return false
	}
	switch next.name() {
	case "svg", "table", "textarea", "pre", "details":
		return same(old, next) // the browser parses their content in its own way, or changes them
	}
	if old.attributes() == next.attributes() {
		return true
	}
	oldID, _ := old.attribute("id")
	id, _ := next.attribute("id")
	return oldID == id
}

// selectorOf starts afresh at a plain id, which a browser finds at once. Otherwise it counts
// by type, which holds even when a browser's translator wraps the texts between.
func selectorOf(parent string, before []node, child node) string {
	if id, _ := child.attribute("id"); id != "" && strings.TrimLeft(id, "abcdefghijklmnopqrstuvwxyz") == "" {
		return "#" + id
	}
	place := 1
	for _, sibling := range before {
		if sibling.name() == child.name() {
			place++
		}
	}
	return parent + ">" + child.name() + ":nth-of-type(" + strconv.Itoa(place) + ")"
}

func attributeEdits(selector string, old, next node) (edits []Edit) {
	if old.attributes() == next.attributes() {
		return nil
	}
	for _, name := range old.attributeNames() {
		if _, stays := next.attribute(name); !stays {
			edits = append(edits, Edit{Kind: RemoveAttribute, Selector: selector, Name: name})
		}
	}
	for _, name := range next.attributeNames() {
		value, _ := next.attribute(name)
		if oldValue, had := old.attribute(name); !had || oldValue != value {
			edits = append(edits, Edit{SetAttribute, selector, name, unescape(value)})
		}
	}
	return edits
}

// unescape undoes the views' escaping. Package html would add its table of entities to the download.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return unescaper.Replace(text)
}

var unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&#34;", `"`, "&#39;", "'")
