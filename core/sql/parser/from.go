package parser

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// from reads a FROM. A comma is an inner join, whose condition the optimiser finds in the WHERE.
func (p *parser) from() *logical.Plan {
	p.expect("from")
	plan := p.joins(p.relation())
	for first := p.next; p.accept(","); first = p.next {
		if p.is("lateral") {
			plan = p.joins(p.lateralFunction(plan))
		} else {
			right := p.relation()
			plan = p.joins(p.plan(first+1, logical.Join{Type: logical.Inner}, nil, plan, right))
		}
	}
	return plan
}

// joins reads all that extends a relation to the right.
func (p *parser) joins(plan *logical.Plan) *logical.Plan {
	for {
		switch {
		case p.is("lateral", "view"):
			plan = p.lateralView(plan)
		case p.is("pivot"):
			plan = p.aliased(p.pivot(plan))
		case p.is("unpivot"):
			plan = p.aliased(p.unpivot(plan))
		case p.isAny("join", "inner", "cross", "left", "right", "full", "semi", "anti", "natural"):
			plan = p.join(plan)
		default:
			return plan
		}
	}
}

func (p *parser) join(left *logical.Plan) *logical.Plan {
	first := p.next
	op := logical.Join{Natural: p.accept("natural"), Type: p.joinType()}
	p.expect("join")
	if p.is("lateral") && (op.Type == logical.Inner || op.Type == logical.Cross) {
		return p.condition("on", logical.Filter{}, p.lateralFunction(left))
	}
	right := p.relation()
	var condition []*expr.Expr
	if !op.Natural && p.accept("on") {
		condition = append(condition, p.expression())
	} else if !op.Natural && p.accept("using") {
		op.Using = list(p, p.name)
	}
	return p.plan(first, op, condition, left, right)
}

func (p *parser) joinType() logical.JoinType {
	side := p.acceptAny("inner", "cross", "left", "right", "full")
	switch {
	case side == "cross":
		return logical.Cross
	case (side == "" || side == "left") && p.accept("semi"):
		return logical.LeftSemi
	case (side == "" || side == "left") && p.accept("anti"):
		return logical.LeftAnti
	case side == "" || side == "inner":
		return logical.Inner
	}
	p.accept("outer")
	return map[string]logical.JoinType{"left": logical.LeftOuter, "right": logical.RightOuter, "full": logical.FullOuter}[side]
}

func (p *parser) relation() *logical.Plan {
	var plan *logical.Plan
	switch first := p.next; {
	case p.is("lateral"):
		p.notModelled("LATERAL")
	case p.atSubquery():
		plan = bracketed(p, p.query)
		if !p.atName() || endsItem(p.peek(0).key) { // Even without a name, it hides the qualifiers within it.
			plan = p.plan(first, logical.SubqueryAlias{}, nil, plan)
		}
	case p.accept("("):
		plan = p.joins(p.relation())
		p.expect(")")
	case p.is("values"):
		plan = p.values()
	case p.atName() && p.peek(1).key == "(" && !p.is("identifier"):
		plan = p.plan(first, logical.TableFunction{}, []*expr.Expr{p.namedFunction()})
	case endsItem(p.peek(0).key) && !p.isAny("order", "group", "cluster", "window", "offset", "sort"):
		p.unexpected(vocab.Say("sql.a-table"))
	default:
		plan = p.table()
	}
	return p.aliased(p.sampled(plan))
}

func (p *parser) table() *logical.Plan {
	first := p.next
	if !p.atName() {
		p.unexpected(vocab.Say("sql.a-table"))
	}
	table := p.plan(first, logical.Table{Parts: p.dottedName()}, nil)
	// Which version of a table is read makes no difference to the plan.
	if p.accept("version", "as", "of") || p.accept("timestamp", "as", "of") {
		p.value()
	}
	return table
}

func (p *parser) aliased(plan *logical.Plan) *logical.Plan {
	first := p.next
	name, ok := p.alias()
	if !ok {
		return plan
	}
	if p.is("(") {
		plan = p.renamed(first, plan, list(p, p.name))
	}
	return p.plan(first, logical.SubqueryAlias{Name: name}, nil, plan)
}

func (p *parser) values() *logical.Plan {
	first := p.next
	p.expect("values")
	rows := commas(p, func() []*expr.Expr {
		row := p.expression()
		if row.Op == (expr.Call{Name: "struct"}) && len(row.Args) > 0 {
			return row.Args
		}
		return []*expr.Expr{row}
	})
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			fail(row[0].At, "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH", vocab.Say("sql.row-width", vocab.Number(len(row)), vocab.Number(len(rows[0]))))
		}
	}
	return p.plan(first, logical.Values{Columns: len(rows[0])}, slices.Concat(rows...))
}

func (p *parser) sampled(plan *logical.Plan) *logical.Plan {
	first := p.next
	if !p.accept("tablesample", "(") {
		return plan
	}
	sample := logical.Sample{Unseeded: true}
	switch {
	case p.accept("bucket"):
		taken := p.integer()
		p.expect("out", "of")
		sample.Upper = float64(taken) / float64(p.integer())
	case p.peek(1).key == "percent":
		percent, err := strconv.ParseFloat(p.peek(0).source, 64)
		if err != nil {
			p.unexpected(vocab.Say("sql.a-number"))
		}
		p.next += 2
		sample.Upper = percent / 100
	default:
		count := p.expression()
		p.expect("rows", ")")
		return p.plan(first, logical.Limit{}, []*expr.Expr{count}, plan)
	}
	if p.expect(")"); !(sample.Upper <= 1) {
		fail(p.since(first), syntaxError, vocab.Say("sql.fraction"))
	}
	if p.accept("repeatable") {
		sample.Seed, sample.Unseeded = int64(bracketed(p, p.integer)), false
	}
	return p.plan(first, sample, nil, plan)
}

func (p *parser) lateralView(input *logical.Plan) *logical.Plan {
	first := p.next
	p.expect("lateral", "view")
	outer := p.accept("outer")
	generator := p.namedFunction()
	table := ""
	if !p.is("as") {
		table = p.name()
	}
	var columns []string
	if name, ok := p.alias(); ok {
		for columns = []string{name}; p.accept(","); {
			columns = append(columns, p.name())
		}
	}
	return p.generate(first, outer, generator, table, columns, input)
}

// lateralFunction reads LATERAL explode(items) AS t(item).
func (p *parser) lateralFunction(input *logical.Plan) *logical.Plan {
	first := p.next
	if p.peek(1).key == "(" {
		p.notModelled("LATERAL (SELECT …)")
	}
	p.expect("lateral")
	generator := p.namedFunction()
	table, named := p.alias()
	var columns []string
	if named && p.is("(") {
		columns = list(p, p.name)
	}
	return p.generate(first, false, generator, table, columns, input)
}

func (p *parser) generate(first int, outer bool, generator *expr.Expr, table string, columns []string, input *logical.Plan) *logical.Plan {
	named := expr.New(generator.At, expr.Aliases{Names: columns, Qualifier: table}, generator)
	return p.plan(first, logical.Generate{Outer: outer}, []*expr.Expr{named}, input)
}

func (p *parser) pivot(input *logical.Plan) *logical.Plan {
	first := p.next
	p.expect("pivot", "(")
	aggregates := commas(p, p.namedExpression)
	p.expect("for")
	spread := p.primary()
	p.expect("in")
	values := list(p, p.namedExpression)
	p.expect(")")
	return p.plan(first, logical.Pivot{Keys: -1, Values: len(values)}, slices.Concat([]*expr.Expr{spread}, values, aggregates), input)
}

func (p *parser) unpivot(input *logical.Plan) *logical.Plan {
	first := p.next
	p.expect("unpivot")
	op := logical.Unpivot{Kept: -1, DropNulls: p.accept("exclude", "nulls") || !p.accept("include", "nulls")}
	if p.expect("("); p.is("(") {
		p.notModelled("UNPIVOT ((…) FOR …)")
	}
	op.Into = p.name()
	p.expect("for")
	op.Label = p.name()
	p.expect("in")
	columns := list(p, p.namedExpression)
	p.expect(")")
	return p.plan(first, op, columns, input)
}

func (p *parser) namedFunction() *expr.Expr {
	first := p.next
	return p.function(first, p.name())
}
