package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// A fileName is a java.io.File.
type fileName string

func (fileName) TypeName() string  { return "File" }
func (f fileName) text(call) Value { return Str(f) }

func pathOf(v Value) (string, bool) {
	if name, ok := v.(fileName); ok {
		return string(name), true
	}
	text, ok := v.(Str)
	return string(text), ok
}

var fileFunctions = table{
	"File":                 {"s", func(c call) Value { return fileName(c.textAt(0)) }},
	"io.Source.fromFile":   {"k?s+", fromFile},
	"io.Source.fromString": {"s", func(c call) Value { return &source{c.machine.Variable(c.arg(0))} }},
	"PrintWriter":          {"k?k", newWriter}, "FileWriter": {"k?k", newWriter}, "BufferedWriter": {"k", newWriter},
}

// A source is a scala.io.Source. Reading it uses it up.
type source struct{ left stdlib.Variable }

func (*source) TypeName() string { return "BufferedSource" }
func (*source) methods() table   { return sources }

func fromFile(c call) Value {
	path, named := pathOf(c.arg(0))
	if !named || !isUTF8(c, 1) {
		return nil
	}
	text := c.machine.ReadFile(c.Span, path)
	if _, known := text.(Str); !known {
		return text
	}
	return &source{c.machine.Variable(text)}
}

var sources = table{
	"mkString": {"", readAll},
	"getLines": {"", func(c call) Value { return c.Invoke(c.Span, readAll(c), "linesIterator") }},
	"close":    {"", always(Unit{})},
}

func readAll(c call) Value {
	left := c.Self.(*source).left
	defer left.Set(&Unknown{})
	return left.Get()
}

// A fileWriter is any of Java's, or several that wrap one another.
type fileWriter struct{ stdlib.Draft }

func (*fileWriter) TypeName() string { return "Writer" }
func (*fileWriter) methods() table   { return fileWriters }

func (w *fileWriter) Copy(part func(Value) Value) Value {
	return &fileWriter{stdlib.Draft{Path: w.Path, Parts: part(w.Parts).(*Seq)}}
}

func newWriter(c call) Value {
	if inner, wraps := c.arg(0).(*fileWriter); wraps {
		return inner
	}
	path, named := pathOf(c.arg(0))
	if !named {
		return nil
	}
	w := &fileWriter{c.Create(c.Span, path, c.has(1) && c.arg(1) == Bool(true))}
	if _, isFlag := c.Or(1, "", Bool(false)).(Bool); !isFlag && !isUTF8(c, 1) {
		c.MayHaveChanged(w)
	}
	return w
}

var fileWriters = table{
	"print": {"!a", writing("")}, "println": {"!?a", writing("\n")}, "write": {"!a", writing("")}, "newLine": {"", writing("\n")},
	"flush": {"", flush}, "close": {"", flush},
}

func writing(end Str) function {
	return func(c call) Value {
		w := c.Self.(*fileWriter)
		if c.Name == "write" && rankOf(c.arg(0)) == intRank { // which is the code of a character
			c.MayHaveChanged(w)
		}
		c.Write(c.Span, w.Draft, printed(c, end))
		return Unit{}
	}
}

func flush(c call) Value {
	c.Flush(c.Span, c.Self.(*fileWriter).Draft)
	return Unit{}
}
