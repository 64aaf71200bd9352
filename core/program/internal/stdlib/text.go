package stdlib

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Concat joins strings, any of which may be unknown.
func (l *Library) Concat(parts ...Value) Value {
	whole := Derive(func(in []Value) Value {
		var joined strings.Builder
		for _, part := range in {
			text, ok := part.(Str)
			if !ok {
				return nil
			}
			if joined.Len()+len(text) > l.MaxString() {
				return l.Machine.TooLarge(vocab.Span{})
			}
			l.Machine.Spend(len(text) / BytesPerStep)
			joined.WriteString(string(text))
		}
		return Str(joined.String())
	}, parts...)
	if u, ok := whole.(*Unknown); ok {
		u.Sketch = sketchOf(parts)
	}
	return whole
}

// maxSketch is the longest text that is kept of a string that is partly unknown.
const maxSketch = 2_000

func sketchOf(parts []Value) string {
	var sketch strings.Builder
	for _, part := range parts {
		if sketch.WriteString(Sketch(part)); sketch.Len() > maxSketch {
			return ""
		}
	}
	return sketch.String()
}

// Sketch is a string as far as it is known.
func Sketch(text Value) string {
	switch text := value.Current(text).(type) {
	case Str:
		return string(text)
	case *Unknown:
		return cmp.Or(text.Sketch, value.Mark)
	}
	return value.Mark
}

func Strs(texts []string) Value {
	list := value.NewList()
	for _, text := range texts {
		list.Items = append(list.Items, Str(text))
	}
	return list
}
