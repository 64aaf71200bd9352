package ui

import (
	"errors"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	progressKey = "stagewalk.progress"
	// damagedKey keeps progress that could not be read, so that writing anew destroys nothing.
	damagedKey = "stagewalk.progress.damaged"
)

// readProgress adds what is stored to what this tab knows.
func (p *Page) readProgress() {
	l, text := &p.state.Lesson, p.storage.shared[progressKey]
	stored, err := tutor.ParseProgress([]byte(text))
	switch {
	case p.storage.blocked:
		l.Unsaved = vocab.Say("lesson.storageBlocked")
	case text == "":
	case errors.Is(err, tutor.ErrNewerProgress):
		l.Unsaved = vocab.Say("lesson.storageNewer")
	case err != nil:
		l.Unsaved = vocab.Say("lesson.storageDamaged")
		p.store(damagedKey, text)
	}
	l.Progress = l.Progress.Merge(stored)
}

// writeProgress stores the progress if that adds anything, but never over a newer version's.
func (p *Page) writeProgress() {
	progress := p.state.Lesson.Progress
	stored, err := tutor.ParseProgress([]byte(p.storage.shared[progressKey]))
	if !errors.Is(err, tutor.ErrNewerProgress) && progress.Len() > stored.Len() {
		p.store(progressKey, string(progress.Encode()))
	}
}

func (p *Page) finishPage() {
	if l := &p.state.Lesson; !l.Progress.Has(l.Current, l.Scene.Page) {
		l.Progress = l.Progress.With(l.Current, l.Scene.Page)
		p.writeProgress()
	}
}

// lessonStorageChanged hears that another tab has written a key. If both wrote at once, each
// then adds what the other left out. Storage that the learner cleared is left clear.
func (p *Page) lessonStorageChanged(key string) {
	if key == progressKey && p.storage.shared[key] != "" {
		p.readProgress()
		p.writeProgress()
	}
}

func (p *Page) importProgress(e Event) {
	l := &p.state.Lesson
	imported, err := tutor.ParseProgress([]byte(decode(e.Value)))
	p.state.Popup = ""
	switch {
	case errors.Is(err, tutor.ErrNewerProgress):
		p.warn(vocab.Say("lesson.importNewer", vocab.Code(e.Arg)))
	case err != nil:
		p.warn(vocab.Say("lesson.importBad", vocab.Code(e.Arg)))
	default:
		before := l.Progress.Len()
		l.Progress = l.Progress.Merge(imported)
		p.writeProgress()
		p.tell("lesson.imported", vocab.Number(l.Progress.Len()-before))
	}
}
