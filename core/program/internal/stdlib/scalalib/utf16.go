package scalalib

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A Str is held as UTF-8, but Java counts and compares in units of UTF-16. This file goes between the two.

func length(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// offset is the byte at which a unit starts. There is none for the second half of a character.
func offset(text string, unit int) (int, bool) {
	for at, r := range text {
		if unit <= 0 {
			return at, unit == 0
		}
		unit -= utf16.RuneLen(r)
	}
	return len(text), unit >= 0
}

func substring(text string, from, to int) (string, bool) {
	start, startOK := offset(text, from)
	end, endOK := offset(text[start:], to-from)
	return text[start : start+end], startOK && endOK
}

func charsOf(text string) []Value {
	chars := make([]Value, 0, len(text))
	for _, r := range text {
		if r > math.MaxUint16 {
			high, low := utf16.EncodeRune(r)
			chars, r = append(chars, Char(high)), low
		}
		chars = append(chars, Char(r))
	}
	return chars
}

// charAt needs an index within the text.
func charAt(text string, unit int) Value {
	if at, whole := offset(text, unit); whole && text[at] < utf8.RuneSelf {
		return Char(text[at])
	}
	return charsOf(text)[unit]
}

// compareTexts is compareTo: the difference of the first units that differ, or else of the lengths.
func compareTexts(a, b string) int {
	for a != "" && b != "" {
		x, size := utf8.DecodeRuneInString(a)
		y, _ := utf8.DecodeRuneInString(b)
		if x == y {
			a, b = a[size:], b[size:]
			continue
		}
		if max(x, y) <= math.MaxUint16 {
			return int(x - y)
		}
		left, right := utf16.AppendRune(nil, x), utf16.AppendRune(nil, y)
		if left[0] == right[0] {
			return int(left[1]) - int(right[1])
		}
		return int(left[0]) - int(right[0])
	}
	return length(a) - length(b)
}

func folded(text string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, text)
}

func equalFold(a, b string) bool { return folded(a) == folded(b) }

// trim drops the spaces and control characters of ASCII.
func trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }
