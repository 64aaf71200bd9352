package scala

import (
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Expr = Lambda | Expr1
//
// An Expr with underscores in it is a function of them, unless it is just one underscore.
func (p *parser) parseExpr() syntax.Node {
	defer p.Nest().Done()
	if p.atLambda() {
		return p.parseLambda(false)
	}
	outer := len(p.placeholders)
	x := p.parseExpr1()
	own := p.placeholders[outer:]
	if len(own) == 0 || isJust(x, own[0]) {
		return x
	}
	params := make([]syntax.Param, len(own))
	for i, use := range own {
		use.Name = "_$" + strconv.Itoa(i+1)
		params[i].Pattern = &syntax.Name{Range: use.Range, Name: use.Name}
	}
	p.placeholders = p.placeholders[:outer]
	return &syntax.Func{Range: x.Where(), Params: [][]syntax.Param{params}, Body: x}
}

// isJust reports whether x is the placeholder, perhaps with a type.
func isJust(x syntax.Node, placeholder *syntax.Name) bool {
	if typed, ok := x.(*syntax.Typed); ok {
		x = typed.X
	}
	return x == syntax.Node(placeholder)
}

// Expr1 = If | While | DoWhile | For | Try | 'throw' Expr | 'return' [Expr]
// | SimpleExpr '=' Expr | InfixExpr {'match' Cases} [Ascription]
func (p *parser) parseExpr1() syntax.Node {
	switch {
	case p.Is("if"):
		return p.parseIf()
	case p.Is("while"):
		return p.parseWhile()
	case p.Is("do"):
		return p.parseDoWhile()
	case p.Is("for"):
		return p.parseFor()
	case p.Is("try"):
		return p.parseTry()
	case p.Is("throw", "return"):
		return p.parseJump()
	}
	x := p.parseInfixExpr()
	if p.Is("=") {
		return p.parseAssignment(x)
	}
	for p.Accept("match") {
		cases := p.parseCases()
		x = &syntax.Match{Range: p.Since(x), X: x, Cases: cases}
	}
	if p.Accept(":") {
		return p.parseAscription(x)
	}
	return x
}

func (p *parser) parseAssignment(target syntax.Node) syntax.Node {
	p.checkTarget(target)
	p.Next()
	value := p.parseExpr()
	return &syntax.Assign{Range: p.Since(target), Targets: []syntax.Node{target}, Value: value}
}

func (p *parser) checkTarget(target syntax.Node) {
	switch target := target.(type) {
	case *syntax.Name:
		return
	case *syntax.Call:
		if !target.Infix {
			return
		}
	case *syntax.Select:
		if strings.Contains(p.Text(syntax.Range{Start: target.X.Where().End, End: target.Name.Start}), ".") {
			return
		}
		if word, ok := target.X.(*syntax.Name); ok { // vall x = 1, let x = 1
			p.Fail(word, vocab.Say("syntax.not-val", vocab.Code(word.Name)))
		}
	}
	p.Fail(target, vocab.Say("syntax.not-assignable"))
}

// Ascription = ':' ('_' '*' | Annotation {Annotation} | Type)
func (p *parser) parseAscription(x syntax.Node) syntax.Node {
	if p.Is("_") && isOperator(p.Peek(1), "*") {
		p.Next()
		p.Next()
		return &syntax.Star{Range: p.Since(x), X: x}
	}
	typed := &syntax.Typed{X: x}
	if !p.Is("@") {
		typed.Type = p.parseType()
	}
	for p.continues("@") {
		p.parseAnnotation()
	}
	typed.Range = p.Since(x)
	return typed
}

func (p *parser) atLambda() bool {
	if p.Is("implicit") {
		return p.Peek(1).Kind == parse.Name
	}
	return (p.Tok.Kind == parse.Name || p.Is("_", "(")) && p.Peek(p.Past(0)).Is("=>")
}

// atBlockLambda also knows `x: Type =>`, which needs no parentheses in a block.
func (p *parser) atBlockLambda() bool {
	if p.Tok.Kind != parse.Name && !p.Is("_") || !p.Peek(1).Is(":") {
		return p.atLambda()
	}
	for n := 2; ; n = p.Past(n) {
		if t := p.Peek(n); t.Is("=>", "=", ";", "}", "case") || t.Breaks > 0 || t.Kind == parse.EOF {
			return t.Is("=>")
		}
	}
}

// Lambda      = (Binder | '(' [Binding {',' Binding}] ')') '=>' Expr
// BlockLambda = (['implicit'] Binder [':' InfixType] | '(' [Binding {',' Binding}] ')') '=>' Statements
// Binding     = Binder [':' Type]
func (p *parser) parseLambda(inBlock bool) syntax.Node {
	start, params := p.Tok.Start, []syntax.Param{}
	binding := func(parseType func() string) {
		param := syntax.Param{Pattern: p.parseBinder()}
		if p.Accept(":") {
			param.Type = parseType()
		}
		params = append(params, param)
	}
	if p.Accept("implicit"); p.Accept("(") {
		p.List(")", func() { binding(p.parseType) })
	} else {
		binding(p.parseInfixType)
	}
	p.Expect("=>")
	lambda := &syntax.Func{Params: [][]syntax.Param{params}}
	if inBlock {
		lambda.Body = p.parseRestOfBlock()
	} else {
		lambda.Body = p.parseExpr()
	}
	lambda.Range = p.From(start)
	return lambda
}
