package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/textfile"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var progressFileActions = actions{
	"progress.export": func(p *Page, _ Event) {
		p.do(Download{Name: "stagewalk-progress.json", Type: "application/json", Content: p.progress().File()})
	},
	"export.all": (*Page).exportAll,
	"progress.import": func(p *Page, e Event) {
		p.do(ReadFile{Files: e.Payload, Limit: save.MaxProgressBytes + 1, Action: "progress.read"})
	},
	"progress.read": func(p *Page, e Event) {
		if text, _ := textfile.Decode(e.Value); save.IsProgress(text) {
			p.openFile(e)
		} else {
			p.state.Popup = ""
			p.warn(vocab.Say("lesson.importBad", vocab.Code(e.Arg)))
		}
	},
}

// progress is all that the learner has done in the course.
func (p *Page) progress() save.Progress {
	progress := save.Progress{Done: p.state.Lesson.Progress.Pages(), Place: p.storage.shared[placeKey], Attempts: map[string]string{}}
	for _, key := range p.storage.keys(attemptPrefix) {
		progress.Attempts[strings.TrimPrefix(key, attemptPrefix)] = p.storage.exportable(p.storage.shared[key])
	}
	return progress
}

// exportAll writes the progress together with every draft, those that the storage had no room for included.
func (p *Page) exportAll(Event) {
	all := p.progress()
	for _, key := range p.storage.draftKeys() {
		all.Drafts = append(all.Drafts, save.Draft{File: p.storage.exportable(p.storage.shared[key]), Label: p.storage.label(key)})
	}
	p.storage.exported = true
	p.do(Download{Name: "stagewalk-work.json", Type: "application/json", Content: all.File()})
}

// importProgress only adds. Where both have a version of a challenge, the file's goes to Earlier work.
func (p *Page) importProgress(text string) {
	imported, problem := save.OpenProgress(text)
	if p.state.Popup = ""; problem != nil {
		p.warn(vocab.Say("save.notOpened", problem.Message))
		return
	}
	l := &p.state.Lesson
	pages, drafts := l.Progress.Len(), p.storage.drafts
	l.Progress = l.Progress.Merge(tutor.ProgressOf(imported.Done))
	p.writeProgress()
	pages = l.Progress.Len() - pages
	for _, draft := range imported.Drafts {
		p.addDraft(p.storage.storable(draft.File), draft.Label)
	}
	for _, name := range slices.Sorted(maps.Keys(imported.Attempts)) {
		if own, file := p.storage.shared[attemptPrefix+name], p.storage.storable(imported.Attempts[name]); own == "" {
			p.store(attemptPrefix+name, file)
		} else if own != file {
			p.addDraft(file, save.Label{Name: name, Saved: p.now, Challenge: true})
		}
	}
	if imported.Place != "" && l.Course != nil {
		p.enter(state.Lessons)
		l.Current = nil // so that even the open page is read again, with its attempt
		p.openLessons(imported.Place)
	}
	if p.tell("lesson.imported", vocab.Number(pages)); p.storage.drafts > drafts {
		p.tell("lesson.importedDrafts", vocab.Number(pages), vocab.Number(p.storage.drafts-drafts))
	}
}
