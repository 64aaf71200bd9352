package python

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Compound = If | While | For | Try | With | Match | Definition
//
// It returns nil if none of them comes next.
func (p *parser) parseCompound() syntax.Node {
	switch p.skipAsync(); {
	case p.Is("if"):
		return p.parseIf()
	case p.Is("while"):
		return p.parseWhile()
	case p.Is("for"):
		return p.parseFor()
	case p.Is("try"):
		return p.parseTry()
	case p.Is("with"):
		return p.parseWith()
	case p.Is("def", "class", "@"):
		return p.parseDefinition()
	case p.atMatch():
		return p.parseMatch()
	}
	return nil
}

// Suite = ':' (Line | newline indent Statements dedent)
func (p *parser) parseSuite() *syntax.Block {
	p.Expect(":")
	var stmts []syntax.Node
	start := p.Tok.Start
	if p.Tok.Kind == parse.Newline {
		p.expectIndent()
		start = p.Tok.Start
		stmts = p.parseStatements()
		p.Next()
	} else {
		stmts = p.parseLine()
	}
	return &syntax.Block{Range: p.From(start), Stmts: stmts}
}

func (p *parser) expectIndent() {
	if p.expectNewline(); p.Tok.Kind != parse.Indent {
		p.Want(vocab.Say("syntax.more-indentation"))
	}
	p.Next()
}

// parseClause reads `keyword Suite`, or returns nil if the keyword does not come next.
func (p *parser) parseClause(keyword string) syntax.Node {
	if !p.Accept(keyword) {
		return nil
	}
	return p.parseSuite()
}

// If = 'if' NamedExpr Suite {'elif' NamedExpr Suite} ['else' Suite]
func (p *parser) parseIf() syntax.Node {
	var arms []*syntax.If
	for more := true; more; more = p.Is("elif") {
		arms = append(arms, &syntax.If{Range: p.Next().Range, Cond: p.parseNamedExpr(), Then: p.parseSuite()})
	}
	return p.ElseIfs(arms, p.parseClause("else"))
}

// While = 'while' NamedExpr Suite ['else' Suite]
func (p *parser) parseWhile() syntax.Node {
	start := p.Next().Start
	loop := &syntax.While{Cond: p.parseNamedExpr(), Body: p.parseSuite(), Else: p.parseClause("else")}
	loop.Range = p.From(start)
	return loop
}

// For = 'for' Targets 'in' Exprs Suite ['else' Suite]
func (p *parser) parseFor() syntax.Node {
	start, target := p.Next().Start, p.parseTuple(p.parseTarget)
	p.Expect("in")
	clauses := []syntax.Clause{{Target: target, X: frozen(p.parseExprs())}}
	loop := &syntax.For{Clauses: clauses, Body: p.parseSuite(), Else: p.parseClause("else")}
	loop.Range = p.From(start)
	return loop
}

// Try = 'try' Suite {Except} ['else' Suite] ['finally' Suite]
func (p *parser) parseTry() syntax.Node {
	start := p.Next().Start
	try := &syntax.Try{Body: p.parseSuite()}
	if !p.Is("except", "finally") {
		p.Want(vocab.Say("syntax.either", vocab.Code("except"), vocab.Code("finally")))
	}
	for p.Is("except") {
		try.Catches = append(try.Catches, p.parseExcept())
	}
	try.Else, try.Finally = p.parseClause("else"), p.parseClause("finally")
	try.Range = p.From(start)
	return try
}

// Except = 'except' ['*'] [Expr {',' Expr} ['as' name]] Suite
//
// In Python 2's `except E, e`, the name after the comma is bound.
func (p *parser) parseExcept() syntax.Case {
	name := &syntax.Name{Range: p.Next().Range, Name: "_"}
	if p.Accept("*"); p.Is(":") {
		return syntax.Case{Pattern: name, Body: p.parseSuite()}
	}
	start, typed := name.Start, &syntax.Typed{Type: p.parseType()}
	for p.Accept(",") {
		if bound, ok := p.parseExpr().(*syntax.Name); ok {
			name = bound
		}
	}
	if p.Accept("as") {
		name = p.Name()
	}
	typed.Range, typed.X = p.From(start), name
	return syntax.Case{Pattern: typed, Body: p.parseSuite()}
}

// With = 'with' (Item {',' Item} | '(' Item {',' Item} [','] ')') Suite
// Item = NamedExpr ['as' Target]
func (p *parser) parseWith() syntax.Node {
	start, with := p.Next().Start, &syntax.With{}
	item := func() {
		clause := syntax.Clause{X: p.parseNamedExpr()}
		if p.Accept("as") {
			clause.Target = p.parseTarget()
		}
		with.Items = append(with.Items, clause)
	}
	if p.Peek(p.Past(0)).Is(":") && !p.Peek(1).Is("yield") && p.Accept("(") {
		p.List(")", item)
	} else {
		for item(); p.Accept(","); {
			item()
		}
	}
	with.Body = p.parseSuite()
	with.Range = p.From(start)
	return with
}

// Definition = {'@' NamedExpr newline} (Def | Class)
func (p *parser) parseDefinition() syntax.Node {
	start := p.Tok.Start
	var decorators []syntax.Node
	for p.Accept("@") {
		decorators = append(decorators, p.parseNamedExpr())
		p.expectNewline()
	}
	if p.skipAsync(); p.Is("class") {
		class := p.parseClass()
		class.Range, class.Decorators = p.From(start), decorators
		return class
	}
	def := p.parseDef()
	def.Range, def.Decorators = p.From(start), decorators
	return def
}

// Def = 'def' name [TypeParams] '(' Params ')' ['->' Expr] Suite
func (p *parser) parseDef() *syntax.Func {
	p.Expect("def")
	def := &syntax.Func{Name: p.Name()}
	p.skipTypeParams()
	p.Expect("(")
	def.Params = [][]syntax.Param{p.parseParams(")")}
	if p.Accept("->") {
		def.Result = p.parseType()
	}
	def.Body = p.parseSuite()
	return def
}

// Class = 'class' name [TypeParams] [Arguments] Suite
func (p *parser) parseClass() *syntax.Class {
	class := &syntax.Class{Keyword: p.Next().Text, Name: p.Name()}
	if p.skipTypeParams(); p.Is("(") {
		for _, arg := range p.parseArguments() {
			if arg.Name == nil {
				class.Parents = append(class.Parents, arg.Value)
			}
		}
	}
	class.Body = p.parseSuite()
	return class
}

func (p *parser) skipTypeParams() {
	if p.Is("[") {
		p.SkipBrackets()
	}
}

// Params = {('/' | '*' | ['*' | '**'] Param) [',']} closer
func (p *parser) parseParams(closer string) []syntax.Param {
	params, starred := []syntax.Param{}, false
	p.List(closer, func() {
		if p.Accept("/") {
			return
		}
		rest, keywords := p.Accept("*"), p.Accept("**")
		if !rest || !p.Is(",") {
			param := p.parseParam(closer == ")")
			param.Rest, param.Keywords, param.KeywordOnly = rest, keywords, starred && !keywords
			params = append(params, param)
		}
		starred = starred || rest
	})
	return params
}

// Param = (name | '(' Targets ')') [':' Expr] ['=' Expr]
func (p *parser) parseParam(typed bool) (param syntax.Param) {
	if p.Is("(") {
		param.Pattern = syntax.Unparen(p.parseAtom())
		p.checkTarget(param.Pattern)
	} else {
		param.Pattern = p.Name()
	}
	if typed && p.Accept(":") {
		param.Type = p.parseType()
	}
	if p.Accept("=") {
		param.Default = p.parseExpr()
	}
	return param
}

func (p *parser) parseType() string { return p.Text(p.parseItem().Where()) }
