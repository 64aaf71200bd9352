//go:build js

// Package dom holds the page's calls on the browser. It knows nothing of Spark.
package dom

import (
	"fmt"
	"syscall/js"
)

var (
	window   = js.Global()
	document = window.Get("document")
)

func byID(id string) js.Value { return document.Call("getElementById", id) }

// attribute returns an element's attribute, or "".
func attribute(element js.Value, name string) string {
	return text(element.Call("getAttribute", name))
}

func text(value js.Value) string {
	if value.Type() != js.TypeString {
		return ""
	}
	return value.String()
}

// SetMarkup replaces the content of an element.
func SetMarkup(id, markup string) {
	if element := byID(id); element.Truthy() {
		element.Set("innerHTML", markup)
	}
}

// SetValue replaces what a field holds.
func SetValue(id, value string) {
	if field := byID(id); field.Truthy() {
		field.Set("value", value)
	}
}

// SetDocument sets the title, the language and the theme.
func SetDocument(title, language, theme string) {
	document.Set("title", title)
	document.Get("documentElement").Set("lang", language)
	document.Get("documentElement").Get("dataset").Set("theme", theme)
}

// Focus moves the keyboard to the first match of a selector.
func Focus(selector string) {
	if element := document.Call("querySelector", selector); element.Truthy() {
		element.Call("focus")
	}
}

// Mark adds an entry to the browser's performance timeline.
func Mark(name string) { window.Get("performance").Call("mark", name) }

// Soon calls f before the browser next paints.
func Soon(f func()) { window.Call("queueMicrotask", once(func(js.Value) { f() })) }

// Yield lets the browser handle input and paint. Only a goroutine of our own may call it.
func Yield() {
	done := make(chan struct{})
	channel := window.Get("MessageChannel").New() // a timer would wait 4 ms
	channel.Get("port1").Set("onmessage", once(func(js.Value) { close(done) }))
	channel.Get("port2").Call("postMessage", nil)
	<-done
	channel.Get("port1").Call("close")
}

// callback wraps a function of one argument that lives as long as the page.
func callback(f func(js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(append(args, js.Undefined())[0])
		return nil
	})
}

func once(f func(js.Value)) (wrapped js.Func) {
	wrapped = callback(func(arg js.Value) {
		wrapped.Release()
		f(arg)
	})
	return wrapped
}

// await waits for a promise. Only a goroutine of our own may call it.
func await(promise js.Value) (value js.Value, err error) {
	done := make(chan struct{})
	resolved := callback(func(v js.Value) { value = v; close(done) })
	rejected := callback(func(e js.Value) { err = js.Error{Value: e}; close(done) })
	defer resolved.Release()
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-done
	return value, err
}

// catch, deferred, turns a JavaScript exception into an error.
func catch(err *error) {
	if thrown := recover(); thrown != nil {
		*err = fmt.Errorf("%v", thrown)
	}
}
