package functions

import (
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/data/regex"
)

func regexps() []function {
	liking := sig(`string, string, string? -> boolean`)
	return []function{
		{"like", liking, like(0)},
		{"ilike", liking, like(regex.IgnoreCase | regex.UnicodeCase)},
		{"rlike regexp regexp_like", sig("string, string -> boolean"), matching(1, func(_ *call, found []regex.Match) value { return len(found) > 0 })},
		{"regexp_count", sig("string, string -> int"), matching(-1, func(_ *call, found []regex.Match) value { return int64(len(found)) })},
		{"regexp_extract", sig("string, string, int=1 -> string"), matching(1, extractFirst)},
		{"regexp_extract_all", sig("string, string, int=1 -> [string]", mayHoldNulls), matching(-1, extractAll)},
		{"regexp_substr", sig("string, string -> string?"), matching(1, matchedText)},
		{"regexp_instr", sig("string, string, int=0 -> int"), matching(1, matchedPosition)},
		{"regexp_replace", sig("string, string, string, int=1 -> string"), strict(regexpReplace)},
		{"split", sig("string, string, int=-1 -> [string]"), strict(func(c *call) value { return c.split(c.text(0), c.text(1), c.int(2)) })},
	}
}

func mayHoldNulls(t *typing) { t.Type.Fields[0].Nullable = true }

// pattern compiles a regular expression of Java's. If it is not understood, the result is unknown and this is nil.
func (c *call) pattern(source string, flags regex.Flags) *regex.Regexp {
	re, err := c.patterns.Compile(source, regex.Java, flags, c.Spend)
	if err != nil {
		c.notModelled()
	}
	return re
}

// matches finds up to so many, or all for a negative limit.
func (c *call) matches(re *regex.Regexp, text string, limit int) (found []regex.Match) {
	for match := regex.Match(nil); re != nil && len(found) != limit; found = append(found, match) {
		if match = re.Next(text, match, regex.Java, c.Spend); match == nil {
			break
		}
	}
	return found
}

func matching(limit int, use func(c *call, found []regex.Match) value) strict {
	return func(c *call) value { return use(c, c.matches(c.pattern(c.text(1), 0), c.text(0), limit)) }
}

func like(flags regex.Flags) strict {
	return func(c *call) value {
		escape, escaped, source := `\`, false, ""
		if c.has(2) {
			escape = c.text(2)
		}
		for _, r := range c.text(1) {
			switch special := strings.ContainsRune("%_"+escape, r); {
			case escaped && !special:
				return c.fail("AnalysisException", "INVALID_FORMAT.ESC_IN_THE_MIDDLE", "The format is invalid: '%s'.", c.text(1))
			case escaped || !special:
				source, escaped = source+pick(strings.ContainsRune(`\.[]{}()*+?^$|`, r), `\`, "")+string(r), false
			case string(r) == escape:
				escaped = true
			default:
				source += pick(r == '%', ".*", ".")
			}
		}
		if escaped {
			return c.fail("AnalysisException", "INVALID_FORMAT.ESC_AT_THE_END", "The format is invalid: '%s'.", c.text(1))
		}
		re := c.pattern(source, flags|regex.DotAll)
		return re != nil && re.Find(c.text(0), 0, regex.AtStart|regex.ToEnd, c.Spend) != nil
	}
}

func extractAll(c *call, found []regex.Match) value {
	return mapped(found, func(match regex.Match) value {
		if c.int(2) < 0 || c.int(2) >= len(match)/2 {
			return c.fail(runtimeException, "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
				"The value of parameter(s) `idx` in `%s` is invalid: Expects group index between 0 and %d, but got %d.", nameOf(c.Expr), len(match)/2-1, c.int(2))
		}
		text, _ := match.Text(c.text(0), c.int(2))
		return text
	})
}

func extractFirst(c *call, found []regex.Match) value {
	return pick(len(found) == 0, "", itemAt(extractAll(c, found), 0))
}

func matchedText(c *call, found []regex.Match) value {
	if len(found) == 0 || found[0][0] == found[0][1] {
		return nil
	}
	return c.text(0)[found[0][0]:found[0][1]]
}

func matchedPosition(c *call, found []regex.Match) value {
	if len(found) == 0 {
		return int64(0)
	}
	return int64(utf8.RuneCountInString(c.text(0)[:found[0][0]]) + 1)
}

func regexpReplace(c *call) value {
	text, re := c.text(0), c.pattern(c.text(1), 0)
	if c.int(3) != 1 {
		return c.notModelled()
	}
	var replaced strings.Builder
	end := 0
	for _, match := range c.matches(re, text, -1) {
		replaced.WriteString(text[end:match[0]])
		if re.Expand(c.text(2), text, match, func(part string) { replaced.WriteString(part) }) != 0 {
			return c.fail(runtimeException, "INVALID_REGEXP_REPLACE", "Could not perform regexp_replace for source = %q.", text)
		} else if replaced.Len() > mostItems && !c.affords(int64(replaced.Len())) {
			return nil
		}
		end = match[1]
	}
	return replaced.String() + text[end:]
}

// split gives at most so many parts, or all if the limit is not positive.
func (c *call) split(text, pattern string, limit int) (parts []value) {
	start := 0
	for _, match := range c.matches(c.pattern(pattern, 0), text, -1) {
		if len(parts) == limit-1 || pattern == "" && match[0] == len(text) {
			break
		} else if match[1] > 0 {
			parts, start = append(parts, text[start:match[0]]), match[1]
		}
	}
	return append(parts, text[start:])
}
