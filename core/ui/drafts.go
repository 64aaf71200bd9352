package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// What the learner writes is never dropped unless the learner deletes it.
//
// A draft is a whole scenario in the shared storage. A session writes its edits to one open draft, which it
// began itself, so tabs need no lock. When other work takes its place the draft is set aside, and from then on
// it never changes. Nothing is removed to make room.
const (
	draftPrefix = "stagewalk.draft."
	labelPrefix = "stagewalk.label."
)

// keepEdit saves what an edit made of a scenario. It comes before the run, so that nothing a run does can lose it.
func (p *Page) keepEdit(before engine.Scenario) {
	draft := &p.state.Draft
	if losesMuch(before, p.state.Scenario) {
		p.setAside(before)
	}
	if undone, _, problem := p.storage.openStored(p.storage.shared[draft.Undone]); problem == nil && !losesMuch(undone.Scenario, p.state.Scenario) {
		p.removeDraft(draft.Undone) // the learner took those edits back, and has gone on without them
	}
	draft.Undone = ""
	p.keepWork(before)
}

// keepUndone comes before an Undo. It spares the newest version, which otherwise only Redo would hold.
func (p *Page) keepUndone() {
	if draft := &p.state.Draft; len(p.state.Redo) == 0 && draft.Undone == "" {
		draft.Open, draft.Undone = "", draft.Open
	}
}

// losesMuch reports whether an edit wiped out the program or a data file. Renaming a file loses nothing.
func losesMuch(old, edited engine.Scenario) bool {
	files := data.FolderOf(edited.Files)
	return wipesOut(old.Program, edited.Program) || slices.ContainsFunc(old.Files, func(file data.File) bool {
		same := func(other data.File) bool { return other.Content == file.Content }
		return !slices.ContainsFunc(edited.Files, same) && wipesOut(file.Content, files[data.CleanPath(file.Path)])
	})
}

// wipesOut reports whether most of a text went at one stroke, as when another is pasted over it.
func wipesOut(old, text string) bool {
	const tooShortToMiss = 8
	head, tail := sharedEnds([]byte(old), []byte(text))
	return len(old)-head-tail > max(len(old)/2, tooShortToMiss)
}

// sharedEnds counts the items with which both lists begin, and those of the rest with which both end.
func sharedEnds[T comparable](a, b []T) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// keepWork saves the session's scenario, which has taken the place of before.
func (p *Page) keepWork(before engine.Scenario) {
	switch {
	case p.state.Session != p.sessions[p.state.Mode]:
		return // the end of a run took back a fault, after the learner had left
	case p.state.Mode == state.Playground:
		p.storeInTab(tabWorkKey, scenarioFile(p.state.Scenario))
	case p.inChallenge():
		p.keepAttempt(before)
	}
	p.keepDraft(p.state.Scenario)
}

// setAside makes sure that a draft holds a scenario, and that no later edit changes it.
func (p *Page) setAside(scenario engine.Scenario) {
	p.keepDraft(scenario)
	p.state.Draft = state.Drafting{}
}

func (p *Page) keepDraft(scenario engine.Scenario) {
	draft, file := &p.state.Draft, p.storage.fileToStore(save.Work{Scenario: scenario})
	switch {
	case !p.isOwnWork(scenario):
		p.removeDraft(draft.Open)
		draft.Open = ""
	case draft.Open == "":
		draft.Open = p.addDraft(file, p.newLabel())
	case p.storage.shared[draft.Open] != file:
		label := p.storage.label(draft.Open)
		label.Saved = p.now
		p.storeDraft(draft.Open, file, label)
	}
	if keys := p.storage.draftsHolding(file); len(keys) > 0 {
		draft.Name = p.storage.label(keys[0]).Name
	}
}

// isOwnWork reports whether a scenario is more than what the page itself supplied.
func (p *Page) isOwnWork(s engine.Scenario) bool {
	if p.state.Mode != state.Playground {
		return p.inChallenge() && scenarioFile(s) != scenarioFile(p.state.Lesson.Start) && !p.isShownSolution(s)
	}
	if strings.TrimSpace(s.Program) != "" && !gallery.Holds(s.Program) || !gallery.HoldsFiles(s.Files) {
		return true
	}
	return scenarioFile(s) != scenarioFile(gallery.WithSetup(engine.Scenario{Program: s.Program, Language: s.Language, Files: s.Files}))
}

// newLabel is for a draft that begins now. One for a challenge is named after its page.
func (p *Page) newLabel() save.Label {
	if !p.inChallenge() {
		return save.Label{Name: p.state.Draft.Name, Saved: p.now}
	}
	l, language := &p.state.Lesson, p.state.Catalog.Language
	return save.Label{Name: l.Current.Title.In(language) + " · " + l.Scene.Page.Title.In(language), Saved: p.now, Challenge: true}
}

// addDraft stores a scenario file as a new draft and returns its key, or "" if a draft already holds it.
func (p *Page) addDraft(file string, label save.Label) string {
	if len(p.storage.draftsHolding(file)) > 0 {
		return ""
	}
	p.storage.drafts++
	key := draftPrefix + p.storage.visit + "." + strconv.Itoa(1000+p.storage.drafts) // padded, so that keys sort by age
	p.storeDraft(key, file, label)
	return key
}

func (p *Page) storeDraft(key, file string, label save.Label) {
	p.store(key, file)
	p.store(labelKey(key), label.Text())
}

func (p *Page) removeDraft(key string) {
	if key != "" {
		p.store(key, "")
		p.store(labelKey(key), "")
	}
}

func labelKey(draftKey string) string { return labelPrefix + strings.TrimPrefix(draftKey, draftPrefix) }

func (s *storage) label(draftKey string) save.Label {
	return save.OpenLabel(s.shared[labelKey(draftKey)], strings.TrimPrefix(draftKey, draftPrefix))
}

func (s *storage) draftsHolding(file string) []string {
	return slices.DeleteFunc(s.keys(draftPrefix), func(key string) bool { return s.shared[key] != file })
}

// draftKeys returns the drafts, the last one saved first.
func (s *storage) draftKeys() []string {
	keys := s.keys(draftPrefix)
	slices.SortStableFunc(keys, func(a, b string) int { return s.label(a).Saved.Compare(s.label(b).Saved) })
	slices.Reverse(keys)
	return keys
}
