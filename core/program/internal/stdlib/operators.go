package stdlib

import (
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Unary applies a prefix operator.
func (l *Library) Unary(op string, v Value) Value {
	if op == "!" {
		v = l.Truth(v)
	}
	return derive(func(in []Value) Value {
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
func (l *Library) Binary(at vocab.Span, op string, a, b Value) Value {
	switch op {
	case "==", "eq":
		return l.Equal(a, b)
	case "!=", "ne":
		return l.Unary("!", l.Equal(a, b))
	case "is":
		if noneAndNot(a, b) {
			return Bool(false)
		}
		return derive(func(in []Value) Value { return Bool(in[0] == in[1]) }, a, b)
	case "in":
		return l.contains(l.Force(b), a)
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
	l.machine.Forget(at, a)
	l.machine.Forget(at, b)
	result := derive(func(in []Value) Value { return l.onScalars(op, in[0], in[1]) }, a, b)
	if u, ok := result.(*Unknown); ok && strings.Contains("+-*/", op) {
		if u.NotNone = true; isDouble(a) || isDouble(b) {
			u.Type = value.Type{Name: "Double"}
		}
	}
	if !l.python && fitsInt(a) && fitsInt(b) && result.TypeName() == "Int" && !fitsInt(result) {
		// An Int would wrap here and a Long would not, and the two are not told apart.
		return &Unknown{Guess: result, NotNone: true, Type: value.Type{Name: "Long"}}
	}
	return result
}

func fitsInt(v Value) bool {
	n, ok := v.(Int)
	return ok && n == Int(int32(n))
}

func isDouble(v Value) bool {
	if u, ok := v.(*Unknown); ok {
		return u.Type.Name == "Double"
	}
	_, ok := v.(Float)
	return ok
}

func (l *Library) onScalars(op string, a, b Value) Value {
	switch op {
	case "<", "<=", ">", ">=":
		sign, known := l.order(a, b, 0)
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
func (l *Library) onText(at vocab.Span, op string, a, b Value) Value {
	x, aIsText := a.(Str)
	_, bIsText := b.(Str)
	switch {
	case op == "+" && (aIsText || bIsText) && !isCollection(a):
		return l.Concat(l.Text(at, a), l.Text(at, b))
	case op == "/" && aIsText && l.python: // of a pathlib.Path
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

func isCollection(v Value) bool {
	switch v.(type) {
	case *Seq, *Map, Range:
		return true
	}
	return false
}

// onCollections makes a collection from others. It returns nil for anything else.
func (l *Library) onCollections(op string, a, b Value) Value {
	switch op {
	case "::", "+:":
		return l.join(value.List, value.NewList(a), b)
	case ":+":
		return l.join(value.KindOf(a), a, value.NewList(b))
	case "*":
		if _, ok := a.(Int); ok {
			a, b = b, a
		}
		return l.repeated(a, b)
	}
	if !isCollection(a) {
		return nil
	}
	if !l.python && (op == "+" || op == "-") {
		b = value.NewList(b)
	}
	dict, isMap := a.(*Map)
	switch op {
	case "+", "++", ":::", "|":
		if isMap {
			merged := l.copyOf(dict)
			l.putAll(merged, b)
			return value.Current(merged)
		}
		return l.join(value.KindOf(a), a, b)
	case "-", "--", "&":
		return l.sift(a, b, op == "&")
	}
	return nil
}

// join is the items of a and then those of b.
func (l *Library) join(kind value.Kind, a, b Value) Value {
	x, xKnown := l.Items(a)
	y, yKnown := l.Items(b)
	if xKnown && yKnown {
		return l.Make(kind, slices.Concat(x, y))
	}
	n, sized := value.Len(a)
	if more, ok := value.Len(b); sized && ok && kind != value.Set {
		return blanks(n + more)
	}
	return nil
}

func (l *Library) repeated(collection, times Value) Value {
	seq, isSeq := collection.(*Seq)
	n, isInt := times.(Int)
	if !isSeq || !isInt || n > math.MaxInt32 {
		return nil
	}
	if total := int64(len(seq.Items)) * int64(n); total > maxItems {
		return blanks(total)
	}
	return l.Make(seq.Kind, slices.Repeat(seq.Items, int(max(n, 0))))
}

// sift keeps the items, or a map's keys, that are in others if wanted, or else those that are not.
func (l *Library) sift(collection, others Value, wanted bool) Value {
	dict, isMap := collection.(*Map)
	items, known := l.Items(collection)
	if isMap {
		items = entries(dict)
	}
	var kept []Value
	for i, item := range items {
		key := item
		if isMap {
			key = dict.Keys[i]
		}
		found, ok := l.contains(others, key).(Bool)
		if known = known && ok; bool(found) == wanted {
			kept = append(kept, item)
		}
	}
	switch {
	case !known:
		return nil
	case isMap:
		return l.MapOf(value.NewList(kept...))
	}
	return l.Make(value.KindOf(collection), kept)
}

// Update applies `a op= b` in place and reports true, if a is a collection that allows it.
func (l *Library) Update(at vocab.Span, op string, a, b Value) bool {
	if !l.python && (op == "+" || op == "-") {
		b = value.NewList(b)
	}
	seq, isSeq := a.(*Seq)
	if isSeq && (seq.Kind == value.Tuple || !l.python && seq.Kind == value.List) || !isCollection(a) {
		return false
	}
	switch op {
	case "+", "++", "|":
		if dict, ok := a.(*Map); ok {
			l.putAll(dict, b)
		} else if isSeq {
			l.extend(at, seq, b)
		}
	case "-", "--":
		l.become(a, orUnknown(l.sift(a, b, false)))
	default:
		return false
	}
	return true
}
