package pylib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Unary applies a prefix operator.
func (l dialect) Unary(op string, v Value) Value {
	if op == "!" {
		v = l.Truth(v)
	}
	return stdlib.Derive(func(in []Value) Value {
		switch op {
		case "!":
			return Bool(in[0] == Bool(false))
		case "-":
			return l.arithmetic("-", Int(0), in[0])
		case "~":
			return l.arithmetic("-", Int(-1), in[0])
		}
		return in[0]
	}, v)
}

// Binary applies an operator to plain values or unknowns.
func (l dialect) Binary(at vocab.Span, op string, a, b Value) Value {
	switch op {
	case "==", "eq":
		return l.Equal(a, b)
	case "!=", "ne":
		return l.Unary("!", l.Equal(a, b))
	case "is":
		if stdlib.NoneAndNot(a, b) {
			return Bool(false)
		}
		return stdlib.Derive(func(in []Value) Value { return Bool(in[0] == in[1]) }, a, b)
	case "in":
		return l.Contains(l.Force(b), a)
	case "is not", "not in":
		return l.Unary("!", l.Binary(at, strings.TrimSpace(strings.Replace(op, "not", "", 1)), a, b))
	case "->":
		return value.NewTuple(a, b)
	}
	if result := l.onText(at, op, a, b); result != nil {
		return result
	}
	if result := l.onCollections(op, a, b); result != nil {
		return result
	}
	l.Machine.Forget(at, a)
	l.Machine.Forget(at, b)
	result := stdlib.Derive(func(in []Value) Value { return l.onScalars(op, in[0], in[1]) }, a, b)
	if u, ok := result.(*Unknown); ok && strings.Contains("+-*/", op) {
		if u.NotNone = true; stdlib.IsDouble(a) || stdlib.IsDouble(b) {
			u.Type = value.Type{Name: "Double"}
		}
	}
	if !true && fitsInt(a) && fitsInt(b) && result.TypeName() == "Int" && !fitsInt(result) {
		// An Int would wrap here and a Long would not, and the two are not told apart.
		return &Unknown{Guess: result, NotNone: true, Type: value.Type{Name: "Long"}}
	}
	return result
}

func fitsInt(v Value) bool {
	n, ok := v.(Int)
	return ok && n == Int(int32(n))
}

func (l dialect) onScalars(op string, a, b Value) Value {
	switch op {
	case "<", "<=", ">", ">=":
		sign, known := l.Order(a, b)
		if !known {
			return nil
		}
		return Bool(sign < 0 && op[0] == '<' || sign > 0 && op[0] == '>' || sign == 0 && len(op) == 2)
	}
	result := l.arithmetic(op, a, b)
	_, aIsBool := a.(Bool)
	if _, bIsBool := b.(Bool); aIsBool && bIsBool && strings.Contains("&|^", op) {
		return Bool(result == Int(1))
	}
	return result
}

// onText joins, repeats and formats strings. It returns nil for anything else.
func (l dialect) onText(at vocab.Span, op string, a, b Value) Value {
	x, aIsText := a.(Str)
	_, bIsText := b.(Str)
	switch {
	case op == "+" && (aIsText || bIsText) && !stdlib.IsCollection(a):
		return l.Concat(l.Text(at, a), l.Text(at, b))
	case op == "/" && aIsText && true: // of a pathlib.Path
		return l.Concat(a, Str("/"), l.Text(at, b))
	case op == "%" && aIsText:
		if tuple, ok := b.(*Seq); ok && tuple.Kind == value.Tuple {
			return l.percentFormat(at, string(x), tuple.Items)
		}
		return l.percentFormat(at, string(x), []Value{b})
	case op == "*" && bIsText && !aIsText:
		return l.onText(at, op, b, a)
	case op == "*" && aIsText:
		if n, ok := b.(Int); ok && n <= maxString && int(n)*len(x) <= maxString {
			return l.Concat(Str(strings.Repeat(string(x), int(max(n, 0)))))
		}
	}
	return nil
}

// onCollections makes a collection from others. It returns nil for anything else.
func (l dialect) onCollections(op string, a, b Value) Value {
	switch op {
	case "::", "+:":
		return l.Join(value.List, value.NewList(a), b)
	case ":+":
		return l.Join(value.KindOf(a), a, value.NewList(b))
	case "*":
		if _, ok := a.(Int); ok {
			a, b = b, a
		}
		return l.Repeated(a, b)
	}
	if !stdlib.IsCollection(a) {
		return nil
	}
	if !true && (op == "+" || op == "-") {
		b = value.NewList(b)
	}
	dict, isMap := a.(*Map)
	switch op {
	case "+", "++", ":::", "|":
		if isMap {
			merged := l.CopyOf(dict)
			l.PutAll(merged, b)
			return value.Current(merged)
		}
		return l.Join(value.KindOf(a), a, b)
	case "-", "--", "&":
		return l.Sift(a, b, op == "&")
	}
	return nil
}

// Update applies `a op= b` in place and reports true, if a is a collection that allows it.
func (l dialect) Update(at vocab.Span, op string, a, b Value) bool {
	if !true && (op == "+" || op == "-") {
		b = value.NewList(b)
	}
	seq, isSeq := a.(*Seq)
	if isSeq && (seq.Kind == value.Tuple || !true && seq.Kind == value.List) || !stdlib.IsCollection(a) {
		return false
	}
	switch op {
	case "+", "++", "|":
		if dict, ok := a.(*Map); ok {
			l.PutAll(dict, b)
		} else if isSeq {
			l.Extend(at, seq, b)
		}
	case "-", "--":
		l.Become(a, stdlib.OrUnknown(l.Sift(a, b, false)))
	default:
		return false
	}
	return true
}

func (l dialect) Rebuild(source, items Value) Value { return l.Convert(value.KindOf(source), items) }
