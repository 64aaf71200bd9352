package pylib

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

// ofText makes a method of strings.
func ofText(signature string, run func(c *call, text string) Value) *function {
	return pure(signature, on(func(c *call, text Str) Value {
		c.spendOn(string(text))
		return run(c, string(text))
	}))
}

func stripping(trim func(text string, drop func(rune) bool) string) *function {
	return ofText("chars:s? /", func(c *call, text string) Value {
		if chars := c.text(0); c.given(0) {
			return Str(trim(text, func(r rune) bool { return strings.ContainsRune(chars, r) }))
		}
		return Str(trim(text, isSpace))
	})
}

func split(c *call, text string) Value {
	separator, cuts := c.text(0), c.integerOr(1, -1)
	if cuts >= int64(len(text)) {
		cuts = -1
	}
	switch {
	case c.given(0) && separator == "":
		return c.raise("ValueError", "empty separator")
	case c.given(0) && cuts < 0:
		return c.strings(strings.Split(text, separator))
	case c.given(0):
		return c.strings(strings.SplitN(text, separator, int(cuts)+1))
	}
	var words []Value
	for text = strings.TrimLeftFunc(text, isSpace); text != ""; cuts-- {
		end := strings.IndexFunc(text, isSpace)
		if end < 0 || cuts == 0 {
			end = len(text)
		}
		words, text = append(words, Str(text[:end])), strings.TrimLeftFunc(text[end:], isSpace)
	}
	return c.list(words)
}

func backwards(text string) string {
	runes := []rune(text)
	slices.Reverse(runes)
	return string(runes)
}

func splitFromEnd(c *call, text string) Value {
	if c.given(0) {
		c.args[0] = Str(backwards(c.text(0)))
	}
	parts := split(c, backwards(text))
	if list, ok := parts.(*Seq); ok {
		slices.Reverse(list.Items)
		for i, part := range list.Items {
			list.Items[i] = Str(backwards(string(part.(Str))))
		}
	}
	return parts
}

func splitLines(c *call, text string) Value {
	var lines []string
	for text != "" {
		end := strings.IndexAny(text, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
		if end < 0 {
			end = len(text)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		if strings.HasPrefix(text[end:], "\r\n") {
			size = 2
		}
		lines, text = append(lines, either(c.integer(0) != 0, text[:end+size], text[:end])), text[end+size:]
	}
	return c.strings(lines)
}

func partitioning(last bool) *function {
	return ofText("sep:s /", func(c *call, text string) Value {
		separator := c.text(0)
		at := strings.Index(text, separator)
		switch {
		case separator == "":
			return c.raise("ValueError", "empty separator")
		case at < 0:
			return tuple(Str(either(last, "", text)), Str(""), Str(either(last, text, "")))
		case last:
			at = strings.LastIndex(text, separator)
		}
		return tuple(Str(text[:at]), Str(separator), Str(text[at+len(separator):]))
	})
}

// window is the part of text between the optional arguments 1 and 2, and the position where it starts.
// It reports false if that is past its end, where not even an empty string is found.
func (c *call) window(text string) (part string, start int64, exists bool) {
	if !c.given(1) && !c.given(2) {
		return text, 0, true
	}
	length := int64(utf8.RuneCountInString(text))
	within, _ := c.indices(length, c.or(1, None{}), c.or(2, None{}), None{})
	return string(substring(text, length, within.Start, within.End)), within.Start, c.integer(1) <= length && within.Start <= within.End
}

func finding(search func(text, part string) int, mustExist bool) *function {
	return ofText("sub:s start:i? end:i? /", func(c *call, text string) Value {
		part, start, exists := c.window(text)
		if at := search(part, c.text(0)); exists && at >= 0 {
			return Int(start) + Int(utf8.RuneCountInString(part[:at]))
		} else if mustExist {
			return c.raise("ValueError", "substring not found")
		}
		return Int(-1)
	})
}

func affixed(name string, has func(text, affix string) bool) *function {
	return ofText("affix start:i? end:i? /", func(c *call, text string) Value {
		text, _, exists := c.window(text)
		affixes := c.args[:1]
		if value.KindOf(c.args[0]) == value.Tuple {
			affixes = c.args[0].(*Seq).Items
		} else if _, isText := c.args[0].(Str); !isText && isPlain(c.args[0]) {
			return c.raise("TypeError", "%s first arg must be str or a tuple of str, not %s", name, TypeName(c.args[0]))
		}
		for _, affix := range affixes {
			if affix, ok := affix.(Str); !ok {
				return nil
			} else if exists && has(text, string(affix)) {
				return Bool(true)
			}
		}
		return Bool(false)
	})
}

func replace(c *call, text string) Value {
	count := int64(strings.Count(text, c.text(0)))
	if most := c.integerOr(2, -1); most >= 0 {
		count = min(count, most)
	}
	if !c.affords(int64(len(text)) + count*int64(len(c.text(1))-len(c.text(0)))) {
		return c.tooLarge()
	}
	return Str(strings.Replace(text, c.text(0), c.text(1), int(count)))
}

func join(c *call, separator Str) Value {
	if isNumber(c.args[0]) || c.args[0] == (None{}) {
		return c.raise("TypeError", "can only join an iterable")
	}
	items, known := c.items(c.args[0])
	if !known {
		return unknownFrom(c.args[0])
	}
	parts := make([]Value, 0, 2*len(items))
	for i, item := range items {
		if _, isText := item.(Str); !isText && !anyUnknown(item) {
			return c.raise("TypeError", "sequence item %d: expected str instance, %s found", i, TypeName(item))
		}
		parts = append(parts, separator, item)
	}
	return c.Concat(parts[min(1, len(parts)):]...)
}

// padding makes ljust and its kin. before says how much of what is missing goes on the left.
func padding(before func(missing, width int64) int64) *function {
	return ofText("width:i fillchar:s? /", func(c *call, text string) Value {
		fill, missing := c.textOr(1, " "), max(c.integer(0), 0)-int64(utf8.RuneCountInString(text))
		switch {
		case utf8.RuneCountInString(fill) != 1:
			return c.raise("TypeError", "The fill character must be exactly one character long")
		case missing <= 0:
			return Str(text)
		case !c.affords(missing):
			return c.tooLarge()
		}
		left := before(missing, c.integer(0))
		return Str(strings.Repeat(fill, int(left)) + text + strings.Repeat(fill, int(missing-left)))
	})
}

func zeroFill(c *call, text string) Value {
	if !c.affords(max(c.integer(0), 0)) {
		return c.tooLarge()
	}
	sign := takeOne(&text, "+-")
	return Str(spec{fill: "0", width: int(max(c.integer(0), 0))}.padded(sign, text, "="))
}

func expandTabs(c *call, text string) Value {
	p, column, size := printer{site: c.site}, int64(0), c.integerOr(0, 8)
	if size < 1 || !c.affords(size) {
		return nil
	}
	for _, r := range text {
		if column++; r == '\t' {
			spaces := size - (column-1)%size
			p.write(strings.Repeat(" ", int(spaces)))
			column = 0
		} else if p.write(string(r)); r == '\n' || r == '\r' {
			column = 0
		}
		if p.full {
			break
		}
	}
	return p.result()
}

func makeTranslation(c *call) Value {
	mapping := c.NewMap()
	if from, ok := c.args[0].(*Map); ok && c.args[1] == nil {
		for i, key := range from.Keys {
			if text, ok := key.(Str); ok {
				key = c.ord(text)
			}
			c.Put(mapping, key, from.Values[i])
		}
		return value.Current(mapping)
	}
	from, to := []rune(c.text(0)), []rune(c.text(1))
	if _, isText := c.args[0].(Str); !isText || c.args[1] == nil {
		return nil
	} else if len(from) != len(to) {
		return c.raise("ValueError", "the first two maketrans arguments must have equal length")
	}
	for i, r := range from {
		c.Put(mapping, Int(r), Int(to[i]))
	}
	for _, r := range c.text(2) {
		c.Put(mapping, Int(r), None{})
	}
	return mapping
}

func translate(c *call, text string) Value {
	if typePath(c.args[0]) != "dict" {
		return nil
	}
	p := printer{site: c.site}
	for _, r := range text {
		key, _ := c.Key(Int(r))
		switch to, _ := c.args[0].(*Map).Get(key); to := to.(type) {
		case nil:
			p.write(string(r))
		case Int:
			p.write(string(rune(to)))
		case Str:
			p.write(string(to))
		case None:
		default:
			return nil
		}
	}
	return p.result()
}

var stringMethods = table{
	"strip": stripping(strings.TrimFunc), "lstrip": stripping(strings.TrimLeftFunc), "rstrip": stripping(strings.TrimRightFunc),
	"split":      ofText("sep:s? maxsplit:i?", split),
	"rsplit":     ofText("sep:s? maxsplit:i?", splitFromEnd),
	"splitlines": ofText("keepends:i?", splitLines),
	"partition":  partitioning(false), "rpartition": partitioning(true),
	"find": finding(strings.Index, false), "rfind": finding(strings.LastIndex, false),
	"index": finding(strings.Index, true), "rindex": finding(strings.LastIndex, true),
	"startswith": affixed("startswith", strings.HasPrefix), "endswith": affixed("endswith", strings.HasSuffix),
	"count": ofText("sub:s start:i? end:i? /", func(c *call, text string) Value {
		if part, _, exists := c.window(text); exists {
			return Int(strings.Count(part, c.text(0)))
		}
		return Int(0)
	}),
	"removeprefix": ofText("prefix:s /", func(c *call, text string) Value { return Str(strings.TrimPrefix(text, c.text(0))) }),
	"removesuffix": ofText("suffix:s /", func(c *call, text string) Value { return Str(strings.TrimSuffix(text, c.text(0))) }),
	"replace":      ofText("old:s new:s count:i? /", replace),
	"translate":    ofText("table /", translate),
	"maketrans":    pure("x y:s? z:s? /", makeTranslation),
	"join":         plain("iterable /", on(join)),
	"format":       plain("*rest **", on(braceFormat)),
	"format_map":   plain("mapping /", on(formatMap)),
	"ljust":        padding(func(_, _ int64) int64 { return 0 }),
	"rjust":        padding(func(missing, _ int64) int64 { return missing }),
	"center":       padding(func(missing, width int64) int64 { return missing/2 + missing&width&1 }),
	"zfill":        ofText("width:i /", zeroFill),
	"expandtabs":   ofText("tabsize:i?", expandTabs),
	"encode":       ofText("encoding:s? errors:s?", encode),
}
