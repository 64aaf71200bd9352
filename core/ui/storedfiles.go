package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The content of a large data file is stored once, and the drafts that have the file name it by an id.
// It is written before a draft that needs it, and removed after the last one.
const contentPrefix = "stagewalk.content."

// scenarioFile is a scenario as the browser stores it. It is short, and the same only for the same scenario.
func scenarioFile(scenario engine.Scenario) string {
	short, _ := save.Work{Scenario: scenario}.Apart()
	return short.File()
}

// fileToStore is scenarioFile for what is about to be stored: it has the large files' content ready to go along.
func (s *storage) fileToStore(work save.Work) string {
	short, contents := work.Apart()
	for id, content := range contents {
		if s.shared[contentPrefix+id] == "" {
			s.shared[contentPrefix+id] = save.StoredContent(content)
		}
	}
	return short.File()
}

// openStored reads a stored scenario file, and lists the data files whose content the browser does not have.
func (s *storage) openStored(file string) (work save.Work, lacking []string, problem *save.Problem) {
	work, problem = save.OpenFile(file)
	work, lacking = work.Whole(func(id string) string { return s.shared[contentPrefix+id] })
	return work, lacking, problem
}

// exportable turns a stored scenario file into one that holds all its data.
func (s *storage) exportable(file string) string {
	if len(s.contentsOf(file)) == 0 {
		return file
	}
	work, _, _ := s.openStored(file) // it opens, since this release stored its contents
	return work.File()
}

// storable undoes exportable.
func (s *storage) storable(file string) string {
	if work, problem := save.OpenFile(file); problem == nil && len(work.Scenario.Files) > 0 && work.Stored == nil {
		return s.fileToStore(work)
	}
	return file
}

func (p *Page) warnOfLacking(paths []string) {
	if len(paths) > 0 {
		p.warn(vocab.Say("files.notKept", vocab.ListOf(paths, func(path string) vocab.Code { return vocab.Code(path) })))
	}
}

// contentsOf returns the keys of the contents that a stored value needs.
func (s *storage) contentsOf(value string) []string {
	return slices.DeleteFunc(s.keys(contentPrefix), func(key string) bool { return !needs(value, key) })
}

func needs(value, contentKey string) bool {
	return strings.Contains(value, `"`+strings.TrimPrefix(contentKey, contentPrefix)+`"`)
}

func anyNeeds(items map[string]string, contentKey string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(items)), func(key string) bool { return holdsWork(key) && needs(items[key], contentKey) })
}

// release gives up contents. Another tab may have just begun to use one, so the browser is asked what it holds.
func (p *Page) release(contentKeys []string) {
	if unused := slices.DeleteFunc(contentKeys, func(key string) bool { return anyNeeds(p.storage.shared, key) }); len(unused) > 0 {
		p.do(ReadStorage{Event{Action: "storage.sweep", Payload: unused}})
	}
}

func (p *Page) sweep(e Event) {
	for _, key := range e.Payload.([]string) {
		if !anyNeeds(e.Fields, key) && !anyNeeds(p.storage.shared, key) {
			p.store(key, "")
		}
	}
}
