package python

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Primary = Atom {'.' name | Arguments | '[' Slice {',' Slice} ']'}
func (p *parser) parsePrimary() syntax.Node {
	for x := p.parseAtom(); ; {
		switch open := p.Tok.Start; {
		case p.Is("."):
			x = p.parseSelect(x)
		case p.Is("("):
			args := p.parseArguments()
			x = &syntax.Call{Range: p.Since(x), Fn: x, Args: args, ArgList: p.From(open)}
		case p.Accept("["):
			index := p.parseTuple(p.parseSlice)
			p.Expect("]")
			x = &syntax.Index{Range: p.Since(x), X: x, Index: index}
		default:
			return x
		}
	}
}

// Select = '.' name
func (p *parser) parseSelect(x syntax.Node) syntax.Node {
	p.Next()
	name := p.Name()
	return &syntax.Select{Range: p.Since(x), X: x, Name: name}
}

// Slice = Item | [Expr] ':' [Expr] [':' [Expr]]
func (p *parser) parseSlice() syntax.Node {
	start, slice := p.Tok.Start, &syntax.Slice{}
	if !p.Is(":") {
		if slice.Low = p.parseItem(); !p.Is(":") {
			return slice.Low
		}
	}
	if p.Accept(":") && startsExpr(p.Tok) {
		slice.High = p.parseExpr()
	}
	if p.Accept(":") && startsExpr(p.Tok) {
		slice.Step = p.parseExpr()
	}
	slice.Range = p.From(start)
	return slice
}

// Arguments = '(' {([name '='] Item [Clauses] | '**' Expr) [',']} ')'
func (p *parser) parseArguments() (args []syntax.Arg) {
	p.Next()
	named := false
	p.List(")", func() {
		arg := syntax.Arg{Name: p.parseArgumentName()}
		if named = named || arg.Name != nil; named && arg.Name == nil && !p.Is("*", "**") {
			p.Fail(p.Tok, vocab.Say("syntax.argument-order"))
		}
		if p.Is("**") {
			arg.Value = p.parseStar(p.parseExpr)
		} else if arg.Value = p.parseItem(); p.atClauses() {
			clauses := p.parseClauses()
			arg.Value = &syntax.For{Range: p.Since(arg.Value), Clauses: clauses, Body: arg.Value, Yield: syntax.Generator}
		}
		args = append(args, arg)
	})
	return args
}

// parseArgumentName reads `name =`, or returns nil.
func (p *parser) parseArgumentName() *syntax.Name {
	if p.Tok.Kind != parse.Name || !p.Peek(1).Is("=") {
		return nil
	}
	name := p.Name()
	p.Next()
	return name
}

// Atom = name | literal | Strings | '(' [Value] ')' | '[' Items ']' | Braces | '`' Expr '`'
func (p *parser) parseAtom() syntax.Node {
	switch first := p.Tok; {
	case first.Kind == parse.Name:
		return p.Name()
	case isString(first):
		return p.parseStrings()
	case first.Kind == parse.Literal:
		return &syntax.Literal{Range: p.Next().Range, Value: first.Value}
	case p.Accept("("):
		if p.Is("yield") {
			return p.parseParenthesized(first.Start, p.parseValue)
		}
		return p.parseParenthesized(first.Start, p.parseItem)
	case p.Accept("["):
		return p.parseItems(first.Start, syntax.List, nil, p.parseItem)
	case p.Accept("{"):
		return p.parseBraces(first.Start)
	case p.Accept("`"): // Python 2's repr.
		args := []syntax.Arg{{Value: p.parseExpr()}}
		p.Expect("`")
		return &syntax.Call{Range: p.Since(first), Fn: &syntax.Name{Range: first.Range, Name: "repr"}, Args: args, ArgList: p.Since(first)}
	}
	p.Want(vocab.Say("syntax.an-expression"))
	return nil
}

// parseParenthesized reads the rest of (), (x), (x, y) or (x for ...).
func (p *parser) parseParenthesized(start int, item func() syntax.Node) syntax.Node {
	var first syntax.Node
	if !p.Is(")") {
		if first = item(); p.Accept(")") {
			return &syntax.Paren{Range: p.From(start), X: first}
		}
	}
	return p.parseItems(start, syntax.Tuple, first, item)
}

// Braces = '{' (Items | Entries) '}'
func (p *parser) parseBraces(start int) syntax.Node {
	if p.Is("}", "**") {
		return p.parseItems(start, syntax.Dict, nil, p.parseEntry)
	}
	first := p.parseItem()
	if p.Is(":") {
		return p.parseItems(start, syntax.Dict, p.binary(first, p.Next(), p.parseExpr()), p.parseEntry)
	}
	return p.parseItems(start, syntax.Set, first, p.parseItem)
}

// Entry = Expr ':' Expr | '**' Expr
func (p *parser) parseEntry() syntax.Node {
	if p.Is("**") {
		return p.parseStar(p.parseExpr)
	}
	key := p.parseExpr()
	colon := p.Tok
	p.Expect(":")
	return p.binary(key, colon, p.parseExpr())
}

// Items = [item (Clauses | {',' item} [','])] closer
//
// The opening bracket at start has been read, and so has the first item unless it is nil.
func (p *parser) parseItems(start int, kind syntax.Kind, first syntax.Node, item func() syntax.Node) syntax.Node {
	closer := [...]string{syntax.Tuple: ")", syntax.List: "]", syntax.Set: "}", syntax.Dict: "}"}[kind]
	if first == nil {
		if p.Accept(closer) {
			return &syntax.Collection{Range: p.From(start), Kind: kind}
		}
		first = item()
	}
	if p.atClauses() {
		if kind == syntax.Tuple {
			kind = syntax.Generator
		}
		clauses := p.parseClauses()
		p.Expect(closer)
		return &syntax.For{Range: p.From(start), Clauses: clauses, Body: first, Yield: kind}
	}
	if !p.Accept(",") && !p.Is(closer) {
		p.Want(vocab.Say("syntax.either", vocab.Code(","), vocab.Code(closer)))
	}
	items := []syntax.Node{first}
	p.List(closer, func() { items = append(items, item()) })
	return &syntax.Collection{Range: p.From(start), Kind: kind, Items: items}
}

func (p *parser) atClauses() bool { return p.Is("for") || p.atWord("async") && p.Peek(1).Is("for") }

// Clauses = 'for' Targets 'in' Or {'if' Or} [Clauses]
func (p *parser) parseClauses() (clauses []syntax.Clause) {
	defer p.Nest().Done()
	for p.atClauses() {
		p.skipAsync()
		p.Next()
		target := p.parseTuple(p.parseTarget)
		p.Expect("in")
		clauses = append(clauses, syntax.Clause{Target: target, X: frozen(p.parseOr())})
		for p.Accept("if") {
			clauses = append(clauses, syntax.Clause{X: p.parseOr()})
		}
	}
	return clauses
}
