package python

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax/parse"
)

func startsExpr(t parse.Token) bool {
	return t.Kind == parse.Name || t.Kind == parse.Literal || t.Kind == parse.StringStart ||
		t.Is("(", "[", "{", "-", "+", "~", "*", "`", "not", "lambda")
}

// Value = 'yield' ['from' Expr | Exprs] | Exprs
func (p *parser) parseValue() syntax.Node {
	start := p.Tok.Start
	if !p.Accept("yield") {
		return p.parseExprs()
	}
	yield := &syntax.Jump{Keyword: "yield"}
	if p.Accept("from") {
		yield.Keyword, yield.X = "yield from", p.parseExpr()
	} else if startsExpr(p.Tok) {
		yield.X = p.parseExprs()
	}
	yield.Range = p.From(start)
	return yield
}

// Exprs = Item {',' Item} [',']
func (p *parser) parseExprs() syntax.Node { return p.parseTuple(p.parseItem) }

// parseTuple reads one item, or a tuple without parentheses if a comma follows it.
func (p *parser) parseTuple(item func() syntax.Node) syntax.Node {
	items := []syntax.Node{item()}
	if !p.Is(",") {
		return items[0]
	}
	for p.Accept(",") && (startsExpr(p.Tok) || p.Is(":") && p.Peek(1).Kind != parse.Newline) {
		items = append(items, item())
	}
	return &syntax.Collection{Range: p.Since(items[0]), Kind: syntax.Tuple, Items: items}
}

// Item = '*' Expr | NamedExpr
func (p *parser) parseItem() syntax.Node {
	if p.Is("*") {
		return p.parseStar(p.parseExpr)
	}
	return p.parseNamedExpr()
}

func (p *parser) parseStar(operand func() syntax.Node) syntax.Node {
	star, x := p.Next(), operand()
	return &syntax.Star{Range: p.Since(star), X: x, Double: star.Is("**")}
}

// Target = ['*'] Primary
func (p *parser) parseTarget() (target syntax.Node) {
	if p.Is("*") {
		target = p.parseStar(p.parsePrimary)
	} else {
		target = p.parsePrimary()
	}
	p.checkTarget(target)
	return target
}

// NamedExpr = [name ':='] Expr
func (p *parser) parseNamedExpr() syntax.Node {
	if p.Tok.Kind != parse.Name || !p.Peek(1).Is(":=") {
		return p.parseExpr()
	}
	name := p.Name()
	p.Next()
	value := p.parseExpr()
	return &syntax.Assign{Range: p.Since(name), Targets: []syntax.Node{name}, Value: value}
}

// Expr = Lambda | Or ['if' Or 'else' Expr]
func (p *parser) parseExpr() syntax.Node {
	defer p.Nest().Done()
	var arms []*syntax.If
	for !p.Is("lambda") {
		x := p.parseOr()
		if !p.Accept("if") {
			return p.ElseIfs(arms, x)
		}
		arms = append(arms, &syntax.If{Range: x.Where(), Then: x, Cond: p.parseOr()})
		p.Expect("else")
	}
	return p.ElseIfs(arms, p.parseLambda())
}

// Lambda = 'lambda' Params ':' Expr
func (p *parser) parseLambda() syntax.Node {
	start, params, body := p.Next().Start, p.parseParams(":"), p.parseExpr()
	return &syntax.Func{Range: p.From(start), Params: [][]syntax.Param{params}, Body: body}
}

// Or = And {'or' And}
func (p *parser) parseOr() syntax.Node {
	x := p.parseAnd()
	for p.Is("or") {
		x = p.binary(x, p.nextAs("||"), p.parseAnd())
	}
	return x
}

// And = Not {'and' Not}
func (p *parser) parseAnd() syntax.Node {
	x := p.parseNot()
	for p.Is("and") {
		x = p.binary(x, p.nextAs("&&"), p.parseNot())
	}
	return x
}

// Not = 'not' Not | Comparison
func (p *parser) parseNot() syntax.Node {
	if !p.Is("not") {
		return p.parseComparison()
	}
	defer p.Nest().Done()
	return p.unary(p.nextAs("!"), p.parseNot())
}

// Comparison = Binary {('<' | '==' | ... | ['not'] 'in' | 'is' ['not']) Binary}
func (p *parser) parseComparison() syntax.Node {
	x := p.parseBinary(1)
	if !p.atComparison() {
		return x
	}
	op, y := p.parseComparisonOperator(), p.parseBinary(1)
	if !p.atComparison() {
		return p.binary(x, op, y)
	}
	chain := &syntax.Compare{Operands: []syntax.Node{x, y}, Ops: []string{op.Text}}
	for p.atComparison() {
		chain.Ops = append(chain.Ops, p.parseComparisonOperator().Text)
		chain.Operands = append(chain.Operands, p.parseBinary(1))
	}
	chain.Range = p.Since(x)
	return chain
}

func (p *parser) atComparison() bool {
	return p.Is("<", ">", "<=", ">=", "==", "!=", "<>", "in", "is") || p.Is("not") && p.Peek(1).Is("in")
}

func (p *parser) parseComparisonOperator() parse.Token {
	if p.Is("<>") {
		return p.nextAs("!=")
	}
	op := p.Next()
	if op.Is("not") || op.Is("is") && p.Is("not") {
		op.Text += " " + p.Next().Text
		op.Range = p.Since(op)
	}
	return op
}

const precedenceOfSum = 5

// precedence is 0 for a token that is no arithmetic or bitwise operator.
func precedence(t parse.Token) int {
	for i, group := range [...][]string{{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%", "@"}} {
		if t.Is(group...) {
			return i + 1
		}
	}
	return 0
}

// Binary = Factor {operator Factor}, for the operators of at least the given precedence.
func (p *parser) parseBinary(least int) syntax.Node {
	x := p.parseFactor()
	for precedence(p.Tok) >= least {
		op := p.Next()
		x = p.binary(x, op, p.parseBinary(precedence(op)+1))
	}
	return x
}

// Factor = ('-' | '+' | '~' | 'await') Factor | Primary ['**' Factor]
func (p *parser) parseFactor() syntax.Node {
	if p.Is("-", "+", "~") || p.atWord("await") && startsExpr(p.Peek(1)) {
		defer p.Nest().Done()
		return p.unary(p.Next(), p.parseFactor())
	}
	x := p.parsePrimary()
	if p.Is("**") {
		defer p.Nest().Done()
		return p.binary(x, p.Next(), p.parseFactor())
	}
	return x
}

// nextAs takes an operator, under the spelling that it has in the tree.
func (p *parser) nextAs(spelling string) parse.Token {
	op := p.Next()
	op.Text = spelling
	return op
}

func (p *parser) unary(op parse.Token, x syntax.Node) syntax.Node {
	return &syntax.Unary{Range: p.Since(op), Op: op.Text, X: x}
}

func (p *parser) binary(x syntax.Node, op parse.Token, y syntax.Node) syntax.Node {
	if op.Text == "in" || op.Text == "not in" {
		y = frozen(y)
	}
	return &syntax.Binary{Range: p.Since(x), Op: op.Text, OpRange: op.Range, X: x, Y: y}
}

// frozen marks n if it is a set, which is then only searched or looped over.
func frozen(n syntax.Node) syntax.Node {
	if set, ok := n.(*syntax.Collection); ok && set.Kind == syntax.Set {
		set.Frozen = true
	}
	return n
}
