package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// An outcome is a Success, a Failure, a Right or a Left: an Instance with one field and no members.
func outcome(class string, v Value) Value {
	return &value.Instance{Class: class, Case: true, Fields: []Value{v}}
}

func isOutcome(v *value.Instance) bool { return v.Members == nil && len(v.Fields) == 1 }

func isGood(v *value.Instance) bool { return v.Class == "Success" || v.Class == "Right" }

func isTry(v *value.Instance) bool { return v.Class == "Success" || v.Class == "Failure" }

func goodOption(v *value.Instance) Value {
	if isGood(v) {
		return some(v.Fields[0])
	}
	return none()
}

func (c call) held() Value { return c.Self.(*value.Instance).Fields[0] }
func (c call) good() bool  { return isGood(c.Self.(*value.Instance)) }

// attempt is what run gives, or else the Failure of what it throws.
func (d *Dialect) attempt(run func() Value) (result Value) {
	thrown := d.machine.Catch(func() { result = d.machine.Guarded(here, run) })
	if thrown == nil {
		return result
	} else if d.IsFatal(thrown) {
		d.machine.Raise(here, thrown)
	}
	return outcome("Failure", thrown)
}

// succeeded is a Success, unless v is unknown: then computing it may have failed.
func succeeded(v Value) Value {
	if u, unknown := v.(*Unknown); unknown && u.FromArguments {
		return stdlib.OrElse(u, nil)
	}
	return outcome("Success", v)
}

var outcomeFunctions = table{
	"Try":     {"n", func(c call) Value { return c.attempt(func() Value { return succeeded(c.force(0)) }) }},
	"Success": {"a", wrapping("Success")}, "Failure": {"a", wrapping("Failure")}, "Right": {"a", wrapping("Right")}, "Left": {"a", wrapping("Left")},
	"Either.cond": {"ann", func(c call) Value {
		return c.machine.When(c.Span, c.arg(0), func() Value { return outcome("Right", c.force(1)) }, func() Value { return outcome("Left", c.force(2)) })
	}},
	"Using.resource": {"a", curried("f", use)},
	"Using": {"a", curried("f", func(first, c call) Value {
		return c.attempt(func() Value { return succeeded(use(first, c)) })
	})},
}

func wrapping(class string) function { return func(c call) Value { return outcome(class, c.arg(0)) } }

func use(first, c call) (result Value) {
	thrown := c.Catch(func() { result = c.apply(first.arg(0)) })
	if _, own := first.arg(0).(*value.Instance); own {
		c.Invoke(c.Span, first.arg(0), "close")
	}
	if thrown != nil {
		c.Raise(c.Span, thrown)
	}
	return result
}

// asOption makes a method of an outcome from that of the Option of its good value.
func asOption(m method) method {
	return method{m.takes, func(c call) Value { return m.run(c.on(goodOption(c.Self.(*value.Instance)))) }}
}

// outcomes are the methods that Try and Either share.
var outcomes = table{
	"toOption":  asOption(method{"", itself}),
	"getOrElse": asOption(options["getOrElse"]), "foreach": asOption(loops["foreach"]),
	"exists": asOption(loops["exists"]), "forall": asOption(loops["forall"]), "contains": asOption(searches["contains"]), "toSeq": asOption(conversions["toSeq"]),
	"orElse":  {"n", onSide(false, func(c call) Value { return c.force(0) })},
	"flatMap": {"f", onSide(true, func(c call) Value { return c.apply(c.held()) })},
	"flatten": {"", onSide(true, call.held)},
	"map": {"f", onSide(true, func(c call) Value {
		return outcome(c.Self.TypeName(), c.apply(c.held()))
	})},
	"fold": {"ff", func(c call) Value { return c.Do(c.arg(bit(Bool(c.good()))), c.held()) }},
}

// onSide makes a method that acts only on a good outcome, or only on a bad one. Of a Try it catches what f throws.
func onSide(good bool, f function) function {
	return func(c call) Value {
		switch {
		case c.good() != good:
			return c.Self
		case isTry(c.Self.(*value.Instance)):
			return c.attempt(func() Value { return f(c) })
		}
		return f(c)
	}
}

func isOnSide(good bool) method {
	return method{"", func(c call) Value { return Bool(c.good() == good) }}
}

var tries = table{
	"isSuccess": isOnSide(true), "isFailure": isOnSide(false),
	"get": {"", func(c call) Value {
		if !c.good() {
			c.Raise(c.Span, c.held())
		}
		return c.held()
	}},
	"failed": {"", func(c call) Value {
		if c.good() {
			return outcome("Failure", exception("UnsupportedOperationException", Str("Success.failed")))
		}
		return outcome("Success", c.held())
	}},
	"toEither": {"", func(c call) Value { return outcome([]string{"Left", "Right"}[bit(Bool(c.good()))], c.held()) }},
	"filter":   {"f", onSide(true, filterTry)}, "withFilter": {"f", onSide(true, filterTry)},
	"recover":     {"f", recovering(func(v Value) Value { return outcome("Success", v) })},
	"recoverWith": {"f", recovering(stdlib.Itself)},
}

func filterTry(c call) Value {
	return c.machine.When(c.Span, c.apply(c.held()), func() Value { return c.Self }, func() Value { return c.rejected(c.held()) })
}

func (d *Dialect) rejected(v Value) Value {
	return outcome("Failure", exception("NoSuchElementException", d.joined(Str("Predicate does not hold for "), v)))
}

func recovering(wrap func(Value) Value) function {
	return onSide(false, func(c call) Value {
		result := c.machine.Variable(c.Self)
		c.program.IfDefined(c.Span, c.arg(0), c.held(), func(v Value) { result.Set(wrap(v)) })
		return result.Get()
	})
}

var eithers = table{
	"isRight": isOnSide(true), "isLeft": isOnSide(false), "merge": {"", call.held}, "value": {"", call.held},
	"swap":  {"", swapEither},
	"right": {"", itself},
	"get": {"", func(c call) Value { // of a projection
		if !c.good() {
			c.throwUnsure("NoSuchElementException")
		}
		return c.held()
	}},
	"left": {"", func(c call) Value { return &leftSide{swapEither(c)} }},
	"filterOrElse": {"fn", onSide(true, func(c call) Value {
		return c.machine.When(c.Span, c.apply(c.held()), func() Value { return c.Self }, func() Value { return outcome("Left", c.force(1)) })
	})},
	"toTry": {"", func(c call) Value { return outcome([]string{"Failure", "Success"}[bit(Bool(c.good()))], c.held()) }},
}

func swapEither(c call) Value {
	return outcome([]string{"Right", "Left"}[bit(Bool(c.good()))], c.held())
}

// leftSide is either.left, which acts as the swapped Either does.
type leftSide struct{ swapped Value }

func (*leftSide) TypeName() string { return "LeftProjection" }

func (*leftSide) methods() table {
	lend := func(m method) method {
		return method{m.takes, func(c call) Value { return m.run(c.on(c.Self.(*leftSide).swapped)) }}
	}
	return table{
		"get": lend(eithers["get"]), "getOrElse": lend(outcomes["getOrElse"]), "toOption": lend(outcomes["toOption"]), "foreach": lend(outcomes["foreach"]),
		"map": lend(method{"f", func(c call) Value { return swapEither(c.on(outcomes["map"].run(c))) }}),
	}
}
