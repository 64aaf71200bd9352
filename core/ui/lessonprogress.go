package ui

import (
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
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
	stored, problem := save.OpenProgress(text)
	switch {
	case p.storage.blocked:
		l.Unsaved = vocab.Say("lesson.storageBlocked")
	case text == "":
	case problem.IsNewer():
		l.Unsaved = vocab.Say("lesson.storageNewer")
	case problem != nil:
		l.Unsaved = vocab.Say("lesson.storageDamaged")
		p.store(damagedKey, text)
	}
	l.Progress = l.Progress.Merge(tutor.ProgressOf(stored.Done))
}

// writeProgress stores the progress if that adds anything, but never over a newer version's.
func (p *Page) writeProgress() {
	progress := p.state.Lesson.Progress
	stored, problem := save.OpenProgress(p.storage.shared[progressKey])
	if !problem.IsNewer() && progress.Len() > len(stored.Done) {
		p.store(progressKey, save.Progress{Done: progress.Pages()}.File())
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
