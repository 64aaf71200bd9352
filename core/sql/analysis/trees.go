package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file has the small tests and makers of expressions that the rules share.

func is[Op expr.Op](e *expr.Expr) bool {
	_, ok := e.Op.(Op)
	return ok
}

func hasSubquery(e *expr.Expr) bool { return e.Any(is[expr.Subquery]) }
func hasOver(e *expr.Expr) bool     { return e.Any(is[expr.Over]) }

// callee is the name of the function that an expression calls, or "".
func callee(e *expr.Expr) string {
	call, _ := e.Op.(expr.Call)
	return call.Name
}

func isAggregate(e *expr.Expr) bool {
	return !isGrouping(e) && functions.KindOf(callee(e)) == functions.Aggregate
}

func isGenerator(e *expr.Expr) bool { return functions.KindOf(callee(e)) == functions.Generator }

// operands are an expression's arguments, but for an Over those of its function too: that is no aggregate of the query's.
func operands(e *expr.Expr) []*expr.Expr {
	if is[expr.Over](e) {
		return slices.Concat(e.Args[0].Args, e.Args[1:])
	}
	return e.Args
}

// find gives the outermost operand that passes a test, or nil.
func find(list []*expr.Expr, test func(*expr.Expr) bool) *expr.Expr {
	for _, e := range list {
		if test(e) {
			return e
		} else if found := find(operands(e), test); found != nil {
			return found
		}
	}
	return nil
}

func aggregates(list ...*expr.Expr) bool { return find(list, isAggregate) != nil }

// columnsIn lists the Columns that expressions use, as often as they do.
func columnsIn(list ...*expr.Expr) (columns []*expr.Expr) {
	for _, e := range list {
		if is[expr.Column](e) {
			columns = append(columns, e)
		}
		columns = append(columns, columnsIn(e.Args...)...)
	}
	return columns
}

func withID(columns []*expr.Expr, id int) *expr.Expr {
	if i := slices.IndexFunc(columns, func(column *expr.Expr) bool { return column.ID() == id }); i >= 0 {
		return columns[i]
	}
	return nil
}

func called(name string) func(*expr.Expr) bool {
	return func(column *expr.Expr) bool { return strings.EqualFold(column.Name(), name) }
}

func qualifierOf(e *expr.Expr) string {
	column, _ := e.Op.(expr.Column)
	return column.Qualifier
}

func planIn(e *expr.Expr) *logical.Plan {
	subquery, _ := e.Op.(expr.Subquery)
	plan, _ := subquery.Plan.(*logical.Plan)
	return plan
}

func unaliased(e *expr.Expr) *expr.Expr {
	for is[expr.Alias](e) {
		e = e.Args[0]
	}
	return e
}

func asColumns(list []*expr.Expr) []*expr.Expr { return each(list, (*expr.Expr).AsColumn) }

func withOp(e *expr.Expr, op expr.Op) *expr.Expr {
	changed := *e
	changed.Op = op
	return &changed
}

func placed(e *expr.Expr, at vocab.Span) *expr.Expr {
	changed := *e
	changed.At = at
	return &changed
}

// as is e with a type.
func as(e *expr.Expr, t types.Type, nullable bool) *expr.Expr {
	return &expr.Expr{Op: e.Op, Args: e.Args, At: e.At, Resolved: true, Type: t, Nullable: nullable}
}

func (a *Analyzer) alias(e *expr.Expr, name string) *expr.Expr {
	return typed(expr.New(e.At, expr.Alias{ID: a.NewID(), Name: name}, e))
}

func (a *Analyzer) newColumn(at vocab.Span, field types.Field) *expr.Expr {
	return as(expr.New(at, expr.Column{ID: a.NewID(), Name: field.Name}), field.Type, field.Nullable)
}

func call(at vocab.Span, name string, args ...*expr.Expr) *expr.Expr {
	return typed(expr.New(at, expr.Call{Name: name}, args...))
}

func null(at vocab.Span, t types.Type) *expr.Expr { return functions.Literal(at, nil, t) }

func constant(at vocab.Span, value types.Value, kind types.Kind) *expr.Expr {
	return functions.Literal(at, value, types.Of(kind))
}

// substitute puts something else for each outermost operand that replace does not give nil for.
func substitute(e *expr.Expr, replace func(*expr.Expr) *expr.Expr) *expr.Expr {
	if other := replace(e); other != nil {
		return other
	}
	inner := func(arg *expr.Expr) *expr.Expr { return substitute(arg, replace) }
	if !is[expr.Over](e) {
		return retyped(e, each(e.Args, inner))
	}
	function := e.Args[0]
	return retyped(e, append([]*expr.Expr{retyped(function, each(function.Args, inner))}, each(e.Args[1:], inner)...))
}

// retyped is e on arguments of the same types, which may differ in whether they can be null.
func retyped(e *expr.Expr, args []*expr.Expr) *expr.Expr {
	if op, ok := e.Op.(expr.Subquery); ok {
		e = recorrelated(e, op, args)
	}
	if slices.EqualFunc(e.Args, args, func(a, b *expr.Expr) bool { return a.Nullable == b.Nullable }) {
		return e.With(args...)
	}
	return typed(e.With(args...))
}
