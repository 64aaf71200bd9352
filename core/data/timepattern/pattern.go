// Package timepattern writes and reads moments in UTC by Java's patterns, such as "yyyy-MM-dd".
package timepattern

import (
	"fmt"
	"strings"
	"time"
)

// A Style is one class's way with a pattern.
type Style int

const (
	// Java is DateTimeFormatter. Here ~ stands for optional seconds with an optional fraction.
	Java Style = iota
	// Simple is SimpleDateFormat.
	Simple
	// Spark is as Java, but it reads names in any case, and a fraction with fewer digits.
	Spark
)

// Fields are a moment's year, month, day, hour, minute, second and nanosecond.
type Fields [7]int

// fieldLetters has each field's letter in a pattern.
const fieldLetters = "yMdHmsS"

// Time lets a field that is too large run on into the next.
func (f Fields) Time() time.Time {
	return time.Date(f[0], time.Month(f[1]), f[2], f[3], f[4], f[5], f[6], time.UTC)
}

func fieldsOf(t time.Time) Fields {
	return Fields{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()}
}

func (f Fields) Valid() bool { return fieldsOf(f.Time()) == f }

// A Pattern is ready for use.
type Pattern struct {
	style  Style
	tokens []token
}

// A token is a run of one letter of a pattern, a bracket around what is optional, or else literal text.
type token struct {
	letter  byte
	count   int
	literal string
}

func (t token) isNumber() bool {
	return t.letter != 0 && strings.IndexByte(fieldLetters+"h", t.letter) >= 0 && (t.letter != 'M' || t.count < 3)
}

func Compile(pattern string, style Style) Pattern {
	var tokens []token
	for rest := pattern; rest != ""; {
		first := rest[0]
		switch after := strings.TrimLeft(rest, rest[:1]); {
		case first == '\'':
			quoted, unquoted, _ := strings.Cut(rest[1:], "'")
			if rest = unquoted; quoted == "" {
				quoted = "'"
			}
			tokens = append(tokens, token{literal: quoted})
		case first == '[' || first == ']':
			tokens, rest = append(tokens, token{letter: first}), rest[1:]
		case 'a' <= first|0x20 && first|0x20 <= 'z' || first == '~' && style == Java:
			if first == 'u' && style == Java {
				first = 'y'
			}
			tokens, rest = append(tokens, token{letter: first, count: len(rest) - len(after)}), after
		default:
			tokens, rest = append(tokens, token{literal: rest[:1]}), rest[1:]
		}
	}
	return Pattern{style, tokens}
}

// Letters lists those that stand for something.
func (p Pattern) Letters() (letters string) {
	for _, t := range p.tokens {
		if t.count > 0 {
			letters += string(t.letter)
		}
	}
	return letters
}

// Format reports false if a letter is not modelled.
func (p Pattern) Format(at time.Time) (string, bool) {
	var text strings.Builder
	for _, t := range p.tokens {
		part := t.literal
		if t.count > 0 {
			if part = p.show(t, at); part == "" || t.count > 4 && t.letter != 'S' {
				return "", false
			}
		}
		text.WriteString(part)
	}
	return text.String(), true
}

// layouts are Go's, for a letter that stands up to three times, and four times.
var layouts = map[byte][2]string{
	'M': {"Jan", "January"}, 'E': {"Mon", "Monday"}, 'a': {"PM"}, '~': {":05.999999999"}, 'X': {"Z"}, 'Z': {"+0000"}, 'z': {"UTC"},
}

func (p Pattern) show(t token, at time.Time) string {
	padded := func(n int) string { return fmt.Sprintf("%0*d", t.count, n) }
	switch {
	case t.letter == 'h':
		return padded((at.Hour()+11)%12 + 1)
	case t.letter == 'D':
		return padded(at.YearDay())
	case (t.letter == 'Q' || t.letter == 'q') && t.count <= 2:
		return padded((int(at.Month()) + 2) / 3)
	case t.letter == 'y' && t.count == 2:
		return at.Format("06")
	case t.letter == 'S' && p.style == Simple:
		return padded(at.Nanosecond() / 1e6)
	case t.letter == 'S':
		return fmt.Sprintf("%09d", at.Nanosecond())[:min(t.count, 9)]
	case t.isNumber():
		return padded(fieldsOf(at)[strings.IndexByte(fieldLetters, t.letter)])
	}
	return at.Format(layouts[t.letter][min(t.count/4, 1)])
}
