//go:build js

package dom

import (
	"errors"
	"syscall/js"
)

// ErrUnreachable says that the site did not send a worker, or a sample.
var ErrUnreachable = errors.New("the site cannot be reached")

// A Reading is an event log on its way through a web worker. See static/logs.js.
type Reading struct {
	handle     js.Value
	onProgress js.Func
}

// ReadLog starts on a sample, or else on the files.
func ReadLog(sample string, files Files, progress func(fraction float64)) (r *Reading, err error) {
	defer catch(&err)
	r = &Reading{onProgress: callback(func(fraction js.Value) { progress(fraction.Float()) })}
	source := map[string]any{"sample": sample, "files": files.List, "entries": files.Entries}
	r.handle = Loader().Call("readLog", Loader().Get("workerURL"), source, r.onProgress)
	return r, nil
}

// Wait returns the worker's answer. Only a goroutine of our own may call it.
func (r *Reading) Wait() ([]byte, error) {
	defer r.onProgress.Release()
	return answerOf(r.handle)
}

// ReadParquet waits for a worker to read a file. Only a goroutine of our own may call it.
func ReadParquet(content string) (table []byte, err error) {
	defer catch(&err)
	bytes := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(bytes, []byte(content))
	return answerOf(Loader().Call("readParquet", Loader().Get("workerURL"), bytes))
}

func answerOf(handle js.Value) ([]byte, error) {
	answer, err := await(handle.Get("report"))
	if thrown, ok := errors.AsType[js.Error](err); ok && text(thrown.Get("name")) == "NetworkError" {
		return nil, ErrUnreachable
	} else if err != nil {
		return nil, err
	}
	data := make([]byte, answer.Length())
	js.CopyBytesToGo(data, answer)
	return data, nil
}

// Cancel stops the worker, and Wait with it.
func (r *Reading) Cancel() { r.handle.Call("cancel") }
