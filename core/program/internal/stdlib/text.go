package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Concat joins strings, any of which may be unknown.
func (l *Library) Concat(parts ...Value) Value {
	return derive(func(in []Value) Value {
		var joined strings.Builder
		for _, part := range in {
			text, ok := part.(Str)
			if !ok || joined.Len()+len(text) > maxString {
				return nil
			}
			joined.WriteString(string(text))
		}
		l.machine.Spend(joined.Len() / bytesPerStep)
		return Str(joined.String())
	}, parts...)
}

// Text is v as toString or str gives it: a Str, or an unknown.
func (l *Library) Text(at vocab.Span, v Value) Value { return l.show(at, v, 0) }

func (l *Library) show(at vocab.Span, v Value, depth int) Value {
	l.machine.Spend(1)
	switch v := value.Current(v).(type) {
	case Str:
		if l.python && depth > 0 {
			return l.Concat(Str("'"), v, Str("'"))
		}
		return v
	case Int, Float, Bool, None, *Unknown:
		return derive(func(in []Value) Value { return l.showScalar(in[0]) }, v)
	case *Seq:
		return l.showSeq(at, v, depth)
	case *Map, Range:
		return &Unknown{}
	}
	if text, known := l.machine.Describe(at, v); known {
		return Str(text)
	}
	return &Unknown{}
}

func (l *Library) showScalar(v Value) Value {
	switch v := v.(type) {
	case Str:
		return v
	case Int:
		return Str(strconv.FormatInt(int64(v), 10))
	case Float:
		// The languages switch to exponents at different sizes, and write them differently.
		if size := math.Abs(float64(v)); size != 0 && !(size >= 1e-3 && size < 1e7) {
			return nil
		}
		text := strconv.FormatFloat(float64(v), 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return Str(text)
	case Bool:
		if text := strconv.FormatBool(bool(v)); !l.python {
			return Str(text)
		} else if v {
			return Str("True")
		}
		return Str("False")
	case None:
		if l.python {
			return Str("None")
		}
	}
	return nil
}

// showSeq shows tuples, and Python's lists. Scala's other collections do not record their class.
func (l *Library) showSeq(at vocab.Span, seq *Seq, depth int) Value {
	open, separator, end := "(", ", ", ")"
	switch {
	case depth > maxValueDepth:
		return &Unknown{}
	case !l.python && seq.Kind == value.Tuple:
		separator = ","
	case l.python && seq.Kind == value.List:
		open, end = "[", "]"
	case !l.python || seq.Kind != value.Tuple || len(seq.Items) == 1:
		return &Unknown{}
	}
	return l.Concat(Str(open), l.joined(at, seq.Items, Str(separator), depth+1), Str(end))
}

func (l *Library) joined(at vocab.Span, items []Value, separator Value, depth int) Value {
	var parts []Value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, l.show(at, item, depth))
	}
	return l.Concat(parts...)
}

func (c call) joinedText(collection, separator Value) Value {
	if items, known := c.Items(collection); known {
		return c.joined(c.Span, items, separator, 0)
	}
	return &Unknown{}
}

// Format shows v by a specification such as "%05d" or ":.2f". The empty one is Text.
func (l *Library) Format(at vocab.Span, v Value, spec string) Value {
	spec = strings.TrimLeft(spec, "%:")
	if spec == "" || spec == "s" || spec == "!s" {
		return l.Text(at, v)
	}
	flags, verb := spec[:len(spec)-1], spec[len(spec)-1]
	if strings.Trim(flags, "0123456789.+") != "" || len(flags) > len("+10.2") {
		l.Text(at, v) // showing an RDD has an effect in PySpark, whatever the format
		return &Unknown{}
	}
	return derive(func(in []Value) Value {
		x, isNumber := number(in[0])
		n, isInt := in[0].(Int)
		switch {
		case isNumber && verb == 'f':
			return l.Concat(Str(fmt.Sprintf("%"+flags+"f", x)))
		case isInt && (verb == 'd' || verb == 'i'):
			return l.Concat(Str(fmt.Sprintf("%"+flags+"d", int64(n))))
		}
		return nil
	}, v)
}

// percentFormat is Python's % and Scala's format.
func (l *Library) percentFormat(at vocab.Span, format string, args []Value) Value {
	l.machine.Spend(len(format) / bytesPerStep)
	var parts []Value
	for {
		before, rest, found := strings.Cut(format, "%")
		parts = append(parts, Str(before))
		if !found {
			return l.Concat(parts...)
		}
		l.machine.Spend(1)
		end := strings.IndexFunc(rest, func(r rune) bool { return !strings.ContainsRune("0123456789.+-, ", r) })
		switch {
		case end == 0 && rest[0] == '%':
			parts = append(parts, Str("%"))
		case end == 0 && rest[0] == 'n':
			parts = append(parts, Str("\n"))
		case end < 0 || len(args) == 0:
			return &Unknown{}
		default:
			parts, args = append(parts, l.Format(at, args[0], rest[:end+1])), args[1:]
		}
		format = rest[end+1:]
	}
}

// braceFormat is Python's str.format.
func braceFormat(c call) Value {
	format, ok := c.self.(Str)
	if !ok || strings.Contains(string(format), "{{") {
		return nil
	}
	c.machine.Spend(len(format) / bytesPerStep)
	var parts []Value
	for rest, next := string(format), 0; ; next++ {
		before, after, found := strings.Cut(rest, "{")
		parts = append(parts, Str(before))
		if !found {
			return c.Concat(parts...)
		}
		var field string
		field, rest, _ = strings.Cut(after, "}")
		name, spec, _ := strings.Cut(field, ":")
		position, err := strconv.Atoi(name)
		if name == "" {
			position = next
		} else if err != nil {
			position = -1
		}
		parts = append(parts, c.Format(c.Span, c.or(position, name, &Unknown{}), spec))
	}
}

func textTo[T Value](convert func(string) T) function {
	return pure(func(in operands) Value {
		if text, ok := in.text(0); ok && len(in) == 1 {
			return convert(text)
		}
		return nil
	})
}

func mapText(convert func(string) string) function {
	return textTo(func(text string) Str { return Str(convert(text)) })
}

func twoTexts(op func(a, b string) Value) function {
	return pure(func(in operands) Value {
		a, aOK := in.text(0)
		b, bOK := in.text(1)
		if !aOK || !bOK || len(in) != 2 {
			return nil
		}
		return op(a, b)
	})
}

func strs(texts []string) Value {
	list := value.NewList()
	for _, text := range texts {
		list.Items = append(list.Items, Str(text))
	}
	return list
}

var (
	upper      = mapText(strings.ToUpper)
	lower      = mapText(strings.ToLower)
	trim       = mapText(strings.TrimSpace)
	startsWith = twoTexts(func(a, b string) Value { return Bool(strings.HasPrefix(a, b)) })
	endsWith   = twoTexts(func(a, b string) Value { return Bool(strings.HasSuffix(a, b)) })
	trimPrefix = twoTexts(func(a, b string) Value { return Str(strings.TrimPrefix(a, b)) })
	trimSuffix = twoTexts(func(a, b string) Value { return Str(strings.TrimSuffix(a, b)) })

	replace = pure(func(in operands) Value {
		text, ok := in.text(0)
		old, oldOK := in.text(1)
		with, withOK := in.text(2)
		if !ok || !oldOK || !withOK || len(in) != 3 || len(text)+strings.Count(text, old)*len(with) > maxString {
			return nil
		}
		return Str(strings.ReplaceAll(text, old, with))
	})
)
