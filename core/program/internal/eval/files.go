package eval

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (m *machine) ReadFile(at vocab.Span, path string) Value {
	text, gap := m.Host.ReadFile(at, path, m.Bounds.Bytes)
	if gap != nil {
		m.Missed(gap) // opening it may have thrown
		return &Unknown{Why: gap}
	}
	m.Allow(len(text) / value.BytesPerRow)
	return Str(text)
}

// WriteFile cannot be undone, so what is written in doubt, or by tasks that may run again, is unknown.
func (m *machine) WriteFile(at vocab.Span, path string, text Value) {
	known, isText := text.(Str)
	if !isText || m.rehearsal != nil || m.task != nil || len(m.doubts) > 0 {
		m.Host.WriteFile(path, "", value.GapOf(at, text))
		return
	}
	m.Host.WriteFile(path, string(known), nil)
}
