package ui

import (
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

const site = "https://example.org/stagewalk/"

// A fakeBrowser holds what its tabs share.
type fakeBrowser struct {
	t      *testing.T
	course string
	stored map[string]string
	full   bool // its storage refuses every write
	room   int  // the most bytes that its shared storage holds, if not 0
	deaf   bool // its tabs do not hear what the others store
	now    time.Time
	loads  int
	tabs   []*tab
}

// A tab carries out a page's effects at once, except for timers.
type tab struct {
	*Page
	browser   *fakeBrowser
	stored    map[string]string
	url       string
	markup    string
	picture   string
	marks     map[string]string // the graph's attributes and texts, by "id name"
	told      map[string]any
	flights   []Flight
	timers    []Event
	clipboard string
	download  Download
	log       ReadLog
}

func newBrowser(t *testing.T) *fakeBrowser {
	return &fakeBrowser{t: t, stored: map[string]string{}, now: time.Date(2026, 3, 1, 9, 0, 0, 0, time.FixedZone("", 8*60*60))}
}

// open loads an address, such as "#/playground", in a fresh browser.
func open(t *testing.T, address string) *tab { return newBrowser(t).open(address) }

func (b *fakeBrowser) open(address string) *tab {
	return b.load(site+strings.TrimPrefix(address, site), map[string]string{})
}

func (b *fakeBrowser) load(url string, tabStored map[string]string) *tab {
	b.loads++
	page, effects := New(Boot{
		Address: url, Course: b.course, Visit: fmt.Sprintf("%04d", b.loads), Time: b.now, Stored: maps.Clone(b.stored), TabStored: tabStored,
	})
	tab := &tab{Page: page, browser: b, stored: tabStored, url: url, marks: map[string]string{}, told: map[string]any{}}
	b.tabs = append(b.tabs, tab)
	tab.perform(page.Render())
	tab.perform(effects)
	tab.send(Event{Action: "graph.resized", X: 700, Y: 480})
	return tab
}

func (tab *tab) close() {
	tab.send(Event{Action: "leave"})
	tab.crash()
}

func (tab *tab) crash() {
	i := slices.Index(tab.browser.tabs, tab)
	tab.browser.tabs = slices.Delete(slices.Clone(tab.browser.tabs), i, i+1)
}

func (tab *tab) reload() *tab {
	tab.close()
	return tab.browser.load(tab.url, tab.stored)
}

func (tab *tab) send(e Event) {
	tab.browser.t.Helper()
	tab.browser.now = tab.browser.now.Add(time.Millisecond)
	e.Time = tab.browser.now
	effects, _ := tab.Update(e)
	tab.perform(effects)
	tab.perform(tab.Render())
	if notice := tab.state.Notice.Message; notice.Key == "page.crashed" && e.Action != "test.panic" {
		tab.browser.t.Fatalf("%s panicked: %v", e.Action, notice.Args)
	}
}

// click sends an action that the markup must be offering.
func (tab *tab) click(action string, arg ...any) {
	tab.browser.t.Helper()
	attributes := `data-do="` + action + `"`
	if len(arg) > 0 {
		attributes += ` data-arg="` + html.EscapeString(fmt.Sprint(arg...)) + `"`
	}
	if !strings.Contains(tab.markup, attributes) {
		tab.browser.t.Fatalf("nothing on the page has %s", attributes)
	}
	tab.send(Event{Action: action, Arg: fmt.Sprint(arg...)})
}

func (tab *tab) press(key string) { tab.send(Event{Action: "key", Value: key}) }

// write replaces the program, and pauses.
func (tab *tab) write(program string) {
	tab.send(Event{Action: "program.typed", Value: program})
	tab.wait()
}

// wait fires the timers that are set.
func (tab *tab) wait() {
	due := tab.timers
	tab.timers = nil
	for _, e := range due {
		tab.send(e)
	}
}

// text returns the page's text.
func (tab *tab) text() string {
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(tab.markup, ""))
}

func (tab *tab) wantText(parts ...string) {
	tab.browser.t.Helper()
	for _, part := range parts {
		if !strings.Contains(tab.text(), part) {
			tab.browser.t.Errorf("the page does not say %q:\n%s", part, tab.text())
		}
	}
}

func (tab *tab) perform(effects []Effect) {
	for _, effect := range effects {
		switch e := effect.(type) {
		case Work:
			tab.send(e.Do(func(int) bool { return true }))
		case After:
			tab.timers = append(tab.timers, e.Event)
		case Store:
			tab.keep(e)
		case ReadStorage:
			e.Event.Fields = maps.Clone(tab.browser.stored)
			tab.send(e.Event)
		case SetValue:
			tab.told[e.ID] = e.Value
		case Navigate:
			tab.url = e.Address
		case Copy:
			tab.clipboard = e.Text
			tab.send(Event{Action: "copy.done"})
		case Download:
			tab.download = e
		case ReadFile:
			file := e.Files.(Download)
			tab.send(Event{Action: e.Action, Arg: file.Name, Value: file.Content[:min(len(file.Content), e.Limit)], Payload: file})
		case ReadLog:
			tab.log = e
		case Morph:
			tab.markup = e.Markup
		case MorphScene:
			put(tab.marks, e.ID+" markup", e.Markup)
		case Animate:
			tab.flights = e.Flights
		case SetMarkup:
			tab.setMarkup(e)
		case SetText:
			put(tab.marks, e.ID+" text", e.Text)
		case SetAttribute:
			put(tab.marks, e.ID+" "+e.Name, e.Value)
		case TellEditor:
			tab.told[e.Method] = e.Arg
		}
	}
}

func (tab *tab) setMarkup(e SetMarkup) {
	if e.ID != "graph-canvas" {
		put(tab.marks, e.ID+" markup", e.Markup)
		return
	}
	maps.DeleteFunc(tab.marks, func(key, _ string) bool { return key != "graph-list markup" })
	tab.picture = e.Markup
	for _, mark := range markPatterns {
		for _, found := range mark.pattern.FindAllStringSubmatch(tab.picture, -1) {
			put(tab.marks, found[2]+" "+mark.name, html.UnescapeString(found[3]))
		}
		tab.picture = mark.pattern.ReplaceAllString(tab.picture, "$1")
	}
}

// markPatterns take out of a new picture what later effects can replace. Their groups are
// what comes before a mark, the id within that, and the mark.
var markPatterns = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"data-state", regexp.MustCompile(`(id="([^"]*)") data-state="([^"]*)"`)},
	{"data-subject", regexp.MustCompile(`(id="([^"]*)") data-subject="([^"]*)"`)},
	{"text", regexp.MustCompile(`(id="([^"]*)">)([^<]+)`)},
}

func (tab *tab) keep(e Store) {
	for key, value := range e.Needs {
		if need := (Store{Key: key, Value: value}); !tab.browser.full && tab.browser.fits(need) {
			tab.keep(need)
		} else {
			tab.send(Event{Action: "storage.failed", Payload: e})
			return
		}
	}
	switch {
	case tab.browser.full || !e.Tab && !tab.browser.fits(e):
		tab.send(Event{Action: "storage.failed", Payload: e})
	case e.Tab:
		put(tab.stored, e.Key, e.Value)
	case tab.browser.stored[e.Key] != e.Value:
		put(tab.browser.stored, e.Key, e.Value)
		for _, other := range tab.browser.tabs {
			if other != tab && !tab.browser.deaf {
				other.send(Event{Action: "storage.changed", Arg: e.Key, Value: e.Value})
			}
		}
	}
}

func (b *fakeBrowser) fits(e Store) bool {
	size := len(e.Value) - len(b.stored[e.Key])
	for _, value := range b.stored {
		size += len(value)
	}
	return b.room == 0 || e.Value == "" || size <= b.room
}

func put(items map[string]string, key, value string) {
	if items[key] = value; value == "" {
		delete(items, key)
	}
}
