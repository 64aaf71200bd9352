package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxSearches bounds the work on a query that was computed, and so is nowhere in the program.
const maxSearches = 200

// place finds each token in the program. It follows the program's text for as long as that agrees,
// and where something else was put in, as by an f-string, searches for where they agree again.
func place(tokens []token, text Text) {
	program := text.Program[:min(text.At.End, len(text.Program))]
	from := min(text.At.Start, len(program))
	lines := lineCounter{program, vocab.Span{Line: 1, Column: 1}}
	cursor, searches := -1, 0
	for i := range tokens {
		t := &tokens[i]
		t.at = text.At
		if t.source == "" {
			if i > 0 {
				t.at = tokens[i-1].at
			}
			continue
		}
		start, stop := -1, 0
		if cursor >= 0 {
			start, stop = matchToken(program, cursor, t.source)
		}
		if start < 0 && searches < maxSearches {
			searches++
			start, stop = search(program, from, cursor, tokens[i:])
		}
		switch {
		case start >= 0:
			t.at, cursor = lines.span(start, stop), stop
		case cursor >= 0 && skipFiller(program, cursor) < len(program): // at what was put in its stead
			start = skipFiller(program, cursor)
			_, size := utf8.DecodeRuneInString(program[start:])
			t.at = lines.span(start, start+size)
		}
	}
}

// search finds where the next few tokens stand together: onwards from the last that was found, or else in the call,
// or else as late as may be before it. The more of them agree, the better.
func search(program string, call, cursor int, tokens []token) (start, stop int) {
	const enough = 12
	best, first := 0, tokens[0].source
	start = -1
	for offset, tries := 0, 0; tries < 2000; tries++ {
		found := strings.Index(program[offset:], first)
		if found < 0 {
			break
		}
		offset += found
		score := 4 * agreeing(program, offset, tokens[:min(enough, len(tokens))])
		switch {
		case cursor >= 0 && offset >= cursor && offset-cursor < 200:
			score += 4*enough - 6 - (offset-cursor)/100
		case offset >= call:
			score += 2
		}
		if score > best || score == best && offset < call && start < cursor || score == best && offset < call && cursor < 0 {
			best, start = score, offset
		}
		offset += len(first)
	}
	// One word by itself proves little, unless it is close by or in the call.
	if start < 0 || best <= 4 && len(tokens) > 2 {
		return -1, 0
	}
	return start, start + len(first)
}

// agreeing counts the tokens that follow one another from an offset, and is 0 in the middle of a word.
func agreeing(program string, offset int, tokens []token) int {
	if before, _ := utf8.DecodeLastRuneInString(program[:offset]); tokens[0].kind == word && isWordStart(before) {
		return 0
	}
	for i, t := range tokens {
		start, stop := matchToken(program, offset, t.source)
		if start < 0 || t.source == "" {
			return i
		}
		offset = stop
	}
	return len(tokens)
}

// matchToken finds a token right at an offset, but for filler before it and escapes in it. The start is -1 if it is not there.
func matchToken(program string, offset int, source string) (start, stop int) {
	for start = offset; start < len(program); {
		stop = start
		matched := 0
		for ; matched < len(source) && stop < len(program); stop++ {
			if program[stop] == source[matched] {
				matched++
			} else if program[stop] != '\\' || matched == 0 {
				break
			}
		}
		if matched == len(source) && (wordLength(source) == 0 || wordLength(program[stop:]) == 0) {
			return start, stop
		}
		filler := fillerLength(program[start:])
		if filler == 0 {
			break
		}
		start += filler
	}
	return -1, 0
}

func skipFiller(program string, offset int) int {
	for length := 1; length > 0; offset += length {
		length = fillerLength(program[offset:])
	}
	return offset
}

// fillerLength measures what may lie between two tokens in a program: space, a comment, a margin, or the seam of two strings.
func fillerLength(text string) int {
	switch {
	case text == "":
		return 0
	case strings.HasPrefix(text, `\n`) || strings.HasPrefix(text, `\t`):
		return 2
	case strings.HasPrefix(text, "--"):
		return strings.IndexByte(text, '\n') + 1
	case strings.HasPrefix(text, "/*"):
		return commentLength(text)
	case strings.IndexByte(" \t\r\n|\\\"'+", text[0]) >= 0:
		return 1
	}
	return 0
}

// A lineCounter gives offsets their lines and columns, quickly if they come in order.
type lineCounter struct {
	text string
	last vocab.Span
}

func (c *lineCounter) span(start, stop int) vocab.Span {
	if start < c.last.Start {
		c.last = vocab.Span{Line: 1, Column: 1}
	}
	passed := c.text[c.last.Start:start]
	if newline := strings.LastIndexByte(passed, '\n'); newline >= 0 {
		c.last.Line += strings.Count(passed, "\n")
		c.last.Column, passed = 1, passed[newline+1:]
	}
	c.last.Column += utf8.RuneCountInString(passed)
	c.last.Start, c.last.End = start, stop
	return c.last
}
