package ui

import "time"

// Boot is what the page knows when it starts.
type Boot struct {
	Address  string
	Course   string // the compiled lessons
	Language string // the browser's
	Dark     bool   // the system's theme
	Time     time.Time
	// Visit is unique to this load of the page, and sorts by time.
	Visit string
	// Stored is shared by the browser's tabs, and TabStored is this tab's own.
	Stored, TabStored map[string]string
	StorageBlocked    bool
	// Parquet is for engine.Options. It is called only within a Work, and may wait.
	Parquet func(content string) (string, error)
}

// An Event is something that the learner or the browser did.
type Event struct {
	Action string
	Arg    string // the element's data-arg
	Value  string // a field's value, or a file's bytes
	Fields map[string]string
	X, Y   float64
	Amount float64
	// Time is when it happened, in the learner's time zone.
	Time time.Time
	// Payload comes back unchanged from an effect, or is the browser's handle on some files.
	Payload any
}

// An Effect is something for the browser to do.
type Effect interface{ effect() }

// These effects come from Update.
type (
	// Work runs Do, lets the page breathe whenever Do reports progress, and sends its event.
	// Newer Work cancels it: progress then returns false. A pause sends "run.progress".
	Work struct {
		Do func(progress func(steps int) bool) Event
	}
	// After sends an event later.
	After struct {
		Delay time.Duration
		Event Event
	}
	// Store saves a value, or removes an empty one. A failure sends "storage.failed", with the Store as its Payload.
	Store struct {
		Key, Value string
		Tab        bool
		// Needs are stored first, unless they are there. If one fails, the value stays as it was.
		Needs map[string]string
	}
	// ReadStorage sends an event with all that the shared storage holds in its Fields.
	ReadStorage struct{ Event Event }
	// Navigate shows an address without loading it.
	Navigate struct {
		Address string
		Replace bool
	}
	// Copy puts text on the clipboard, and sends "copy.done" or "copy.failed".
	Copy struct{ Text string }
	// Download saves a file.
	Download struct{ Name, Type, Content string }
	// DownloadPNG saves an SVG picture as a PNG file.
	DownloadPNG struct{ Name, SVG string }
	// ReadFile sends Action with the first file's name in Arg, at most Limit of its bytes in Value, and Files as its Payload.
	ReadFile struct {
		Files any
		// Each sends it for every one of the files.
		Each   bool
		Limit  int
		Action string
	}
	// ReadLog reads a file in static/samples, or else Files, as an event log. It sends "log.progress", and then
	// "log.read" with a *logreport.Report, "log.refused" with a *logreport.Problem, "log.unreachable" or "log.failed".
	ReadLog struct {
		Sample string
		Files  any
	}
	// CancelLog stops any ReadLog, which then sends nothing more.
	CancelLog struct{}
	// Focus moves the keyboard to the first match of a CSS selector, once the page is drawn.
	Focus struct{ Selector string }
)

// These effects come from Render.
type (
	// Morph makes the page match Markup. It leaves alone the content of elements with data-keep.
	Morph struct{ Markup string }
	// MorphScene makes an element of the picture match Markup, which is SVG.
	MorphScene struct{ ID, Markup string }
	// Animate ends whatever is moving in the picture, and starts some flights.
	Animate struct{ Flights []Flight }
	// SetMarkup replaces the content of an element.
	SetMarkup struct{ ID, Markup string }
	// SetText replaces the text of an element.
	SetText struct{ ID, Text string }
	// SetValue replaces what a field holds.
	SetValue struct{ ID, Value string }
	// SetAttribute sets an attribute, or removes an empty one.
	SetAttribute struct{ ID, Name, Value string }
	// SetDocument sets what belongs to the whole document.
	SetDocument struct{ Title, Language, Theme string }
	// TellEditor calls one of the editor's setters.
	TellEditor struct {
		Method string
		Arg    any
	}
)

func (Work) effect()         {}
func (After) effect()        {}
func (Store) effect()        {}
func (ReadStorage) effect()  {}
func (SetValue) effect()     {}
func (Navigate) effect()     {}
func (Copy) effect()         {}
func (Download) effect()     {}
func (DownloadPNG) effect()  {}
func (ReadFile) effect()     {}
func (ReadLog) effect()      {}
func (CancelLog) effect()    {}
func (Focus) effect()        {}
func (Morph) effect()        {}
func (MorphScene) effect()   {}
func (Animate) effect()      {}
func (SetMarkup) effect()    {}
func (SetText) effect()      {}
func (SetAttribute) effect() {}
func (SetDocument) effect()  {}
func (TellEditor) effect()   {}
