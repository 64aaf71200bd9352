//go:build js

// Command worker reads one event log away from the page's thread, and posts its report.
// static/worker.js starts it, and static/logs.js is the other end.
package main

import (
	"errors"
	"io"
	"syscall/js"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog"
	"github.com/stagewalk/stagewalk/core/history/logreport"
)

const (
	// maxTasks keeps the page's share of a log within the memory of a tab.
	maxTasks         = 500_000
	progressInterval = 100 * time.Millisecond
)

var self = js.Global()

func main() {
	var told *logreport.Report
	log, err := eventlog.Read(chosenFiles(), eventlog.Options{MaxTasks: maxTasks, Progress: postProgress()})
	problem, failed := errors.AsType[*logreport.Problem](err)
	if !failed {
		told = log.Report()
	}
	data := logreport.Encode(told, problem)
	bytes := self.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	self.Call("postMessage", map[string]any{"report": bytes}, []any{bytes.Get("buffer")})
}

func chosenFiles() []eventlog.File {
	chosen := self.Get("given")
	files := make([]eventlog.File, chosen.Length())
	for i := range files {
		content := chosen.Index(i).Get("content")
		size := int64(content.Get("size").Float())
		files[i] = eventlog.File{Name: chosen.Index(i).Get("name").String(), Size: size, Open: func() (io.ReadCloser, error) {
			return openBlob{io.NewSectionReader(&blob{content: content, size: size}, 0, size)}, nil
		}}
	}
	return files
}

func postProgress() func(done, total int64) {
	var last time.Time
	return func(done, total int64) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			self.Call("postMessage", map[string]any{"progress": float64(done) / float64(max(1, total))})
		}
	}
}
