// Package state is everything that the page shows, as plain data.
// Package ui changes it, and package view turns it into markup.
package state

import (
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Mode is one of the header's three places. Its value is its part of the address.
type Mode string

const (
	Lessons    Mode = "lessons"
	Playground Mode = "playground"
	EventLog   Mode = "log"
)

// A Pane is a part of the page that a lesson can hide.
type Pane string

const (
	Code      Pane = "code"
	Variables Pane = "variables"
	CallStack Pane = "stack"
	Sets      Pane = "sets"
	// Controls is every stepping control other than Step and Back.
	Controls Pane = "controls"
	Timeline Pane = "timeline"

	Program   Pane = "program"
	Files     Pane = "files"
	Output    Pane = "output"
	Cluster   Pane = "cluster"
	Jobs      Pane = "jobs"
	DriverLog Pane = "log"
	Calls     Pane = "calls"
)

// DockTabs lists the dock's panes in order.
func DockTabs() []Pane { return []Pane{Program, Files, Output, Cluster, Jobs, DriverLog, Calls} }

// UsualDockHeight is about what the stylesheet gives the dock, in pixels.
const UsualDockHeight = 240

// An Area is a part of the page that a phone shows alone.
type Area string

const (
	SideArea     Area = "side"
	GraphArea    Area = "graph"
	DockArea     Area = "dock"
	DebuggerArea Area = "debugger"
)

// A State is the whole page.
type State struct {
	// Session is the current mode's.
	*Session
	Mode    Mode
	Catalog *messages.Catalog
	// OtherLanguage is the one that the header offers.
	OtherLanguage struct{ Code, Name string }

	Dark, Embed, Projector bool
	HidePartitions         bool
	DockHeight             int // in pixels; 0 until the learner drags it
	Area                   Area
	// Popup names the one menu or dialog that is open.
	Popup  string
	Notice Notice

	Playing     bool
	Speed       int // times the slowest
	Breakpoints map[Breakpoint]bool

	// Unsaved is set while the browser refuses to store some of the learner's work.
	Unsaved bool

	EarlierWork EarlierWork
	Lesson      Lesson
	ClusterView ClusterView
	Builder     Builder
	Comparison  Comparison
	Log         Log
}

// Speaker names things as the current run does.
func (s *State) Speaker() messages.Speaker { return s.Catalog.About(s.Run.History) }

// A Breakpoint is a named line of a listing.
type Breakpoint struct{ Function, Line string }

// A Notice is a line at the top of the page. The zero value is none.
type Notice struct {
	Message vocab.Message
	Problem bool
	// Link is shown in a field, to be copied.
	Link string
	// Action, if set, is offered on a button with the text of the key Label.
	Action, Label string
}
