package scalalib

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/stagewalk/stagewalk/core/data/numeral"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Format is a part of an f-interpolation, where the compiler converts a number to fit its numeral.Specifier.
func (d *Dialect) Format(at vocab.Span, v Value, spec string) Value {
	if spec == "" {
		return d.Text(at, v)
	}
	s, _ := numeral.CutSpecifier(spec)
	switch rank := rankOf(v); {
	case rank == charRank && strings.ContainsRune("dxXo", rune(s.Verb)):
		v = converted(v, intRank)
	case rank != noRank && rank < floatRank && strings.ContainsRune("feEgG", rune(s.Verb)):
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
		var s numeral.Specifier
		switch s, format = numeral.CutSpecifier(format[start:]); {
		case s.Source == "%%":
			w.write("%")
			continue
		case s.Source == "%n":
			w.write("\n")
			continue
		case len(s.Source) <= 2 && !strings.ContainsRune("aAbBcCdeEfgGhHosStTxX", rune(s.Verb)):
			c.throw("UnknownFormatConversionException", "Conversion = '"+cmp.Or(s.Source[1:], "%")+"'")
		case !s.Understood():
			return nil
		case s.Position > 0:
			latest = s.Position
		case !s.Has("<"):
			next++
			latest = next
		}
		if latest == 0 || latest > len(args) {
			c.throw("MissingFormatArgumentException", "Format specifier '"+s.Source+"'")
		}
		w.add(c.formatOne(c.Span, s, args[latest-1]))
	}
}

func (d *Dialect) formatOne(at vocab.Span, s numeral.Specifier, v Value) Value {
	if s.Verb|0x20 == 's' {
		if v = d.Text(at, v); s.Source == "%s" {
			return v
		}
	}
	if !s.Understood() {
		return &Unknown{}
	}
	d.machine.Spend((s.Width + max(s.Precision, 0)) / stdlib.BytesPerStep)
	if v = value.Current(v); !value.IsUnknown(v) && !accepts(s, v) {
		if name := javaClassName(v); name != "" {
			d.throw("IllegalFormatConversionException", fmt.Sprintf("%c != %s", s.Verb|0x20, name))
		}
		d.throwUnsure("IllegalFormatConversionException")
	}
	return stdlib.Derive(func(in []Value) Value {
		if !accepts(s, in[0]) {
			return nil
		}
		text, ok := specified(s, in[0])
		if s.Verb < 'a' {
			text = strings.ToUpper(text)
		}
		padding := strings.Repeat(" ", max(s.Width-length(text), 0))
		switch {
		case !ok:
			return nil
		case s.Has("-"):
			return Str(text + padding)
		}
		return Str(padding + text)
	}, v)
}

func accepts(s numeral.Specifier, v Value) bool {
	switch rank := rankOf(v); {
	case v == Null{} || s.Verb|0x20 == 's' || s.Verb|0x20 == 'b':
		return true
	case s.Verb|0x20 == 'c':
		return rank == charRank || rank == intRank
	case strings.ContainsRune("feg", rune(s.Verb|0x20)):
		return rank == floatRank || rank == doubleRank || rank == decimalRank
	default:
		return rank == intRank || rank == longRank || rank == bigIntRank
	}
}

// specified is a value's text before it is padded with spaces.
func specified(s numeral.Specifier, v Value) (string, bool) {
	verb := s.Verb | 0x20
	if _, isBool := v.(Bool); verb == 'b' && !isBool {
		v = Bool(v != Null{})
	}
	switch {
	case verb == 's' || verb == 'b' || v == Null{}:
		text, ok := scalarText(v)
		if s.Precision >= 0 && s.Precision < length(text) {
			return substring(text, 0, s.Precision)
		}
		return text, ok
	case verb == 'c':
		return string(rune(wholeOf(v))), wholeOf(v) >= 0 && wholeOf(v) < 0xd800
	case verb == 'd':
		digits, negative := strings.CutPrefix(bigOf(v).String(), "-")
		return s.Signed(negative, digits), true
	case verb == 'x' || verb == 'o':
		base, prefix := 16, "0x"
		if verb == 'o' {
			base, prefix = 8, "0"
		}
		digits, ok := unsigned(base)(call{Call: stdlib.Call{Self: v}}).(Str)
		return s.ZeroPadded(prefix[:len(prefix)*bit(Bool(s.Has("#")))], string(digits), ""), ok
	}
	if exact, ok := v.(*decimal); ok {
		return s.Signed(exact.unscaled.Sign() < 0, s.Fraction(exact.numeral())), verb == 'f'
	}
	x := doubleOf(v)
	if !isFinite(x) {
		return numeral.Text(x, 64), !s.Has("+") && !s.Has(" ") && !s.Has("(")
	}
	return s.Signed(math.Signbit(x), s.Fraction(numeral.Of(math.Abs(x), 64))), true
}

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
		whole = numeral.Grouped(whole)
	}
	return Str("-"[:bit(Bool(math.Signbit(x)))] + f.prefix + strings.TrimSuffix(whole+"."+fraction, ".") + f.suffix)
}
