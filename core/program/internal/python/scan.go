package python

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type scanner struct {
	*parse.Scanner
	indents []int // the columns of the open blocks
}

func scan(base *parse.Scanner) {
	s := &scanner{Scanner: base, indents: []int{0}}
	for !s.Done() {
		s.scanLine()
	}
	for range s.indents[1:] {
		s.Emit(parse.Dedent, s.Pos, "")
	}
}

// scanLine scans one logical line, which brackets and backslashes may spread over several.
func (s *scanner) scanLine() {
	const tabStop = 8
	column := 0
	for _, r := range s.SkipWhile(isSpace) {
		switch r {
		case ' ':
			column++
		case '\t':
			column += tabStop - column%tabStop
		}
	}
	if s.skipSpace(); !s.AtLineEnd() {
		s.indentTo(column)
		for ; !s.AtLineEnd(); s.skipSpace() {
			s.scanToken()
		}
		s.Emit(parse.Newline, s.Pos, "")
	}
	s.SkipLineBreak()
}

func (s *scanner) indentTo(column int) {
	if column > s.indents[len(s.indents)-1] {
		s.indents = append(s.indents, column)
		s.Emit(parse.Indent, s.Pos, "")
	}
	for column < s.indents[len(s.indents)-1] {
		s.indents = s.indents[:len(s.indents)-1]
		s.Emit(parse.Dedent, s.Pos, "")
	}
	if column != s.indents[len(s.indents)-1] {
		s.Fail(s.From(s.Pos), vocab.Say("syntax.indentation"))
	}
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\f' }

// skipSpace passes over spaces, comments, and the line breaks that do not end a logical line.
func (s *scanner) skipSpace() {
	for {
		s.SkipWhile(isSpace)
		switch start := s.Pos; {
		case s.At("#"):
			s.SkipToLineEnd()
		case s.Skip(`\`):
			// Web pages often leave a space after the backslash.
			if s.SkipWhile(isSpace); !s.AtLineEnd() {
				s.Pos = start
				return
			}
			s.SkipLineBreak()
		case s.Depth() == 0 || !s.SkipLineBreak():
			return
		}
	}
}

func (s *scanner) scanToken() {
	switch r, _ := s.Rune(); {
	case s.Bracket():
	case parse.IsDigit(r), r == '.' && parse.IsDigit(s.Byte(1)):
		s.scanNumber()
	case r == '"', r == '\'':
		s.scanString(s.Pos)
	case r == '_', unicode.IsLetter(r):
		s.scanWord()
	default:
		s.scanOperator()
	}
}

func isWordPart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (s *scanner) scanWord() {
	start := s.Pos
	switch word := s.SkipWhile(isWordPart); word {
	case "True", "False":
		s.EmitLiteral(start, word == "True")
	case "None":
		s.EmitLiteral(start, nil)
	case "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except",
		"finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not",
		"or", "pass", "raise", "return", "try", "while", "with", "yield":
		s.Emit(parse.Keyword, start, word)
	default:
		if (s.At(`"`) || s.At("'")) && isStringPrefix(word) {
			s.scanString(start)
		} else {
			s.Emit(parse.Name, start, word)
		}
	}
}

func (s *scanner) scanOperator() {
	start := s.Pos
	for size := min(3, len(s.Rest())); size > 0; size-- {
		switch op := s.Rest()[:size]; op {
		case "...":
			s.Skip(op)
			s.EmitLiteral(start, syntax.Opaque{})
			return
		case "**=", "//=", ">>=", "<<=", "+=", "-=", "*=", "/=", "%=", "@=", "&=", "|=", "^=", ":=",
			"**", "//", ">>", "<<", "<=", ">=", "==", "!=", "<>", "->",
			"+", "-", "*", "/", "%", "@", "&", "|", "^", "~", "<", ">", "=", ",", ":", ";", ".", "`":
			s.Skip(op)
			s.Emit(parse.Keyword, start, op)
			return
		}
	}
	s.FailCharacter()
}

func (s *scanner) scanNumber() {
	start := s.Pos
	if s.At("0") && strings.IndexByte("xXoObB", s.Byte(1)) >= 0 {
		s.Pos += 2
		s.SkipWhile(func(r rune) bool { return r == '_' || unicode.Is(unicode.ASCII_Hex_Digit, r) })
	} else {
		if s.SkipDigits(); s.Skip(".") {
			s.SkipDigits()
		}
		s.SkipExponent()
	}
	digits := s.Code[start:s.Pos]
	var value any
	var err error
	switch suffix := s.SkipWhile(isWordPart); suffix {
	case "and", "else", "for", "if", "in", "is", "not", "or": // 1if x else 2
		s.Pos -= len(suffix)
		fallthrough
	case "", "l", "L":
		value, err = number(digits)
	case "j", "J":
		value = syntax.Opaque{}
	default:
		err = strconv.ErrSyntax
	}
	if errors.Is(err, strconv.ErrRange) {
		value = syntax.Opaque{}
	} else if err != nil {
		s.Fail(s.From(start), vocab.Say("syntax.number", vocab.Code(s.Code[start:s.Pos])))
	}
	s.EmitLiteral(start, value)
}

// number reads an integer of any likely size, or a float.
func number(digits string) (any, error) {
	const mostDigits = 4300
	small, err := strconv.ParseInt(digits, 0, 64)
	if errors.Is(err, strconv.ErrRange) && len(digits) <= mostDigits && !strings.Contains(digits, ".") {
		if large, ok := new(big.Int).SetString(digits, 0); ok {
			return large, nil
		}
	} else if err == nil || !strings.ContainsAny(digits, ".eE") && errors.Is(err, strconv.ErrRange) {
		return small, err
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(digits, "_", ""), 64)
	if errors.Is(err, strconv.ErrRange) {
		return x, nil // infinity
	}
	return x, err
}
