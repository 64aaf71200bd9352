package scala

import (
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Pattern = Pattern1 {'|' Pattern1}
func (p *parser) parsePattern() syntax.Node {
	defer p.Nest().Done()
	x := p.parsePattern1()
	for isOperator(p.Tok, "|") {
		op := p.Next()
		x = binary(x, op, p.parsePattern1())
	}
	return x
}

// Pattern1 = Pattern2 [':' CompoundType]
func (p *parser) parsePattern1() syntax.Node {
	x := p.parsePattern2()
	if p.Accept(":") {
		typ := p.parseCompoundType()
		return &syntax.Typed{Range: p.Since(x), X: unpinName(x), Type: typ}
	}
	return x
}

// Pattern2 = name '@' Pattern3 | Pattern3
func (p *parser) parsePattern2() syntax.Node {
	if !p.Peek(1).Is("@") {
		return p.parsePattern3()
	}
	name, at := p.parseBinder(), p.Next()
	x := p.parsePattern3()
	if _, ok := x.(*syntax.Star); ok {
		return &syntax.Star{Range: p.Since(name), X: name}
	}
	return binary(name, at, x)
}

// Pattern3 = SimplePattern {name SimplePattern}
func (p *parser) parsePattern3() syntax.Node {
	var chain operatorChain
	x := p.parseSimplePattern()
	for p.atName() && !isOperator(p.Tok, "|") && !p.Peek(1).Is("=", "=>", "<-", ":") {
		chain.push(x, p.Next(), binary)
		x = p.parseSimplePattern()
	}
	return chain.finish(x, binary)
}

// SimplePattern = '_' ['*'] | Literal | Interpolation | '(' Patterns ')' | Path [TypeArgs] ['(' Patterns ')']
func (p *parser) parseSimplePattern() syntax.Node {
	start := p.Tok.Start
	switch {
	case p.Is("_"):
		name := p.parseBinder()
		if isOperator(p.Tok, "*") {
			p.Next()
			return &syntax.Star{Range: p.From(start), X: name}
		}
		return name
	case p.atLiteral():
		return p.parseLiteral()
	case p.Tok.Kind == parse.StringStart:
		return p.parseInterpolation(p.parseBracedPattern)
	case p.Accept("("):
		var items []syntax.Node
		p.List(")", func() { items = append(items, p.parsePattern()) })
		return parenthesized(p.From(start), items)
	case p.Tok.Kind != parse.Name && p.Tok.Kind != parse.Operator && !p.Is("this"):
		p.Want(vocab.Say("syntax.a-pattern"))
	}
	path := p.parsePath()
	if p.Is("[") {
		p.parseTypeArgs()
	}
	if open := p.Tok.Start; p.Accept("(") {
		var args []syntax.Arg
		p.List(")", func() { args = append(args, syntax.Arg{Value: p.parsePattern()}) })
		return &syntax.Call{Range: p.From(start), Fn: path, Args: args, ArgList: p.From(open)}
	}
	// A name binds unless it is capitalised or in backquotes.
	first, _ := utf8.DecodeRuneInString(p.Text(path.Where()))
	if name, ok := path.(*syntax.Name); ok && first != '`' && !unicode.IsUpper(first) {
		return name
	}
	return &syntax.Pin{Range: path.Where(), X: path}
}

func (p *parser) parseBracedPattern() syntax.Node {
	p.Expect("{")
	x := p.parsePattern()
	p.Expect("}")
	return x
}

// Binder = name | '_'
func (p *parser) parseBinder() *syntax.Name {
	if p.Is("_") {
		return &syntax.Name{Range: p.Next().Range, Name: "_"}
	}
	return p.Name()
}

// unpinName makes a lone name bind, as it does in `val N = 3` and `for (N <- ns)`.
func unpinName(pattern syntax.Node) syntax.Node {
	if pin, ok := pattern.(*syntax.Pin); ok {
		if name, ok := pin.X.(*syntax.Name); ok {
			return name
		}
	}
	return pattern
}

// Cases = '{' Case {Case} '}'
// Case  = 'case' Pattern ['if' InfixExpr] '=>' Statements
func (p *parser) parseCases() (cases []syntax.Case) {
	p.Expect("{")
	for more := true; more; more = p.Is("case") {
		p.Expect("case")
		arm := syntax.Case{Pattern: p.parsePattern()}
		if p.Accept("if") {
			arm.Guard = p.parseInfixExpr()
		}
		p.Expect("=>")
		arm.Body = p.parseRestOfBlock()
		cases = append(cases, arm)
	}
	p.Expect("}")
	return cases
}
