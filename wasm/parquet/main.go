//go:build js

// Command parquet reads one Parquet file away from the page's thread, and posts its table.
// static/worker.js starts it, and static/workers.js is the other end.
package main

import (
	"syscall/js"

	"github.com/stagewalk/stagewalk/core/parquet"
)

func main() {
	self := js.Global()
	given := self.Get("given")
	content := make([]byte, given.Length())
	js.CopyBytesToGo(content, given)
	table, err := parquet.Read(string(content))
	if err != nil {
		self.Call("postMessage", map[string]any{"failure": err.Error()})
		return
	}
	bytes := self.Get("Uint8Array").New(len(table))
	js.CopyBytesToJS(bytes, []byte(table))
	self.Call("postMessage", map[string]any{"report": bytes}, []any{bytes.Get("buffer")})
}
