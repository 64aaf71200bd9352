package ui

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A tab keeps its work in its own storage, and as a draft that outlives it. No two visits
// write the same draft, so two tabs cannot destroy each other's work.
const (
	tabWorkKey  = "stagewalk.work"
	draftPrefix = "stagewalk.draft."
	mostDrafts  = 12
)

// storage mirrors what the browser holds.
type storage struct {
	shared  map[string]string
	tabWork string
	visit   string
	// draft counts the pieces of work that this visit has begun.
	draft           int
	blocked, warned bool
}

var keepingActions = actions{
	"storage.changed": (*Page).storageChanged,
	"storage.failed":  (*Page).storageFailed,
	"draft":           func(p *Page, e Event) { p.openScenarioFile(p.storage.shared[e.Arg]) },
	"leave": func(p *Page, _ Event) {
		if p.state.Mode == state.Playground && !p.state.Embed {
			p.do(Store{Key: tabWorkKey, Value: p.work().File(), Tab: true})
		}
	},
}

func newStorage(boot Boot) storage {
	s := storage{shared: map[string]string{}, tabWork: boot.TabStored[tabWorkKey], visit: boot.Visit, blocked: boot.StorageBlocked}
	maps.Copy(s.shared, boot.Stored)
	return s
}

// store keeps a value for later visits and other tabs. An embedded page keeps nothing.
func (p *Page) store(key, value string) {
	if p.state.Embed {
		return
	}
	p.storage.mirror(key, value)
	p.do(Store{Key: key, Value: value})
}

func (s *storage) mirror(key, value string) {
	if s.shared[key] = value; value == "" {
		delete(s.shared, key)
	}
}

func (p *Page) storageChanged(e Event) {
	p.storage.mirror(e.Arg, e.Value)
	p.listDrafts()
	p.lessonStorageChanged(e.Arg)
}

func (p *Page) storageFailed(Event) {
	if !p.storage.warned {
		p.warn(vocab.Say("save.storageFailed"))
	}
	p.storage.warned = true
}

func (s *storage) draftKey() string {
	return draftPrefix + s.visit + "." + strconv.Itoa(1000+s.draft) // padded, so that keys sort by age
}

// draftKeys returns the drafts, newest first.
func (s *storage) draftKeys() []string {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(s.shared)), func(key string) bool { return !strings.HasPrefix(key, draftPrefix) })
	slices.Reverse(keys)
	return keys
}

// keepWork saves the playground's scenario. It comes before the run, so that nothing a run does can lose it.
func (p *Page) keepWork() {
	if p.state.Mode != state.Playground || p.state.Embed {
		return
	}
	file := save.Work{Scenario: p.state.Scenario}.File()
	p.do(Store{Key: tabWorkKey, Value: file, Tab: true})
	own, kept := p.storage.draftKey(), 1
	for _, key := range p.storage.draftKeys() {
		if key == own {
			continue
		}
		if kept++; kept > mostDrafts || p.storage.shared[key] == file {
			p.store(key, "")
		}
	}
	p.store(own, file)
}

func (p *Page) listDrafts() {
	p.state.Drafts = nil
	for _, key := range p.storage.draftKeys() {
		if work, problem := save.OpenFile(p.storage.shared[key]); problem == nil && key != p.storage.draftKey() {
			p.state.Drafts = append(p.state.Drafts, state.Draft{Key: key, Program: work.Scenario.Program})
		}
	}
}

// keptWork returns this tab's work, or else the newest draft.
func (p *Page) keptWork() (work save.Work, found bool) {
	file := p.storage.tabWork
	if keys := p.storage.draftKeys(); file == "" && len(keys) > 0 {
		file = p.storage.shared[keys[0]]
	}
	if file == "" || p.state.Embed {
		return save.Work{}, false
	}
	work, problem := save.OpenFile(file)
	if problem != nil {
		p.warn(vocab.Say("save.keptUnreadable", problem.Message))
	}
	return work, problem == nil
}
