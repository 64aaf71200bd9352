package analysis

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A correlation is the scope around a subquery, and those of its columns that the subquery has used.
type correlation struct {
	scope
	used []*expr.Expr
}

func (c *correlation) refer(column *expr.Expr) *expr.Expr {
	if withID(c.used, column.ID()) == nil {
		c.used = append(c.used, column)
	}
	return withOp(column, expr.Outer{ID: column.ID(), Name: column.Name()})
}

func (s scope) resolveSubquery(e *expr.Expr, op expr.Subquery) *expr.Expr {
	sought := each(e.Args[:len(e.Args)-op.Correlated], s.resolve)
	inner := s.query
	inner.outer = &correlation{scope: s}
	plan := inner.resolve(planIn(e))
	if op.Kind != expr.Exists {
		plan, sought = s.matchSubquery(e.At, op.Kind, plan, sought)
	}
	op.Plan, op.Correlated = plan, len(inner.outer.used)
	if op.Kind == expr.Scalar && op.Correlated > 0 {
		checkCorrelatedScalar(plan)
	}
	return typed(expr.New(e.At, op, append(sought, inner.outer.used...)...))
}

// matchSubquery checks that a subquery has a column for each value that is sought in it, or else one, and gives each pair one type.
func (s scope) matchSubquery(at vocab.Span, kind expr.SubqueryKind, plan *logical.Plan, sought []*expr.Expr) (*logical.Plan, []*expr.Expr) {
	names := each(sought, functions.Name)
	class := "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH"
	if kind == expr.Scalar {
		names, class = []string{"value"}, "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN"
	}
	columns := slices.Clone(plan.Output())
	if isOpen(columns) {
		columns = s.fit(at, columns, names, true)
	} else if len(columns) != len(names) {
		fail(at, class, vocab.Say("sql.subquery-width", vocab.Number(len(columns)), vocab.Number(len(names))))
	}
	for i, value := range sought {
		wider, ok := functions.Wider(value.Type, columns[i].Type)
		if !ok {
			fail(at, "DATATYPE_MISMATCH.IN_SUBQUERY_DATA_TYPE_MISMATCH", mismatch(names[i], value.Type, columns[i].Type))
		} else if !wider.Holds(types.Unknown) {
			sought[i], columns[i] = functions.Coerce(value, wider), s.widened(columns[i], wider)
		}
	}
	return s.Settle(s.selecting(at, columns, plan)), sought
}

// checkCorrelatedScalar refuses a column of the outer query in an aggregate function, where Spark cannot turn it into a join.
func checkCorrelatedScalar(p *logical.Plan) {
	if _, ok := p.Op.(logical.Aggregate); ok {
		refuse(p.Exprs, func(e *expr.Expr) bool { return isAggregate(e) && e.Any(is[expr.Outer]) },
			"UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY", "sql.outer-aggregate")
	}
	for _, input := range p.Inputs {
		checkCorrelatedScalar(input)
	}
}

func typedSubquery(e *expr.Expr, op expr.Subquery) *expr.Expr {
	switch columns := planIn(e).Output(); op.Kind {
	case expr.Scalar:
		return as(e, columns[0].Type, true)
	case expr.In:
		compared := slices.Concat(columns, e.Args[:len(columns)])
		return as(e, types.Of(types.Boolean), slices.ContainsFunc(compared, func(e *expr.Expr) bool { return e.Nullable }))
	}
	return as(e, types.Of(types.Boolean), false)
}

// recorrelated points a subquery's Outers at the columns that are to be its arguments.
func recorrelated(e *expr.Expr, op expr.Subquery, args []*expr.Expr) *expr.Expr {
	ids := renaming{}
	for i := len(args) - op.Correlated; i < len(args); i++ {
		if idOf(args[i]) != e.Args[i].ID() {
			ids[e.Args[i].ID()] = idOf(args[i])
		}
	}
	if len(ids) == 0 {
		return e
	}
	op.Plan = ids.apply(planIn(e), func(*logical.Plan) {})
	return withOp(e, op)
}
