package scala

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s scanner) scanNumber() {
	start, base := s.Pos, 10
	switch {
	case s.Skip("0x"), s.Skip("0X"):
		base = 16
	case s.Skip("0b"), s.Skip("0B"):
		base = 2
	}
	digits := s.Pos
	if base == 10 {
		s.SkipDigits()
		if s.Byte(0) == '.' && parse.IsDigit(s.Byte(1)) {
			s.Pos++
			s.SkipDigits()
		}
		s.SkipExponent()
	} else {
		s.SkipWhile(func(r rune) bool { return r == '_' || unicode.Is(unicode.ASCII_Hex_Digit, r) })
	}
	text := strings.ReplaceAll(s.Code[digits:s.Pos], "_", "")
	value, err := numberValue(text, base, strings.ToLower(s.SkipWhile(isWordPart)))
	if errors.Is(err, strconv.ErrRange) {
		value = syntax.Opaque{}
	} else if err != nil {
		s.Fail(s.From(start), vocab.Say("syntax.number", vocab.Code(s.Code[start:s.Pos])))
	}
	s.EmitLiteral(start, value)
}

func numberValue(digits string, base int, suffix string) (any, error) {
	switch {
	case suffix == "f":
		x, err := strconv.ParseFloat(digits, 32)
		return float32(x), err
	case suffix == "l" && base == 10 && digits == "9223372036854775808": // after a minus
		return syntax.Long(math.MinInt64), nil
	case suffix == "l" && base == 10:
		n, err := strconv.ParseInt(digits, 10, 64)
		return syntax.Long(n), err
	case suffix == "d", suffix == "" && base == 10 && strings.ContainsAny(digits, ".eE"):
		return strconv.ParseFloat(digits, 64)
	case suffix != "" && suffix != "l":
		return nil, strconv.ErrSyntax
	case base == 10:
		return strconv.ParseInt(digits, 10, 64)
	}
	// Hexadecimal and binary give the bits, so 0xFFFFFFFF is -1.
	bits, err := strconv.ParseUint(digits, base, 64)
	if suffix == "" && bits < 1<<32 {
		return int64(int32(bits)), err
	}
	return syntax.Long(bits), err
}

func (s scanner) scanCharOrSymbol() {
	start := s.Pos
	s.Pos++
	r, size := s.Rune()
	switch {
	case r == '\\':
		r = s.scanEscape()
	case isLetter(r) && s.Byte(size) != '\'':
		if s.SkipWhile(isWordPart); !s.closingQuoteAhead() {
			s.EmitLiteral(start, syntax.Symbol(s.Code[start+1:s.Pos]))
			return
		}
		s.Pos = start + 1 + size
	default:
		s.Pos += size
	}
	if !s.Skip("'") {
		s.Fail(syntax.Range{Start: start, End: start + 1}, vocab.Say("syntax.single-quotes"))
	}
	s.EmitLiteral(start, syntax.Char(r))
}

// closingQuoteAhead tells 'book.txt', a string in the wrong quotes, from the symbols 'a, 'b.
func (s scanner) closingQuoteAhead() bool {
	i := strings.IndexAny(s.Rest(), "'\"\r\n")
	return i >= 0 && s.Byte(i) == '\'' && !strings.Contains(" (,", s.Code[s.Pos+i-1:s.Pos+i])
}

func (s scanner) scanEscape() rune {
	start := s.Pos
	s.Pos++
	if i := strings.IndexByte(`btnfr"'\`, s.Byte(0)); i >= 0 {
		s.Pos++
		return rune("\b\t\n\f\r\"'\\"[i])
	}
	if r, ok := s.Octal(); ok {
		return r
	}
	if s.SkipWhile(func(r rune) bool { return r == 'u' }) != "" {
		if r, ok := s.CodePoint(4); ok {
			return r
		}
	} else if !s.AtLineEnd() {
		_, size := s.Rune()
		s.Pos += size
	}
	s.Fail(s.From(start), vocab.Say("syntax.escape", vocab.Code(s.Code[start:s.Pos])))
	return 0
}

// A quoting says how the inside of one string is read.
type quoting struct {
	opening syntax.Range
	quote   string // " or """
	prefix  string // the interpolator, if any
}

func (s scanner) scanOpeningQuote(start int) quoting {
	q := quoting{quote: `"`, prefix: s.Code[start:s.Pos]}
	if s.At(`"""`) {
		q.quote = `"""`
	}
	s.Skip(q.quote)
	q.opening = s.From(start)
	return q
}

func (s scanner) scanString() {
	q := s.scanOpeningQuote(s.Pos)
	text := s.scanText(q)
	s.Skip(q.quote)
	s.EmitLiteral(q.opening.Start, text)
}

// scanText scans up to the closing quote, or to the $ of an interpolated value.
func (s scanner) scanText(q quoting) string {
	long := len(q.quote) == 3
	escapes := q.prefix == "s" || q.prefix == "f" || q.prefix == "" && !long
	var text strings.Builder
	for {
		switch {
		case s.Done(), s.AtLineEnd() && !long:
			s.FailString(q.opening, q.quote)
		case s.At(q.quote) && !(long && s.At(`""""`)):
			return text.String()
		case q.prefix != "" && (s.At("$$") || s.At(`$"`)):
			text.WriteByte(s.Byte(1))
			s.Pos += 2
		case q.prefix != "" && s.At("$"):
			return text.String()
		case escapes && s.At(`\`):
			text.WriteRune(s.scanEscape())
		case !long && (s.At(`\"`) || s.At(`\\`)):
			text.WriteString(s.Rest()[:2])
			s.Pos += 2
		case s.SkipLineBreak():
			text.WriteByte('\n')
		default:
			text.WriteByte(s.Byte(0))
			s.Pos++
		}
	}
}

func (s scanner) scanInterpolated(start int) {
	q := s.scanOpeningQuote(start)
	s.Emit(parse.StringStart, start, q.prefix)
	for {
		start := s.Pos
		if text := s.scanText(q); text != "" {
			s.Emit(parse.StringText, start, text)
		}
		if s.Skip(q.quote) {
			s.Emit(parse.StringEnd, s.Pos-len(q.quote), q.quote)
			return
		}
		s.scanSplice()
	}
}

// scanSplice scans $name or ${block}.
func (s scanner) scanSplice() {
	dollar := s.Pos
	s.Pos++
	if depth := s.Depth(); s.At("{") {
		for s.Bracket(); s.Depth() > depth; {
			if !s.scanToken() {
				s.FailUnclosed()
			}
		}
		return
	}
	if r, _ := s.Rune(); !isLetter(r) {
		s.Fail(s.From(dollar), vocab.Say("syntax.dollar"))
	}
	name := s.SkipWhile(func(r rune) bool { return isWordPart(r) && r != '$' })
	s.Emit(parse.Name, dollar+1, name)
}

// atXML reports whether a tag starts here, where no comparison can stand.
func (s scanner) atXML() bool {
	if s.Byte(0) != '<' || !unicode.IsLetter(rune(s.Byte(1))) || len(s.Tokens) == 0 {
		return false
	}
	return s.Tokens[len(s.Tokens)-1].Is("=", "=>", "(", "{", ",", "yield", "else", "return")
}

// scanXML scans an XML literal as one opaque value, by counting its tags.
func (s scanner) scanXML() {
	start := s.Pos
	for depth := 0; s.Pos == start || depth > 0; {
		switch next := s.Byte(1); {
		case s.Done():
			s.Fail(syntax.Range{Start: start, End: start + 1}, vocab.Say("syntax.unclosed", vocab.Code("<"), vocab.Code("</…>")))
		case s.Skip("/>"):
			depth--
		case s.Skip("</"):
			s.SkipWhile(func(r rune) bool { return r != '>' })
			s.Skip(">")
			depth--
		case s.Skip("<"):
			if unicode.IsLetter(rune(next)) {
				depth++
			}
		default:
			s.Pos++
		}
	}
	s.EmitLiteral(start, syntax.Opaque{})
}
