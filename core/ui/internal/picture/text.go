package picture

import (
	"math"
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
