package pylib

import (
	"math"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file fills in the two kinds of template: those of % and those of str.format.

func (s site) percent(template string, operand Value) Value {
	s.spendOn(template)
	args := []Value{operand}
	if seq, ok := operand.(*Seq); ok && seq.Kind == value.Tuple {
		args = seq.Items
	}
	next := func() (arg Value) {
		if len(args) > 0 {
			arg, args = value.Current(args[0]), args[1:]
			return arg
		} else if !anyUnknown(operand) {
			s.raise("TypeError", "not enough arguments for format string")
		}
		return unknownFrom(operand)
	}
	var parts []Value
	for {
		before, rest, found := strings.Cut(template, "%")
		if parts = append(parts, Str(before)); !found {
			break
		}
		field := s.percentField(&rest, operand, next)
		if parts, template = append(parts, field), rest; field == nil {
			return nil
		}
	}
	// Python lets anything that can be indexed, but a tuple or a string, pass for a mapping.
	if len(args) > 0 && !anyUnknown(operand) && !isDict(operand) && !hasWord("list range bytes", typePath(operand)) {
		return s.raise("TypeError", "not all arguments converted during string formatting")
	}
	return s.Concat(parts...)
}

// percentField cuts what follows a % off the start of rest, and gives its text.
func (s site) percentField(rest *string, operand Value, next func() Value) Value {
	s.spend(1)
	if takeOne(rest, "%") != "" {
		return Str("%")
	}
	if takeOne(rest, "(") != "" {
		var name string
		name, *rest, _ = strings.Cut(*rest, ")")
		next = func() Value { return s.Index(s.at, operand, Str(name)) }
	}
	flags := *rest
	*rest = strings.TrimLeft(*rest, "-+ #0")
	flags = flags[:len(flags)-len(*rest)]
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	known := true
	number := func() int {
		if takeOne(rest, "*") == "" {
			return takeNumber(rest)
		}
		n, ok := next().(Int)
		known = known && ok && 0 <= n && n < math.MaxInt32
		return int(n)
	}
	f := spec{align: either(has("-"), "<", ""), alternate: has("#"), width: number(), precision: -1}
	if takeOne(rest, ".") != "" {
		f.precision = max(number(), 0)
	}
	if takeOne(rest, "hlL"); *rest == "" {
		return s.raise("ValueError", "incomplete format")
	}
	if f.verb = takeOne(rest, "sradiuxXoeEfFgG"); f.verb == "" || !known || !s.affords(int64(max(f.width, 0))+int64(max(f.precision, 0))) {
		return nil
	}
	if strings.Contains("sra", f.verb) {
		text := s.converted(next(), f.verb)
		if f.width < 0 && f.precision < 0 {
			return text
		}
		return s.derive(func(in []Value) Value {
			known, _ := in[0].(Str)
			return Str(f.padded("", f.cut(string(known)), ">"))
		}, text)
	}
	if f.sign = either(has("+"), "+", either(has(" "), " ", "")); has("0") && !has("-") {
		f.zero, f.fill = true, "0"
	}
	return s.derive(func(in []Value) Value { return s.percentNumber(f, in[0]) }, next())
}

func (s site) percentNumber(f spec, v Value) Value {
	x, isReal := s.real(v)
	switch decimal := strings.Contains("diu", f.verb); {
	case isInteger(v) && decimal:
		return Str(s.formatInteger(f, v, 10))
	case isInteger(v) && integerBases[f.verb] > 0:
		return Str(s.formatInteger(f, v, integerBases[f.verb]))
	case isReal && decimal:
		return Str(s.formatInteger(f, s.truncated(x), 10))
	case isReal && integerBases[f.verb] == 0:
		return Str(f.float(x))
	case !isPlain(v):
		return nil
	case decimal:
		return s.raise("TypeError", "%%%s format: a real number is required, not %s", f.verb, TypeName(v))
	case integerBases[f.verb] > 0:
		return s.raise("TypeError", "%%%s format: an integer is required, not %s", f.verb, TypeName(v))
	}
	return s.raise("TypeError", "must be real number, not %s", TypeName(v))
}

// A filler fills in the fields of str.format.
type filler struct {
	site
	positional []Value
	named      func(name string) Value
	// automatic and numbered count the fields such as {} and {0}, which must not be mixed.
	automatic, numbered int
}

func braceFormat(c *call, template Str) Value {
	f := filler{site: c.site, positional: c.rest, named: func(name string) Value {
		if v := c.written.Value(-1, name); v != nil {
			return v
		}
		return c.raiseWith("KeyError", Str(name))
	}}
	return f.fill(string(template), true)
}

func formatMap(c *call, template Str) Value {
	f := filler{site: c.site, named: func(name string) Value { return c.Index(c.at, c.args[0], Str(name)) }}
	return f.fill(string(template), true)
}

func (f *filler) fill(template string, outermost bool) Value {
	f.spendOn(template)
	var parts []Value
	for {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			return f.Concat(append(parts, Str(template))...)
		}
		if i+1 < len(template) && template[i+1] == template[i] {
			parts, template = append(parts, Str(template[:i+1])), template[i+2:]
			continue
		}
		end := closingBrace(template[i:])
		if end < 0 {
			return nil
		}
		field := f.field(template[i+1:i+end], outermost)
		if field == nil {
			return nil
		}
		parts, template = append(parts, Str(template[:i]), field), template[i+end+1:]
	}
}

func closingBrace(text string) int {
	depth := 0
	for i := range len(text) {
		if text[i] == '{' {
			depth++
		} else if text[i] == '}' {
			if depth--; depth <= 0 {
				return i + min(depth, 0)
			}
		}
	}
	return -1
}

func (f *filler) field(field string, outermost bool) Value {
	f.spend(1)
	path, spec, _ := strings.Cut(field, ":")
	path, conversion, _ := strings.Cut(path, "!")
	v := f.follow(path)
	if v == nil {
		return nil
	}
	if strings.Contains(spec, "{") {
		if !outermost {
			return nil
		}
		filled, known := f.fill(spec, false).(Str)
		if spec = string(filled); !known {
			return &Unknown{}
		}
	}
	return f.Format(f.at, v, conversion+":"+spec)
}

// follow finds the value that a field names, such as 0, name.part or row[1].
func (f *filler) follow(path string) (v Value) {
	step := func() (name string) {
		end := strings.IndexAny(path+".", ".[")
		name, path = path[:end], path[end:]
		return name
	}
	name := step()
	position, err := strconv.Atoi(name)
	switch {
	case name == "":
		position, f.automatic = f.automatic, f.automatic+1
	case err != nil:
		v = f.named(name)
	default:
		f.numbered++
	}
	if f.automatic > 0 && f.numbered > 0 || position < 0 {
		return nil
	} else if v == nil && position >= len(f.positional) {
		return f.raise("IndexError", "Replacement index %d out of range for positional args tuple", position)
	} else if v == nil {
		v = f.positional[position]
	}
	for path != "" && v != nil {
		if takeOne(&path, ".[") == "." {
			v = f.attribute(v, step())
			continue
		}
		name, path, _ = strings.Cut(path, "]")
		var key Value = Str(name)
		if n, err := strconv.ParseUint(name, 10, 32); err == nil {
			key = Int(n)
		}
		v = f.Index(f.at, value.Current(v), key)
	}
	return v
}
