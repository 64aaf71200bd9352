// Package parse holds what the Scala and Python parsers have in common: tokens,
// the matching of brackets, a cursor over tokens, errors and limits.
//
// A parser works in offsets into the Source's code, and gives up at its first error
// by panicking. Run recovers, and moves all offsets into the user's text.
package parse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Kind is a kind of token.
type Kind uint8

const (
	EOF     Kind = iota
	Keyword      // a reserved word, or punctuation
	Name
	Operator // a Scala name made of symbols
	Literal
	// An interpolated string is StringStart, then StringText tokens among the
	// tokens of its values, then StringEnd.
	StringStart
	StringText
	StringEnd
	// Python's layout.
	Newline
	Indent
	Dedent
)

// A Token is one word or sign.
type Token struct {
	syntax.Range
	Text  string
	Value any // of a Literal
	Close int // for an opening bracket, the index of the token that closes it
	Kind  Kind
	// Breaks counts the line breaks before a Scala token, where they may end a statement.
	Breaks uint8
}

// A Scanner collects the tokens of Code.
type Scanner struct {
	Code   string
	Pos    int
	Tokens []Token

	src  *syntax.Source
	open []int // the brackets not yet closed, as indexes into Tokens
}

// Fail gives up with an error at r.
func (s *Scanner) Fail(r syntax.Range, message vocab.Message) {
	panic(s.src.Error(s.src.Code().Origin(r), message))
}

// From returns the range from start to the current position.
func (s *Scanner) From(start int) syntax.Range { return syntax.Range{Start: start, End: s.Pos} }

// Rest returns the code that has not been scanned.
func (s *Scanner) Rest() string { return s.Code[s.Pos:] }

// Done reports whether all the code has been scanned.
func (s *Scanner) Done() bool { return s.Pos >= len(s.Code) }

// Byte returns the byte n places ahead, or 0 past the end.
func (s *Scanner) Byte(n int) byte {
	if s.Pos+n >= len(s.Code) {
		return 0
	}
	return s.Code[s.Pos+n]
}

// Rune returns the next character and its size.
func (s *Scanner) Rune() (rune, int) { return utf8.DecodeRuneInString(s.Rest()) }

// At reports whether text comes next.
func (s *Scanner) At(text string) bool { return strings.HasPrefix(s.Rest(), text) }

// Skip passes over text if it comes next.
func (s *Scanner) Skip(text string) bool {
	at := s.At(text)
	if at {
		s.Pos += len(text)
	}
	return at
}

// SkipWhile passes over the characters that satisfy ok, and returns them.
func (s *Scanner) SkipWhile(ok func(rune) bool) string {
	start := s.Pos
	for r, size := s.Rune(); size > 0 && ok(r); r, size = s.Rune() {
		s.Pos += size
	}
	return s.Code[start:s.Pos]
}

// AtLineEnd reports whether a line break or the end of the code comes next.
func (s *Scanner) AtLineEnd() bool { return s.Done() || s.Byte(0) == '\n' || s.Byte(0) == '\r' }

// SkipLineBreak passes over one line break of any convention.
func (s *Scanner) SkipLineBreak() bool { return s.Skip("\r\n") || s.Skip("\n") || s.Skip("\r") }

// SkipToLineEnd passes over the rest of the line, but not its break.
func (s *Scanner) SkipToLineEnd() {
	for !s.AtLineEnd() {
		s.Pos++
	}
}

// Emit adds a token that runs from start to the current position.
func (s *Scanner) Emit(kind Kind, start int, text string) *Token {
	s.Tokens = append(s.Tokens, Token{Range: s.From(start), Kind: kind, Text: text})
	return &s.Tokens[len(s.Tokens)-1]
}

// EmitLiteral adds a Literal that runs from start to the current position.
func (s *Scanner) EmitLiteral(start int, value any) {
	s.Emit(Literal, start, s.Code[start:s.Pos]).Value = value
}

// Depth returns the number of open brackets.
func (s *Scanner) Depth() int { return len(s.open) }

// Bracket scans a bracket, if one comes next, and pairs it with its partner.
func (s *Scanner) Bracket() bool {
	i := strings.IndexByte("([{)]}", s.Byte(0))
	if i < 0 {
		return false
	}
	s.Pos++
	token := s.Emit(Keyword, s.Pos-1, s.Code[s.Pos-1:s.Pos])
	if i < 3 {
		if s.open = append(s.open, len(s.Tokens)-1); len(s.open) > syntax.MaxNesting {
			s.Fail(token.Range, tooDeep())
		}
		return true
	}
	opens := func(index int) bool { return s.Tokens[index].Text[0] == "([{"[i-3] }
	if !slices.ContainsFunc(s.open, opens) {
		s.Fail(token.Range, vocab.Say("syntax.unopened", vocab.Code(token.Text)))
	}
	last := s.open[len(s.open)-1]
	if !opens(last) {
		s.FailUnclosed()
	}
	s.Tokens[last].Close, s.open = len(s.Tokens)-1, s.open[:len(s.open)-1]
	return true
}

// FailUnclosed gives up at the innermost open bracket.
func (s *Scanner) FailUnclosed() {
	token := s.Tokens[s.open[len(s.open)-1]]
	closer := ")]}"[strings.Index("([{", token.Text)]
	s.Fail(token.Range, vocab.Say("syntax.unclosed", vocab.Code(token.Text), vocab.Code(rune(closer))))
}

// FailString gives up at the opening quote of a string that does not end.
func (s *Scanner) FailString(opening syntax.Range, quote string) {
	s.Fail(opening, vocab.Say("syntax.unclosed-string", vocab.Code(quote)))
}

// FailCharacter gives up at the next character, which starts no token.
func (s *Scanner) FailCharacter() {
	r, size := s.Rune()
	if r == utf8.RuneError {
		s.Fail(syntax.Range{Start: s.Pos, End: s.Pos + size}, vocab.Say("syntax.encoding"))
	}
	shown := string(r)
	if !unicode.IsPrint(r) {
		shown = fmt.Sprintf("U+%04X", r)
	}
	s.Fail(syntax.Range{Start: s.Pos, End: s.Pos + size}, vocab.Say("syntax.character", vocab.Code(shown)))
}

// IsDigit reports whether r is one of 0 to 9.
func IsDigit[C rune | byte](r C) bool { return '0' <= r && r <= '9' }

// SkipDigits passes over digits and the underscores between them.
func (s *Scanner) SkipDigits() { s.SkipWhile(func(r rune) bool { return IsDigit(r) || r == '_' }) }

// SkipExponent passes over the e-3 of 1e-3.
func (s *Scanner) SkipExponent() {
	sign := 0
	if s.Byte(1) == '+' || s.Byte(1) == '-' {
		sign = 1
	}
	if s.Byte(0)|0x20 == 'e' && IsDigit(s.Byte(1+sign)) {
		s.Pos += 1 + sign
		s.SkipDigits()
	}
}

// CodePoint scans the digits of an escape such as \u00e9: exactly count of them, in base 16.
func (s *Scanner) CodePoint(count int) (rune, bool) {
	if len(s.Rest()) < count {
		return 0, false
	}
	n, err := strconv.ParseUint(s.Rest()[:count], 16, 31)
	if err != nil {
		return 0, false
	}
	s.Pos += count
	return rune(n), true
}

// Octal scans the one to three digits of an escape such as \001.
func (s *Scanner) Octal() (r rune, ok bool) {
	for n := 0; n < 3 && '0' <= s.Byte(0) && s.Byte(0) <= '7'; n++ {
		r, ok = r*8+rune(s.Byte(0)-'0'), true
		s.Pos++
	}
	return r, ok
}
