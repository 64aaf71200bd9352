package pylib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Text is v as toString or str gives it: a Str, or an unknown.
func (l dialect) Text(at vocab.Span, v Value) Value { return l.show(at, v, 0) }

func (l dialect) show(at vocab.Span, v Value, depth int) Value {
	l.Machine.Spend(1)
	switch v := value.Current(v).(type) {
	case Str:
		if true && depth > 0 {
			return l.Concat(Str("'"), v, Str("'"))
		}
		return v
	case Int, Float, Bool, None, *Unknown:
		return stdlib.Derive(func(in []Value) Value { return l.showScalar(in[0]) }, v)
	case *Seq:
		return l.showSeq(at, v, depth)
	case *Map, Range:
		return &Unknown{}
	}
	if text, known := l.Machine.Describe(at, v); known {
		return Str(text)
	}
	return &Unknown{}
}

func (l dialect) showScalar(v Value) Value {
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
		if text := strconv.FormatBool(bool(v)); !true {
			return Str(text)
		} else if v {
			return Str("True")
		}
		return Str("False")
	case None:
		if true {
			return Str("None")
		}
	}
	return nil
}

// showSeq shows tuples, and Python's lists. Scala's other collections do not record their class.
func (l dialect) showSeq(at vocab.Span, seq *Seq, depth int) Value {
	open, separator, end := "(", ", ", ")"
	switch {
	case depth > stdlib.MaxValueDepth:
		return &Unknown{}
	case !true && seq.Kind == value.Tuple:
		separator = ","
	case true && seq.Kind == value.List:
		open, end = "[", "]"
	case !true || seq.Kind != value.Tuple || len(seq.Items) == 1:
		return &Unknown{}
	}
	return l.Concat(Str(open), l.joined(at, seq.Items, Str(separator), depth+1), Str(end))
}

func (l dialect) joined(at vocab.Span, items []Value, separator Value, depth int) Value {
	var parts []Value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, l.show(at, item, depth))
	}
	return l.Concat(parts...)
}

func joinedText(c call, collection, separator Value) Value {
	if items, known := c.Items(collection); known {
		return dialect{c.Library}.joined(c.Span, items, separator, 0)
	}
	return &Unknown{}
}

// Format shows v by a specification such as "%05d" or ":.2f". The empty one is Text.
func (l dialect) Format(at vocab.Span, v Value, spec string) Value {
	spec = strings.TrimLeft(spec, "%:")
	if spec == "" || spec == "s" || spec == "!s" {
		return l.Text(at, v)
	}
	flags, verb := spec[:len(spec)-1], spec[len(spec)-1]
	if strings.Trim(flags, "0123456789.+") != "" || len(flags) > len("+10.2") {
		l.Text(at, v) // showing an RDD has an effect in PySpark, whatever the format
		return &Unknown{}
	}
	return stdlib.Derive(func(in []Value) Value {
		x, isNumber := stdlib.Number(in[0])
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
func (l dialect) percentFormat(at vocab.Span, format string, args []Value) Value {
	l.Machine.Spend(len(format) / stdlib.BytesPerStep)
	var parts []Value
	for {
		before, rest, found := strings.Cut(format, "%")
		parts = append(parts, Str(before))
		if !found {
			return l.Concat(parts...)
		}
		l.Machine.Spend(1)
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

var (
	upper      = stdlib.MapText(strings.ToUpper)
	lower      = stdlib.MapText(strings.ToLower)
	trim       = stdlib.MapText(strings.TrimSpace)
	startsWith = stdlib.TwoTexts(func(a, b string) Value { return Bool(strings.HasPrefix(a, b)) })
	endsWith   = stdlib.TwoTexts(func(a, b string) Value { return Bool(strings.HasSuffix(a, b)) })
	trimPrefix = stdlib.TwoTexts(func(a, b string) Value { return Str(strings.TrimPrefix(a, b)) })
	trimSuffix = stdlib.TwoTexts(func(a, b string) Value { return Str(strings.TrimSuffix(a, b)) })

	replace = stdlib.Pure(func(in operands) Value {
		text, ok := in.Text(0)
		old, oldOK := in.Text(1)
		with, withOK := in.Text(2)
		if !ok || !oldOK || !withOK || len(in) != 3 || len(text)+strings.Count(text, old)*len(with) > maxString {
			return nil
		}
		return Str(strings.ReplaceAll(text, old, with))
	})
)

func printText(end Str) function {
	return func(c call) Value {
		text := dialect{c.Library}.joined(c.Span, c.Positional(), c.Or(-1, "sep", Str(" ")), 0)
		c.Machine.Print(c.Span, c.Concat(text, c.Or(-1, "end", end)))
		return None{}
	}
}
