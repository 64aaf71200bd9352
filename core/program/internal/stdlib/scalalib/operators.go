package scalalib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Binary applies an operator. Those of numbers and strings are here, and the rest are methods.
func (d *Dialect) Binary(at vocab.Span, op string, a, b Value) Value {
	if result := d.arithmetic(op, a, b); result != nil {
		return result
	}
	a, b = value.Current(a), value.Current(b)
	switch op {
	case "==":
		return d.Equal(a, b)
	case "!=":
		return d.Unary("!", d.Equal(a, b))
	case "->":
		return value.NewTuple(a, b)
	case "+":
		_, leftIsText := a.(Str)
		if _, rightIsText := b.(Str); leftIsText || rightIsText && !d.hasPlus(a) {
			return d.shared.Concat(d.Text(at, a), d.Text(at, b))
		}
	}
	receiver, operand := a, b
	if strings.HasSuffix(op, ":") {
		receiver, operand = b, a
	}
	if _, isText := receiver.(Str); !value.IsUnknown(receiver) && (!isScalar(receiver) || isText && compared(op, 0) == nil) {
		if result := d.machine.Invoke(at, receiver, op, operand); result != nil {
			return result
		}
	}
	if n, sized := value.Len(receiver); sized && (op == "::" || op == "+:" || op == ":+") {
		return stdlib.Blanks(n + 1)
	}
	d.machine.Forget(at, a)
	d.machine.Forget(at, b)
	result := stdlib.Derive(func(in []Value) Value { return d.onScalars(op, in[0], in[1]) }, a, b)
	if u, ok := result.(*Unknown); ok && strings.Contains("+-*/", op) {
		if u.NotNone = true; stdlib.IsDouble(a) || stdlib.IsDouble(b) {
			u.Type = Type{Name: "Double"}
		}
	}
	return result
}

// hasPlus reports whether v + "text" adds an item, and does not join two texts.
func (d *Dialect) hasPlus(v Value) bool {
	_, isMap := v.(*Map)
	return isMap || value.KindOf(v) == value.Set
}

// onScalars never throws, since its operands may be only guesses.
func (d *Dialect) onScalars(op string, a, b Value) Value {
	x, aIsBool := a.(Bool)
	y, bIsBool := b.(Bool)
	switch {
	case aIsBool && bIsBool && (op == "&" || op == "&&"):
		return x && y
	case aIsBool && bIsBool && (op == "|" || op == "||"):
		return x || y
	case aIsBool && bIsBool && op == "^":
		return Bool(x != y)
	case rankOf(a) != noRank && (op != "/" && op != "%" || doubleOf(b) != 0):
		return d.arithmetic(op, a, b)
	case isScalar(a):
		if sign, known := d.Order(a, b); known {
			return compared(op, sign)
		}
	}
	return nil
}

// Update applies `a op= b` in place, if a has such a method.
func (d *Dialect) Update(at vocab.Span, op string, a, b Value) bool {
	if _, isBuilder := a.(*stringBuilder); !isBuilder && !classes[classOf(a)].growable {
		return false
	}
	return d.machine.Invoke(at, a, op+"=", b) != nil
}

// operator is a symbolic method of a number or a string, as in 1.+(2).
func operator(op string) method {
	return method{"a", func(c call) Value { return c.Language().Binary(c.Span, op, c.Self, c.arg(0)) }}
}

// comparisons are the methods of whatever has an order.
var comparisons = table{
	"<": {"a", comparing("<")}, "<=": {"a", comparing("<=")}, ">": {"a", comparing(">")}, ">=": {"a", comparing(">=")},
	"compare": {"a", difference}, "compareTo": {"a", difference},
}

func comparing(op string) function {
	return func(c call) Value {
		if sign, known := c.Comparison(c.Span, nil)(c.Self, c.arg(0)); known {
			return compared(op, sign)
		}
		return nil
	}
}

func difference(c call) Value {
	if sign, known := c.Order(c.Self, c.arg(0)); known {
		return Int(sign)
	}
	return nil
}
