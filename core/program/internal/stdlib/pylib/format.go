package pylib

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Format takes what follows the value in a field: "!r", ":.2f" or both.
func (l *Dialect) Format(at vocab.Span, v Value, spec string) Value {
	s := site{l, at}
	conversion, spec, _ := strings.Cut(spec, ":")
	if v = s.converted(v, strings.TrimSpace(strings.TrimPrefix(conversion, "!"))); v == nil {
		return &Unknown{}
	}
	return s.format(v, spec)
}

func (s site) converted(v Value, conversion string) Value {
	switch conversion {
	case "":
		return v
	case "s":
		return s.Text(s.at, v)
	case "r":
		return s.repr(v)
	case "a":
		return s.ascii(v)
	}
	return nil
}

// format is the built-in function. It gives a Str, or an unknown.
func (s site) format(v Value, spec string) Value {
	v = value.Current(v)
	if text := s.special(v, "__format__", Str(spec)); text != nil {
		return text
	}
	if spec == "" {
		return s.Text(s.at, v)
	}
	return s.derive(func(in []Value) Value {
		if own, ok := in[0].(formatted); ok {
			return own.format(s, spec)
		}
		_, isText := in[0].(Str)
		if _, isInstance := in[0].(*Instance); !isText && !isNumber(in[0]) && (isInstance || isPlain(in[0])) {
			return s.raise("TypeError", "unsupported format string passed to %s.__format__", TypeName(in[0]))
		}
		if f, ok := parseSpec(spec); ok {
			return s.formatBy(f, in[0])
		}
		return nil
	}, v)
}

// A spec is a format specification: [[fill]align][sign][#][0][width][grouping][.precision][verb].
type spec struct {
	fill, align, sign, grouping, verb string
	alternate, zero                   bool
	width, precision                  int // the precision is -1 if none was given
}

// takeOne cuts the first character off text, if it is one of choices.
func takeOne(text *string, choices string) (taken string) {
	if *text != "" && strings.Contains(choices, (*text)[:1]) {
		taken, *text = (*text)[:1], (*text)[1:]
	}
	return taken
}

// takeNumber cuts the digits off the start of text. It returns -1 if there are none.
func takeNumber(text *string) int {
	rest := strings.TrimLeft(*text, "0123456789")
	digits := (*text)[:len(*text)-len(rest)]
	if *text = rest; digits == "" {
		return -1
	}
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func parseSpec(text string) (f spec, ok bool) {
	const aligns = "<>^="
	if _, size := utf8.DecodeRuneInString(text); size < len(text) && strings.Contains(aligns, text[size:size+1]) {
		f.fill, text = text[:size], text[size:]
	}
	f.align, f.sign = takeOne(&text, aligns), takeOne(&text, "+- ")
	f.alternate, f.zero = takeOne(&text, "#") != "", takeOne(&text, "0") != ""
	f.width, f.grouping, f.precision = takeNumber(&text), takeOne(&text, ",_"), -1
	if takeOne(&text, ".") != "" {
		if f.precision = takeNumber(&text); f.precision < 0 {
			return f, false
		}
	}
	if f.verb = text; f.zero {
		f.fill = cmp.Or(f.fill, "0")
	}
	return f, len(text) <= 1 && (f.grouping == "" || strings.Contains("deEfFgG%", text) || f.grouping == "_" && strings.Contains("boxX", text))
}

var integerBases = map[string]int{"": 10, "d": 10, "n": 10, "b": 2, "o": 8, "x": 16, "X": 16}

func (s site) formatBy(f spec, v Value) Value {
	if !s.affords(int64(max(f.width, 0)) + int64(max(f.precision, 0))) {
		return s.tooLarge()
	}
	text, isText := v.(Str)
	switch base := integerBases[f.verb]; {
	case isText && (f.verb == "" || f.verb == "s"):
		if f.sign != "" || f.grouping != "" || f.alternate || f.align == "=" {
			return nil
		}
		return Str(f.padded("", f.cut(string(text)), "<"))
	case isInteger(v) && base > 0:
		if f.precision >= 0 {
			return s.raise("ValueError", "Precision not allowed in integer format specifier")
		}
		return Str(s.formatInteger(f, v, base))
	case isNumber(v) && strings.Contains("eEfFgG%", f.verb):
		x, _ := s.real(v)
		return Str(f.float(x))
	case !isText && !isNumber(v) || f.verb == "c" || f.verb == "n":
		return nil
	}
	return s.raise("ValueError", "Unknown format code '%s' for object of type '%s'", f.verb, TypeName(v))
}

// cut shortens a string to the precision.
func (f spec) cut(text string) string {
	if f.precision < 0 {
		return text
	}
	return text[:offsetOf(text, int64(f.precision))]
}

// padded fills up to the width, between the prefix and the text if the alignment is =.
func (f spec) padded(prefix, text, usualAlign string) string {
	missing := f.width - len(prefix) - utf8.RuneCountInString(text)
	if missing <= 0 {
		return prefix + text
	}
	fill := func(n int) string { return strings.Repeat(cmp.Or(f.fill, " "), n) }
	switch cmp.Or(f.align, usualAlign) {
	case "<":
		return prefix + text + fill(missing)
	case "^":
		return fill(missing/2) + prefix + text + fill(missing-missing/2)
	case "=":
		return prefix + fill(missing) + text
	}
	return fill(missing) + prefix + text
}

// number lays out a number's sign, the prefix of its base, its leading digits and the rest.
func (f spec) number(negative bool, prefix, digits, rest string) string {
	prefix = cmp.Or(signOf(negative), strings.Trim(f.sign, "-")) + prefix
	usualAlign := either(f.zero, "=", ">")
	if f.grouping != "" && digits != "" {
		size, least := 3, 0
		if integerBases[f.verb] != 10 && integerBases[f.verb] != 0 {
			size = 4
		}
		if f.fill == "0" && cmp.Or(f.align, usualAlign) == "=" {
			least = f.width - len(prefix) - len(rest)
		}
		digits = strings.Repeat("0", max(least-(least-1)/(size+1)-len(digits), 0)) + digits
		first := (len(digits)-1)%size + 1
		groups := []string{digits[:first]}
		for ; first < len(digits); first += size {
			groups = append(groups, digits[first:first+size])
		}
		digits = strings.Join(groups, f.grouping)
	}
	if f.verb != "" && strings.Contains("EFGX", f.verb) {
		prefix, digits, rest = strings.ToUpper(prefix), strings.ToUpper(digits), strings.ToUpper(rest)
	}
	return f.padded(prefix, digits+rest, usualAlign)
}

// formatInteger takes the precision for the fewest digits, as % does.
func (s site) formatInteger(f spec, v Value, base int) string {
	n := bigOf(v)
	digits := s.digits(n, base)
	digits = strings.Repeat("0", max(f.precision-len(digits), 0)) + digits
	return f.number(n.Sign() < 0, either(f.alternate, basePrefixes[base], ""), digits, "")
}

func (f spec) float(x float64) string {
	size, verb, precision := math.Abs(x), strings.ToLower(f.verb), f.precision
	if precision < 0 {
		precision = 6
	}
	if verb == "%" {
		size *= 100
	}
	var text string
	switch {
	case !isFinite(size) || verb == "" && f.precision < 0:
		text = floatText(size)
	case verb == "f" || verb == "%":
		text = strconv.FormatFloat(size, 'f', precision, 64)
	case verb == "e":
		text = strconv.FormatFloat(size, 'e', precision, 64)
	default:
		text = f.general(size, max(precision, 1))
	}
	return f.fraction(math.Signbit(x) && x == x, text)
}

// fraction lays out the text of a number that may have a point and an exponent.
func (f spec) fraction(negative bool, text string) string {
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	if f.alternate && digits != "" && !strings.HasPrefix(rest, ".") {
		rest = "." + rest
	}
	return f.number(negative, "", digits, rest+either(f.verb == "%", "%", ""))
}

// general writes so many significant digits, with an exponent only where one is needed.
func (f spec) general(x float64, significant int) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', significant-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	exponent = "e" + exponent
	if -4 <= power && power < significant && (f.verb != "" || power < significant-1) {
		digits, exponent = strconv.FormatFloat(x, 'f', significant-1-power, 64), ""
	}
	if !f.alternate && strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	if f.verb == "" && exponent == "" && !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits + exponent
}
