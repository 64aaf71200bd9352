package query

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxTokens keeps the parser's recursion shallow.
const maxTokens = 500

// An expr is a parsed query.
type expr func(Scope) list

type parser struct{ tokens []string }

func parse(source string) expr {
	p := &parser{scan(source)}
	e := p.or()
	if len(p.tokens) > 0 {
		fail("got %s, want the end of the query", p.describe())
	}
	return e
}

func isNamePart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

func scan(source string) (tokens []string) {
	for source = strings.TrimSpace(source); source != ""; source = strings.TrimSpace(source) {
		first, length := utf8.DecodeRuneInString(source)
		switch {
		case first == '"':
			if length = strings.Index(source[1:], `"`) + 2; length == 1 {
				fail("a quote is not closed")
			}
		case isNamePart(first):
			length = len(source) - len(strings.TrimLeftFunc(source, isNamePart))
		case strings.ContainsRune("<>!", first) && strings.HasPrefix(source[1:], "="):
			length = 2
		}
		tokens, source = append(tokens, source[:length]), source[length:]
	}
	if len(tokens) > maxTokens {
		fail("a query may have %d words and signs at most", maxTokens)
	}
	return tokens
}

func (p *parser) describe() string {
	if len(p.tokens) == 0 {
		return "the end of the query"
	}
	return strconv.Quote(p.tokens[0])
}

// take consumes and returns the next token if it is one of those, and else returns "".
func (p *parser) take(tokens ...string) string {
	if len(p.tokens) == 0 || !slices.Contains(tokens, p.tokens[0]) {
		return ""
	}
	return p.next()
}

func (p *parser) next() string {
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token
}

func (p *parser) expect(token string) {
	if p.take(token) == "" {
		fail("got %s, want %q", p.describe(), token)
	}
}

func (p *parser) name() string {
	if len(p.tokens) == 0 || strings.TrimLeftFunc(p.tokens[0], isNamePart) != "" {
		fail("got %s, want a name", p.describe())
	}
	return p.next()
}

// chain = operand { operator operand }
func (p *parser) chain(operand func() expr, operators ...string) expr {
	e := operand()
	for operator := p.take(operators...); operator != ""; operator = p.take(operators...) {
		e = binary(operator, e, operand())
	}
	return e
}

func (p *parser) or() expr      { return p.chain(p.and, "or") }
func (p *parser) and() expr     { return p.chain(p.not, "and") }
func (p *parser) sum() expr     { return p.chain(p.product, "+", "-") }
func (p *parser) product() expr { return p.chain(p.path, "*") }

// not = "not" not | sum [ comparison sum ]
func (p *parser) not() expr {
	if p.take("not") != "" {
		e := p.not()
		return func(s Scope) list { return truthOf(!isSo(e(s))) }
	}
	return p.chain(p.sum, "=", "!=", "<", "<=", ">", ">=", "in")
}

// path = atom { "." name [ arguments ] | "[" or "]" }
func (p *parser) path() expr {
	e := p.atom()
	for {
		receiver := e
		switch p.take(".", "[") {
		case ".":
			e = property(receiver, p.name(), p.arguments())
		case "[":
			index := p.or()
			p.expect("]")
			e = func(s Scope) list { return member(receiver(s), number(index(s))) }
		default:
			return e
		}
	}
}

// atom = "(" or ")" | "[" items "]" | "$" name | text | number | name [ arguments ]
func (p *parser) atom() expr {
	switch p.take("(", "[", "$") {
	case "(":
		e := p.or()
		p.expect(")")
		return e
	case "[":
		items := p.items("]")
		return func(s Scope) (all list) {
			for _, item := range items {
				all = append(all, item(s)...)
			}
			return all
		}
	case "$":
		name := p.name()
		return func(s Scope) list { return s.variable(name) }
	}
	if len(p.tokens) > 0 && p.tokens[0][0] == '"' {
		return constant(vocab.Text(strings.Trim(p.next(), `"`)))
	}
	name := p.name()
	if n, err := strconv.Atoi(name); err == nil {
		return constant(vocab.Number(n))
	}
	if args := p.arguments(); args != nil {
		return function(name, args)
	}
	return func(s Scope) list { return s.named(name) }
}

// arguments = "(" items ")"
func (p *parser) arguments() []expr {
	if p.take("(") == "" {
		return nil
	}
	return p.items(")")
}

// items = [ or { "," or } ]
func (p *parser) items(closing string) []expr {
	items := []expr{}
	for p.take(closing) == "" {
		if len(items) > 0 && p.take(",") == "" {
			fail("got %s, want %q", p.describe(), closing)
		}
		items = append(items, p.or())
	}
	return items
}

func constant(value vocab.Value) expr { return func(Scope) list { return list{value} } }

func member(values list, index int) list {
	if index < 0 || index >= len(values) {
		fail("there is no member [%d] in a list of %d", index, len(values))
	}
	return values[index : index+1]
}

func binary(operator string, left, right expr) expr {
	switch operator {
	case "or":
		return func(s Scope) list { return truthOf(isSo(left(s)) || isSo(right(s))) }
	case "and":
		return func(s Scope) list { return truthOf(isSo(left(s)) && isSo(right(s))) }
	case "=", "!=":
		return func(s Scope) list { return truthOf(equal(left(s), right(s)) == (operator == "=")) }
	case "in":
		return func(s Scope) list {
			part := left(s)
			return truthOf(len(part) > 0 && within(part, right(s)))
		}
	}
	return func(s Scope) list { return arithmetic(operator, number(left(s)), number(right(s))) }
}

// equal refuses "stages = 3", which would otherwise be quietly false.
func equal(a, b list) bool {
	if len(a) > 0 && len(b) > 0 {
		if left, right := kindOf(a[0]), kindOf(b[0]); (left == "a number") != (right == "a number") {
			fail("cannot compare %s with %s; is .count missing?", left, right)
		}
	}
	return Same(a, b)
}

func arithmetic(operator string, a, b int) list {
	switch operator {
	case "+":
		return counted(a + b)
	case "-":
		return counted(a - b)
	case "*":
		return counted(a * b)
	case "<":
		return truthOf(a < b)
	case "<=":
		return truthOf(a <= b)
	case ">":
		return truthOf(a > b)
	}
	return truthOf(a >= b)
}
