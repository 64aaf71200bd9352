//go:build js

package dom

import (
	"strings"
	"syscall/js"
)

const elementNode = 1

// morph makes an element's content match markup while keeping the nodes that are still
// wanted, so that focus, scrolling and a drag in progress survive.
func morph(element js.Value, markup string) {
	if !strings.Contains(markup, "<") || !element.Call("querySelector", stateful+inUse).Truthy() {
		element.Set("innerHTML", markup)
		applyCSSWithin(element, markup)
		return
	}
	template := document.Call("createElement", "template")
	template.Set("innerHTML", markup)
	wanted := template.Get("content")
	applyCSSWithin(wanted, markup)
	morphChildren(element, wanted)
}

func applyCSSWithin(parent js.Value, markup string) {
	if strings.Contains(markup, "data-css") {
		each(parent.Call("querySelectorAll", "[data-css]"), applyCSS)
	}
}

func each(nodes js.Value, visit func(js.Value)) {
	for i := range nodes.Length() {
		visit(nodes.Index(i))
	}
}

func applyCSS(element js.Value) {
	element.Get("style").Set("cssText", element.Call("getAttribute", "data-css"))
}

func morphChildren(parent, wantedParent js.Value) {
	have := parent.Get("firstChild")
	for want := wantedParent.Get("firstChild"); want.Truthy(); {
		nextWanted := want.Get("nextSibling")
		if match := morphNext(have, want); match.Truthy() {
			have = match.Get("nextSibling")
		} else {
			parent.Call("insertBefore", want, have)
		}
		want = nextWanted
	}
	removeUpTo(have, js.Null())
}

// morphNext makes a node match want and returns it, or null if none stands for want. The usual
// cases come first and are left to the browser, since each string brought into Go is slow.
func morphNext(have, want js.Value) js.Value {
	switch {
	case !have.Truthy() || have.Call("isEqualNode", want).Bool():
	case isStateless(want) && isStateless(have):
		have.Call("replaceWith", want)
		return want
	case have.Call("cloneNode").Call("isEqualNode", want.Call("cloneNode")).Bool():
		morphContent(have, want)
	default:
		match := counterpart(have, want)
		if match.Truthy() {
			removeUpTo(have, match)
			morphNode(match, want)
		}
		return match
	}
	return have
}

// stateful matches an element that a reader, a script or a scroll bar may be holding on to.
const stateful = "[id],[role],[aria-live],[data-scroll],[data-keep],input,select,textarea,details"

const inUse = ",:hover,:focus-within"

func isStateless(node js.Value) bool {
	return node.Get("nodeType").Int() != elementNode ||
		!node.Call("matches", stateful+inUse).Bool() && !node.Call("querySelector", stateful).Truthy()
}

// counterpart finds the node that want stands for: the next one, or a later one with its id.
func counterpart(have, want js.Value) js.Value {
	id, name := text(want.Get("id")), want.Get("nodeName").String()
	for ; have.Truthy(); have = have.Get("nextSibling") {
		if text(have.Get("id")) == id && have.Get("nodeName").String() == name {
			return have
		}
		if id == "" {
			break
		}
	}
	return js.Null()
}

func removeUpTo(node, stop js.Value) {
	for !node.Equal(stop) {
		next := node.Get("nextSibling")
		node.Call("remove")
		node = next
	}
}

func morphNode(have, want js.Value) {
	switch {
	case have.Call("isEqualNode", want).Bool():
	case have.Get("nodeType").Int() != elementNode:
		have.Set("nodeValue", want.Get("nodeValue"))
	default:
		morphAttributes(have, want)
		morphContent(have, want)
	}
}

func morphContent(have, want js.Value) {
	if !want.Call("hasAttribute", "data-keep").Bool() {
		morphChildren(have, want)
	}
}

func morphAttributes(have, want js.Value) {
	each(have.Call("getAttributeNames"), func(name js.Value) {
		if !want.Call("hasAttribute", name).Bool() && name.String() != "open" {
			have.Call("removeAttribute", name)
		}
	})
	each(want.Call("getAttributeNames"), func(name js.Value) {
		value := want.Call("getAttribute", name)
		if name.String() == "style" {
			applyCSS(have)
		} else if text(have.Call("getAttribute", name)) != value.String() || !have.Call("hasAttribute", name).Bool() {
			have.Call("setAttribute", name, value)
		}
	})
}
