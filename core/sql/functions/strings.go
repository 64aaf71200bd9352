package functions

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func texts() []function {
	change, test, padding := sig("string -> string"), sig("string, string -> boolean"), sig("string, int, string? -> string", spaceByDefault)
	trimming := sig("string, string? -> string")
	return []function{
		{"upper ucase", change, onText(func(s string) string { return strings.ToUpper(strings.ReplaceAll(s, "ß", "SS")) })},
		{"lower lcase", change, onText(strings.ToLower)},
		{"initcap", change, onText(initCap)},
		{"length len char_length character_length", sig("string|binary -> int"), strict(length)},
		{"octet_length", sig("string|binary -> int"), strict(func(c *call) value { return int64(len(c.text(0))) })},
		{"bit_length", sig("string|binary -> int"), strict(func(c *call) value { return int64(8 * len(c.text(0))) })},
		{"concat ||", concatenation, strict(concat)},
		{"concat_ws", sig("string, string|array... -> string", nullIfFirstIs), withNulls(concatWithSeparator)},
		{"reverse", sig("string|array -> same"), strict(reverse)},
		{"repeat", sig("string, int -> string"), strict(func(c *call) value { return c.repeat(c.text(0), c.whole(1)) })},
		{"space", sig("int -> string"), strict(func(c *call) value { return c.repeat(" ", c.whole(0)) })},
		{"substring substr", sig("string, int, int=2147483647 -> string"), strict(func(c *call) value { return substring(c.text(0), c.int(1), c.int(2)) })},
		{"left", sig("string, int -> string"), strict(func(c *call) value { return substring(c.text(0), 1, c.int(1)) })},
		{"right", sig("string, int -> string?"), strict(func(c *call) value { return pick(c.int(1) <= 0, "", substring(c.text(0), -c.int(1), math.MaxInt32)) })},
		{"substring_index", sig("string, string, int -> string"), strict(substringIndex)},
		{"split_part", sig("string, string, int -> string?"), strict(splitPart)},
		{"overlay", sig("string, string, int, int=-1 -> string"), strict(overlay)},
		{"trim btrim", trimming, trim(strings.Trim)},
		{"ltrim", trimming, trim(strings.TrimLeft)},
		{"rtrim", trimming, trim(strings.TrimRight)},
		{"lpad", padding, pad(func(text, fill string) string { return fill + text })},
		{"rpad", padding, pad(func(text, fill string) string { return text + fill })},
		{"instr", sig("string, string -> int"), strict(func(c *call) value { return locate(c.text(1), c.text(0), 1) })},
		{"locate position", sig("string, string, int=1 -> int"), strict(func(c *call) value { return locate(c.text(0), c.text(1), c.int(2)) })},
		{"contains", test, comparingText(strings.Contains)},
		{"startswith", test, comparingText(strings.HasPrefix)},
		{"endswith", test, comparingText(strings.HasSuffix)},
		{"find_in_set", sig("string, string -> int"), strict(func(c *call) value { return int64(slices.Index(strings.Split(c.text(1), ","), c.text(0)) + 1) })},
		{"elt", sig("int, string, string... -> string?"), withNulls(nthText)},
		{"replace", sig("string, string, string= -> string"), strict(replace)},
		{"translate", sig("string, string, string -> string"), strict(translate)},
		{"mask", sig("string, string=X, string=x, string=n, string? -> string?"), strict(mask)},
		{"ascii", sig("string -> int"), strict(func(c *call) value { return int64([]rune(c.text(0) + "\x00")[0]) })},
		{"chr char", sig("bigint -> string"), strict(func(c *call) value { return pick(c.whole(0) < 0, "", string(rune(c.whole(0)&0xff))) })},
		{"levenshtein", sig("string, string, int? -> int"), strict(levenshtein)},
		{"soundex", change, onText(soundex)},
	}
}

func onText(change func(string) string) strict {
	return func(c *call) value { return change(c.text(0)) }
}

func comparingText(test func(text, part string) bool) strict {
	return func(c *call) value { return test(c.text(0), c.text(1)) }
}

func spaceByDefault(t *typing) {
	if len(t.Args) == 2 {
		t.Args = append(t.Args, Literal(t.At, " ", t.Type))
	}
}

func nullIfFirstIs(t *typing) { t.Nullable = t.Args[0].Nullable }

func concatenation(t *typing) {
	all := func(kind types.Kind) bool {
		return len(t.Args) > 0 && !slices.ContainsFunc(t.Args, func(arg *expr.Expr) bool { return arg.Type.Kind != kind })
	}
	switch {
	case slices.ContainsFunc(t.Args, func(arg *expr.Expr) bool { return arg.Type.Kind == types.Array }):
		sig("array... -> unknown", sig("T... -> T"))(t)
	case all(types.Binary):
		sig("binary... -> binary")(t)
	case all(types.Unknown):
		sig("any... -> unknown")(t) // they may all be arrays
	default:
		sig("string... -> string")(t)
	}
}

func initCap(text string) string {
	previous := ' '
	return strings.Map(func(r rune) rune {
		r, previous = pick(previous == ' ', unicode.ToTitle(r), unicode.ToLower(r)), r
		return r
	}, text)
}

func length(c *call) value {
	return int64(pick(c.of(0).Kind == types.Binary, len(c.text(0)), utf8.RuneCountInString(c.text(0))))
}

func concat(c *call) value {
	if c.Type.Kind == types.Array {
		return joined(c.args)
	}
	text := strings.Join(mapped(c.args, c.Type.Text), "")
	c.affords(int64(len(text)))
	return text
}

func concatWithSeparator(c *call) value {
	if c.args[0] == nil {
		return nil
	}
	var parts []string
	for i, arg := range c.args[1:] {
		items, isArray := arg.([]value)
		parts = append(parts, mapped(without(pick(isArray, items, []value{arg}), isNull), element(c.of(i+1)).Text)...)
	}
	return strings.Join(parts, c.text(0))
}

func reversed[T any](items []T) []T {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func reverse(c *call) value {
	if c.Type.Kind == types.Array {
		return reversed(c.items(0))
	}
	return string(reversed([]rune(c.text(0))))
}

func (c *call) repeat(text string, times int64) string {
	if !c.affords(int64(len(text)) * times) {
		return ""
	}
	return strings.Repeat(text, int(max(times, 0)))
}

// substring counts from 1, or from -1 at the end. Position 0 is the first too.
func substring(text string, position, count int) string {
	letters := []rune(text)
	start := pick(position == 0, 0, fromEitherEnd(position, len(letters)))
	end := min(max(start+count, 0), len(letters))
	return string(letters[min(max(start, 0), end):end])
}

func substringIndex(c *call) value {
	parts, count := strings.Split(c.text(0), c.text(1)), c.int(2)
	switch {
	case c.text(1) == "":
		return ""
	case count < 0:
		return strings.Join(parts[max(len(parts)+count, 0):], c.text(1))
	}
	return strings.Join(parts[:min(count, len(parts))], c.text(1))
}

func splitPart(c *call) value {
	parts := pick(c.text(1) == "", []string{c.text(0)}, strings.Split(c.text(0), c.text(1)))
	if c.int(2) == 0 {
		return c.fail(runtimeException, "INVALID_INDEX_OF_ZERO", "The index 0 is invalid.")
	} else if at := fromEitherEnd(c.int(2), len(parts)); at >= 0 && at < len(parts) {
		return parts[at]
	}
	return ""
}

func overlay(c *call) value {
	covered := pick(c.int(3) < 0, utf8.RuneCountInString(c.text(1)), c.int(3))
	return substring(c.text(0), 1, c.int(2)-1) + c.text(1) + substring(c.text(0), c.int(2)+covered, math.MaxInt32)
}

// trim takes spaces off, or some characters. Those come first, except in btrim.
func trim(cut func(text, characters string) string) strict {
	return func(c *call) value {
		if !c.has(1) {
			return cut(c.text(0), " ")
		}
		characters := bit(nameOf(c.Expr) == "btrim")
		return cut(c.text(1-characters), c.text(characters))
	}
}

func pad(join func(text, fill string) string) strict {
	return func(c *call) value {
		lacking := c.int(1) - utf8.RuneCountInString(c.text(0))
		return join(substring(c.text(0), 1, c.int(1)), substring(c.repeat(c.text(2), int64(lacking)), 1, lacking))
	}
}

func locate(part, text string, from int) int64 {
	before, _, found := strings.Cut(substring(text, from, math.MaxInt32), part)
	if !found || from < 1 {
		return 0
	}
	return int64(pick(part == "", 1, from+utf8.RuneCountInString(before)))
}

func nthText(c *call) value {
	if c.args[0] != nil && (c.int(0) < 1 || !c.has(c.int(0))) {
		return outOfBounds(c, "INVALID_ARRAY_INDEX", c.int(0), len(c.args)-1)
	}
	at, _ := c.args[0].(int64)
	return c.args[at]
}

func replace(c *call) value {
	if c.text(1) == "" || !c.affords(int64(strings.Count(c.text(0), c.text(1))*len(c.text(2)))) {
		return c.text(0)
	}
	return strings.ReplaceAll(c.text(0), c.text(1), c.text(2))
}

func translate(c *call) value {
	from, to := []rune(c.text(1)), []rune(c.text(2))
	return strings.Map(func(r rune) rune {
		if at := slices.Index(from, r); at >= len(to) {
			return -1
		} else if at >= 0 {
			return to[at]
		}
		return r
	}, c.text(0))
}

func mask(c *call) value {
	return strings.Map(func(r rune) rune {
		if class := slices.Index([]bool{unicode.IsUpper(r), unicode.IsLower(r), unicode.IsDigit(r), c.has(4)}, true); class >= 0 {
			r, _ = utf8.DecodeRuneInString(c.text(1 + class))
		}
		return r
	}, c.text(0))
}

func levenshtein(c *call) value {
	target := []rune(c.text(1))
	costs := make([]int, len(target)+1)
	for j := range costs {
		costs[j] = j
	}
	for _, r := range c.text(0) {
		c.Spend(len(target) / 8)
		diagonal := costs[0]
		costs[0]++
		for j, other := range target {
			diagonal, costs[j+1] = costs[j+1], min(costs[j]+1, costs[j+1]+1, diagonal+bit(r != other))
		}
	}
	if distance := int64(costs[len(target)]); !c.has(2) || distance <= c.args[2].(int64) {
		return distance
	}
	return int64(-1) // past the threshold
}

func soundex(text string) string {
	// A vowel, 0, parts two equal digits. H and W, 7, do not.
	const digits = "01230127022455012623017202"
	var code []byte
	var last byte
	for i, letter := range []byte(text) {
		digit, isLetter := byte('0'), 'a' <= letter|0x20 && letter|0x20 <= 'z'
		if isLetter {
			digit = digits[letter|0x20-'a']
		}
		switch {
		case i == 0 && !isLetter:
			return text
		case i == 0:
			code = []byte{letter &^ 0x20}
		case digit == '7':
			continue
		case digit != '0' && digit != last:
			code = append(code, digit)
		}
		last = digit
	}
	return pick(text == "", "", (string(code) + "0000")[:4])
}
