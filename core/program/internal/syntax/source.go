package syntax

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Source is the text of a program. It turns byte offsets into lines and columns.
type Source struct {
	// Text is what the user typed or pasted. Every Range in a tree points into it.
	Text string

	excerpt    Excerpt // the code in Text
	lineStarts []int
	// runeCounts holds the characters before each stride of bytes, so that a column in a very long line is found at once.
	runeCounts []int
}

const stride = 256

func countRunes(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (s *Source) runesBefore(offset int) int {
	return s.runeCounts[offset/stride] + countRunes(s.Text[offset/stride*stride:offset])
}

// NewSource returns a Source that is all code.
func NewSource(text string) *Source {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	counts := []int{0}
	for i := 0; (i+1)*stride <= len(text); i++ {
		counts = append(counts, counts[i]+countRunes(text[i*stride:(i+1)*stride]))
	}
	return &Source{Text: text, excerpt: whole(text), lineStarts: starts, runeCounts: counts}
}

// WithCode returns a Source of the same text, in which a parser reads only code.
func (s *Source) WithCode(code Excerpt) *Source {
	return &Source{Text: s.Text, excerpt: code, lineStarts: s.lineStarts, runeCounts: s.runeCounts}
}

// Code returns what a parser reads.
func (s *Source) Code() Excerpt { return s.excerpt }

// Line returns the line, from 1, that holds the byte at offset.
func (s *Source) Line(offset int) int { return sort.SearchInts(s.lineStarts, offset+1) }

// Span returns where n, which may be a plain Range, stands in the text.
func (s *Source) Span(n Node) vocab.Span {
	r := n.Where()
	line := s.Line(r.Start)
	before := strings.TrimPrefix(s.Text[s.lineStarts[line-1]:r.Start], "\uFEFF")
	return vocab.Span{Start: r.Start, End: r.End, Line: line, Column: s.runesBefore(r.Start) - s.runesBefore(r.Start-len(before)) + 1}
}

// Of returns the code of n, which may be a plain Range, without any prompts or
// other debris that were pasted in the middle of it.
func (s *Source) Of(n Node) string { return s.excerpt.within(n.Where()) }

// Error returns an error at n, which may be a plain Range.
func (s *Source) Error(n Node, message vocab.Message) *Error {
	return &Error{Span: s.Span(n), Message: message}
}

// An Error is something wrong at one place in a program.
type Error struct {
	Span    vocab.Span
	Message vocab.Message
}

// Error is for logs and tests. People read the Message through a catalog.
func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: %s %v", e.Span.Line, e.Span.Column, e.Message.Key, e.Message.Args)
}
