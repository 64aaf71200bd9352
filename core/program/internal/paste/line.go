package paste

import (
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A line of a document starts as all code. Cleaning shortens its text or sets it aside.
type line struct {
	text      string       // its code
	start     int          // of text, in the document
	lineBreak syntax.Range // empty on the last line

	aside  string // the text that was set aside
	from   int    // where that starts
	reason string
	fresh  bool // it starts a command or a cell, so it does not continue the line above
}

func splitLines(text string) (lines []line) {
	for start := len(text) - len(strings.TrimPrefix(text, "\uFEFF")); start < len(text); {
		end, next := len(text), len(text)
		if i := strings.IndexAny(text[start:], "\r\n"); i >= 0 {
			end, next = start+i, start+i+1
			if strings.HasPrefix(text[end:], "\r\n") {
				next++
			}
		}
		lines = append(lines, line{text: text[start:end], start: start, lineBreak: syntax.Range{Start: end, End: next}})
		start = next
	}
	return lines
}

// keepOnly cuts the line down to rest, which is a suffix of its text.
func (l *line) keepOnly(rest string) {
	l.text, l.start = rest, l.start+len(l.text)-len(rest)
}

// setAsideFrom sets aside the line's text from byte i on.
func (l *line) setAsideFrom(i int, reason string) {
	if trim(l.text[i:]) != "" {
		l.text, l.aside, l.from, l.reason = l.text[:i], l.text[i:], l.start+i, reason
	}
}

func (l *line) setAside(reason string) { l.setAsideFrom(0, reason) }

func setAside(lines []line, reason string) {
	for i := range lines {
		lines[i].setAside(reason)
	}
}

// code returns what is left of the lines.
func (d document) code(lines []line) syntax.Excerpt {
	cutter := syntax.Cutter{From: d.Excerpt}
	for _, l := range lines {
		if l.fresh {
			cutter.Replace(syntax.Range{Start: l.start, End: l.start}, "\n")
		}
		cutter.Keep(syntax.Range{Start: l.start, End: l.start + len(l.text)})
		cutter.Keep(l.lineBreak)
	}
	return cutter.Excerpt()
}

// asides returns what was set aside. Lines with one reason and no code between them are joined.
func (d document) asides(src *syntax.Source, lines []line) (asides []Aside) {
	last := ""
	for _, l := range lines {
		if trim(l.text) != "" {
			last = ""
		}
		if l.reason == "" || l.reason == inSQL {
			continue
		}
		r := d.Origin(syntax.Range{Start: l.from, End: l.from + len(l.aside)})
		if l.reason == last {
			asides[len(asides)-1].Span.End = r.End
		} else {
			asides = append(asides, Aside{Span: src.Span(r), Reason: vocab.Say(l.reason)})
		}
		last = l.reason
	}
	return asides
}

// isBlank is true of white space, and of the invisible characters that web pages leave behind.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func trim(s string) string     { return strings.TrimFunc(s, isBlank) }
func trimLeft(s string) string { return strings.TrimLeftFunc(s, isBlank) }

// cutWhile splits s after its leading characters that satisfy ok.
func cutWhile(s string, ok func(rune) bool) (head, rest string) {
	rest = strings.TrimLeftFunc(s, ok)
	return s[:len(s)-len(rest)], rest
}

func cutName(s string) (name, rest string) { return cutWhile(s, isNamePart) }

func cutDigits(s string) (digits, rest string) {
	return cutWhile(s, func(r rune) bool { return '0' <= r && r <= '9' })
}

func startsWith(s string, prefixes ...string) bool { return holds(strings.HasPrefix, s, prefixes) }
func endsWith(s string, suffixes ...string) bool   { return holds(strings.HasSuffix, s, suffixes) }
func contains(s string, parts ...string) bool      { return holds(strings.Contains, s, parts) }

func holds(test func(s, part string) bool, s string, parts []string) bool {
	for _, part := range parts {
		if test(s, part) {
			return true
		}
	}
	return false
}

// among reports whether word is in a list of words with spaces between them.
func among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }
