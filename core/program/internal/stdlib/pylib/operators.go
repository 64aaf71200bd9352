package pylib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// operatorNames name the special methods by which a class defines operators: "add" stands for __add__, __radd__ and __iadd__.
var operatorNames = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow", "@": "matmul",
	"&": "and", "|": "or", "^": "xor", "<<": "lshift", ">>": "rshift",
	"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
}

var unaryMethods = map[string]string{"-": "__neg__", "+": "__pos__", "~": "__invert__"}

func (l *Dialect) Unary(op string, v Value) Value {
	s := site{Dialect: l}
	if op == "!" {
		return not(l.Truth(v))
	} else if column, ok := v.(value.Symbolic); ok {
		return column.Operate(vocab.Span{}, op, v)
	}
	return s.derive(func(in []Value) Value { return s.unary(op, in[0]) }, v)
}

func not(truth Value) Value {
	if holds, known := truth.(Bool); known {
		return !holds
	}
	return stdlib.Derive(func(in []Value) Value { return Bool(in[0] == Bool(false)) }, truth)
}

func (s site) unary(op string, v Value) Value {
	_, isDuration := v.(duration)
	_, isDecimal := v.(*decimal)
	switch signed := isNumber(v) || isDuration || isDecimal; {
	case op == "-" && signed:
		return s.binary("*", v, Int(-1))
	case op == "+" && signed:
		return s.binary("*", v, Int(1))
	case isInteger(v):
		return s.binary("-", Int(-1), v)
	case isPlain(v) && !isCounter(v):
		return s.raise("TypeError", "bad operand type for unary %s: '%s'", op, TypeName(v))
	}
	return s.special(v, unaryMethods[op])
}

func (l *Dialect) Binary(at vocab.Span, op string, a, b Value) Value {
	if i, ok := a.(Int); ok {
		if j, ok := b.(Int); ok {
			if result := onSmallIntegers(op, int64(i), int64(j)); result != nil {
				return result
			}
		}
	}
	s := site{l, at}
	a, b = value.Current(a), value.Current(b)
	if column := symbolicOf(a, b); column != nil && operatorNames[op] != "" {
		return column.Operate(at, op, a, b)
	}
	switch op {
	case "==":
		return l.Equal(a, b)
	case "!=":
		if result := s.special(a, "__ne__", b); result != nil {
			return result
		}
		return not(l.Truth(l.Equal(a, b)))
	case "is":
		return s.is(a, b)
	case "is not":
		return not(s.is(a, b))
	case "in":
		return s.contains(b, a)
	case "not in":
		return not(s.contains(b, a))
	}
	return s.operation(op, a, b, false)
}

func symbolicOf(a, b Value) value.Symbolic {
	column, ok := a.(value.Symbolic)
	if !ok {
		column, _ = b.(value.Symbolic)
	}
	return column
}

// operation applies an arithmetic or ordering operator, which may have been written as part of an assignment.
func (s site) operation(op string, a, b Value, assigns bool) Value {
	if column := symbolicOf(a, b); column != nil {
		return column.Operate(s.at, op, a, b)
	} else if anyUnknown(a, b) {
		return s.onUnknown(op, a, b)
	} else if result := s.binary(op, a, b); result != nil {
		return result
	} else if mirrored[op] == "" {
		s.rejectOperands(op, a, b, assigns)
	}
	s.Machine.Forget(s.at, tuple(a, b))
	return &Unknown{}
}

// onUnknown keeps what can be known of a result: part of its text, its length or its type.
func (s site) onUnknown(op string, a, b Value) Value {
	format, aIsText := a.(Str)
	_, bIsText := b.(Str)
	switch seq, isSeq := a.(*Seq); {
	case op == "+" && (aIsText || bIsText) && !isSeq:
		return s.Concat(s.Text(s.at, a), s.Text(s.at, b))
	case op == "%" && aIsText:
		return stdlib.OrUnknown(s.percent(string(format), b))
	case op == "+" && isSeq:
		if joined := s.Join(seq.Kind, a, b); joined != nil {
			return joined
		}
	case isOwn(a):
		if result := s.special(a, "__"+operatorNames[op]+"__", b); result != nil {
			return result
		}
	}
	s.Machine.Forget(s.at, a)
	s.Machine.Forget(s.at, b)
	result := s.derive(func(in []Value) Value {
		if isOwn(in[0]) || isOwn(in[1]) {
			return nil
		}
		return s.binary(op, in[0], in[1])
	}, a, b)
	if u, ok := result.(*Unknown); ok && strings.Contains("+-*/", op) {
		if u.NotNone = true; stdlib.IsDouble(a) || stdlib.IsDouble(b) {
			u.Type = value.Type{Name: "Double"}
		}
	}
	return result
}

// binary applies an arithmetic or ordering operator to known values. It returns nil if that is not modelled.
func (s site) binary(op string, a, b Value) Value {
	if mirrored[op] != "" {
		return s.compare(op, a, b, 0)
	}
	if result := s.arithmetic(op, a, b); result != nil {
		return result
	}
	if format, ok := a.(Str); ok && op == "%" {
		return stdlib.OrUnknown(s.percent(string(format), b))
	}
	if isOwn(a) || isOwn(b) {
		if result := s.special(a, "__"+operatorNames[op]+"__", b); result != nil {
			return result
		} else if result := s.special(b, "__r"+operatorNames[op]+"__", a); result != nil {
			return result
		}
	}
	for _, v := range []Value{a, b} {
		if own, ok := v.(operand); ok {
			if result := own.operate(s, op, a, b); result != nil {
				return result
			}
		}
	}
	return s.onCollections(op, a, b)
}

func (s site) arithmetic(op string, a, b Value) Value {
	if !isNumber(a) || !isNumber(b) {
		return nil
	}
	if !isInteger(a) || !isInteger(b) {
		x, _ := s.real(a)
		y, _ := s.real(b)
		return s.onFloats(op, x, y)
	}
	if i, ok := a.(Int); ok {
		if j, ok := b.(Int); ok {
			if result := onSmallIntegers(op, int64(i), int64(j)); result != nil {
				return result
			}
		}
	}
	result := s.onIntegers(op, bigOf(a), bigOf(b))
	_, aIsBool := a.(Bool)
	if _, bIsBool := b.(Bool); aIsBool && bIsBool && strings.Contains("&|^", op) {
		return Bool(result == Int(1))
	}
	return result
}

// isSequence reports whether + joins v to others of its type, and * repeats it.
func isSequence(v Value) bool {
	switch v := v.(type) {
	case Str, bytes:
		return true
	case *Seq:
		return v.Kind == value.Tuple || v.Kind == value.List && v.Class == ""
	}
	return false
}

func (s site) onCollections(op string, a, b Value) Value {
	x, aIsSeq := a.(*Seq)
	y, bIsSeq := b.(*Seq)
	first, aIsText := textOrBytes(a)
	second, _ := textOrBytes(b)
	switch {
	case op == "+" && aIsText && a.TypeName() == b.TypeName():
		if !s.affords(int64(len(first) + len(second))) {
			return s.tooLarge()
		}
		return like(a, first+second)
	case op == "+" && aIsSeq && bIsSeq && isSequence(a) && isSequence(b) && x.Kind == y.Kind:
		return s.Join(x.Kind, x, y)
	case op == "*" && isSequence(a) && isInteger(b):
		return s.repeated(a, b)
	case op == "*" && isSequence(b) && isInteger(a):
		return s.repeated(b, a)
	case isSet(a) && isSet(b):
		return s.onSets(op, x, y)
	case isCounter(a) && isCounter(b):
		return s.onCounters(op, a.(*Map), b.(*Map))
	case op == "|" && isDict(a) && isDict(b):
		merged := s.CopyOf(a.(*Map))
		if isCounter(a) {
			merged.Class = ""
		}
		s.PutAll(merged, b)
		return value.Current(merged)
	}
	return nil
}

func (s site) repeated(sequence, times Value) Value {
	n, small := stdlib.Integer(times)
	length, _ := value.Len(sequence)
	text, isText := textOrBytes(sequence)
	switch n = max(n, 0); {
	case !small || n > 1<<40 || isText && !s.affords(int64(len(text))*n):
		return s.tooLarge()
	case isText:
		return like(sequence, strings.Repeat(text, int(n)))
	case length*n > s.MaxItems():
		return stdlib.Blanks(length * n)
	}
	return s.Make(value.KindOf(sequence), slices.Repeat(sequence.(*Seq).Items, int(min(n, n*length))))
}

// rejectOperands throws, if it is certain that Python would.
func (s site) rejectOperands(op string, a, b Value, assigns bool) {
	certain := func(v Value) bool {
		_, isInstance := v.(*Instance)
		return isInstance || isPlain(v) && !hasWord("collections.deque bytes decimal.Decimal", typePath(v))
	}
	switch {
	case !certain(a) || !certain(b):
		return
	case op == "+" && isSequence(a):
		s.raise("TypeError", `can only concatenate %s (not "%s") to %[1]s`, either(recordOf(a) != nil, "tuple", typePath(a)), TypeName(b))
	case op == "*" && isSequence(a):
		s.raise("TypeError", "can't multiply sequence by non-int of type '%s'", TypeName(b))
	case op == "*" && isSequence(b):
		s.raise("TypeError", "can't multiply sequence by non-int of type '%s'", TypeName(a))
	case assigns:
		op += "="
	case op == "**":
		op = "** or pow()"
	}
	s.raise("TypeError", "unsupported operand type(s) for %s: '%s' and '%s'", op, TypeName(a), TypeName(b))
}

// Augmented is the new value of a after `a op= b`.
func (l *Dialect) Augmented(at vocab.Span, op string, a, b Value) Value {
	s := site{l, at}
	if isOwn(a) {
		if result := s.special(a, "__i"+operatorNames[op]+"__", b); result != nil {
			return result
		}
	}
	if l.Update(at, op, a, b) {
		return a
	}
	return s.operation(op, value.Current(a), value.Current(b), true)
}

func (l *Dialect) Update(at vocab.Span, op string, a, b Value) bool {
	s := site{l, at}
	switch a := a.(type) {
	case *Seq:
		switch {
		case isSet(a) && a.Class == "" && setUpdates[op] != nil && (isSet(b) || anyUnknown(b)):
			s.updateSet(a, setUpdates[op], b)
		case a.Kind == value.List && op == "+" && a.Class != "ResultIterable":
			l.Extend(at, a, s.iterable(b))
		case a.Kind == value.List && op == "*" && a.Class == "":
			l.Become(a, s.operation(op, a, b, true))
		default:
			return false
		}
	case *Map:
		if isCounter(a) {
			return s.updateCounter(op, a, b)
		} else if op != "|" {
			return false
		}
		s.updateDict(a, b)
	default:
		return false
	}
	return true
}

// operate applies an operator to any values, RDDs included.
func (c *call) operate(op string, a, b Value) Value { return c.shared().Operate(op, a, b) }
