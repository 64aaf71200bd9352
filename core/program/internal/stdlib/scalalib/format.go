package scalalib

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data/numeral"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A specifier is one % of a format of java.util.Formatter.
type specifier struct {
	source    string
	position  int // from 1, or 0 for the next argument
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

// mostWidth bounds a specifier's width and precision.
const mostWidth = 10_000

// cutSpecifier reads the specifier at the start of a text. Its verb is 0 if the text ends first.
func cutSpecifier(text string) (s specifier, rest string) {
	number := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		rest = rest[len(digits):]
		n, _ := strconv.Atoi(digits)
		return n
	}
	rest = text[1:]
	if n := number(); strings.HasPrefix(rest, "$") {
		s.position, rest = n, rest[1:]
	} else {
		rest = text[1:]
	}
	s.flags = rest[:len(rest)-len(strings.TrimLeft(rest, "-#+ 0,(<"))]
	rest = rest[len(s.flags):]
	if s.width, s.precision = number(), -1; strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		s.precision = number()
	}
	if rest != "" {
		s.verb, rest = rest[0], rest[1:]
	}
	s.source = text[:len(text)-len(rest)]
	return s, rest
}

func (s specifier) has(flag string) bool { return strings.Contains(s.flags, flag) }

// allowedFlags are the flags that each verb takes, with a point if it takes a precision.
var allowedFlags = map[byte]string{
	's': "-<.", 'b': "-<.", 'c': "-<", 'd': "-+ 0,(<", 'x': "-#0<", 'o': "-#0<", 'f': "-+ 0,(<.", 'e': "-+ 0(<.", 'g': "-+ 0,(<.",
}

func (s specifier) understood() bool {
	allowed := allowedFlags[s.verb|0x20]
	return allowed != "" && strings.Trim(s.flags, allowed) == "" && (s.precision < 0 || strings.HasSuffix(allowed, ".")) &&
		(s.width > 0 || !s.has("-") && !s.has("0")) && !(s.has("-") && s.has("0")) && !(s.has("+") && s.has(" ")) &&
		s.width <= mostWidth && s.precision <= mostWidth && !strings.ContainsRune("DOF", rune(s.verb))
}

// Format is a part of an f-interpolation, where the compiler converts a number to fit its specifier.
func (d *Dialect) Format(at vocab.Span, v Value, spec string) Value {
	if spec == "" {
		return d.Text(at, v)
	}
	s, _ := cutSpecifier(spec)
	switch rank := rankOf(v); {
	case rank == charRank && strings.ContainsRune("dxXo", rune(s.verb)):
		v = converted(v, intRank)
	case rank != noRank && rank < floatRank && strings.ContainsRune("feEgG", rune(s.verb)):
		v = converted(v, doubleRank)
	}
	return d.formatOne(at, s, v)
}

// formatted is format.format(args).
func (c call) formatted(format string, args []Value) Value {
	w := writer{Dialect: c.Dialect, at: c.Span}
	for next, latest := 0, 0; ; {
		start := strings.IndexByte(format, '%')
		if start < 0 {
			w.write(format)
			return w.result()
		}
		c.Spend(1)
		w.write(format[:start])
		var s specifier
		switch s, format = cutSpecifier(format[start:]); {
		case s.source == "%%":
			w.write("%")
			continue
		case s.source == "%n":
			w.write("\n")
			continue
		case len(s.source) <= 2 && !strings.ContainsRune("aAbBcCdeEfgGhHosStTxX", rune(s.verb)):
			c.throw("UnknownFormatConversionException", "Conversion = '"+cmp.Or(s.source[1:], "%")+"'")
		case !s.understood():
			return nil
		case s.position > 0:
			latest = s.position
		case !s.has("<"):
			next++
			latest = next
		}
		if latest == 0 || latest > len(args) {
			c.throw("MissingFormatArgumentException", "Format specifier '"+s.source+"'")
		}
		w.add(c.formatOne(c.Span, s, args[latest-1]))
	}
}

func (d *Dialect) formatOne(at vocab.Span, s specifier, v Value) Value {
	if s.verb|0x20 == 's' {
		if v = d.Text(at, v); s.source == "%s" {
			return v
		}
	}
	if !s.understood() {
		return &Unknown{}
	}
	d.machine.Spend((s.width + max(s.precision, 0)) / stdlib.BytesPerStep)
	if v = value.Current(v); !value.IsUnknown(v) && !s.accepts(v) {
		if name := javaClassName(v); name != "" {
			d.throw("IllegalFormatConversionException", fmt.Sprintf("%c != %s", s.verb|0x20, name))
		}
		d.throwUnsure("IllegalFormatConversionException")
	}
	return stdlib.Derive(func(in []Value) Value {
		if !s.accepts(in[0]) {
			return nil
		}
		text, ok := s.body(in[0])
		if s.verb < 'a' {
			text = strings.ToUpper(text)
		}
		padding := strings.Repeat(" ", max(s.width-length(text), 0))
		switch {
		case !ok:
			return nil
		case s.has("-"):
			return Str(text + padding)
		}
		return Str(padding + text)
	}, v)
}

func (s specifier) accepts(v Value) bool {
	switch rank := rankOf(v); {
	case v == Null{} || s.verb|0x20 == 's' || s.verb|0x20 == 'b':
		return true
	case s.verb|0x20 == 'c':
		return rank == charRank || rank == intRank
	case strings.ContainsRune("feg", rune(s.verb|0x20)):
		return rank == floatRank || rank == doubleRank || rank == decimalRank
	default:
		return rank == intRank || rank == longRank || rank == bigIntRank
	}
}

// body is a value's text before it is padded with spaces.
func (s specifier) body(v Value) (string, bool) {
	verb := s.verb | 0x20
	if _, isBool := v.(Bool); verb == 'b' && !isBool {
		v = Bool(v != Null{})
	}
	switch {
	case verb == 's' || verb == 'b' || v == Null{}:
		text, ok := scalarText(v)
		if s.precision >= 0 && s.precision < length(text) {
			return substring(text, 0, s.precision)
		}
		return text, ok
	case verb == 'c':
		return string(rune(wholeOf(v))), wholeOf(v) >= 0 && wholeOf(v) < 0xd800
	case verb == 'd':
		digits, negative := strings.CutPrefix(bigOf(v).String(), "-")
		return s.signed(negative, digits), true
	case verb == 'x' || verb == 'o':
		base, prefix := 16, "0x"
		if verb == 'o' {
			base, prefix = 8, "0"
		}
		digits, ok := unsigned(base)(call{Call: stdlib.Call{Self: v}}).(Str)
		return s.zeroPadded(prefix[:len(prefix)*bit(Bool(s.has("#")))], string(digits), ""), ok
	}
	if exact, ok := v.(*decimal); ok {
		return s.signed(exact.unscaled.Sign() < 0, s.fraction(exact.numeral())), verb == 'f'
	}
	x := doubleOf(v)
	if !isFinite(x) {
		return numeral.Text(x, 64), !s.has("+") && !s.has(" ") && !s.has("(")
	}
	return s.signed(math.Signbit(x), s.fraction(numeral.Of(math.Abs(x), 64))), true
}

// fraction rounds the digits that toString would show, so 1.005 becomes 1.01, though it is a little less.
func (s specifier) fraction(n numeral.Numeral) string {
	verb, precision := s.verb|0x20, s.precision
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
		if n = n.Rounded(precision); n.Digits == "" {
			return n.Plain(precision - 1)
		} else if n.Point > -4 && n.Point <= precision {
			return n.Plain(precision - n.Point)
		}
		precision--
	}
	if verb == 'f' {
		return n.Rounded(n.Point + precision).Plain(precision)
	}
	if n = n.Rounded(precision + 1); n.Digits == "" {
		n.Point = 1
	}
	return fmt.Sprintf("%se%+03d", numeral.Numeral{Digits: n.Digits, Point: 1}.Plain(precision), n.Point-1)
}

func (s specifier) signed(negative bool, digits string) string {
	if s.has(",") {
		digits = grouped(digits)
	}
	switch {
	case negative && s.has("("):
		return s.zeroPadded("(", digits, ")")
	case negative:
		return s.zeroPadded("-", digits, "")
	case s.has("+"):
		return s.zeroPadded("+", digits, "")
	case s.has(" "):
		return s.zeroPadded(" ", digits, "")
	}
	return s.zeroPadded("", digits, "")
}

func (s specifier) zeroPadded(before, digits, after string) string {
	if s.has("0") {
		digits = strings.Repeat("0", max(s.width-len(before+digits+after), 0)) + digits
	}
	return before + digits + after
}

// grouped puts commas between the thousands.
func grouped(number string) string {
	for end := strings.IndexByte(number+".", '.') - 3; end > 0; end -= 3 {
		number = number[:end] + "," + number[end:]
	}
	return number
}

// formatFunction is String.format, whose first argument may be a Locale.
func formatFunction(c call) Value {
	args := c.Positional()
	if args[0] == (english{}) {
		args = args[1:]
	}
	if len(args) > 0 {
		if format, ok := args[0].(Str); ok {
			return c.formatted(string(format), args[1:])
		}
	}
	return nil
}

// english is a Locale that formats as the default one is taken to.
type english struct{}

func (english) TypeName() string { return "Locale" }
func (english) text(call) Value  { return nil }

// A decimalFormat is a java.text.DecimalFormat with a plain pattern, such as #,##0.00.
type decimalFormat struct{ prefix, whole, fraction, suffix string }

func (decimalFormat) TypeName() string { return "DecimalFormat" }
func (decimalFormat) text(call) Value  { return nil }
func (decimalFormat) methods() table   { return table{"format": {"d", formatDecimal}} }

func newDecimalFormat(c call) Value {
	pattern := c.textAt(0)
	start, end := strings.IndexAny(pattern, "#0."), strings.LastIndexAny(pattern, "#0")+1
	if start < 0 || end <= start || strings.Trim(pattern[start:end], "#0,.") != "" || strings.ContainsAny(pattern, "';E¤‰-") || strings.Contains(pattern[:start], "%") {
		return nil
	}
	whole, fraction, _ := strings.Cut(pattern[start:end], ".")
	if comma := strings.LastIndex(whole, ","); comma >= 0 && comma != len(whole)-4 || strings.ContainsAny(pattern[end:], ".,") {
		return nil
	}
	return decimalFormat{pattern[:start], whole, fraction, pattern[end:]}
}

func formatDecimal(c call) Value {
	f, number := c.Self.(decimalFormat), c.arg(0)
	if strings.Contains(f.suffix, "%") {
		number = c.arithmetic("*", number, Int(100))
	}
	x := doubleOf(number)
	if math.Abs(x) > 1e15 || x != x || len(f.fraction) > 8 {
		return nil
	}
	exact := decimalOf(number)
	if rankOf(number) <= doubleRank && exact.scale > len(f.fraction) {
		exact = exactDecimal(x)
	}
	whole, fraction, _ := strings.Cut(exact.rescaled(len(f.fraction), "HALF_EVEN").numeral().Plain(len(f.fraction)), ".")
	leastWhole, leastFraction := strings.Count(f.whole, "0"), strings.Count(f.fraction, "0")
	if fraction = fraction[:max(len(strings.TrimRight(fraction, "0")), leastFraction)]; whole == "0" && leastWhole == 0 && (leastFraction > 0 || f.whole == "") {
		whole = ""
	}
	if whole = strings.Repeat("0", max(leastWhole-len(whole), 0)) + whole; strings.Contains(f.whole, ",") {
		whole = grouped(whole)
	}
	return Str("-"[:bit(Bool(math.Signbit(x)))] + f.prefix + strings.TrimSuffix(whole+"."+fraction, ".") + f.suffix)
}
