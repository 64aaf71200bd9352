//go:build js

// Command wasm is the page: it hands the browser's events to package ui and carries out its effects.
package main

import (
	"runtime"
	"time"

	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/wasm/internal/dom"
)

func main() {
	start(boot())
	runtime.Gosched() // for the first run, whose drawing is then queued before the mark
	dom.Soon(func() { dom.Mark("stagewalk-ready") })
	select {}
}

func boot() ui.Boot {
	stored, err := dom.Shared.Read()
	tabStored, _ := dom.Tab.Read() // blocked along with the other
	return ui.Boot{
		Address:        dom.Address(),
		Course:         string(dom.Bytes(dom.Loader().Get("course"))),
		Language:       dom.Language(),
		Dark:           dom.PrefersDark(),
		Time:           time.Now(),
		Visit:          dom.UniqueID(),
		Stored:         stored,
		TabStored:      tabStored,
		StorageBlocked: err != nil,
	}
}
