package ui

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

var earlierWorkActions = actions{
	"draft":          func(p *Page, e Event) { p.openScenarioFile(p.storage.shared[e.Arg]) },
	"draft.rename":   (*Page).renameDraft,
	"draft.delete":   (*Page).deleteDraft,
	"draft.undelete": (*Page).undeleteDraft,
}

// listDrafts follows every event. Two tabs may each hold the same work, which is listed once.
func (p *Page) listDrafts() {
	list := &p.state.EarlierWork
	if p.state.Popup != state.DraftsDialog {
		*list = state.EarlierWork{}
		return
	}
	list.Drafts = nil
	open, listed := scenarioFile(p.state.Scenario), map[string]bool{}
	for _, key := range p.storage.draftKeys() {
		if file := p.storage.shared[key]; !listed[file] {
			listed[file] = true
			list.Drafts = append(list.Drafts, p.describeDraft(key, file == open))
		}
	}
}

func (p *Page) describeDraft(key string, open bool) state.Draft {
	label := p.storage.label(key)
	work, problem := save.OpenFile(p.storage.shared[key])
	draft := state.Draft{Key: key, Name: label.Name, Saved: label.Saved.In(p.now.Location()), Program: work.Scenario.Program, Open: open}
	for _, file := range work.Scenario.Files {
		draft.Files = append(draft.Files, file.Path)
	}
	if problem != nil {
		draft.Problem = problem.Message
	}
	return draft
}

func (p *Page) renameDraft(e Event) {
	for _, key := range p.storage.draftsHolding(p.storage.shared[e.Arg]) {
		label := p.storage.label(key)
		label.Name = strings.TrimSpace(e.Value)
		p.store(labelKey(key), label.Text())
		if key == p.state.Draft.Undone {
			p.state.Draft.Undone = "" // what has a name is wanted
		}
	}
	if p.storage.shared[e.Arg] == scenarioFile(p.state.Scenario) {
		p.state.Draft.Name = strings.TrimSpace(e.Value)
	}
}

func (p *Page) deleteDraft(e Event) {
	file, list := p.storage.shared[e.Arg], &p.state.EarlierWork
	list.Deleted = append(list.Deleted, save.Draft{File: p.storage.exportable(file), Label: p.storage.label(e.Arg)})
	for _, key := range p.storage.draftsHolding(file) {
		p.removeDraft(key)
	}
	p.release(p.storage.keys(contentPrefix))
	p.retryUnsaved()
	p.do(Focus{"#undelete"})
}

func (p *Page) undeleteDraft(Event) {
	list := &p.state.EarlierWork
	if last := len(list.Deleted) - 1; last >= 0 {
		p.addDraft(p.storage.storable(list.Deleted[last].File), list.Deleted[last].Label)
		list.Deleted = slices.Delete(list.Deleted, last, last+1)
	}
	p.do(Focus{".dialog"})
}
