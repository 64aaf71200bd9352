package stdlib

import "github.com/stagewalk/stagewalk/core/program/internal/value"

// This file holds methods that both languages have, under different names.

func Operator(op string) Function {
	return func(c Call) Value { return c.Binary(c.Span, op, c.Self, c.Tupled()) }
}

// ForgetContents stands for a method that changes a collection in a way that is not modelled.
func ForgetContents(c Call) Value {
	c.Become(c.Self, &Unknown{})
	return &Unknown{}
}

func ClearContents(c Call) Value {
	c.Become(c.Self, c.Rebuild(c.Self, value.NewList()))
	return None{}
}

func PopItem(c Call, key Value) Value {
	item := c.Index(c.Span, c.Self, key)
	c.Delete(c.Self, key)
	return item
}

// OnMap makes a method that needs its receiver to be a map still.
func OnMap(f func(c Call, dict *Map) Value) Function {
	return func(c Call) Value {
		if dict, ok := c.Self.(*Map); ok {
			return f(c, dict)
		}
		return nil
	}
}

func GetOrDefault(c Call, dict *Map) Value {
	return c.Lookup(c.Span, dict, c.Nth(0), func() Value { return c.Or(1, "", None{}) })
}

func Check(class string) Function {
	return func(c Call) Value {
		// A check that depends on the data is taken to pass, as a job is taken to succeed.
		if c.Truth(c.Do(c.Nth(0))) == Bool(false) {
			c.Machine.Throw(c.Span, class, "")
		}
		return None{}
	}
}

func KeysOf(c Call) Value {
	return OnMap(func(c Call, dict *Map) Value { return c.Make(value.List, dict.Keys) })(c)
}

func ValuesOf(c Call) Value {
	return OnMap(func(c Call, dict *Map) Value { return c.Make(value.List, dict.Values) })(c)
}
