// Package ui is the page without the browser: events go in, and effects come out.
//
// Update changes the state and Render says how to redraw it. Each file here holds one
// feature's actions, which markup names in attributes such as data-do.
package ui

import (
	"fmt"
	"maps"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Page is one open tab.
type Page struct {
	state    state.State
	sessions map[state.Mode]*state.Session
	actions  actions
	effects  []Effect
	address  address
	storage  storage
	canvas   canvas
	editor   editor
	drawn    drawn

	// programBreakpoints holds line numbers, by programName.
	programBreakpoints map[string][]int
	// now is when the latest event happened.
	now time.Time
	// shared is what was on screen when its link was offered.
	shared sight

	// runs and playTicks number what is in flight, so that what comes back late is dropped.
	runs, playTicks int
	// runsDone is the number of the last run that is over. vetting is set while advice is tried out.
	runsDone int
	vetting  bool
	// unchanged is set by an action after which the markup need not be made again.
	unchanged bool
	// ignored is set by one that had no use for its event.
	ignored bool
	// restored is set once the playground has been filled.
	restored bool
	parquet  func(content string) (string, error)
}

// actions maps the names that events carry to what they do.
type actions map[string]func(*Page, Event)

// New returns a page, with the effects that start it.
func New(boot Boot) (*Page, []Effect) {
	p := &Page{
		state:    state.State{Area: state.SideArea, Speed: 1, Breakpoints: map[state.Breakpoint]bool{}},
		sessions: map[state.Mode]*state.Session{},
		actions:  actions{},
		storage:  newStorage(boot),
		parquet:  boot.Parquet,

		programBreakpoints: map[string][]int{},
	}
	for _, feature := range []actions{
		shellActions, addressActions, runActions, steppingActions, keyActions, editingActions, canvasActions, pictureActions, rowActions,
		storageActions, reloadingActions, earlierWorkActions, progressFileActions, breakpointActions,
		playgroundActions, fileActions, dataFileActions, sharingActions, dockActions, clusterActions, faultActions,
		lessonActions, logActions, logTableActions, builderActions, inspectorActions, compareActions, sizeActions,
	} {
		maps.Copy(p.actions, feature)
	}
	p.state.Embed = parseAddress(boot.Address).embed
	p.enter(state.Lessons)
	p.storeInTab(openDraftKey, "")
	p.restoreBreakpoints()
	p.startShell(boot)
	p.startLessons(boot.Course, parseAddress(boot.Address).programs)
	effects, _ := p.Update(Event{Action: "address", Value: boot.Address, Time: boot.Time})
	return p, effects
}

// Update handles an event, and reports whether it had a use for it. Call Render afterwards.
func (p *Page) Update(e Event) (effects []Effect, used bool) {
	p.unchanged, p.ignored = false, false
	p.now = e.Time
	p.survive(func() {
		p.dispatch(e)
		p.settleLesson()
		p.listDrafts()
		p.withdrawLink()
	})
	p.drawn.current = p.drawn.current && (p.unchanged || p.ignored)
	effects, p.effects = p.effects, nil
	return effects, !p.ignored
}

func (p *Page) dispatch(e Event) {
	action, ok := p.actions[e.Action]
	if !ok {
		panic("no action is called " + e.Action)
	}
	action(p, e)
}

func (p *Page) do(effects ...Effect) { p.effects = append(p.effects, effects...) }

// enter switches to a mode and its session.
func (p *Page) enter(mode state.Mode) {
	if p.sessions[mode] == nil {
		p.sessions[mode] = state.NewSession()
		if mode == state.Playground {
			p.sessions[mode].Depth = trace.Tasks
		}
	}
	p.state.Mode, p.state.Session = mode, p.sessions[mode]
	p.state.Playing, p.state.Popup = false, ""
}

func (p *Page) tell(key string, args ...vocab.Value) {
	p.state.Notice = state.Notice{Message: vocab.Say(key, args...)}
}

func (p *Page) warn(message vocab.Message) {
	p.state.Notice = state.Notice{Message: message, Problem: true}
}

// survive runs f. If it panics, the page says so, offers a link that reproduces it, and goes on.
func (p *Page) survive(f func()) (survived bool) {
	defer func() {
		if cause := recover(); cause != nil {
			p.crashed(cause)
		}
	}()
	f()
	return true
}

func (p *Page) crashed(cause any) {
	p.warn(vocab.Say("page.crashed", vocab.Code(fmt.Sprint(cause))))
	if link, problem := p.playgroundLink(p.work()); problem == nil && p.state.Mode != state.EventLog {
		p.state.Notice.Link = link.String()
	}
	p.state.Playing, p.state.Progress, p.unchanged = false, 0, false
}
