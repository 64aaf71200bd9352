package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// storage mirrors what the browser holds.
type storage struct {
	// shared is what all tabs see, together with what this one failed to write there.
	shared map[string]string
	// unsaved holds the keys of those failures.
	unsaved map[string]bool
	// tab is what this tab's own storage held when the page started.
	tab   map[string]string
	visit string
	// drafts counts those that this visit has begun.
	drafts          int
	blocked, warned bool
	// exported is set while a file holds all that is unsaved.
	exported bool
}

var storageActions = actions{
	"storage.changed": (*Page).storageChanged,
	"storage.reread":  (*Page).rereadStorage,
	"storage.failed":  (*Page).storageFailed,
	"storage.sweep":   (*Page).sweep,
	// The browser asks before it closes a page that has a use for this.
	"leaving": func(p *Page, _ Event) { p.ignored = !p.state.Unsaved || p.storage.exported },
}

func newStorage(boot Boot) storage {
	s := storage{shared: map[string]string{}, unsaved: map[string]bool{}, tab: maps.Clone(boot.TabStored), visit: boot.Visit, blocked: boot.StorageBlocked}
	maps.Copy(s.shared, boot.Stored)
	return s
}

// store keeps a value for later visits and other tabs, or removes an empty one. An embedded page keeps nothing.
func (p *Page) store(key, value string) {
	if p.state.Embed {
		return
	}
	write, old := Store{Key: key, Value: value, Needs: map[string]string{}}, p.storage.shared[key]
	p.mirror(key, value)
	if !holdsWork(key) {
		p.do(write)
		return
	}
	for _, content := range p.storage.contentsOf(value) {
		write.Needs[content] = p.storage.shared[content]
	}
	p.do(write)
	p.release(p.storage.contentsOf(old))
}

// storeInTab keeps a value for when this tab is reloaded.
func (p *Page) storeInTab(key, value string) {
	if !p.state.Embed {
		p.do(Store{Key: key, Value: value, Tab: true})
	}
}

func (p *Page) mirror(key, value string) {
	if p.storage.shared[key] = value; value == "" {
		delete(p.storage.shared, key)
	}
	delete(p.storage.unsaved, key)
	p.state.Unsaved = slices.ContainsFunc(slices.Collect(maps.Keys(p.storage.unsaved)), holdsWork)
}

func holdsWork(key string) bool {
	return strings.HasPrefix(key, draftPrefix) || strings.HasPrefix(key, attemptPrefix)
}

// keys returns the shared keys that have a prefix, sorted.
func (s *storage) keys(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.shared)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}

// storageChanged hears that another tab has written a key.
func (p *Page) storageChanged(e Event) {
	if e.Value == "" && strings.HasPrefix(e.Arg, contentPrefix) && anyNeeds(p.storage.shared, e.Arg) {
		p.store(e.Arg, p.storage.shared[e.Arg]) // the other tab had not seen the draft that needs it
		return
	}
	p.mirror(e.Arg, e.Value)
	p.lessonStorageChanged(e.Arg)
	if e.Value == "" {
		p.retryUnsaved()
	}
}

// rereadStorage catches up after the storage was cleared, or after the browser had put the page to sleep.
func (p *Page) rereadStorage(e Event) {
	maps.DeleteFunc(p.storage.shared, func(key, _ string) bool { return !p.storage.unsaved[key] && !strings.HasPrefix(key, contentPrefix) })
	for key, value := range e.Fields {
		if !p.storage.unsaved[key] {
			p.storage.shared[key] = value
		}
	}
	p.lessonStorageChanged(progressKey)
	p.releaseDrafts()
}

func (p *Page) storageFailed(e Event) {
	switch write := e.Payload.(Store); {
	case write.Value == "":
	case write.Tab:
		p.storeInTab(write.Key, "") // or a reload would bring back the value before
	case holdsWork(write.Key):
		p.storage.unsaved[write.Key], p.storage.warned, p.storage.exported, p.state.Unsaved = true, true, false, true
	default:
		if !p.storage.warned {
			p.warn(vocab.Say("save.storageFailed"))
		}
		p.storage.unsaved[write.Key], p.storage.warned = true, true
	}
}

// retryUnsaved follows a deletion, which may have made room.
func (p *Page) retryUnsaved() {
	for _, key := range slices.Sorted(maps.Keys(p.storage.unsaved)) {
		p.store(key, p.storage.shared[key])
	}
}
