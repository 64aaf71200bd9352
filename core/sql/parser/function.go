package parser

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// function reads a call from its opening bracket on, with all that may follow the closing one.
func (p *parser) function(first int, name string) *expr.Expr {
	name = strings.ToLower(name)
	p.expect("(")
	if name == "cast" || name == "try_cast" {
		e := p.expression()
		p.expect("as")
		to := p.dataType()
		p.expect(")")
		return expr.New(p.since(first), expr.Cast{To: to, Try: name == "try_cast", InSQL: true}, e)
	}
	call := expr.Call{Name: name, Distinct: p.acceptAny("distinct", "all") == "distinct"}
	args := p.arguments(&call)
	ignoresNulls := p.accept("ignore", "nulls")
	p.expect(")")
	if p.accept("within", "group", "(") {
		p.expect("order", "by")
		order := p.order()
		if !strings.HasPrefix(name, "percentile_") || order.Op.(expr.Order).Descending {
			fail(p.since(first), "", vocab.Say("sql.not-modelled", vocab.Code(name+"(…) WITHIN GROUP")))
		}
		args = slices.Concat(order.Args, args)
		p.expect(")")
	}
	var condition *expr.Expr
	if p.accept("filter", "(") {
		p.expect("where")
		condition = p.expression()
		p.expect(")")
	}
	if ignoresNulls || !p.accept("respect", "nulls") && p.accept("ignore", "nulls") {
		args = p.ignoringNulls(name, args)
	}
	e := expr.New(p.since(first), call, args...)
	if condition != nil {
		e = expr.New(e.At, expr.Filtered{}, e, condition)
	}
	if p.accept("over") {
		return p.over(first, e)
	}
	return e
}

// ignoringNulls says IGNORE NULLS as a last argument, after any that were left to their defaults.
func (p *parser) ignoringNulls(name string, args []*expr.Expr) []*expr.Expr {
	at := p.peek(-1).at
	if (name == "lag" || name == "lead") && len(args) > 0 && len(args) < 3 {
		defaults := []*expr.Expr{integerLiteral(at, 1), functions.Literal(at, nil, types.Of(types.Null))}
		args = append(args, defaults[len(args)-1:]...)
	}
	return append(args, truth(at, true))
}

// arguments reads those of a call. A few functions have keywords among theirs.
func (p *parser) arguments(call *expr.Call) []*expr.Expr {
	if p.is(")") {
		return nil
	}
	switch call.Name {
	case "extract":
		if p.peek(1).key == "from" {
			field := p.take()
			p.next++
			return []*expr.Expr{text(field.at, field.text), p.expression()}
		}
	case "position":
		args := []*expr.Expr{p.value()}
		if p.is("in") {
			call.Name = "locate"
		}
		if p.acceptAny("in", ",") != "" {
			args = append(args, commas(p, p.expression)...)
		}
		return args
	case "substring", "substr", "overlay":
		return p.separated(p.expression, "placing", "from", "for")
	case "trim":
		return p.trimArguments(call)
	case "timestampadd", "timestampdiff", "dateadd", "date_add", "datediff", "date_diff", "timediff":
		if p.atUnitArgument() {
			unit := p.take()
			p.next++
			if call.Name = "timestampdiff"; strings.HasSuffix(p.peek(-4).key, "add") {
				call.Name = "timestampadd"
			}
			return append([]*expr.Expr{text(unit.at, strings.ToUpper(unit.text))}, commas(p, p.expression)...)
		}
	}
	return commas(p, p.argument)
}

// atUnitArgument tells datediff(DAY, a, b) from datediff(day, b), where day is a column.
func (p *parser) atUnitArgument() bool {
	if _, _, ok := unitOf(p.peek(0).key); !ok && !p.isAny("quarter", "dayofyear") || p.peek(1).key != "," {
		return false
	}
	for i := p.next + 2; i < p.peek(-1).closer; i = max(i, p.tokens[i].closer) + 1 {
		if p.tokens[i].key == "," {
			return true
		}
	}
	return false
}

func (p *parser) separated(read func() *expr.Expr, keywords ...string) []*expr.Expr {
	args := []*expr.Expr{read()}
	for p.accept(",") || p.acceptAny(keywords...) != "" {
		args = append(args, read())
	}
	return args
}

// trimArguments gives the characters to take off, if they are stated, before the string.
func (p *parser) trimArguments(call *expr.Call) []*expr.Expr {
	switch p.acceptAny("both", "leading", "trailing") {
	case "leading":
		call.Name = "ltrim"
	case "trailing":
		call.Name = "rtrim"
	}
	p.accept("from")
	return p.separated(p.expression, "from")
}

func (p *parser) argument() *expr.Expr {
	first := p.next
	var parameters []string
	switch {
	case p.peek(1).key == "=>":
		p.notModelled("=>")
	case p.peek(1).key == "->":
		parameters = []string{p.name()}
	case p.is("(") && p.peek(0).closer > 0 && p.tokens[p.peek(0).closer+1].key == "->":
		parameters = list(p, p.name)
	default:
		e := p.expression()
		if p.accept("as") { // as in struct(a AS b)
			name := p.name()
			return expr.New(p.since(first), expr.Alias{Name: name}, e)
		}
		return e
	}
	p.expect("->")
	body := p.expression()
	return expr.New(p.since(first), expr.Lambda{Parameters: parameters}, body)
}
