// Package parser reads Spark SQL: statements, single expressions, and the types and schemas of DDL.
// A query becomes a logical.Plan as it is written, which package analysis then resolves.
package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// These limits keep the parser within a browser's stack and a learner's patience.
const (
	maxNesting = 100
	maxTokens  = 100_000
)

// A Text is SQL, and where the learner wrote it.
type Text struct {
	SQL string
	// Program is the learner's whole text, and At the call or the cell in it that gave the SQL. Each word of the SQL is looked for
	// there, and then in the program before it, so a query may be escaped, interpolated or kept in a variable. A word that is not
	// found, as when Program is empty, is said to be At.
	Program string
	At      vocab.Span
	// Parameters are the values of :name, and under "1", "2" and so on those of each question mark.
	Parameters map[string]*expr.Expr
}

// An Error is Spark's ParseException.
type Error struct {
	At vocab.Span
	// Class is Spark's, such as PARSE_SYNTAX_ERROR. It is empty if Spark may well take the text, and only this model does not.
	Class   string
	Message vocab.Message
}

// Error is for logs and tests. People read the Message through a catalog.
func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: [%s] %s %v", e.At.Line, e.At.Column, e.Class, e.Message.Key, e.Message.Args)
}

// Script reads statements with semicolons between them. With an error, it returns those that came before.
func Script(text Text) (statements []Statement, err error) {
	_, err = parse(text, func(p *parser) bool {
		for p.skipSemicolons(); !p.atEnd(); p.skipSemicolons() {
			statement := p.statement()
			if !p.atEnd() && !p.is(";") {
				p.unexpected(vocab.Say("syntax.end-of-statement"))
			}
			statements = append(statements, statement)
		}
		return true
	})
	return statements, err
}

// OneStatement reads what spark.sql takes.
func OneStatement(text Text) (Statement, error) {
	return parse(text, func(p *parser) Statement {
		statement := p.statement()
		p.skipSemicolons()
		return statement
	})
}

// Expression reads what expr, selectExpr and filter take: one expression, perhaps with a name.
func Expression(text Text) (*expr.Expr, error) { return parse(text, (*parser).namedExpression) }

// TableName reads a name such as sales.orders.
func TableName(text Text) ([]string, error) { return parse(text, (*parser).dottedName) }

// Type reads a type, such as "array<int>".
func Type(text Text) (types.Type, error) { return parse(text, (*parser).dataType) }

// Schema reads columns, as in "id INT, name STRING" or "struct<id: int>".
func Schema(text Text) (types.Schema, error) {
	return parse(text, func(p *parser) types.Schema {
		if p.is("struct", "<") {
			return p.dataType().Fields
		}
		return commas(p, p.field)
	})
}

// ColumnName reads what col takes: a Name or a Star. Only dots and backticks mean anything in it.
func ColumnName(at vocab.Span, name string) *expr.Expr {
	var parts []string
	part, quoted := []byte{}, false
	for i := 0; i < len(name); i++ {
		switch {
		case quoted && strings.HasPrefix(name[i:], "``"):
			part = append(part, '`')
			i++
		case name[i] == '`':
			quoted = !quoted
		case name[i] == '.' && !quoted:
			parts, part = append(parts, string(part)), nil
		default:
			part = append(part, name[i])
		}
	}
	if name == "*" || strings.HasSuffix(name, ".*") {
		return expr.New(at, expr.Star{Qualifier: parts})
	}
	return expr.New(at, expr.Name{Parts: append(parts, string(part))})
}

// A parser descends through the tokens without going back. It panics with an *Error, which parse recovers.
type parser struct {
	text    Text
	tokens  []token
	next    int
	nesting int
	// questionMarks counts the parameters without a name so far.
	questionMarks int
	windows       *namedWindows
}

func parse[T any](text Text, read func(*parser) T) (result T, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			failure, ok := thrown.(*Error)
			if !ok {
				panic(thrown)
			}
			err = failure
		}
	}()
	p := &parser{text: text, tokens: scan(text.SQL)}
	place(p.tokens, text)
	whole := read(p)
	if !p.atEnd() {
		p.unexpected(vocab.Say("sql.end"))
	}
	return whole, nil
}

func (p *parser) peek(ahead int) *token { return &p.tokens[min(p.next+ahead, len(p.tokens)-1)] }
func (p *parser) atEnd() bool           { return p.peek(0).kind == end }

// here is a call, so that it is evaluated before any call to its right.
func (p *parser) here() int { return p.next }

func (p *parser) take() *token {
	p.next++
	return p.peek(-1)
}

// is reports whether these keywords, in lower case, or symbols come next.
func (p *parser) is(keys ...string) bool {
	for i, key := range keys {
		if p.peek(i).key != key {
			return false
		}
	}
	return true
}

func (p *parser) isAny(keys ...string) bool { return slices.Contains(keys, p.peek(0).key) }

func (p *parser) accept(keys ...string) bool {
	found := p.is(keys...)
	if found {
		p.next += len(keys)
	}
	return found
}

// acceptAny takes one of the keys and returns it, or else "".
func (p *parser) acceptAny(keys ...string) string {
	if !p.isAny(keys...) {
		return ""
	}
	return p.take().key
}

func (p *parser) expect(keys ...string) {
	for _, key := range keys {
		if !p.accept(key) {
			p.unexpected(vocab.Code(strings.ToUpper(key)))
		}
	}
}

func (p *parser) skipSemicolons() {
	for p.accept(";") {
	}
}

// since is the place of all that was read from a token on.
func (p *parser) since(first int) vocab.Span {
	at := p.tokens[min(first, len(p.tokens)-1)].at
	if p.next > first {
		at.End = max(at.End, p.peek(-1).at.End)
	}
	return at
}

func fail(at vocab.Span, class string, message vocab.Message) { panic(&Error{at, class, message}) }

const syntaxError = "PARSE_SYNTAX_ERROR"

func (p *parser) unexpected(want vocab.Value) {
	got := p.peek(0)
	switch got.kind {
	case bad:
		fail(got.at, got.fault.Class, got.fault.Message)
	case end:
		fail(got.at, syntaxError, vocab.Say("syntax.got-want", vocab.Say("sql.end"), want))
	}
	if meant, word := p.misspeltKeyword(); meant != "" {
		fail(word.at, syntaxError, vocab.Say("sql.misspelt", vocab.Code(word.source), vocab.Code(strings.ToUpper(meant))))
	}
	fail(got.at, syntaxError, vocab.Say("syntax.got-want", vocab.Code(got.source), want))
}

// A misspelt keyword passes for an alias, so the trouble often shows only at the word after it.
func (p *parser) misspeltKeyword() (string, *token) {
	clauses := []string{"select", "from", "where", "group", "having", "order", "limit", "join", "union", "create", "insert", "between", "distinct"}
	for i := p.next; i >= max(p.next-1, 0); i-- {
		if t := &p.tokens[i]; t.kind == word && !endsItem(t.key) {
			if meant := spelling.Nearest(t.key, clauses); meant != "" {
				return meant, t
			}
		}
	}
	return "", nil
}

// notModelled refuses what Spark takes.
func (p *parser) notModelled(what string) {
	fail(p.peek(0).at, "", vocab.Say("sql.not-modelled", vocab.Code(what)))
}

// nested guards each way in which the parser can call itself.
func nested[T any](p *parser, read func() T) T {
	if p.nesting++; p.nesting > maxNesting {
		fail(p.peek(0).at, "", vocab.Say("syntax.too-deep", vocab.Number(maxNesting)))
	}
	result := read()
	p.nesting--
	return result
}

func commas[T any](p *parser, read func() T) []T {
	items := []T{read()}
	for p.accept(",") {
		items = append(items, read())
	}
	return items
}

func bracketed[T any](p *parser, read func() T) T {
	p.expect("(")
	result := read()
	p.expect(")")
	return result
}

// list reads one or more items in brackets.
func list[T any](p *parser, read func() T) []T {
	return bracketed(p, func() []T { return commas(p, read) })
}

func (p *parser) atName() bool { return p.peek(0).kind == word || p.peek(0).kind == quotedName }

func (p *parser) name() string {
	if !p.atName() {
		p.unexpected(vocab.Say("syntax.a-name"))
	}
	return p.take().text
}

func (p *parser) dottedName() []string {
	if p.accept("identifier", "(") {
		return p.nameInString()
	}
	parts := []string{p.name()}
	for p.is(".") && p.peek(1).key != "*" {
		p.next++
		parts = append(parts, p.name())
	}
	return parts
}

// nameInString reads the rest of IDENTIFIER('orders') or IDENTIFIER(:table).
func (p *parser) nameInString() []string {
	given := p.expression()
	literal, _ := given.Op.(expr.Literal)
	text, _ := literal.Value.(string)
	name, ok := ColumnName(given.At, text).Op.(expr.Name)
	if text == "" || !ok {
		p.notModelled("IDENTIFIER")
	}
	p.expect(")")
	return name.Parts
}

func (p *parser) quotedText() string {
	if p.peek(0).kind != quotedText {
		p.unexpected(vocab.Say("sql.a-string"))
	}
	return p.take().text
}

// alias reads a name with or without AS before it, if there is one.
func (p *parser) alias() (string, bool) {
	if p.accept("as") || p.atName() && !endsItem(p.peek(0).key) {
		return p.name(), true
	}
	return "", false
}

// endsItem reports whether a keyword is what follows a column or a table, and so is not its alias.
func endsItem(key string) bool {
	switch key {
	case "from", "where", "group", "having", "order", "sort", "cluster", "distribute", "limit", "offset", "window", "union", "intersect",
		"except", "minus", "join", "inner", "cross", "left", "right", "full", "semi", "anti", "natural", "on", "using", "lateral", "pivot",
		"unpivot", "tablesample", "select", "for", "insert":
		return true
	}
	return false
}
