package pylib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// A file that is open for reading is a buffer of its text, and one that is open for writing a draft.
type draft struct{ stdlib.Draft }

func (*draft) TypeName() string               { return "_io.TextIOWrapper" }
func (*draft) repr(site) Value                { return &Unknown{} }
func (d *draft) lose()                        { d.Parts.Lost = &Unknown{} }
func (d *draft) Copy(func(Value) Value) Value { return d }
func (d *draft) member(l *Dialect, name string) Value {
	return l.method(d, name, draftMethods, fileMethods)
}

var draftMethods = table{"flush": plain("", on(flush)), "close": plain("", on(flush))}

func flush(c *call, d *draft) Value {
	c.Flush(c.at, d.Draft)
	return None{}
}

var fileFunctions = table{"open": plain("file mode:s? buffering? encoding:s? errors? newline:s?", open)}

var toNewlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func open(c *call) Value {
	path, named := nameOf(c.args[0])
	mode, encoding := strings.ReplaceAll(c.textOr(1, "r"), "t", ""), strings.ToLower(c.textOr(3, "utf-8"))
	isUTF8 := encoding == "utf-8" || encoding == "utf8" || encoding == "utf-8-sig" && mode == "r"
	switch {
	case !named:
		return nil
	case !isUTF8 || c.text(5) != "" && c.text(5) != "\n" || mode != "r" && mode != "w" && mode != "a":
		if strings.ContainsAny(mode, "wax+") {
			c.Machine.WriteFile(c.at, path, &Unknown{})
		}
		return nil
	case mode != "r":
		return &draft{c.Create(c.at, path, mode == "a")}
	}
	read := c.Machine.ReadFile(c.at, path)
	text, known := read.(Str)
	if !known {
		return read
	}
	if encoding == "utf-8-sig" {
		text = Str(strings.TrimPrefix(string(text), "\uFEFF"))
	}
	if !c.given(5) {
		text = Str(toNewlines.Replace(string(text)))
	}
	file := newBuffer(c.Machine, text, Int(0))
	file.class = "_io.TextIOWrapper"
	return file
}
