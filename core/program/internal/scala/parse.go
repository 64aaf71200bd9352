// Package scala parses Scala 2.13, as a file or as text given to the shell's :paste.
// It also takes older spellings, such as procedure syntax and octal escapes.
//
// Each parseX method reads the production in its comment.
package scala

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Parse returns the tree of a program, or its first error.
func Parse(src *syntax.Source) (*syntax.Block, *syntax.Error) {
	return parse.Run(src, scan, func(base *parse.Parser) []syntax.Node {
		p := &parser{Parser: base}
		return p.parseStatements()
	})
}

type parser struct {
	*parse.Parser
	// placeholders are the underscores that no expression has yet made into parameters.
	placeholders []*syntax.Name
}

// continues reports whether one of the keywords comes next, in the same statement.
func (p *parser) continues(keywords ...string) bool { return p.Tok.Breaks == 0 && p.Is(keywords...) }

// atBody reports whether a brace comes next, on this line or the one below.
func (p *parser) atBody() bool { return p.Tok.Breaks < 2 && p.Is("{") }

// atName reports whether a name of either kind comes next, in the same statement.
func (p *parser) atName() bool {
	return p.Tok.Breaks == 0 && (p.Tok.Kind == parse.Name || p.Tok.Kind == parse.Operator)
}

func isOperator(t parse.Token, op string) bool { return t.Kind == parse.Operator && t.Text == op }

func (p *parser) atCase() bool { return p.Is("case") && !p.Peek(1).Is("class", "object") }

func (p *parser) atBlockEnd() bool { return p.Tok.Kind == parse.EOF || p.Is("}") || p.atCase() }

// Statements = [Statement] {separator [Statement]}
func (p *parser) parseStatements() []syntax.Node {
	defer p.Nest().Done()
	outer := p.placeholders
	p.placeholders = nil
	var stmts []syntax.Node
	for !p.atBlockEnd() {
		if p.Accept(";") {
			continue
		}
		stmts = append(stmts, p.parseStatement()...)
		if len(p.placeholders) > 0 {
			p.Fail(p.placeholders[0], vocab.Say("syntax.placeholder"))
		}
		if p.Tok.Breaks == 0 && !p.Is(";") && !p.atBlockEnd() {
			p.Want(vocab.Say("syntax.end-of-statement"))
		}
	}
	p.placeholders = outer
	return stmts
}

// Statement = Import | Package | Modifiers Definition | BlockLambda | Expr
func (p *parser) parseStatement() []syntax.Node {
	start := p.Tok.Start
	switch {
	case p.Is("import"):
		return []syntax.Node{p.parseImport()}
	case p.Is("package") && !p.Peek(1).Is("object"):
		return p.parsePackage()
	case p.atBlockLambda():
		return []syntax.Node{p.parseLambda(true)}
	}
	lazy, implicit := p.parseModifiers()
	switch {
	case p.Is("val", "var"):
		return []syntax.Node{p.parseVal(start, lazy, implicit)}
	case p.Is("def"):
		return []syntax.Node{p.parseDef(start, implicit)}
	case p.Is("class", "trait", "object", "case", "package"):
		return []syntax.Node{p.parseClass(start, implicit)}
	case p.Is("type"):
		p.parseTypeAlias()
		return nil
	case p.Tok.Start != start:
		p.Want(vocab.Say("syntax.a-definition"))
	}
	return []syntax.Node{p.parseExpr()}
}

// Package = 'package' Path ['{' Statements '}']
func (p *parser) parsePackage() []syntax.Node {
	p.Next()
	p.parsePath()
	if p.atBody() {
		return p.parseBlock().Stmts
	}
	return nil
}

// Block = '{' Statements '}'
func (p *parser) parseBlock() *syntax.Block {
	start := p.Tok.Start
	p.Expect("{")
	stmts := p.parseStatements()
	p.Expect("}")
	return &syntax.Block{Range: p.From(start), Stmts: stmts}
}

// parseRestOfBlock reads the statements after the arrow of a case or of `{ x => ... }`.
func (p *parser) parseRestOfBlock() *syntax.Block {
	start := p.Tok.Start
	if p.atBlockEnd() {
		start = p.From(0).End
	}
	stmts := p.parseStatements()
	return &syntax.Block{Range: p.From(start), Stmts: stmts}
}

// Import = 'import' ImportExpr {',' ImportExpr}
func (p *parser) parseImport() syntax.Node {
	start := p.Next().Start
	items := p.parseImportExpr()
	for p.Accept(",") {
		items = append(items, p.parseImportExpr()...)
	}
	return &syntax.Import{Range: p.From(start), Items: items}
}

// ImportExpr = name {'.' name} ['.' ('_' | '{' Selector {',' Selector} '}')]
// Selector   = '_' | name ['=>' (name | '_')]
func (p *parser) parseImportExpr() (items []syntax.Imported) {
	path := p.Text(p.parsePath().Where())
	if !p.Accept(".") {
		return []syntax.Imported{{Path: path, As: path[strings.LastIndex(path, ".")+1:]}}
	}
	if !p.Accept("{") {
		p.Expect("_")
		return []syntax.Imported{{Path: path, As: "*"}}
	}
	p.List("}", func() {
		if p.Accept("_") {
			items = append(items, syntax.Imported{Path: path, As: "*"})
			return
		}
		name := p.Name().Name
		item := syntax.Imported{Path: path + "." + name, As: name}
		if p.Accept("=>") {
			if p.Accept("_") {
				return
			}
			item.As = p.Name().Name
		}
		items = append(items, item)
	})
	return items
}
