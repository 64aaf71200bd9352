package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A stringBuilder is Scala's StringBuilder or Java's. It keeps what was appended in parts, until it is read.
type stringBuilder struct {
	parts *Seq
	java  bool
}

func (*stringBuilder) TypeName() string { return "StringBuilder" }

func (b *stringBuilder) Copy(part func(Value) Value) Value {
	return &stringBuilder{part(b.parts).(*Seq), b.java}
}

func newStringBuilder(java bool) function {
	return func(c call) Value {
		b := &stringBuilder{&Seq{Kind: value.Buffer, Born: c.machine.Now()}, java}
		if c.has(0) && rankOf(c.arg(0)) != intRank { // which is a capacity
			b.parts.Items = []Value{c.arg(0)}
		}
		return b
	}
}

func (b *stringBuilder) contents(d *Dialect) Value {
	if b.parts.Lost != nil {
		return &Unknown{}
	} else if len(b.parts.Items) != 1 || rankOf(b.parts.Items[0]) == charRank {
		b.set(d, d.joined(b.parts.Items...))
	}
	return b.parts.Items[0]
}

func (b *stringBuilder) set(d *Dialect, text Value) {
	d.machine.Changing(b.parts)
	b.parts.Items = []Value{text}
}

func (d *Dialect) builderMember(b *stringBuilder, name string) Value {
	if m, changes := stringBuilders[name]; changes {
		change := d.builtin(name, b, method{"?*", func(c call) Value {
			if result := c.perform(m.takes, m.run); result != nil {
				return result
			}
			b.set(d, &Unknown{})
			return b
		}})
		change.NeedsArguments = m.takes != ""
		return change
	}
	if name == "result" || name == "toString" {
		return d.builtin(name, b, method{"", func(call) Value { return b.contents(d) }})
	}
	return d.shared.Member(b.contents(d), name)
}

// stringBuilders are the methods that change one. For the rest it serves as its String.
var stringBuilders = table{
	"append": {"a", appendText}, "+=": {"a", appendText}, "addOne": {"a", appendText},
	"++=": {"k", appendChars}, "appendAll": {"k", appendChars}, "addAll": {"k", appendChars},
	"clear":        {"", func(c call) Value { c.Self.(*stringBuilder).set(c.Dialect, Str("")); return Unit{} }},
	"insert":       {"ia", func(c call) Value { return edited(c, c.intAt(0), c.intAt(0), c.arg(1)) }},
	"delete":       {"ii", func(c call) Value { return edited(c, c.intAt(0), c.intAt(1), Str("")) }},
	"replace":      {"iis", func(c call) Value { return edited(c, c.intAt(0), c.intAt(1), c.arg(2)) }},
	"deleteCharAt": {"i", func(c call) Value { return edited(c, c.intAt(0), c.intAt(0)+1, Str("")) }},
	"setCharAt":    {"it", setCharAt}, "update": {"it", setCharAt},
	"setLength": {"i", func(c call) Value {
		size, _ := sizeOf(c.Self.(*stringBuilder).contents(c.Dialect))
		return edited(c, c.intAt(0), size, Str(""))
	}},
	"reverse": {"", func(c call) Value {
		b := c.Self.(*stringBuilder)
		text := c.Invoke(c.Span, b.contents(c.Dialect), "reverse")
		if !b.java {
			b = newStringBuilder(false)(c).(*stringBuilder)
		}
		b.set(c.Dialect, c.Text(c.Span, text))
		return b
	}},
}

func appendText(c call) Value {
	part := c.arg(0)
	if rankOf(part) != charRank {
		part = c.Text(c.Span, part)
	}
	c.Add(c.Self.(*stringBuilder).parts, part)
	return c.Self
}

func appendChars(c call) Value {
	return appendText(c.with(c.Self, c.Invoke(c.Span, c.arg(0), "mkString")))
}

func setCharAt(c call) Value { return edited(c, c.intAt(0), c.intAt(0)+1, c.arg(1)) }

// edited replaces a stretch of the receiver.
func edited(c call, from, to int64, with Value) Value {
	b := c.Self.(*stringBuilder)
	text, known := b.contents(c.Dialect).(Str)
	size := int64(length(string(text)))
	if !known {
		return nil
	} else if from < 0 || from > to || from > size || from == size && to == from+1 {
		c.throwUnsure("StringIndexOutOfBoundsException")
	}
	b.set(c.Dialect, c.joined(c.part(text, 0, from), with, c.part(text, min(to, size), size)))
	return b
}
