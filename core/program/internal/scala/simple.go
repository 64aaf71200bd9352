package scala

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (p *parser) atSimpleExpr() bool {
	switch p.Tok.Kind {
	case parse.Name, parse.Operator, parse.Literal, parse.StringStart:
		return true
	}
	return p.Is("(", "{", "_", "new", "this", "super")
}

// SimpleExpr = Operand {'.' name | TypeArgs | Arguments} ['_']
func (p *parser) parseSimpleExpr() syntax.Node {
	// A block cannot be applied, so `{ a }` above `{ b }` is two statements.
	applies := !p.Is("{", "new") && !p.atLiteral()
	for x := p.parseOperand(); ; applies = true {
		switch {
		case p.Is("."):
			x = p.parseSelect(x)
		case p.Is("["):
			types := p.parseTypeArgs()
			x = &syntax.TypeApply{Range: p.Since(x), X: x, Types: types}
		case p.continues("("), applies && p.atBody():
			x = p.parseCall(x)
		case p.continues("_"):
			p.Next()
			return &syntax.Unary{Range: p.Since(x), Op: "_", X: x}
		default:
			return x
		}
	}
}

// Operand = Literal | Interpolation | PathName | '_' | '(' [Expr {',' Expr}] ')' | BlockExpr | New
func (p *parser) parseOperand() syntax.Node {
	start := p.Tok.Start
	switch {
	case p.atLiteral():
		return p.parseLiteral()
	case p.Tok.Kind == parse.StringStart:
		return p.parseInterpolation(p.parseBlockExpr)
	case p.Is("_"):
		placeholder := p.parseBinder()
		p.placeholders = append(p.placeholders, placeholder)
		return placeholder
	case p.Is("("):
		items := p.parseExprs()
		return parenthesized(p.From(start), items)
	case p.Is("{"):
		return p.parseBlockExpr()
	case p.Is("new"):
		return p.parseNew()
	case !p.atSimpleExpr():
		p.Want(vocab.Say("syntax.an-expression"))
	}
	return p.parsePathName()
}

// Exprs = '(' [Expr {',' Expr}] ')'
func (p *parser) parseExprs() (items []syntax.Node) {
	p.Expect("(")
	p.List(")", func() { items = append(items, p.parseExpr()) })
	return items
}

// Arguments = Exprs | BlockExpr
func (p *parser) parseCall(fn syntax.Node) syntax.Node {
	start, call := p.Tok.Start, &syntax.Call{Fn: fn}
	if p.Is("{") {
		call.Args = []syntax.Arg{{Value: p.parseBlockExpr()}}
	} else {
		p.Next()
		p.List(")", func() { call.Args = append(call.Args, p.parseArgument()) })
	}
	call.Range, call.ArgList = p.Since(fn), p.From(start)
	return call
}

// Argument = [name '='] Expr
func (p *parser) parseArgument() (arg syntax.Arg) {
	if p.Tok.Kind == parse.Name && p.Peek(1).Is("=") {
		arg.Name = p.Name()
		p.Next()
	}
	arg.Value = p.parseExpr()
	return arg
}

// BlockExpr = Cases | Block
//
// A block that holds only a function literal is that function.
func (p *parser) parseBlockExpr() syntax.Node {
	if p.Peek(1).Is("case") && !p.Peek(2).Is("class", "object") {
		brace := p.Tok.Range
		subject := func() syntax.Node { return &syntax.Name{Range: brace, Name: "_$case"} }
		cases := p.parseCases()
		match := &syntax.Match{Range: p.Since(brace), X: subject(), Cases: cases}
		return &syntax.Func{Range: match.Range, Params: [][]syntax.Param{{{Pattern: subject()}}}, Body: match, Cases: true}
	}
	block := p.parseBlock()
	if len(block.Stmts) == 1 {
		if lambda, ok := block.Stmts[0].(*syntax.Func); ok && lambda.Name == nil {
			lambda.Range = block.Range
			return lambda
		}
	}
	return block
}

func (p *parser) atLiteral() bool {
	if isOperator(p.Tok, "-") {
		switch p.Peek(1).Value.(type) {
		case int64, float64, syntax.Long, float32:
			return true
		}
	}
	return p.Tok.Kind == parse.Literal
}

// Literal = ['-'] literal
func (p *parser) parseLiteral() syntax.Node {
	first := p.Next()
	value := first.Value
	if first.Kind == parse.Operator {
		value = parse.Negate(p.Next().Value)
	}
	return &syntax.Literal{Range: p.Since(first), Value: value}
}

// Interpolation = start {text | name | Braced} end
func (p *parser) parseInterpolation(parseBraced func() syntax.Node) syntax.Node {
	start := p.Next()
	var parts []syntax.Part
	for p.Tok.Kind != parse.StringEnd {
		switch {
		case p.Tok.Kind == parse.StringText:
			text := p.Next().Text
			if start.Text == "f" && len(parts) > 0 {
				parts[len(parts)-1].Format, text = cutFormat(text)
			}
			if start.Text == "f" {
				text = strings.NewReplacer("%%", "%", "%n", "\n").Replace(text)
			}
			parts = append(parts, syntax.Part{Text: text})
		case p.Is("{"):
			parts = append(parts, syntax.Part{X: parseBraced()})
		default:
			parts = append(parts, syntax.Part{X: p.Name()})
		}
	}
	p.Next()
	return &syntax.Interpolation{Range: p.Since(start), Prefix: start.Text, Parts: parts}
}

// cutFormat splits "%.2f kg" into "%.2f" and " kg".
func cutFormat(text string) (format, rest string) {
	after, ok := strings.CutPrefix(text, "%")
	conversion := strings.TrimLeft(after, "-#+ 0,(.123456789")
	if !ok || conversion == "" || !strings.Contains("bBhHsScCdoxXeEfgGaA", conversion[:1]) {
		return "", text
	}
	end := len(text) - len(conversion) + 1
	return text[:end], text[end:]
}
