package parser

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// plan makes the operator that was read from a token on.
func (p *parser) plan(first int, op logical.Op, exprs []*expr.Expr, inputs ...*logical.Plan) *logical.Plan {
	return logical.New(p.since(first), op, exprs, inputs...)
}

func (p *parser) atSubquery() bool { return p.isSubquery(p.next) }

// isSubquery reports whether a token opens brackets around a query, unlike the first of ((SELECT 1) + 2).
func (p *parser) isSubquery(index int) bool {
	if index >= len(p.tokens) || p.tokens[index].key != "(" {
		return false
	}
	inner := p.tokens[index+1]
	switch inner.key {
	case "select", "with", "from":
		return true
	case "values", "table":
		after := p.tokens[index+2]
		return after.kind != symbol || after.key == "("
	}
	return inner.closer > 0 && p.isSubquery(index+1) &&
		slices.Contains([]string{")", "union", "intersect", "except", "minus", "order", "limit"}, p.tokens[inner.closer+1].key)
}

func (p *parser) query() *logical.Plan { return p.queryAfter(p.with()) }

// with reads the tables that WITH defines, if any, and returns what puts a query under them.
func (p *parser) with() func(*logical.Plan) *logical.Plan {
	first := p.next
	var names []string
	var tables []*logical.Plan
	for more := p.accept("with"); more; more = p.accept(",") {
		if p.is("recursive") && p.peek(1).key != "as" {
			p.notModelled("WITH RECURSIVE")
		}
		start, name := p.here(), p.name()
		if slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }) {
			fail(p.since(start), "DUPLICATED_CTE_NAMES", vocab.Say("sql.with-twice", vocab.Code(name)))
		}
		var columns []string
		if p.is("(") && !p.atSubquery() {
			columns = list(p, p.name)
		}
		p.accept("as")
		names, tables = append(names, name), append(tables, p.renamed(start, bracketed(p, p.query), columns))
	}
	return func(query *logical.Plan) *logical.Plan {
		if names == nil {
			return query
		}
		return p.plan(first, logical.With{Names: names}, nil, append(tables, query)...)
	}
}

func (p *parser) renamed(first int, plan *logical.Plan, columns []string) *logical.Plan {
	if columns == nil {
		return plan
	}
	return p.plan(first, logical.Rename{Names: columns}, nil, plan)
}

func (p *parser) queryAfter(under func(*logical.Plan) *logical.Plan) *logical.Plan {
	outer := p.windows
	p.windows = &namedWindows{defined: map[string]window{}}
	plan := nested(p, func() *logical.Plan { return p.organize(p.unions()) })
	for _, use := range p.windows.uses {
		p.windows.fill(use)
	}
	if p.windows = outer; p.is("|>") {
		p.notModelled("|>")
	}
	return under(plan)
}

// INTERSECT binds more tightly than UNION and EXCEPT.
func (p *parser) unions() *logical.Plan {
	plan := p.intersections()
	for p.isAny("union", "except", "minus") {
		first, union := p.here(), p.take().key == "union"
		all := p.acceptAny("all", "distinct") == "all"
		at := p.since(first)
		if !union {
			plan = logical.New(at, logical.Except{All: all}, nil, plan, p.intersections())
		} else if plan = logical.New(at, logical.Union{}, nil, plan, p.intersections()); !all {
			plan = logical.New(at, logical.Deduplicate{}, nil, plan)
		}
	}
	return plan
}

func (p *parser) intersections() *logical.Plan {
	plan := p.simpleQuery()
	for p.is("intersect") {
		at := p.take().at
		all := p.acceptAny("all", "distinct") == "all"
		plan = logical.New(at, logical.Intersect{All: all}, nil, plan, p.simpleQuery())
	}
	return plan
}

func (p *parser) simpleQuery() *logical.Plan {
	switch {
	case p.is("("):
		return bracketed(p, p.query)
	case p.accept("table"):
		return p.table()
	case p.is("values"):
		return p.aliased(p.values())
	case p.is("from"):
		from := p.from()
		if p.is("select") {
			return p.selection(from)
		} else if p.is("insert") {
			p.notModelled("FROM … INSERT")
		}
		return from
	}
	return p.selection(nil)
}

// selection reads a SELECT. Its FROM may have come before it.
func (p *parser) selection(plan *logical.Plan) *logical.Plan {
	first := p.next
	p.expect("select")
	hints := p.hints()
	distinct := p.acceptAny("distinct", "all") == "distinct"
	columns := commas(p, p.namedExpression)
	at := p.since(first)
	if plan == nil && p.is("from") {
		plan = p.from()
	} else if plan == nil {
		plan = logical.New(at, logical.OneRowRelation{}, nil)
	}
	plan = p.condition("where", logical.Filter{}, plan)
	if p.is("group") || p.is("having") {
		plan = p.condition("having", logical.Having{}, p.groupBy(at, columns, plan))
	} else {
		plan = logical.New(at, logical.Project{}, columns, plan)
	}
	p.windowClause()
	if distinct {
		plan = logical.New(at, logical.Deduplicate{}, nil, plan)
	}
	for _, hint := range slices.Backward(hints) {
		plan = hint.On(plan)
	}
	return plan
}

func (p *parser) condition(keyword string, op logical.Op, input *logical.Plan) *logical.Plan {
	if first := p.next; p.accept(keyword) {
		return p.plan(first, op, []*expr.Expr{p.expression()}, input)
	}
	return input
}

// hints returns each hint without its input.
func (p *parser) hints() (hints []*logical.Plan) {
	for p.accept("/*+") {
		for ; !p.accept("*/"); p.accept(",") {
			first, name := p.next, strings.ToLower(p.name())
			var parameters []*expr.Expr
			if p.is("(") && !p.accept("(", ")") {
				parameters = list(p, p.expression)
			}
			hints = append(hints, p.plan(first, logical.Hint{Name: name}, parameters))
		}
	}
	return hints
}

// organize reads the clauses that order, spread and cut the rows of a whole query.
func (p *parser) organize(plan *logical.Plan) *logical.Plan {
	if first := p.next; p.accept("order") {
		p.expect("by")
		plan = p.plan(first, logical.Sort{Global: true, Ordinals: true}, commas(p, p.order), plan)
	}
	if first := p.next; p.accept("cluster", "by") {
		keys := commas(p, p.expression)
		orders := expr.Each(keys, func(key *expr.Expr) *expr.Expr { return expr.New(key.At, expr.Order{NullsFirst: true}, key) })
		plan = p.plan(first, logical.Sort{}, orders, p.plan(first, logical.Repartition{}, keys, plan))
	}
	if first := p.next; p.accept("distribute", "by") {
		plan = p.plan(first, logical.Repartition{}, commas(p, p.expression), plan)
	}
	if first := p.next; p.accept("sort", "by") {
		plan = p.plan(first, logical.Sort{Ordinals: true}, commas(p, p.order), plan)
	}
	p.windowClause()
	p.accept("limit", "all")
	limited := p.condition("limit", logical.Limit{}, plan)
	if limited == plan {
		return p.condition("offset", logical.Offset{}, plan)
	}
	return limited.On(p.condition("offset", logical.Offset{}, plan))
}
