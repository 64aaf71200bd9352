package picture

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TextWidth estimates the width of text in a system font, erring on the wide side.
func TextWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		ems += runeWidth(r)
	}
	return math.Ceil(ems * size)
}

func runeWidth(r rune) float64 {
	switch r {
	case 'i', 'j', 'l', 'I', '.', ',', ':', ' ', '\'', '|', '·':
		return 0.3
	case 'f', 't', 'r', '(', ')', '[', ']', '/', '-':
		return 0.4
	case 'm', 'w', 'M', 'W', '@', '%':
		return 0.94
	}
	switch {
	case r >= 0x1F000: // emoji
		return 1.3
	case r >= 0x1100: // CJK and symbols
		return 1
	case r >= 'a' && r <= 'z':
		return 0.59
	case r >= '0' && r <= '9':
		return 0.63
	}
	return 0.72
}

// Shorten cuts text to a width.
func Shorten(text string, size, room float64) string {
	width := 0.0
	for i, r := range text {
		if width += runeWidth(r) * size; width > room {
			_, last := utf8.DecodeLastRuneInString(text[:i])
			return text[:i-last] + "…"
		}
	}
	return text
}

// Wrap breaks text into lines of a width: at a space, or between Chinese characters, or anywhere in a word that is too long.
func Wrap(text string, size, room float64) (lines []string) {
	for text != "" {
		end, width, lastBreak := len(text), 0.0, 0
		for i, r := range text {
			if r == ' ' || unicode.Is(unicode.Han, r) {
				lastBreak = i
			}
			if width += runeWidth(r) * size; width > room && i > 0 {
				end = cmp.Or(lastBreak, i)
				break
			}
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}
