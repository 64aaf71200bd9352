package scala

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Type = InfixType {'=>' InfixType} ['forSome' Block]
func (p *parser) parseType() string {
	defer p.Nest().Done()
	start := p.Tok.Start
	for more := true; more; more = p.Accept("=>") {
		p.parseInfixType()
	}
	if p.Accept("forSome") {
		p.SkipBrackets()
	}
	return p.Text(p.From(start))
}

// InfixType = CompoundType {name CompoundType}
func (p *parser) parseInfixType() string {
	start := p.Tok.Start
	p.parseCompoundType()
	for p.atName() && !isOperator(p.Tok, "*") && p.Peek(1).Breaks == 0 && (p.Peek(1).Kind == parse.Name || p.Peek(1).Is("(")) {
		p.Next()
		p.parseCompoundType()
	}
	return p.Text(p.From(start))
}

// CompoundType = Refinement | SimpleType {Annotation} {'with' SimpleType {Annotation}} [Refinement]
func (p *parser) parseCompoundType() string {
	start := p.Tok.Start
	for more := !p.Is("{"); more; more = p.Accept("with") {
		for p.parseSimpleType(); p.continues("@"); {
			p.parseAnnotation()
		}
	}
	// Only declarations can stand in a refinement. Any other brace is a body that lacks its `=`.
	if p.Is("{") && (p.Tok.Start == start || p.Tok.Breaks == 0 && p.Peek(1).Is("def", "type")) {
		p.SkipBrackets()
	}
	return p.Text(p.From(start))
}

// SimpleType = (Path ['.' 'type'] | '(' ParamTypes ')' | literal | '_' Bounds) {TypeArgs | '#' name}
//
// It returns the path, or else a Name that holds the type's text.
func (p *parser) parseSimpleType() syntax.Node {
	start := p.Tok.Start
	var path syntax.Node
	switch {
	case p.Accept("("):
		p.List(")", func() {
			p.Accept("=>")
			if p.parseType(); isOperator(p.Tok, "*") {
				p.Next()
			}
		})
	case p.Accept("_"):
		p.parseBounds()
	case p.Tok.Kind == parse.Literal:
		p.Next()
	case p.Tok.Kind == parse.Name, p.Tok.Kind == parse.Operator, p.Is("this", "super"):
		if path = p.parsePath(); p.Is(".") && p.Peek(1).Is("type") {
			p.Next()
			p.Next()
		}
	default:
		p.Want(vocab.Say("syntax.a-type"))
	}
	if path == nil {
		path = &syntax.Name{Range: p.From(start), Name: p.Text(p.From(start))}
	}
	for p.Is("[", "#") {
		if p.Accept("#") {
			p.Name()
		} else {
			p.parseTypeArgs()
		}
	}
	return path
}

// TypeArgs = '[' Type {',' Type} ']'
func (p *parser) parseTypeArgs() (types []string) {
	if p.Expect("["); p.Is("]") {
		p.Want(vocab.Say("syntax.a-type"))
	}
	p.List("]", func() { types = append(types, p.parseType()) })
	return types
}

// Bounds = ['>:' Type] ['<:' Type]
func (p *parser) parseBounds() {
	for p.Accept(">:") || p.Accept("<:") {
		p.parseType()
	}
}

// TypeAlias = 'type' name [TypeParams] ('=' Type | Bounds)
func (p *parser) parseTypeAlias() {
	p.Next()
	p.Name()
	if p.skipTypeParams(); p.Accept("=") {
		p.parseType()
	}
	p.parseBounds()
}

// skipTypeParams passes over [K: ClassTag, +V <: W]. Nothing that is modelled depends on it.
func (p *parser) skipTypeParams() {
	if p.Is("[") {
		p.SkipBrackets()
	}
}

// Path = PathName {'.' PathName}
func (p *parser) parsePath() syntax.Node {
	var path syntax.Node = p.parsePathName()
	for p.Is(".") && !p.Peek(1).Is("type", "_", "{") {
		path = p.parseSelect(path)
	}
	return path
}

// Select = '.' PathName
func (p *parser) parseSelect(x syntax.Node) syntax.Node {
	p.Next()
	name := p.parsePathName()
	return &syntax.Select{Range: p.Since(x), X: x, Name: name}
}

// PathName = name | 'this' | 'super'
func (p *parser) parsePathName() *syntax.Name {
	if p.Is("this", "super") {
		token := p.Next()
		return &syntax.Name{Range: token.Range, Name: token.Text}
	}
	return p.Name()
}
