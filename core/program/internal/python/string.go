package python

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
)

func isStringPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "t", "ur", "br", "rb", "fr", "rf", "tr", "rt":
		return true
	}
	return false
}

// A quoting says how the inside of one string is read.
type quoting struct {
	opening     syntax.Range
	quote       string
	raw, fields bool
}

// scanString scans a string whose prefix began at start.
func (s *scanner) scanString(start int) {
	prefix := strings.ToLower(s.Code[start:s.Pos])
	q := quoting{quote: s.Rest()[:1], raw: strings.Contains(prefix, "r"), fields: strings.ContainsAny(prefix, "ft")}
	if long := strings.Repeat(q.quote, 3); s.At(long) {
		q.quote = long
	}
	s.Skip(q.quote)
	q.opening = s.From(start)
	if q.fields {
		s.Emit(parse.StringStart, start, strings.Trim(prefix, "r"))
		s.scanInterpolated(q)
		return
	}
	text := s.scanText(q)
	var value any = text
	if strings.Contains(prefix, "b") {
		var data []byte
		for _, r := range text {
			data = append(data, byte(r))
		}
		value = syntax.Bytes(data)
	}
	s.Skip(q.quote)
	s.EmitLiteral(start, value)
}

// scanText scans up to the closing quote, or to the brace of a field.
func (s *scanner) scanText(q quoting) string {
	var text strings.Builder
	for {
		switch {
		case s.Done(), s.AtLineEnd() && len(q.quote) == 1:
			s.FailString(q.opening, q.quote)
		case s.At(q.quote):
			return text.String()
		case q.fields && (s.At("{{") || s.At("}}")):
			text.WriteByte(s.Byte(0))
			s.Pos += 2
		case q.fields && s.At("{"):
			return text.String()
		case s.Skip(`\`):
			text.WriteString(s.scanEscape(q))
		case s.SkipLineBreak():
			text.WriteByte('\n')
		default:
			text.WriteByte(s.Byte(0))
			s.Pos++
		}
	}
}

// scanEscape scans what follows a backslash. One that starts no escape stands for itself.
func (s *scanner) scanEscape(q quoting) string {
	start, c := s.Pos, s.Byte(0)
	if q.raw {
		_ = s.Skip(`\`) || s.Skip(q.quote[:1]) || s.SkipLineBreak()
		return s.Code[start-1 : s.Pos]
	}
	if s.SkipLineBreak() {
		return ""
	}
	if i := strings.IndexByte(`abfnrtv"'\`, c); i >= 0 {
		s.Pos++
		return "\a\b\f\n\r\t\v\"'\\"[i : i+1]
	}
	if r, ok := s.Octal(); ok {
		return string(r)
	}
	if i := strings.IndexByte("xuU", c); i >= 0 {
		s.Pos++
		if r, ok := s.CodePoint(2 << i); ok {
			return string(r)
		}
	}
	if s.Skip("N{") { // The brace of \N{BULLET} opens no field. The names are too many to carry.
		s.SkipWhile(func(r rune) bool { return isWordPart(r) || r == ' ' || r == '-' })
	}
	return s.Code[start-1 : s.Pos]
}

func (s *scanner) scanInterpolated(q quoting) {
	for {
		start := s.Pos
		if text := s.scanText(q); text != "" {
			s.Emit(parse.StringText, start, text)
		}
		if s.Skip(q.quote) {
			s.Emit(parse.StringEnd, s.Pos-len(q.quote), q.quote)
			return
		}
		s.scanField(q)
	}
}

// scanField scans {value!r:format}. What follows the value becomes StringText, around any fields of its own.
func (s *scanner) scanField(q quoting) {
	s.Bracket()
	depth := s.Depth()
	for s.skipSpace(); s.Depth() > depth || !s.At("}") && !s.At(":") && (!s.At("!") || s.At("!=")); s.skipSpace() {
		// A quote straight after a value closes the string: it is the brace that is missing.
		if last := s.Tokens[len(s.Tokens)-1]; s.Done() || s.At(q.quote) && last.Kind == parse.Name {
			s.FailUnclosed()
		}
		s.scanToken()
	}
	for {
		start := s.Pos
		for ; !s.At("{") && !s.At("}"); s.Pos++ {
			if s.Done() || s.At(q.quote) {
				s.FailUnclosed()
			}
		}
		if s.Pos > start {
			s.Emit(parse.StringText, start, s.Code[start:s.Pos])
		}
		if s.At("}") {
			break
		}
		s.scanField(q)
	}
	s.Bracket()
}

func isString(t parse.Token) bool {
	return t.Kind == parse.StringStart || t.Kind == parse.Literal && strings.ContainsAny(t.Text, `"'`)
}

// Strings = (string | start {text | Field} end) {Strings}
func (p *parser) parseStrings() syntax.Node {
	start, joined, bytes := p.Tok.Start, &syntax.Interpolation{}, false
	for isString(p.Tok) {
		token := p.Next()
		if token.Kind == parse.Literal {
			text, ok := token.Value.(string)
			if data, isBytes := token.Value.(syntax.Bytes); isBytes {
				text = string(data)
			}
			joined.Parts, bytes = append(joined.Parts, syntax.Part{Text: text}), bytes || !ok
			continue
		}
		for joined.Prefix = token.Text; p.Tok.Kind != parse.StringEnd; {
			if p.Tok.Kind == parse.StringText {
				joined.Parts = append(joined.Parts, syntax.Part{Text: p.Next().Text})
			} else {
				joined.Parts = append(joined.Parts, p.parseField()...)
			}
		}
		p.Next()
	}
	if joined.Range = p.From(start); joined.Prefix != "" {
		return joined
	}
	var text strings.Builder
	for _, part := range joined.Parts {
		text.WriteString(part.Text)
	}
	if bytes {
		return &syntax.Literal{Range: joined.Range, Value: syntax.Bytes(text.String())}
	}
	return &syntax.Literal{Range: joined.Range, Value: text.String()}
}

// Field = '{' Value ['='] [text {Field | text}] '}'
//
// One with fields in its format, as in {x:{width}}, is read as "{:{}}".format(x, width).
func (p *parser) parseField() (parts []syntax.Part) {
	defer p.Nest().Done()
	brace := p.Next()
	field := syntax.Part{X: p.parseValue()}
	if p.Accept("=") {
		parts = append(parts, syntax.Part{Text: p.Text(syntax.Range{Start: brace.End, End: p.Tok.Start})})
		field.Format = "!r"
	}
	if p.Tok.Kind == parse.StringText {
		field.Format = p.Next().Text
	}
	args := []syntax.Arg{{Value: field.X}}
	for start := p.Tok.Start; p.Is("{"); start = p.Tok.Start {
		inner := p.parseField()
		args = append(args, syntax.Arg{Value: &syntax.Interpolation{Range: p.From(start), Prefix: "f", Parts: inner}})
		if field.Format += "{}"; p.Tok.Kind == parse.StringText {
			field.Format += p.Next().Text
		}
	}
	if p.Expect("}"); len(args) > 1 {
		template, name := &syntax.Literal{Range: brace.Range, Value: "{" + field.Format + "}"}, &syntax.Name{Range: brace.Range, Name: "format"}
		method := &syntax.Select{Range: brace.Range, X: template, Name: name}
		field = syntax.Part{X: &syntax.Call{Range: p.Since(brace), Fn: method, Args: args, ArgList: p.Since(brace)}}
	}
	return append(parts, field)
}
