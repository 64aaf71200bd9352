package ui

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	tabWorkKey = "stagewalk.work"
	// openDraftKey hands the playground's open draft to the page that a reload brings. It is stored
	// only between the two, since a browser copies a tab's storage when the tab is duplicated.
	openDraftKey = "stagewalk.openDraft"
)

var reloadingActions = actions{"leave": (*Page).leave}

func (p *Page) leave(Event) {
	if p.state.Mode == state.Playground {
		p.storeInTab(tabWorkKey, p.work().File()) // with all its data, which the shared storage may have had no room for
	}
	if p.restored {
		p.storeInTab(openDraftKey, p.sessions[state.Playground].Draft.Open)
	}
}

// releaseDrafts sets aside the open drafts, which a page that this tab showed meanwhile may have taken over.
func (p *Page) releaseDrafts() {
	for _, session := range p.sessions {
		session.Draft = state.Drafting{}
	}
	p.storeInTab(openDraftKey, "")
}

// keptWork returns this tab's work, or else the newest that any playground had.
func (p *Page) keptWork() (work save.Work, found bool) {
	file, keys := p.storage.tab[tabWorkKey], p.storage.draftKeys()
	if i := slices.IndexFunc(keys, func(key string) bool { return !p.storage.label(key).Challenge }); file == "" && i >= 0 {
		file = p.storage.shared[keys[i]]
	}
	if file == "" || p.state.Embed {
		return save.Work{}, false
	}
	work, lacking, problem := p.storage.openStored(file)
	p.warnOfLacking(lacking)
	if problem != nil {
		p.warn(vocab.Say("save.keptUnreadable", problem.Message))
	}
	return work, problem == nil
}

// resumeDraft goes on with the draft that was open before a reload.
func (p *Page) resumeDraft() {
	if key := p.storage.tab[openDraftKey]; p.storage.shared[key] == scenarioFile(p.state.Scenario) {
		p.state.Draft.Open = key
	}
	p.keepDraft(p.state.Scenario) // the storage may have been full when it was written
}
