package scalalib

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// texts are the methods of a String, beside those that it has as a collection of Chars.
var texts = table{
	"charAt":      {"i", func(c call) Value { return c.Index(c.Span, c.Self, c.arg(0)) }},
	"codePointAt": {"i", codePointAt},
	"substring":   {"i?i", substringOf}, "subSequence": {"ii", substringOf},
	"indexOf": {"t?i", indexOfText}, "lastIndexOf": {"t?i", lastIndexOfText},
	"contains": {"t", testing(strings.Contains)},
	"endsWith": {"s", testing(strings.HasSuffix)},
	"startsWith": {"s?i", func(c call) Value {
		from := int(c.intOr(1, 0))
		start, _ := offset(c.text(), from)
		return Bool(from >= 0 && (from == 0 || from <= length(c.text())) && strings.HasPrefix(c.text()[start:], c.textAt(0)))
	}},
	"isBlank":             {"", func(c call) Value { return Bool(strings.TrimFunc(c.text(), isWhitespace) == "") }},
	"equalsIgnoreCase":    {"s", testing(equalFold)},
	"contentEquals":       {"s", testing(func(a, b string) bool { return a == b })},
	"compareToIgnoreCase": {"s", func(c call) Value { return Int(compareTexts(folded(c.text()), folded(c.textAt(0)))) }},

	"toUpperCase": {"?k", toUpperCase}, "toLowerCase": {"?k", toLowerCase},
	"capitalize": {"", changing(func(text string) string {
		first, size := utf8.DecodeRuneInString(text)
		return strings.Replace(text, text[:size], string(unicode.ToUpper(first)), bit(size > 0))
	})},
	"trim":          {"", changing(trim)},
	"strip":         {"", changing(func(text string) string { return strings.TrimFunc(text, isWhitespace) })},
	"stripLeading":  {"", changing(func(text string) string { return strings.TrimLeftFunc(text, isWhitespace) })},
	"stripTrailing": {"", changing(func(text string) string { return strings.TrimRightFunc(text, isWhitespace) })},
	"stripLineEnd":  {"", changing(func(text string) string { return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r") })},
	"stripPrefix":   {"s", func(c call) Value { return Str(strings.TrimPrefix(c.text(), c.textAt(0))) }},
	"stripSuffix":   {"s", func(c call) Value { return Str(strings.TrimSuffix(c.text(), c.textAt(0))) }},
	"stripMargin":   {"?t", stripMargin},
	"reverse": {"", changing(func(text string) string {
		letters := []rune(text)
		slices.Reverse(letters)
		return string(letters)
	})},
	"replace": {"tt", replace}, "replaceAllLiterally": {"ss", replace},
	"concat": {"s", func(c call) Value { return c.Concat(c.Self, c.arg(0)) }},
	"*":      {"i", repeat},
	"repeat": {"i", func(c call) Value {
		if c.intAt(0) < 0 {
			c.throw("IllegalArgumentException", fmt.Sprint("count is negative: ", c.intAt(0)))
		}
		return repeat(c)
	}},

	"format":        {"a*", func(c call) Value { return c.formatted(c.text(), c.Positional()) }},
	"formatLocal":   {"k*", func(c call) Value { return formatFunction(c.with(nil, slices.Insert(c.Positional(), 1, c.Self)...)) }},
	"linesIterator": {"", func(c call) Value { return c.build("Iterator", linesOf(c.text()), nil) }},
	"toCharArray":   {"", into("Array")},
	"getBytes":      {"?k", getBytes},
	"intern":        {"", itself},
}

func (c call) text() string { return string(c.Self.(Str)) }

func changing(change func(string) string) function {
	return func(c call) Value { return Str(change(c.text())) }
}

func testing(test func(a, b string) bool) function {
	return func(c call) Value { return Bool(test(c.text(), c.textAt(0))) }
}

func codePointAt(c call) Value {
	if start, ok := offset(c.text(), int(c.intAt(0))); ok && start < len(c.text()) {
		r, _ := utf8.DecodeRuneInString(c.text()[start:])
		return Int(r)
	}
	return nil
}

func substringOf(c call) Value {
	size := int64(length(c.text()))
	from, to := c.intAt(0), c.intOr(1, size)
	if from < 0 || from > to || to > size {
		c.throw("StringIndexOutOfBoundsException", fmt.Sprintf("begin %d, end %d, length %d", from, to, size))
	}
	return c.part(c.Self, from, to)
}

func indexOfText(c call) Value {
	start, _ := offset(c.text(), int(c.intOr(1, 0)))
	found := strings.Index(c.text()[start:], c.textAt(0))
	if found < 0 {
		return Int(-1)
	}
	return Int(length(c.text()[:start+found]))
}

func lastIndexOfText(c call) Value {
	from := c.intOr(1, int64(len(c.text())))
	latest, _ := offset(c.text(), int(from))
	found := strings.LastIndex(c.text()[:min(latest+len(c.textAt(0)), len(c.text()))], c.textAt(0))
	if found < 0 || from < 0 {
		return Int(-1)
	}
	return Int(length(c.text()[:found]))
}

// toUpperCase is unknown for the rare letters, other than ß, that become several.
func toUpperCase(c call) Value {
	expands := func(r rune) bool {
		return r > 0xff && unicode.IsLower(r) && (unicode.ToUpper(r) == r || r >= 0x1f80 && r <= 0x1fff)
	}
	if c.has(0) && c.arg(0) != (english{}) || strings.ContainsFunc(c.text(), expands) {
		return nil
	}
	return Str(strings.ReplaceAll(strings.ToUpper(c.text()), "ß", "SS"))
}

// toLowerCase is unknown for a sigma, which depends on its place in a word.
func toLowerCase(c call) Value {
	if c.has(0) && c.arg(0) != (english{}) || strings.Contains(c.text(), "Σ") {
		return nil
	}
	return Str(strings.ToLower(strings.ReplaceAll(c.text(), "İ", "i\u0307")))
}

func stripMargin(c call) Value {
	margin := "|"
	if c.has(0) {
		margin = c.textAt(0)
	}
	var stripped strings.Builder
	for line := range strings.Lines(c.text()) {
		if rest, found := strings.CutPrefix(strings.TrimLeftFunc(line, func(r rune) bool { return r <= ' ' }), margin); found {
			line = rest
		}
		stripped.WriteString(line)
	}
	return Str(stripped.String())
}

// sized makes a string of about so many bytes, if that is not too many.
func (c call) sized(bytes int64, make func() string) Value {
	if bytes > int64(c.MaxString()) {
		return c.TooLarge(c.Span)
	}
	c.Spend(int(bytes) / 16)
	return Str(make())
}

func replace(c call) Value {
	text, old, with := c.text(), c.textAt(0), c.textAt(1)
	return c.sized(int64(len(text))+int64(strings.Count(text, old))*int64(len(with)-len(old)), func() string { return strings.ReplaceAll(text, old, with) })
}

func repeat(c call) Value {
	times := max(c.intAt(0), 0)
	return c.sized(times*int64(len(c.text())), func() string { return strings.Repeat(c.text(), int(times)) })
}

func linesOf(text string) (lines []Value) {
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		lines = append(lines, Str(strings.TrimSuffix(line, "\n")))
	}
	return lines
}

// isUTF8 reports whether an optional argument names UTF-8, which is taken to be the default.
func isUTF8(c call, position int) bool {
	if !c.has(position) {
		return true
	}
	name, _ := c.arg(position).(Str)
	return equalFold(strings.ReplaceAll(string(name), "-", ""), "utf8")
}

func getBytes(c call) Value {
	if !isUTF8(c, 0) || int64(len(c.text())) > c.MaxItems() {
		return nil
	}
	bytes := make([]Value, len(c.text()))
	for i := range bytes {
		bytes[i] = Int(int8(c.text()[i]))
	}
	return c.build("Array", bytes, &value.Traits{Item: Type{Name: "Byte"}})
}

var stringFunctions = table{
	"String": {"k?k", newString}, "String.format": {"k*", formatFunction},
	"String.valueOf": {"a", func(c call) Value {
		if classOf(c.arg(0)) == "Array" && ItemType(c.arg(0)).Name == "Char" {
			return newString(c)
		}
		return c.Text(c.Span, c.arg(0))
	}},
	"String.join": {"sk*", func(c call) Value {
		parts := c.Positional()[1:]
		if _, isText := c.arg(1).(Str); !isText {
			return c.Invoke(c.Span, c.arg(1), "mkString", c.arg(0))
		}
		return mkString(c.with(nil, c.arg(0)), parts)
	}},
	"System.lineSeparator": {"", always(Str("\n"))}, "StandardCharsets.UTF_8": {"", always(Str("UTF-8"))},
	"StringBuilder": {"?k", newStringBuilder(false)}, "StringBuffer": {"?k", newStringBuilder(true)},
	"DecimalFormat": {"s", newDecimalFormat},
}

func newString(c call) Value {
	items, known := c.Items(c.arg(0))
	if !known || !isUTF8(c, 1) {
		return nil
	}
	var bytes []byte
	for _, item := range items {
		n, isByte := item.(Int)
		if !isByte {
			return c.joined(items...)
		}
		bytes = append(bytes, byte(n))
	}
	if !utf8.Valid(bytes) {
		return nil
	}
	return Str(bytes)
}
