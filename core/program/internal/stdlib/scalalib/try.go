package scalalib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func wrap(class string, v Value) Value {
	return &value.Instance{Class: class, Case: true, Fields: []Value{v}}
}

func wrapper(class string) function { return func(c call) Value { return wrap(class, c.Tupled()) } }

func scalaTry(c call) Value {
	var result Value
	if thrown := c.Machine.Catch(func() { result = c.Do(c.Nth(0)) }); thrown != nil {
		return wrap("Failure", thrown)
	}
	if u, ok := result.(*Unknown); ok && u.FromArguments {
		return stdlib.OrElse(u, nil)
	}
	return wrap("Success", result)
}

// rewrapped is the Try or Either that a for gives, from the one item or none that it yielded.
func (l dialect) rewrapped(class string, yielded Value) Value {
	good, bad := "Success", "Failure"
	if class == "Right" || class == "Left" {
		good, bad = "Right", "Left"
	}
	switch items, known := l.Items(yielded); {
	case !known:
		return &Unknown{}
	case len(items) == 0:
		return wrap(bad, &Unknown{})
	default:
		return wrap(good, items[0])
	}
}

// wrappedMember is a method of a Try or an Either, which mostly behave as an Option of their good value.
func (l dialect) wrappedMember(wrapped *value.Instance, name string) Value {
	option := value.NewOption()
	good := wrapped.Class == "Success" || wrapped.Class == "Right"
	if good {
		option.Items = wrapped.Fields
	}
	switch name {
	case "isSuccess", "isRight":
		return Bool(good)
	case "isFailure", "isLeft":
		return Bool(!good)
	case "toOption":
		return option
	case "toEither":
		return l.rewrapped("Right", option)
	case "get", "getOrElse", "foreach":
		return l.Member(option, name)
	case "map", "flatMap", "recover":
		return l.Builtin(name, wrapped, func(c call) Value {
			if good == (name == "recover") {
				return wrapped
			}
			result := c.Do(c.Nth(0), wrapped.Fields[0])
			if name == "flatMap" {
				return result
			}
			return wrap(strings.Replace(wrapped.Class, "Failure", "Success", 1), result)
		})
	}
	return nil
}
