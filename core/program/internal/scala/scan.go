package scala

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type scanner struct{ *parse.Scanner }

func scan(base *parse.Scanner) {
	s := scanner{base}
	if s.At("#!") {
		s.SkipToLineEnd()
	}
	for s.scanToken() {
	}
	if s.Depth() == 0 {
		keepSeparators(s.Tokens)
	}
}

// scanToken scans one token, or all those of an interpolated string. It returns false at the end.
func (s scanner) scanToken() bool {
	breaks := s.skipSpace()
	if s.Done() {
		return false
	}
	start, first := s.Pos, len(s.Tokens)
	switch r, _ := s.Rune(); {
	case s.Bracket():
	case parse.IsDigit(r), r == '.' && parse.IsDigit(s.Byte(1)):
		s.scanNumber()
	case r == '.', r == ',', r == ';':
		s.Pos++
		s.Emit(parse.Keyword, start, string(r))
	case r == '"':
		s.scanString()
	case r == '\'':
		s.scanCharOrSymbol()
	case r == '`':
		s.scanBackquoted()
	case isLetter(r):
		s.scanWord()
	case s.atXML():
		s.scanXML()
	case isSymbol(r):
		s.scanOperator()
	default:
		s.FailCharacter()
	}
	// A list may end with a comma only at the end of a line.
	if t := s.Tokens[first]; breaks == 0 && t.Is(")", "]", "}") && s.Tokens[first-1].Is(",") {
		s.Fail(t.Range, vocab.Say("syntax.got-want", vocab.Code(t.Text), vocab.Say("syntax.an-item")))
	}
	s.Tokens[first].Breaks = breaks
	return true
}

// skipSpace passes over spaces and comments. It returns 1 if they hold a line break,
// and 2 if they hold an empty line.
func (s scanner) skipSpace() (breaks uint8) {
	empty := false
	for {
		switch {
		case s.Skip(" "), s.Skip("\t"), s.Skip("\f"):
		case s.SkipLineBreak():
			if breaks = max(breaks, 1); empty {
				breaks = 2
			}
			empty = true
		case s.At("//"):
			s.SkipToLineEnd()
			empty = false
		case s.At("/*"):
			if strings.ContainsAny(s.skipComment(), "\r\n") {
				breaks = max(breaks, 1)
			}
			empty = false
		default:
			return breaks
		}
	}
}

// skipComment passes over a block comment, in which others may nest, and returns it.
func (s scanner) skipComment() string {
	start := s.Pos
	s.Pos += len("/*")
	for depth := 1; depth > 0; {
		switch {
		case s.Done():
			s.Fail(syntax.Range{Start: start, End: start + 2}, vocab.Say("syntax.unclosed", vocab.Code("/*"), vocab.Code("*/")))
		case s.Skip("/*"):
			depth++
		case s.Skip("*/"):
			depth--
		default:
			s.Pos++
		}
	}
	return s.Code[start:s.Pos]
}

func isLetter(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) }

func isWordPart(r rune) bool { return isLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func isSymbol(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune(`!#%&*+-/:<=>?@\^|~`, r)
	}
	return r != utf8.RuneError && unicode.In(r, unicode.Sm, unicode.So)
}

func (s scanner) skipSymbols() {
	s.SkipWhile(func(r rune) bool { return isSymbol(r) && !s.At("//") && !s.At("/*") })
}

func (s scanner) scanWord() {
	start := s.Pos
	if word := s.SkipWhile(isWordPart); len(word) > 1 && strings.HasSuffix(word, "_") {
		s.skipSymbols() // unary_!, name_=
	}
	switch word := s.Code[start:s.Pos]; word {
	case "true", "false":
		s.EmitLiteral(start, word == "true")
	case "null":
		s.EmitLiteral(start, nil)
	case "_", "abstract", "case", "catch", "class", "def", "do", "else", "extends", "final", "finally",
		"for", "forSome", "if", "implicit", "import", "lazy", "match", "new", "object", "override",
		"package", "private", "protected", "return", "sealed", "super", "this", "throw", "trait",
		"try", "type", "val", "var", "while", "with", "yield":
		s.Emit(parse.Keyword, start, word)
	default:
		if s.At(`"`) {
			s.scanInterpolated(start)
		} else {
			s.Emit(parse.Name, start, word)
		}
	}
}

func (s scanner) scanOperator() {
	start := s.Pos
	s.skipSymbols()
	switch op := s.Code[start:s.Pos]; op {
	case "⇒":
		s.Emit(parse.Keyword, start, "=>")
	case "←":
		s.Emit(parse.Keyword, start, "<-")
	case "→":
		s.Emit(parse.Operator, start, "->")
	case ":", "=", "=>", "<-", "<:", "<%", ">:", "#", "@":
		s.Emit(parse.Keyword, start, op)
	default:
		s.Emit(parse.Operator, start, op)
	}
}

func (s scanner) scanBackquoted() {
	start := s.Pos
	s.Pos++
	name := s.SkipWhile(func(r rune) bool { return r != '`' && !s.AtLineEnd() })
	if name == "" || !s.Skip("`") {
		s.Pos = start
		s.FailCharacter()
	}
	s.Emit(parse.Name, start, name)
}

// keepSeparators clears the line breaks that cannot end a statement: those inside ( ) or [ ],
// those between `case` and its arrow, and those next to a token that needs a neighbour.
func keepSeparators(tokens []parse.Token) {
	regions := []string{"{"}
	for i := range tokens {
		t, region := &tokens[i], regions[len(regions)-1]
		if i == 0 || region != "{" || !endsStatement(tokens[i-1]) || !startsStatement(*t) {
			t.Breaks = 0
		}
		switch {
		case t.Is("(", "[", "{"), t.Is("case") && i+1 < len(tokens) && !tokens[i+1].Is("class", "object"):
			regions = append(regions, t.Text)
		case t.Is("=>", "<-") && region == "case":
			regions = regions[:len(regions)-1]
		case t.Is(")", "]", "}"):
			for regions[len(regions)-1] == "case" {
				regions = regions[:len(regions)-1]
			}
			regions = regions[:len(regions)-1]
		}
	}
}

func endsStatement(t parse.Token) bool {
	return t.Kind != parse.Keyword || t.Is("this", "return", "type", "_", ")", "]", "}")
}

func startsStatement(t parse.Token) bool {
	if t.Kind == parse.Operator {
		// As in Scala 3, a line that starts with && or ++ continues the one above.
		return isPrefixOperator(t) || t.Text == "???" || t.Text == "::"
	}
	return !t.Is("catch", "else", "extends", "finally", "forSome", "match", "with", "yield",
		",", ".", ";", ":", "=", "=>", "<-", "<:", "<%", ">:", "#", "[", ")", "]", "}")
}

func isPrefixOperator(t parse.Token) bool {
	return t.Kind == parse.Operator && len(t.Text) == 1 && strings.Contains("+-!~", t.Text)
}
