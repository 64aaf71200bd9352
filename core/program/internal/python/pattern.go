package python

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// atMatch reports whether a line that starts with `match` ends with a colon, as no expression can.
func (p *parser) atMatch() bool {
	if !p.atWord("match") {
		return false
	}
	n := 1
	for p.Peek(n).Kind != parse.Newline && p.Peek(n).Kind != parse.EOF {
		n = p.Past(n)
	}
	return p.Peek(n - 1).Is(":")
}

// Match = 'match' Exprs ':' newline indent Case {Case} dedent
// Case  = 'case' Pattern {',' Pattern} ['if' NamedExpr] Suite
func (p *parser) parseMatch() syntax.Node {
	start := p.Next().Start
	match := &syntax.Match{X: p.parseTuple(p.parseItem)}
	p.Expect(":")
	for p.expectIndent(); p.Tok.Kind != parse.Dedent; {
		if !p.atWord("case") {
			p.Want(vocab.Code("case"))
		}
		p.Next()
		arm := syntax.Case{Pattern: p.parseTuple(p.parsePattern)}
		if p.Accept("if") {
			arm.Guard = p.parseNamedExpr()
		}
		arm.Body = p.parseSuite()
		match.Cases = append(match.Cases, arm)
	}
	p.Next()
	match.Range = p.From(start)
	return match
}

// Pattern = ClosedPattern {'|' ClosedPattern} ['as' name]
func (p *parser) parsePattern() syntax.Node {
	defer p.Nest().Done()
	x := p.parseClosedPattern()
	for p.Is("|") {
		x = p.binary(x, p.Next(), p.parseClosedPattern())
	}
	if as := p.Tok.Range; p.Accept("as") {
		name := p.Name()
		return &syntax.Binary{Range: p.Since(x), Op: "@", OpRange: as, X: name, Y: x}
	}
	return x
}

// ClosedPattern = Constant | ('*' | '**') name | '(' Patterns ')' | '[' Patterns ']' | '{' Entries '}' | NamePattern
func (p *parser) parseClosedPattern() syntax.Node {
	start := p.Tok.Start
	switch {
	case p.Is("*", "**"):
		double, name := p.Next().Is("**"), p.Name()
		return &syntax.Star{Range: p.From(start), X: name, Double: double}
	case p.Accept("("):
		return p.parseParenthesized(start, p.parsePattern)
	case p.Accept("["):
		return p.parseItems(start, syntax.List, nil, p.parsePattern)
	case p.Accept("{"):
		return p.parseItems(start, syntax.Dict, nil, p.parseEntryPattern)
	case p.Tok.Kind == parse.Name:
		return p.parseNamePattern()
	case p.Tok.Kind != parse.Literal && !p.Is("-"):
		p.Want(vocab.Say("syntax.a-pattern"))
	}
	x := p.parseBinary(precedenceOfSum)
	switch x := x.(type) {
	case *syntax.Literal:
		return x
	case *syntax.Unary:
		if number, ok := x.X.(*syntax.Literal); ok {
			return &syntax.Literal{Range: x.Range, Value: parse.Negate(number.Value)}
		}
	}
	return &syntax.Pin{Range: x.Where(), X: x}
}

// Entry = ClosedPattern ':' Pattern | '**' name
func (p *parser) parseEntryPattern() syntax.Node {
	if p.Is("**") {
		return p.parseClosedPattern()
	}
	key := p.parseClosedPattern()
	colon := p.Tok
	p.Expect(":")
	return p.binary(key, colon, p.parsePattern())
}

// NamePattern = name {'.' name} ['(' {[name '='] Pattern [',']} ')']
func (p *parser) parseNamePattern() syntax.Node {
	var path syntax.Node = p.Name()
	for p.Is(".") {
		path = p.parseSelect(path)
	}
	if open := p.Tok.Start; p.Accept("(") {
		var args []syntax.Arg
		p.List(")", func() { args = append(args, syntax.Arg{Name: p.parseArgumentName(), Value: p.parsePattern()}) })
		return &syntax.Call{Range: p.Since(path), Fn: path, Args: args, ArgList: p.From(open)}
	}
	if _, dotted := path.(*syntax.Select); dotted {
		return &syntax.Pin{Range: path.Where(), X: path}
	}
	return path
}
