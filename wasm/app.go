//go:build js

package main

import (
	"time"

	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/wasm/internal/dom"
)

const (
	// patience is how long a run may keep the browser's thread at first, and breath how long after that.
	patience = 40 * time.Millisecond
	breath   = 25 * time.Millisecond
	// breathsPerReport spaces out the count of steps, since each new one has the browser paint.
	breathsPerReport = 4
)

// An app connects a page to the browser.
type app struct {
	page    *ui.Page
	edits   dom.Batch
	editor  *dom.Editor
	history dom.History
	// reading is the event log that was asked for last.
	reading *dom.Reading
	// works counts the runs begun. Only the last goes on.
	works int
	// drawPending is set while a redraw is queued, and focus waits for it.
	drawPending bool
	focus       []string
}

func start(boot ui.Boot) {
	boot.Parquet = parquetReader()
	page, effects := ui.New(boot)
	a := &app{page: page}
	dom.SetMarkup("app", "") // the opening text is no part of the page
	a.draw()
	dom.Listen(a.send)
	dom.WatchCanvas("graph-canvas", a.send)
	a.perform(effects)
}

func (a *app) send(e ui.Event) bool {
	e.Time = time.Now()
	effects, used := a.page.Update(e)
	a.perform(effects)
	if !a.drawPending {
		a.drawPending = true
		dom.Soon(a.draw)
	}
	return used
}

func (a *app) draw() {
	a.drawPending = false
	a.perform(a.page.Render())
	for _, selector := range a.focus {
		dom.Focus(selector)
	}
	a.focus = nil
}

func (a *app) perform(effects []ui.Effect) {
	for _, effect := range effects {
		a.paint(effect)
		a.act(effect)
	}
	a.edits.Apply()
}

// paint carries out the effects of Render.
func (a *app) paint(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Morph:
		a.edits.Apply() // what came first goes first
		dom.Morph("app", e.Markup)
	case ui.MorphScene:
		a.edits.Apply()
		dom.Morph(e.ID, e.Markup)
	case ui.Animate:
		a.edits.Apply()
		dom.Animate(e.Flights)
	case ui.SetMarkup:
		a.edits.Apply()
		dom.SetMarkup(e.ID, e.Markup)
	case ui.SetText:
		a.edits.SetText(e.ID, e.Text)
	case ui.SetValue:
		dom.SetValue(e.ID, e.Value)
	case ui.SetAttribute:
		a.edits.SetAttribute(e.ID, e.Name, e.Value)
	case ui.SetDocument:
		dom.SetDocument(e.Title, e.Language, e.Theme)
	case ui.TellEditor:
		if a.editor == nil {
			a.editor = dom.NewEditor("program", a.send)
		}
		a.editor.Tell(e.Method, e.Arg)
	}
}

// act carries out the effects of Update.
func (a *app) act(effect ui.Effect) {
	switch e := effect.(type) {
	case ui.Work:
		a.works++
		go a.work(e, a.works)
	case ui.After:
		time.AfterFunc(e.Delay, func() { a.send(e.Event) })
	case ui.Store:
		a.store(e)
	case ui.ReadStorage:
		e.Event.Fields, _ = dom.Shared.Read() // blocked storage holds nothing
		a.send(e.Event)
	case ui.Navigate:
		a.history.Navigate(e.Address, e.Replace)
	case ui.Focus:
		a.focus = append(a.focus, e.Selector)
	case ui.Copy:
		go a.report("copy.done", "copy.failed", func() error { return dom.Copy(e.Text) })
	case ui.Download:
		dom.Download(e.Name, e.Type, e.Content)
	case ui.DownloadPNG:
		go a.report("", "file.failed", func() error { return dom.DownloadPNG(e.Name, e.SVG) })
	case ui.ReadLog:
		go a.report("", "log.failed", func() error { return a.readLog(e) })
	case ui.CancelLog:
		a.cancelLog()
	case ui.ReadFile:
		go a.report("", "file.failed", func() error { return a.readFile(e) })
	}
}

// work runs on the browser's only thread, so it pauses now and then to let the learner type.
func (a *app) work(w ui.Work, number int) {
	deadline, breaths := time.Now().Add(patience), 0
	a.send(w.Do(func(steps int) bool {
		if number == a.works && time.Until(deadline) < 0 {
			if breaths%breathsPerReport == 0 {
				a.send(ui.Event{Action: "run.progress", Amount: float64(max(1, steps))})
			}
			dom.Yield()
			deadline, breaths = time.Now().Add(breath), breaths+1
		}
		return number == a.works
	}))
}

func (a *app) store(e ui.Store) {
	storage := dom.Shared
	if e.Tab {
		storage = dom.Tab
	}
	failed := false
	for key, value := range e.Needs {
		failed = failed || storage.Add(key, value) != nil
	}
	if failed || storage.Write(e.Key, e.Value) != nil {
		a.send(ui.Event{Action: "storage.failed", Payload: e})
	}
}

func (a *app) readFile(e ui.ReadFile) error {
	files := e.Files.(dom.Files)
	for i := 0; i < files.List.Length() && (i == 0 || e.Each); i++ {
		name, content, err := files.Read(i, e.Limit)
		if err != nil {
			return err
		}
		a.send(ui.Event{Action: e.Action, Arg: name, Value: string(content), Payload: e.Files})
	}
	return nil
}

// report waits for something slow and sends one of two actions.
func (a *app) report(done, failed string, slow func() error) {
	if err := slow(); err != nil {
		a.send(ui.Event{Action: failed, Value: err.Error()})
	} else if done != "" {
		a.send(ui.Event{Action: done})
	}
}
