package pylib

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file holds what strings do by the case or the class of their characters.

func isLower(r rune) bool { return unicode.In(r, unicode.Ll, unicode.Other_Lowercase) }
func isUpper(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Other_Uppercase) }
func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

// changesLength reports whether a character may become several in another case. Of these only ß is modelled.
func changesLength(r rune) bool {
	return strings.ContainsRune("İŉǰΐΰևẖẗẘẙẚẞ", r) || 0x1f50 <= r && r <= 0x1fff || 0xfb00 <= r && r <= 0xfb17
}

// recasing makes a method that gives each character the case that choose picks for it.
func recasing(choose func(r rune, first, afterCased bool) int) *function {
	return ofText("", func(_ *call, text string) Value {
		var result strings.Builder
		afterCased := false
		for i, r := range text {
			next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
			switch to := choose(r, i == 0, afterCased); {
			case changesLength(r):
				return nil
			case r == 'ß' && to != unicode.LowerCase:
				result.WriteString(either(to == unicode.UpperCase, "SS", "Ss"))
			case r == 'Σ' && to == unicode.LowerCase && afterCased && !isCased(next):
				result.WriteRune('ς')
			default:
				result.WriteRune(unicode.To(to, r))
			}
			afterCased = isCased(r)
		}
		return Str(result.String())
	})
}

// allTo makes upper or lower, which are common enough to have a short cut.
func allTo(to int, quick func(string) string) *function {
	slow := recasing(func(rune, bool, bool) int { return to })
	return ofText("", func(c *call, text string) Value {
		if isASCII(text) {
			return Str(quick(text))
		}
		return slow.run(c)
	})
}

func titleIf(starts bool) int {
	if starts {
		return unicode.TitleCase
	}
	return unicode.LowerCase
}

// every makes a test that holds if the string has characters and each passes.
func every(test func(r rune) bool) *function {
	return ofText("", func(_ *call, text string) Value { return Bool(text != "" && all(text, test)) })
}

func all(text string, test func(r rune) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !test(r) })
}

// everyDigit makes isdigit or isnumeric, which also hold for some characters that Go has no table of.
func everyDigit(doubtful *unicode.RangeTable, sure func(r rune) bool) *function {
	return ofText("", func(_ *call, text string) Value {
		if all(text, sure) {
			return Bool(text != "")
		} else if all(text, func(r rune) bool { return sure(r) || unicode.Is(doubtful, r) }) {
			return nil
		}
		return Bool(false)
	})
}

func onlyCase(has func(r rune) bool) *function {
	return ofText("", func(_ *call, text string) Value {
		return Bool(strings.ContainsFunc(text, has) && all(text, func(r rune) bool { return has(r) || !isCased(r) }))
	})
}

func isTitle(_ *call, text string) Value {
	afterCased := false
	for _, r := range text {
		if isCased(r) && isLower(r) != afterCased {
			return Bool(false)
		}
		afterCased = isCased(r)
	}
	return Bool(strings.ContainsFunc(text, isCased))
}

func isIdentifier(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return (unicode.IsLetter(first) || first == '_') && all(text, func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc) })
}

var letterMethods = table{
	"upper": allTo(unicode.UpperCase, strings.ToUpper), "lower": allTo(unicode.LowerCase, strings.ToLower),
	"title":      recasing(func(_ rune, _, afterCased bool) int { return titleIf(!afterCased) }),
	"capitalize": recasing(func(_ rune, first, _ bool) int { return titleIf(first) }),
	"swapcase": recasing(func(r rune, _, _ bool) int {
		if isLower(r) {
			return unicode.UpperCase
		}
		return unicode.LowerCase
	}),
	"casefold": ofText("", func(_ *call, text string) Value {
		if strings.ContainsFunc(text, changesLength) {
			return nil
		}
		return Str(strings.ReplaceAll(strings.ToLower(strings.ToUpper(text)), "ß", "ss"))
	}),
	"isalpha": every(unicode.IsLetter), "isspace": every(isSpace), "isdecimal": every(unicode.IsDigit),
	"isalnum":   every(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }),
	"isdigit":   everyDigit(unicode.No, unicode.IsDigit),
	"isnumeric": everyDigit(unicode.Han, unicode.IsNumber),
	"islower":   onlyCase(isLower), "isupper": onlyCase(isUpper), "istitle": ofText("", isTitle),
	"isascii":      ofText("", func(_ *call, text string) Value { return Bool(isASCII(text)) }),
	"isprintable":  ofText("", func(_ *call, text string) Value { return Bool(all(text, unicode.IsPrint)) }),
	"isidentifier": ofText("", func(_ *call, text string) Value { return Bool(isIdentifier(text)) }),
}

const (
	lowercase   = "abcdefghijklmnopqrstuvwxyz"
	uppercase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

var stringModule = table{
	"capwords": pure("s:s", func(c *call) Value {
		words := strings.FieldsFunc(c.text(0), isSpace)
		for i, word := range words {
			capital, known := letterMethods["capitalize"].run(&call{site: c.site, self: Str(word)}).(Str)
			if words[i] = string(capital); !known {
				return nil
			}
		}
		return Str(strings.Join(words, " "))
	}),
}
