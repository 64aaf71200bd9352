package parse

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Run scans src, parses its tokens, and returns the tree or the first error.
func Run(src *syntax.Source, scan func(*Scanner), parse func(*Parser) []syntax.Node) (tree *syntax.Block, err *syntax.Error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *syntax.Error:
			tree, err = nil, failure
		default:
			panic(failure)
		}
	}()
	s := &Scanner{Code: src.Code().Text, src: src}
	s.Skip("\uFEFF")
	scan(s)
	if s.Depth() > 0 {
		s.FailUnclosed()
	}
	// The end is shown after the last word, not on some empty line below it.
	s.Pos = len(strings.TrimRight(s.Code, " \t\r\n"))
	s.Emit(EOF, s.Pos, "")

	p := &Parser{Tok: s.Tokens[0], scanner: s}
	tree = &syntax.Block{Range: syntax.Range{End: len(s.Code)}, Stmts: parse(p)}
	if p.Tok.Kind != EOF {
		p.Want(vocab.Say("syntax.a-statement"))
	}
	p.checkDepth(tree)
	src.Code().Relocate(tree)
	return tree, nil
}

// A Parser is a cursor over tokens.
type Parser struct {
	Tok Token // the next token

	scanner *Scanner
	index   int // of Tok
	end     int // of the last token taken that is not layout
	nesting int
}

// Next takes one token.
func (p *Parser) Next() Token {
	token := p.Tok
	if token.Kind == EOF {
		return token
	}
	if token.Kind < Newline {
		p.end = token.End
	}
	p.index++
	p.Tok = p.scanner.Tokens[p.index]
	return token
}

// Peek returns the token n places after Tok.
func (p *Parser) Peek(n int) Token {
	return p.scanner.Tokens[min(p.index+n, len(p.scanner.Tokens)-1)]
}

// Past returns the place after the token at place n, or after all that it encloses
// if it is an opening bracket. Places are those of Peek.
func (p *Parser) Past(n int) int {
	if closer := p.Peek(n).Close; closer > 0 {
		return closer - p.index + 1
	}
	return n + 1
}

// SkipBrackets takes an opening bracket and everything up to its partner.
func (p *Parser) SkipBrackets() {
	for range p.Past(0) {
		p.Next()
	}
}

// Is reports whether t is one of the keywords.
func (t Token) Is(keywords ...string) bool {
	return t.Kind == Keyword && slices.Contains(keywords, t.Text)
}

// Is reports whether the next token is one of the keywords.
func (p *Parser) Is(keywords ...string) bool { return p.Tok.Is(keywords...) }

// Accept takes the keyword if it comes next.
func (p *Parser) Accept(keyword string) bool {
	is := p.Is(keyword)
	if is {
		p.Next()
	}
	return is
}

// Expect takes the keyword, which must come next.
func (p *Parser) Expect(keyword string) {
	if !p.Accept(keyword) {
		p.Want(vocab.Code(keyword))
	}
}

// Name takes a name, which must come next.
func (p *Parser) Name() *syntax.Name {
	if p.Tok.Kind != Name && p.Tok.Kind != Operator {
		p.Want(vocab.Say("syntax.a-name"))
	}
	token := p.Next()
	return &syntax.Name{Range: token.Range, Name: token.Text}
}

// List calls item for each item of a list with commas, and takes the closer that ends it.
func (p *Parser) List(closer string, item func()) {
	for !p.Accept(closer) {
		item()
		if !p.Accept(",") && !p.Is(closer) {
			p.Want(vocab.Say("syntax.either", vocab.Code(","), vocab.Code(closer)))
		}
	}
}

// From returns the range from start to the end of the last token taken.
func (p *Parser) From(start int) syntax.Range {
	return syntax.Range{Start: start, End: max(start, p.end)}
}

// Since returns the range from the start of n to the end of the last token taken.
func (p *Parser) Since(n syntax.Node) syntax.Range { return p.From(n.Where().Start) }

// Text returns the code in r.
func (p *Parser) Text(r syntax.Range) string { return p.scanner.Code[r.Start:r.End] }

// Fail gives up with an error at n.
func (p *Parser) Fail(n syntax.Node, message vocab.Message) { p.scanner.Fail(n.Where(), message) }

// Want gives up because the next token is not what the grammar wants.
func (p *Parser) Want(want vocab.Value) {
	p.Fail(p.Tok, vocab.Say("syntax.got-want", p.describe(p.Tok), want))
}

func (p *Parser) describe(t Token) vocab.Value {
	switch t.Kind {
	case EOF, Dedent:
		if t.Kind == EOF || t.Start == len(p.scanner.Code) {
			return vocab.Say("syntax.end-of-program")
		}
		return vocab.Say("syntax.less-indentation")
	case Newline:
		return vocab.Say("syntax.end-of-line")
	case Indent:
		return vocab.Say("syntax.more-indentation")
	}
	const longest = 30
	text, _, _ := strings.Cut(p.Text(t.Range), "\n")
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return vocab.Code(text)
}

// Nest counts one more level of nesting. Each production that can reach itself starts
//
//	defer p.Nest().Done()
func (p *Parser) Nest() *Parser {
	// One level as the user sees it can be a block, a statement and an expression.
	if p.nesting++; p.nesting > 3*syntax.MaxNesting {
		p.Fail(p.Tok, tooDeep())
	}
	return p
}

// Done ends the level that Nest began.
func (p *Parser) Done() { p.nesting-- }

func tooDeep() vocab.Message { return vocab.Say("syntax.too-deep", vocab.Number(syntax.MaxNesting)) }

// checkDepth fails if the tree is deeper than MaxDepth. Chains are parsed in a loop,
// so the parser's own depth says nothing of theirs.
func (p *Parser) checkDepth(root syntax.Node) {
	level := []syntax.Node{root}
	for range syntax.MaxDepth {
		var next []syntax.Node
		for _, n := range level {
			next = append(next, syntax.Children(n)...)
		}
		if level = next; len(level) == 0 {
			return
		}
	}
	p.Fail(level[0], vocab.Say("syntax.too-long", vocab.Number(syntax.MaxDepth)))
}

// ElseIfs joins the arms of an if, else if, ... chain, which are parsed in a loop
// so that a long chain does not count as deep nesting.
func (p *Parser) ElseIfs(arms []*syntax.If, last syntax.Node) syntax.Node {
	for _, arm := range slices.Backward(arms) {
		arm.Range, arm.Else = p.Since(arm), last
		last = arm
	}
	return last
}

// Negate returns the number with the opposite sign.
func Negate(number any) any {
	switch n := number.(type) {
	case int64:
		return -n
	case float64:
		return -n
	case syntax.Long:
		return -n
	case float32:
		return -n
	}
	return number
}
