package scala

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Modifiers = {Annotation | ('private' | 'protected') ['[' name ']'] | 'lazy' | 'final' | ...}
func (p *parser) parseModifiers() (lazy, implicit bool) {
	for {
		switch {
		case p.Is("@"):
			p.parseAnnotation()
		case p.Accept("private"), p.Accept("protected"):
			if p.Is("[") {
				p.SkipBrackets()
			}
		case p.Is("abstract", "final", "sealed", "implicit", "lazy", "override"):
			word := p.Next().Text
			lazy, implicit = lazy || word == "lazy", implicit || word == "implicit"
		default:
			return lazy, implicit
		}
	}
}

// Annotation = '@' SimpleType {Arguments}
func (p *parser) parseAnnotation() {
	p.Next()
	p.parseSimpleType()
	for p.continues("(") {
		p.SkipBrackets()
	}
}

// Val = ('val' | 'var') Pattern2 {',' Pattern2} [':' Type] ['=' (Expr | '_')]
func (p *parser) parseVal(start int, lazy, implicit bool) syntax.Node {
	val := &syntax.Assign{Keyword: p.Next().Text, Implicit: implicit}
	if lazy {
		val.Keyword = "lazy val"
	}
	for more := true; more; more = p.Accept(",") {
		val.Targets = append(val.Targets, unpinName(p.parsePattern2()))
	}
	if p.Accept(":") {
		val.Type = p.parseType()
	}
	if val.Type == "" || p.Is("=") {
		p.Expect("=")
		if after := p.Peek(1); val.Type != "" && p.Is("_") && (after.Breaks > 0 || after.Is(";", "}") || after.Kind == parse.EOF) {
			p.Next()
		} else {
			val.Value = p.parseExpr()
		}
	}
	val.Range = p.From(start)
	return val
}

// Def = 'def' (name | 'this') [TypeParams] ParamLists [':' Type] ['=' Expr | Block]
func (p *parser) parseDef(start int, implicit bool) syntax.Node {
	p.Next()
	def := &syntax.Func{Name: p.parsePathName(), Implicit: implicit}
	p.skipTypeParams()
	def.Params = p.parseParamLists()
	if p.Accept(":") {
		def.Result = p.parseType()
	}
	switch {
	case p.Accept("="):
		def.Body = p.parseExpr()
	case p.atBody() && def.Result == "":
		def.Result, def.Body = "Unit", p.parseBlock()
	}
	def.Range = p.From(start)
	return def
}

// ParamLists = {'(' ['implicit'] [Param {',' Param}] ')'}
func (p *parser) parseParamLists() (lists [][]syntax.Param) {
	for p.Tok.Breaks < 2 && p.Accept("(") {
		list := []syntax.Param{}
		implicit := p.Accept("implicit")
		p.List(")", func() {
			param := p.parseParam()
			param.Implicit = implicit
			list = append(list, param)
		})
		lists = append(lists, list)
	}
	return lists
}

// Param = Modifiers ['val' | 'var'] name ':' ['=>'] Type ['*'] ['=' Expr]
func (p *parser) parseParam() syntax.Param {
	p.parseModifiers()
	mutable := !p.Accept("val") && p.Accept("var")
	param := syntax.Param{Pattern: p.Name(), Mutable: mutable}
	p.Expect(":")
	param.ByName = p.Accept("=>")
	param.Type = p.parseType()
	if param.Rest = isOperator(p.Tok, "*"); param.Rest {
		p.Next()
	}
	if p.Accept("=") {
		param.Default = p.parseExpr()
	}
	return param
}

// Class = ['case' | 'package'] ('class' | 'trait' | 'object') name [TypeParams] [Modifiers] ParamLists
// ['extends' [Parents]] [ClassBody]
func (p *parser) parseClass(start int, implicit bool) syntax.Node {
	isCase := p.Accept("case")
	if p.Accept("package"); !p.Is("class", "trait", "object") {
		p.Want(vocab.Say("syntax.a-definition"))
	}
	class := &syntax.Class{Keyword: p.Next().Text, Name: p.Name(), Implicit: implicit}
	class.CaseObject = isCase && class.Keyword == "object"
	if p.skipTypeParams(); class.Keyword == "class" {
		if isCase {
			class.Keyword = "case class"
		}
		if p.continues("private", "protected", "@") {
			p.parseModifiers()
		}
		class.Params = p.parseParamLists()
	}
	if p.Accept("extends") {
		if p.Is("{") && p.Peek(p.Past(0)).Is("with") { // Early definitions.
			p.SkipBrackets()
			p.Next()
		}
		if !p.Is("{") {
			class.Parents, _ = p.parseParents()
		}
	}
	if p.atBody() {
		class.Body = p.parseClassBody()
	} else {
		class.Body = &syntax.Block{Range: p.From(p.From(start).End)}
	}
	class.Range = p.From(start)
	return class
}

// Parents = SimpleType {Arguments} {'with' SimpleType {Arguments}}
func (p *parser) parseParents() (parents []syntax.Node, firstType string) {
	for more := true; more; more = p.Accept("with") {
		start := p.Tok.Start
		parent := p.parseSimpleType()
		if parents == nil {
			firstType = p.Text(p.From(start))
		}
		for p.continues("(") {
			parent = p.parseCall(parent)
		}
		parents = append(parents, parent)
	}
	return parents, firstType
}

// ClassBody = '{' [(name | 'this') [':' Type] '=>'] Statements '}'
func (p *parser) parseClassBody() *syntax.Block {
	start := p.Next().Start
	if p.atBlockLambda() || p.Is("this") && p.Peek(1).Is(":", "=>") {
		if p.Next(); p.Accept(":") {
			p.parseInfixType()
		}
		p.Expect("=>")
	}
	stmts := p.parseStatements()
	p.Expect("}")
	return &syntax.Block{Range: p.From(start), Stmts: stmts}
}

// New = 'new' (Parents [ClassBody] | ClassBody)
func (p *parser) parseNew() syntax.Node {
	start, n := p.Next().Start, &syntax.New{}
	if !p.Is("{") {
		n.Parents, n.Type = p.parseParents()
	}
	if p.atBody() {
		n.Body = p.parseClassBody()
	}
	n.Range = p.From(start)
	return n
}
