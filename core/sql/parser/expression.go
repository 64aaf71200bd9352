package parser

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// call makes the call that was read from a token on.
func (p *parser) call(first int, name string, args ...*expr.Expr) *expr.Expr {
	return expr.New(p.since(first), expr.Call{Name: name}, args...)
}

func (p *parser) namedExpression() *expr.Expr {
	first, e := p.here(), p.expression()
	if p.is("as", "(") {
		p.next++
		names := list(p, p.name)
		return expr.New(p.since(first), expr.Aliases{Names: names}, e)
	}
	if name, ok := p.alias(); ok {
		return expr.New(p.since(first), expr.Alias{Name: name}, e)
	}
	return e
}

func (p *parser) expression() *expr.Expr {
	return nested(p, func() *expr.Expr {
		return p.chain("or", func() *expr.Expr { return p.chain("and", p.negation) })
	})
}

func (p *parser) chain(operator string, operand func() *expr.Expr) *expr.Expr {
	first, e := p.here(), operand()
	for p.accept(operator) {
		e = p.call(first, operator, e, operand())
	}
	return e
}

func (p *parser) negation() *expr.Expr {
	first := p.next
	if p.acceptAny("not", "!") != "" {
		return p.call(first, "not", nested(p, p.negation))
	}
	return p.predicate()
}

func (p *parser) predicate() *expr.Expr {
	first, e := p.here(), p.value()
	if p.accept("is") {
		return p.isTest(first, e)
	}
	negated := p.is("not") && slices.Contains([]string{"between", "in", "like", "ilike", "rlike", "regexp"}, p.peek(1).key) && p.accept("not")
	switch operator := p.acceptAny("between", "in", "like", "ilike", "rlike", "regexp"); operator {
	case "between":
		lower := p.value()
		p.expect("and")
		e = p.call(first, "between", e, lower, p.value())
	case "in":
		e = p.membership(first, e)
	case "rlike", "regexp":
		e = p.call(first, "rlike", e, p.value())
	case "like", "ilike":
		if quantifier := p.acceptAny("any", "some", "all"); quantifier != "" {
			return p.likeSeveral(first, operator, e, quantifier == "all", negated)
		}
		args := []*expr.Expr{e, p.value()}
		if p.accept("escape") {
			args = append(args, text(p.peek(0).at, p.quotedText()))
		}
		e = p.call(first, operator, args...)
	}
	return p.notIf(negated, first, e)
}

func (p *parser) notIf(negated bool, first int, e *expr.Expr) *expr.Expr {
	if negated {
		return p.call(first, "not", e)
	}
	return e
}

// isTest reads what follows IS.
func (p *parser) isTest(first int, e *expr.Expr) *expr.Expr {
	negated := p.accept("not")
	switch {
	case p.accept("distinct", "from"):
		return p.notIf(!negated, first, p.call(first, "<=>", e, p.value()))
	case p.isAny("true", "false"):
		return p.notIf(negated, first, p.call(first, "<=>", e, p.literal()))
	case !p.accept("unknown"):
		p.expect("null")
	}
	if negated {
		return p.call(first, "isnotnull", e)
	}
	return p.call(first, "isnull", e)
}

func (p *parser) membership(first int, e *expr.Expr) *expr.Expr {
	if !p.atSubquery() {
		return p.call(first, "in", append([]*expr.Expr{e}, list(p, p.expression)...)...)
	}
	sought := []*expr.Expr{e}
	if e.Op == (expr.Call{Name: "struct"}) {
		sought = e.Args
	}
	return p.subquery(first, expr.In, sought...)
}

func (p *parser) subquery(first int, kind expr.SubqueryKind, args ...*expr.Expr) *expr.Expr {
	plan := bracketed(p, p.query)
	return expr.New(p.since(first), expr.Subquery{Kind: kind, Plan: plan}, args...)
}

func (p *parser) likeSeveral(first int, operator string, e *expr.Expr, all, negated bool) (whole *expr.Expr) {
	for _, pattern := range list(p, p.expression) {
		switch test := p.notIf(negated, first, p.call(first, operator, e, pattern)); {
		case whole == nil:
			whole = test
		case all:
			whole = p.call(first, "and", whole, test)
		default:
			whole = p.call(first, "or", whole, test)
		}
	}
	return whole
}

// value reads comparisons and all that binds more tightly.
func (p *parser) value() *expr.Expr { return p.binary(1) }

func (p *parser) binary(least int) *expr.Expr {
	first, e := p.here(), p.unary()
	for {
		name, precedence, length := p.operator()
		if precedence < least {
			return e
		}
		p.next += length
		if right := p.binary(precedence + 1); name == "!=" {
			e = p.call(first, "not", p.call(first, "=", e, right))
		} else {
			e = p.call(first, name, e, right)
		}
	}
}

// operator gives the function that the next tokens stand for, how tightly it binds, and how many they are.
// A shift to the right is several tokens, since >> also ends a type within a type.
func (p *parser) operator() (name string, precedence, length int) {
	switch key := p.peek(0).key; {
	case p.is(">", ">", ">"):
		return "shiftrightunsigned", 5, 3
	case p.is(">", ">"):
		return ">>", 5, 2
	case key == "<<":
		return "<<", 5, 1
	case p.isAny("*", "/", "%", "div"):
		return key, 7, 1
	case key == "+" || key == "-":
		return key, 6, 1
	case key == "||":
		return "concat", 6, 1
	case key == "&":
		return key, 4, 1
	case key == "^":
		return key, 3, 1
	case key == "|":
		return key, 2, 1
	case key == "==":
		return "=", 1, 1
	case key == "<>":
		return "!=", 1, 1
	case p.isAny("=", "!=", "<=>", "<", "<=", ">", ">="):
		return key, 1, 1
	}
	return "", 0, 0
}

func (p *parser) unary() *expr.Expr {
	first := p.next
	switch {
	case p.peek(1).kind != number && p.accept("-"):
		return p.call(first, "-", nested(p, p.unary))
	case p.accept("+"):
		return p.call(first, "+", nested(p, p.unary))
	case p.accept("~"):
		return p.call(first, "~", nested(p, p.unary))
	}
	for e := p.primary(); ; {
		switch {
		case p.accept("["):
			index := p.expression()
			p.expect("]")
			e = p.call(first, "getitem", e, index)
		case p.accept("."):
			e = p.call(first, "getitem", e, text(p.peek(0).at, p.name()))
		case p.accept("::"):
			to := p.dataType()
			e = expr.New(p.since(first), expr.Cast{To: to, InSQL: true}, e)
		case p.isAny("collate", ":"):
			p.notModelled(strings.ToUpper(p.peek(0).key))
		default:
			return e
		}
	}
}

func (p *parser) primary() *expr.Expr {
	first := p.next
	if e := p.literal(); e != nil {
		return e
	}
	switch {
	case p.is("*"):
		return p.star(first, nil)
	case p.atSubquery():
		return p.subquery(first, expr.Scalar)
	case p.is("exists") && p.isSubquery(p.next+1):
		p.next++
		return p.subquery(first, expr.Exists)
	case p.is("("):
		items := list(p, p.namedExpression)
		if len(items) > 1 {
			return p.call(first, "struct", items...)
		}
		return items[0]
	case p.accept("case"):
		return p.caseWhen(first)
	case !p.atName() || p.is("order", "by") || p.is("group", "by") ||
		p.isAny("select", "from", "where", "having", "and", "or", "when", "then", "else", "as", "on", "join", "union"):
		p.unexpected(vocab.Say("syntax.an-expression"))
	}
	parts := p.dottedName()
	switch {
	case p.accept("."):
		return p.star(first, parts)
	case p.is("("):
		return p.function(first, parts[len(parts)-1])
	}
	return expr.New(p.since(first), expr.Name{Parts: parts})
}

func (p *parser) star(first int, qualifier []string) *expr.Expr {
	p.expect("*")
	var except []*expr.Expr
	if p.is("except", "(") && !p.isSubquery(p.next+1) {
		p.next++
		except = list(p, p.column)
	}
	return expr.New(p.since(first), expr.Star{Qualifier: qualifier}, except...)
}

func (p *parser) column() *expr.Expr {
	first, parts := p.here(), p.dottedName()
	return expr.New(p.since(first), expr.Name{Parts: parts})
}

func (p *parser) caseWhen(first int) *expr.Expr {
	var subject *expr.Expr
	if !p.is("when") {
		subject = p.expression()
	}
	var args []*expr.Expr
	for len(args) == 0 || p.is("when") {
		p.expect("when")
		start, condition := p.here(), p.expression()
		if subject != nil {
			condition = p.call(start, "=", subject, condition)
		}
		p.expect("then")
		args = append(args, condition, p.expression())
	}
	if p.accept("else") {
		args = append(args, p.expression())
	}
	p.expect("end")
	return p.call(first, "case", args...)
}

func (p *parser) order() *expr.Expr {
	first, e := p.here(), p.expression()
	descending := p.acceptAny("asc", "desc") == "desc"
	nullsFirst := p.accept("nulls", "first") || !p.accept("nulls", "last") && !descending
	return expr.New(p.since(first), expr.Order{Descending: descending, NullsFirst: nullsFirst}, e)
}

func integerLiteral(at vocab.Span, n int) *expr.Expr {
	return functions.Literal(at, int64(n), types.Of(types.Integer))
}
