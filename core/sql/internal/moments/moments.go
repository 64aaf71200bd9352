// Package moments reads and writes dates and timestamps by a pattern, as functions and files both do.
package moments

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/data/timepattern"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Patterns are a file's options dateFormat and timestampFormat. Each may be empty.
type Patterns struct{ Date, Timestamp string }

func (p Patterns) of(t types.Type) string {
	if t.Kind == types.Date {
		return p.Date
	}
	return p.Timestamp
}

// Parse reads a cell of a file. Without a pattern it takes what a cast takes.
func (p Patterns) Parse(text string, t types.Type) types.Value {
	if p.of(t) == "" {
		return t.Parse(text)
	}
	return Parse(text, p.of(t), t)
}

// Format writes a cell of a file.
func (p Patterns) Format(v types.Value, t types.Type) types.Value {
	if p.of(t) == "" {
		if p = (Patterns{"yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm:ss.SSS"}); !t.Zoneless {
			p.Timestamp += "XXX"
		}
	}
	return Format(v, p.of(t), t)
}

// Parse gives nil if the text does not fit, and a gap if the pattern is not modelled.
func Parse(text, pattern string, t types.Type) types.Value {
	r, whole := timepattern.Compile(pattern, timepattern.Spark).Read(text)
	switch {
	case r.Unsure:
		return notModelled(pattern)
	case !whole || r.Rest != "" || !r.Fields.Valid():
		return nil
	}
	return t.FromTime(r.Fields.Time().Add(-r.Offset))
}

// Format gives a string, or a gap if the pattern is not modelled.
func Format(v types.Value, pattern string, t types.Type) types.Value {
	if text, ok := timepattern.Compile(pattern, timepattern.Spark).Format(t.Time(v)); ok {
		return text
	}
	return notModelled(pattern)
}

func notModelled(pattern string) *data.Gap {
	return &data.Gap{Message: vocab.Say("rows.notModelled", vocab.Code(pattern))}
}
