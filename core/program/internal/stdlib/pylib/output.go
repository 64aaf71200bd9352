package pylib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A console is sys.stdout or sys.stderr.
type console string

const (
	stdout = console("stdout")
	stderr = console("stderr")
)

func (console) TypeName() string                       { return "_io.TextIOWrapper" }
func (console) repr(site) Value                        { return &Unknown{} }
func (o console) member(l *Dialect, name string) Value { return l.method(o, name, fileMethods) }

// write sends a string, which may be unknown, to a file of any kind.
func (s site) write(file, text Value) {
	switch file := file.(type) {
	case console:
		if file == stdout {
			s.Machine.Print(s.at, text)
		} else {
			s.Machine.PrintError(s.at, text)
		}
	case *buffer:
		file.write(s, text)
	case *draft:
		s.Write(s.at, file.Draft, text)
	default:
		s.special(file, "write", text)
	}
}

// printed joins strings, and keeps all that is known of them.
func (s site) printed(parts ...Value) Value {
	p := printer{site: s}
	for _, part := range parts {
		p.add(value.Current(part))
	}
	return p.result()
}

func printFunction(c *call) Value {
	for i, usual := range []Value{Str(" "), Str("\n"), stdout} {
		if !c.given(i) {
			c.args[i] = usual
		}
	}
	parts := make([]Value, 0, 2*len(c.rest)+1)
	for i, v := range c.rest {
		if i > 0 {
			parts = append(parts, c.args[0])
		}
		parts = append(parts, c.Text(c.at, v))
	}
	c.write(c.args[2], c.printed(append(parts, c.args[1])...))
	return None{}
}

func doNothing(*call) Value { return None{} }

var fileMethods = table{
	"write": plain("text /", func(c *call) Value {
		if _, isText := c.args[0].(Str); !isText && !anyUnknown(c.args[0]) {
			return c.raise("TypeError", "%s", either(c.self.TypeName() == "_io.StringIO",
				"string argument expected, got '"+TypeName(c.args[0])+"'", "write() argument must be str, not "+TypeName(c.args[0])))
		}
		c.write(c.self, c.args[0])
		return stdlib.Length(c.args[0])
	}),
	"writelines": plain("lines /", func(c *call) Value {
		c.each(c.args[0], func(line Value) { c.write(c.self, line) })
		return None{}
	}),
	"flush": plain("", doNothing), "close": plain("", doNothing),
}

// A buffer is an io.StringIO, or a file that is open for reading.
type buffer struct {
	class   string
	machine stdlib.Machine
	// text is its contents, and position a byte offset into them.
	text, position stdlib.Variable
}

func newBuffer(machine stdlib.Machine, text, position Value) *buffer {
	return &buffer{"_io.StringIO", machine, machine.Variable(text), machine.Variable(position)}
}

func (b *buffer) TypeName() string { return b.class }
func (*buffer) repr(site) Value    { return &Unknown{} }
func (b *buffer) lose()            { b.text.Set(&Unknown{}) }

func (b *buffer) Copy(func(Value) Value) Value {
	return newBuffer(b.machine, b.text.Get(), b.position.Get())
}

func (b *buffer) member(l *Dialect, name string) Value {
	return l.method(b, name, bufferMethods, fileMethods)
}

// parts are the text before the position and after it.
func (b *buffer) parts() (before, after string, known bool) {
	text, isText := b.text.Get().(Str)
	position, isInt := b.position.Get().(Int)
	if !isText || !isInt {
		return "", "", false
	}
	return string(text[:position]), string(text[position:]), true
}

func (b *buffer) write(s site, v Value) {
	before, after, known := b.parts()
	text, isText := v.(Str)
	if !known || !isText {
		b.text.Set(unknownFrom(v, b.text.Get()))
		return
	}
	b.text.Set(s.Concat(Str(before), text, Str(after[offsetOf(after, s.size(text)):])))
	b.position.Set(Int(len(before) + len(text)))
}

// read takes as many bytes as measure gives for what is left.
func (b *buffer) read(measure func(rest string) int) Value {
	before, after, known := b.parts()
	if !known {
		return unknownFrom(b.text.Get())
	}
	size := measure(after)
	b.position.Set(Int(len(before) + size))
	return Str(after[:size])
}

func lineLength(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return end + 1
	}
	return len(text)
}

func (b *buffer) iterate(s site) Value {
	if anyUnknown(b.text.Get(), b.position.Get()) {
		return unknownFrom(b.text.Get())
	}
	cursor := &lineCursor{s, b}
	return &Stream{Run: cursor.run, Class: b.TypeName(), Cursor: cursor}
}

// A lineCursor reads the lines of a buffer.
type lineCursor struct {
	site
	*buffer
}

func (*lineCursor) Pause() {}

func (c *lineCursor) Next() (Value, bool) {
	if line := c.read(lineLength); line != Str("") {
		return line, true
	}
	return nil, false
}

func (c *lineCursor) Peek() (Value, bool) {
	defer c.buffer.position.Set(c.buffer.position.Get())
	return c.Next()
}

func (c *lineCursor) run(yield func(Value)) {
	for line, found := c.Next(); found; line, found = c.Next() {
		if c.spend(1); anyUnknown(line) {
			c.each(line, yield)
			return
		}
		yield(line)
	}
}

var bufferMethods = table{
	"getvalue":  plain("", on(func(_ *call, b *buffer) Value { return b.text.Get() })),
	"readline":  changing("", on(func(_ *call, b *buffer) Value { return b.read(lineLength) })),
	"readlines": changing("", on(func(c *call, b *buffer) Value { return c.Convert(value.List, b.iterate(c.site)) })),
	"read": changing("size:i? /", on(func(c *call, b *buffer) Value {
		return b.read(func(rest string) int { return offsetOf(rest, c.integerOr(0, -1)) })
	})),
	"seek": changing("position:i /", on(func(c *call, b *buffer) Value {
		if c.integer(0) != 0 {
			return nil
		}
		b.position.Set(Int(0))
		return Int(0)
	})),
	"truncate": changing("size:i? /", on(func(c *call, b *buffer) Value {
		if c.integerOr(0, -1) != 0 || b.position.Get() != Int(0) {
			return nil
		}
		b.text.Set(Str(""))
		return Int(0)
	})),
}

var ioModule = table{
	"StringIO": plain("initial_value?", func(c *call) Value {
		text := c.or(0, Str(""))
		if _, isText := text.(Str); !isText {
			text = unknownFrom(text)
		}
		return newBuffer(c.Machine, text, Int(0))
	}),
}
