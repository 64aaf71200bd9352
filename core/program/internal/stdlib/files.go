package stdlib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Draft is a file that is open for writing. How much of it is on the disk is known only when it is flushed.
type Draft struct {
	Path  string
	Parts *Seq
}

// Create opens a file for writing. One that is appended to must be there, or its text is not known.
func (l *Library) Create(at vocab.Span, path string, appending bool) Draft {
	draft := Draft{path, &Seq{Kind: value.Buffer, Born: l.Machine.Now()}}
	if appending {
		l.Add(draft.Parts, l.Machine.ReadFile(at, path))
	}
	l.Write(at, draft, Str(""))
	return draft
}

func (l *Library) Write(at vocab.Span, to Draft, text Value) {
	l.Add(to.Parts, text)
	l.Machine.WriteFile(at, to.Path, &Unknown{Why: &value.Gap{At: at, Message: vocab.Say("rows.notClosed", vocab.Code(to.Path))}})
}

func (l *Library) Flush(at vocab.Span, draft Draft) {
	var text Value = draft.Parts.Lost
	if draft.Parts.Lost == nil {
		text = l.Concat(draft.Parts.Items...)
	}
	l.Machine.WriteFile(at, draft.Path, text)
}
