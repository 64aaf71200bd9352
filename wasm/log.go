//go:build js

package main

import (
	"errors"
	"time"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/wasm/internal/dom"
)

// readLog has a worker read a log, and then unpacks its report without holding up the page.
func (a *app) readLog(e ui.ReadLog) error {
	files, _ := e.Files.(dom.Files)
	reading, err := dom.ReadLog(e.Sample, files, func(fraction float64) { a.send(ui.Event{Action: "log.progress", Amount: fraction}) })
	if err != nil {
		return err
	}
	a.reading = reading
	data, err := reading.Wait()
	if a.reading != reading {
		return nil
	} else if errors.Is(err, dom.ErrUnreachable) {
		a.send(ui.Event{Action: "log.unreachable"})
		return nil
	} else if err != nil {
		return err
	}
	deadline := time.Now().Add(breath)
	told, problem := logreport.Decode(data, func() {
		if time.Now().After(deadline) {
			dom.Yield()
			deadline = time.Now().Add(breath)
		}
	})
	if a.reading == reading && problem != nil {
		a.send(ui.Event{Action: "log.refused", Payload: problem})
	} else if a.reading == reading {
		a.send(ui.Event{Action: "log.read", Payload: told})
	}
	return nil
}

func (a *app) cancelLog() {
	if a.reading != nil {
		a.reading.Cancel()
		a.reading = nil
	}
}
