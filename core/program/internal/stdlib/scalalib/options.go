package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func none() Value { return value.NewOption() }

// some is nil if v is.
func some(v Value) Value {
	if v == nil {
		return nil
	}
	return value.NewOption(v)
}

// unlessNone is what an Option holds, or else what fallback gives.
func (c call) unlessNone(option Value, fallback func() Value) Value {
	seq, known := option.(*Seq)
	switch {
	case !known:
		return c.machine.When(c.Span, &Unknown{Guess: Bool(true)}, fallback, func() Value { return &Unknown{} })
	case len(seq.Items) == 0:
		return fallback()
	}
	return seq.Items[0]
}

// ifSome makes a method that gives None for None.
func ifSome(f func(c call, held Value) Value) function {
	return func(c call) Value {
		if items := c.Self.(*Seq).Items; len(items) > 0 {
			return f(c, items[0])
		}
		return c.Self
	}
}

// options are the methods of an Option, which for the rest serves as a List.
var options = table{
	"isDefined": sequences["nonEmpty"],
	"get": {"", func(c call) Value {
		return c.unlessNone(c.Self, func() Value { c.throw("NoSuchElementException", "None.get"); return nil })
	}},
	"getOrElse": {"n", func(c call) Value { return c.unlessNone(c.Self, func() Value { return c.force(0) }) }},
	"orNull":    {"", func(c call) Value { return c.unlessNone(c.Self, func() Value { return Null{} }) }},
	"orElse": {"n", func(c call) Value {
		if c.size() > 0 {
			return c.Self
		}
		return c.force(0)
	}},
	"fold": {"n", curried("f", func(empty, c call) Value {
		if c.size() > 0 {
			return c.apply(c.itemAt(c.Self, 0))
		}
		return empty.force(0)
	})},
	"map":     {"f", ifSome(func(c call, held Value) Value { return some(c.apply(held)) })},
	"flatMap": {"f", ifSome(func(c call, held Value) Value { return c.apply(held) })},
	"flatten": {"", ifSome(func(_ call, held Value) Value { return held })},
	"filter":  {"f", ifSome(func(c call, held Value) Value { return c.someIf(c.apply(held), func() Value { return held }) })},
	"filterNot": {"f", ifSome(func(c call, held Value) Value {
		return c.someIf(c.Unary("!", c.apply(held)), func() Value { return held })
	})},
	"collect": loops["collectFirst"],
	"zip":     {"a", func(c call) Value { return c.first(stdlib.Lazy(c.zipped(c.Self, c.arg(0)))) }},
	"toRight": {"n", toEither("Right", "Left")}, "toLeft": {"n", toEither("Left", "Right")},
}

func (c call) someIf(condition Value, held func() Value) Value {
	return c.machine.When(c.Span, condition, func() Value { return some(held()) }, none)
}

func toEither(full, empty string) function {
	return func(c call) Value {
		if c.size() > 0 {
			return outcome(full, c.itemAt(c.Self, 0))
		}
		return outcome(empty, c.force(0))
	}
}

var optionFunctions = table{
	"None": {"", func(call) Value { return none() }}, "Option.empty": {"", func(call) Value { return none() }},
	"Some": {"a", func(c call) Value { return some(c.typed(c.arg(0))) }},
	"Option": {"a", func(c call) Value {
		if u, unknown := c.arg(0).(*Unknown); unknown && !u.NotNone {
			return stdlib.OrElse(u, nil)
		} else if c.arg(0) == (Null{}) {
			return none()
		}
		return some(c.typed(c.arg(0)))
	}},
	"Option.when": {"a", curried("n", func(first, c call) Value { return c.someIf(first.arg(0), func() Value { return c.force(0) }) })},
	"Option.unless": {"a", curried("n", func(first, c call) Value {
		return c.someIf(c.Unary("!", first.arg(0)), func() Value { return c.force(0) })
	})},
}

// typed is v as a value of the call's type argument, if it has one.
func (c call) typed(v Value) Value {
	if len(c.TypeArgs) != 1 {
		return v
	}
	return c.Conform(v, c.program.ParseType(c.TypeArgs[0]))
}
