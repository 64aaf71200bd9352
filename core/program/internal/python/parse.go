// Package python parses Python 3, and with it the spellings of Python 2 that courses
// still use: `print x`, `lambda (a, b):`, `except E, e:`, `10L` and `<>`.
//
// Each parseX method reads the production in its comment.
package python

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Parse returns the tree of a program, or its first error.
func Parse(src *syntax.Source) (*syntax.Block, *syntax.Error) {
	return parse.Run(src, scan, func(base *parse.Parser) []syntax.Node {
		p := &parser{base}
		return p.parseStatements()
	})
}

type parser struct{ *parse.Parser }

// atWord reports whether the name comes next. Some names are keywords only in some places.
func (p *parser) atWord(name string) bool { return p.Tok.Kind == parse.Name && p.Tok.Text == name }

// skipAsync drops `async`: the driver is modelled as one thread.
func (p *parser) skipAsync() {
	if p.atWord("async") && p.Peek(1).Is("def", "for", "with") {
		p.Next()
	}
}

// Statements = {Compound | Line}
func (p *parser) parseStatements() (stmts []syntax.Node) {
	defer p.Nest().Done()
	for p.Tok.Kind != parse.EOF && p.Tok.Kind != parse.Dedent {
		if p.Tok.Kind == parse.Indent {
			p.Fail(p.Tok, vocab.Say("syntax.indented"))
		}
		if compound := p.parseCompound(); compound != nil {
			stmts = append(stmts, compound)
		} else {
			stmts = append(stmts, p.parseLine()...)
		}
	}
	return stmts
}

// Line = Simple {';' Simple} [';'] newline
func (p *parser) parseLine() (stmts []syntax.Node) {
	for more := true; more; more = p.Accept(";") && p.Tok.Kind != parse.Newline {
		stmts = append(stmts, p.parseSimple())
	}
	p.expectNewline()
	return stmts
}

func (p *parser) expectNewline() {
	if p.Tok.Kind != parse.Newline {
		p.Want(vocab.Say("syntax.end-of-line"))
	}
	p.Next()
}

// Simple = 'pass' | Jump | Declare | Assert | Import | From | Print | TypeAlias | Assignment
func (p *parser) parseSimple() syntax.Node {
	switch {
	case p.Is("pass"):
		return &syntax.Literal{Range: p.Next().Range, Value: syntax.Unit{}}
	case p.Is("return", "raise", "break", "continue"):
		return p.parseJump()
	case p.Is("global", "nonlocal", "del"):
		return p.parseDeclare()
	case p.Is("import"):
		return p.parseImport()
	case p.Is("from"):
		return p.parseFrom()
	case p.Is("assert"), p.atPrint():
		return p.parseBareCall()
	case p.atWord("type") && p.Peek(1).Kind == parse.Name:
		return p.parseTypeAlias()
	}
	return p.parseAssignment()
}

// Jump = 'break' | 'continue' | 'return' [Exprs] | 'raise' [Exprs ['from' Expr]]
func (p *parser) parseJump() syntax.Node {
	keyword := p.Next()
	jump := &syntax.Jump{Keyword: keyword.Text}
	if keyword.Is("return", "raise") && startsExpr(p.Tok) {
		jump.X = p.parseExprs()
	}
	if keyword.Is("raise") {
		if jump.Keyword = "throw"; p.Accept("from") {
			jump.Cause = p.parseExpr()
		}
	}
	jump.Range = p.Since(keyword)
	return jump
}

// Declare = ('global' | 'nonlocal') name {',' name} | 'del' Target {',' Target} [',']
func (p *parser) parseDeclare() syntax.Node {
	keyword := p.Next()
	declare := &syntax.Declare{Keyword: keyword.Text}
	for more := true; more; more = p.Accept(",") && startsExpr(p.Tok) {
		if keyword.Is("del") {
			declare.Targets = append(declare.Targets, p.parseTarget())
		} else {
			declare.Targets = append(declare.Targets, p.Name())
		}
	}
	declare.Range = p.Since(keyword)
	return declare
}

// atPrint reports whether Python 2's print or exec statement comes next.
func (p *parser) atPrint() bool {
	if !p.atWord("print") && !p.atWord("exec") {
		return false
	}
	next := p.Peek(1)
	return next.Kind == parse.Newline || next.Is(">>") || startsExpr(next) && !next.Is("(", "*")
}

// BareCall = ('assert' | 'exec' | 'print' ['>>' Expr [',']]) [Expr {',' Expr} [',']]
func (p *parser) parseBareCall() syntax.Node {
	word := p.Next()
	call := &syntax.Call{Fn: &syntax.Name{Range: word.Range, Name: word.Text}}
	start := p.Tok.Start
	if p.Tok.Kind == parse.Newline {
		start = word.End
	}
	var file []syntax.Arg
	if arrows := p.Tok.Range; p.Accept(">>") {
		file = []syntax.Arg{{Name: &syntax.Name{Range: arrows, Name: "file"}, Value: p.parseExpr()}}
		p.Accept(",")
	}
	for more := word.Is("assert") || startsExpr(p.Tok); more; more = p.Accept(",") && startsExpr(p.Tok) {
		call.Args = append(call.Args, syntax.Arg{Value: p.parseExpr()})
	}
	call.Range, call.ArgList, call.Args = p.Since(word), p.From(start), append(call.Args, file...)
	return call
}

// TypeAlias = 'type' name [TypeParams] '=' Expr
func (p *parser) parseTypeAlias() syntax.Node {
	start, name := p.Next().Start, p.Name()
	p.skipTypeParams()
	p.Expect("=")
	value := &syntax.Literal{Range: p.parseExpr().Where(), Value: syntax.Opaque{}}
	return &syntax.Assign{Range: p.From(start), Targets: []syntax.Node{name}, Value: value}
}

// Assignment = {Exprs '='} Value | Expr ':' Expr ['=' Value] | Expr ('+=' | '-=' | ...) Value
func (p *parser) parseAssignment() syntax.Node {
	x := p.parseValue()
	assign := &syntax.Assign{Targets: []syntax.Node{x}}
	switch {
	case p.Accept(":"):
		if assign.Type = p.parseType(); p.Accept("=") {
			assign.Value = p.parseValue()
		}
	case p.Is("+=", "-=", "*=", "/=", "//=", "%=", "**=", "@=", "&=", "|=", "^=", ">>=", "<<="):
		assign.Op, assign.Value = strings.TrimSuffix(p.Next().Text, "="), p.parseValue()
	case p.Accept("="):
		for assign.Value = p.parseValue(); p.Accept("="); assign.Value = p.parseValue() {
			assign.Targets = append(assign.Targets, assign.Value)
		}
	default:
		return x
	}
	for _, target := range assign.Targets {
		p.checkTarget(target)
	}
	assign.Range = p.Since(x)
	return assign
}

func (p *parser) checkTarget(target syntax.Node) {
	syntax.Walk(target, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name, *syntax.Select, *syntax.Index:
			return false
		case *syntax.Paren, *syntax.Star:
			return true
		case *syntax.Collection:
			if n.Kind == syntax.Tuple || n.Kind == syntax.List {
				return true
			}
		}
		p.Fail(n, vocab.Say("syntax.not-assignable"))
		return false
	})
}

// Import = 'import' Dotted ['as' name] {',' Dotted ['as' name]}
func (p *parser) parseImport() syntax.Node {
	start := p.Next().Start
	var items []syntax.Imported
	for more := true; more; more = p.Accept(",") {
		path := p.parseDotted()
		if p.Accept("as") {
			items = append(items, syntax.Imported{Path: path, As: p.Name().Name})
		} else {
			top, _, _ := strings.Cut(path, ".")
			items = append(items, syntax.Imported{Path: top, As: top})
		}
	}
	return &syntax.Import{Range: p.From(start), Items: items}
}

// From     = 'from' {'.'} [Dotted] 'import' ('*' | Imported {',' Imported} | '(' Imported {',' Imported} ')')
// Imported = name ['as' name]
func (p *parser) parseFrom() syntax.Node {
	start := p.Next().Start
	dots := p.Tok.Start
	for p.Is(".") || p.Tok.Kind == parse.Literal && p.Tok.Text == "..." {
		p.Next()
	}
	module := p.Text(p.From(dots))
	if module == "" || !p.Is("import") {
		module += p.parseDotted()
	}
	var items []syntax.Imported
	imported := func() {
		name := p.Name().Name
		item := syntax.Imported{Path: module + "." + name, As: name}
		if p.Accept("as") {
			item.As = p.Name().Name
		}
		items = append(items, item)
	}
	switch p.Expect("import"); {
	case p.Accept("*"):
		items = []syntax.Imported{{Path: module, As: "*"}}
	case p.Accept("("):
		p.List(")", imported)
	default:
		for imported(); p.Accept(","); {
			imported()
		}
	}
	return &syntax.Import{Range: p.From(start), Items: items}
}

// Dotted = name {'.' name}
func (p *parser) parseDotted() string {
	names := []string{p.Name().Name}
	for p.Accept(".") {
		names = append(names, p.Name().Name)
	}
	return strings.Join(names, ".")
}
