package scala

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Condition = '(' Expr ')'
func (p *parser) parseCondition() syntax.Node {
	p.Expect("(")
	cond := p.parseExpr()
	p.Expect(")")
	return cond
}

// acceptAfterSemicolon takes the keyword, and the semicolon that may stand before it.
func (p *parser) acceptAfterSemicolon(keyword string) bool {
	if p.Is(";") && p.Peek(1).Is(keyword) {
		p.Next()
	}
	return p.Accept(keyword)
}

// If = 'if' Condition Expr [[';'] 'else' Expr]
func (p *parser) parseIf() syntax.Node {
	var arms []*syntax.If
	for p.Is("if") {
		arms = append(arms, &syntax.If{Range: p.Next().Range, Cond: p.parseCondition(), Then: p.parseExpr()})
		if !p.acceptAfterSemicolon("else") {
			return p.ElseIfs(arms, nil)
		}
	}
	return p.ElseIfs(arms, p.parseExpr())
}

// While = 'while' Condition Expr
func (p *parser) parseWhile() syntax.Node {
	start := p.Next().Start
	cond, body := p.parseCondition(), p.parseExpr()
	return &syntax.While{Range: p.From(start), Cond: cond, Body: body}
}

// DoWhile = 'do' Expr [';'] 'while' Condition
func (p *parser) parseDoWhile() syntax.Node {
	start := p.Next().Start
	body := p.parseExpr()
	if !p.acceptAfterSemicolon("while") {
		p.Want(vocab.Code("while"))
	}
	cond := p.parseCondition()
	return &syntax.While{Range: p.From(start), Cond: cond, Body: body, BodyFirst: true}
}

// For = 'for' ('(' Enumerators ')' | '{' Enumerators '}') ['yield'] Expr
func (p *parser) parseFor() syntax.Node {
	start, closer := p.Next().Start, "}"
	if !p.Accept("{") {
		p.Expect("(")
		closer = ")"
	}
	loop := &syntax.For{Clauses: p.parseEnumerators(closer)}
	if p.Accept("yield") {
		loop.Yield = syntax.Same
	}
	loop.Body = p.parseExpr()
	loop.Range = p.From(start)
	return loop
}

// Enumerators = Generator {separator Generator | [separator] 'if' InfixExpr}
func (p *parser) parseEnumerators(closer string) []syntax.Clause {
	clauses := []syntax.Clause{p.parseGenerator(true)}
	for {
		separated := p.Accept(";") || p.Tok.Breaks > 0
		switch {
		case p.Accept(closer):
			return clauses
		case p.Accept("if"):
			clauses = append(clauses, syntax.Clause{X: p.parseInfixExpr()})
		case separated:
			clauses = append(clauses, p.parseGenerator(false))
		default:
			p.Want(vocab.Say("syntax.either", vocab.Code(";"), vocab.Code(closer)))
		}
	}
}

// Generator = ['case' | 'val'] Pattern1 ('<-' | '=') Expr
func (p *parser) parseGenerator(first bool) syntax.Clause {
	if p.Is("case", "val") {
		p.Next()
	}
	clause := syntax.Clause{Target: unpinName(p.parsePattern1())}
	if clause.Define = !first && p.Accept("="); !clause.Define {
		p.Expect("<-")
	}
	clause.X = p.parseExpr()
	return clause
}

// Try = 'try' Expr ['catch' (Cases | Expr)] ['finally' Expr]
func (p *parser) parseTry() syntax.Node {
	start := p.Next().Start
	try := &syntax.Try{Body: p.parseExpr()}
	if catch := p.Tok.Range; p.Accept("catch") {
		if p.Is("{") && p.Peek(1).Is("case") {
			try.Catches = p.parseCases()
		} else {
			try.Catches = []syntax.Case{{Pattern: &syntax.Name{Range: catch, Name: "_"}, Body: p.parseExpr()}}
		}
	}
	if p.Accept("finally") {
		try.Finally = p.parseExpr()
	}
	try.Range = p.From(start)
	return try
}

// Jump = 'throw' Expr | 'return' [Expr]
func (p *parser) parseJump() syntax.Node {
	keyword := p.Next()
	jump := &syntax.Jump{Keyword: keyword.Text}
	if keyword.Text == "throw" || p.Tok.Breaks == 0 && (p.atSimpleExpr() || p.Is("if", "for", "try", "while", "do", "throw")) {
		jump.X = p.parseExpr()
	}
	jump.Range = p.Since(keyword)
	return jump
}
