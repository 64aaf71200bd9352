// Package terms is how the planner's rules take resolved expressions apart, and put them together.
package terms

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Is reports whether an expression is of a kind.
func Is[Op expr.Op](e *expr.Expr) bool {
	_, ok := e.Op.(Op)
	return ok
}

// Callee is the name of the function that an expression calls, or "".
func Callee(e *expr.Expr) string {
	call, _ := e.Op.(expr.Call)
	return call.Name
}

func IsAggregate(e *expr.Expr) bool { return functions.KindOf(Callee(e)) == functions.Aggregate }

// IsPython reports whether an expression calls a function that runs in a Python worker.
func IsPython(e *expr.Expr) bool {
	udf, ok := e.Op.(*expr.UDF)
	return ok && udf.Python
}

// IsLiteral reports whether an expression is a certain constant, which must be comparable.
func IsLiteral(e *expr.Expr, v types.Value) bool {
	literal, ok := e.Op.(expr.Literal)
	return ok && literal.Value == v
}

func Deterministic(list ...*expr.Expr) bool { return All(list, functions.Deterministic) }

// Holds reports whether anything within some expressions passes a test.
func Holds(list []*expr.Expr, test func(*expr.Expr) bool) bool {
	return slices.ContainsFunc(list, func(e *expr.Expr) bool { return e.Any(test) })
}

// Call makes one whose type is known already.
func Call(name string, t types.Type, args ...*expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Call{Name: name}, Args: args, At: args[0].At, Resolved: true, Type: t, Nullable: true}
}

// Test makes a call that gives a Boolean.
func Test(name string, args ...*expr.Expr) *expr.Expr {
	return Call(name, types.Of(types.Boolean), args...)
}

// Typed makes a call that a rule knows to be valid, and works out its type.
func Typed(name string, args ...*expr.Expr) *expr.Expr {
	if typed, problem := functions.Resolve(expr.New(args[0].At, expr.Call{Name: name}, args...)); problem == nil {
		return typed
	}
	return Call(name, types.Type{}, args...)
}

func Bool(at vocab.Span, b bool) *expr.Expr { return functions.Literal(at, b, types.Of(types.Boolean)) }

func Int(at vocab.Span, n int) *expr.Expr {
	return functions.Literal(at, int64(n), types.Of(types.Integer))
}

// Null is one of the type of an expression.
func Null(like *expr.Expr) *expr.Expr { return functions.Literal(like.At, nil, like.Type) }

// Alias makes an expression the column with an ID.
func Alias(id int, name string, e *expr.Expr) *expr.Expr {
	return &expr.Expr{Op: expr.Alias{ID: id, Name: name}, Args: []*expr.Expr{e}, At: e.At, Resolved: true, Type: e.Type, Nullable: e.Nullable}
}

// As makes an expression take the place of a column.
func As(column, e *expr.Expr) *expr.Expr { return Alias(column.ID(), column.Name(), e) }

func Unaliased(e *expr.Expr) *expr.Expr {
	if Is[expr.Alias](e) {
		return e.Args[0]
	}
	return e
}

func Columns(list []*expr.Expr) []*expr.Expr { return expr.Each(list, (*expr.Expr).AsColumn) }

// Ascending orders by each expression.
func Ascending(list []*expr.Expr) []*expr.Expr {
	return expr.Each(list, func(e *expr.Expr) *expr.Expr {
		return &expr.Expr{Op: expr.Order{NullsFirst: true}, Args: []*expr.Expr{e}, At: e.At, Resolved: true, Type: e.Type}
	})
}

// Schema has a field for each expression.
func Schema(list []*expr.Expr) types.Schema {
	return Map(list, func(e *expr.Expr) types.Field { return types.Field{Name: e.Name(), Type: e.Type, Nullable: e.Nullable} })
}

// Conjuncts splits conditions at each AND.
func Conjuncts(conditions ...*expr.Expr) []*expr.Expr { return operands("and", conditions...) }

// operands splits expressions at each use of an operator.
func operands(operator string, list ...*expr.Expr) (parts []*expr.Expr) {
	for _, e := range list {
		if Callee(e) == operator {
			parts = append(parts, operands(operator, e.Args...)...)
		} else {
			parts = append(parts, e)
		}
	}
	return parts
}

// And joins conditions into a list of one, or of none.
func And(conditions ...*expr.Expr) []*expr.Expr { return joined("and", conditions) }

// joined undoes operands.
func joined(operator string, parts []*expr.Expr) []*expr.Expr {
	if len(parts) < 2 {
		return parts
	}
	return []*expr.Expr{Test(operator, joined(operator, parts[:len(parts)-1])[0], parts[len(parts)-1])}
}

// Index finds the same computation in a list, or gives -1.
func Index(list []*expr.Expr, e *expr.Expr) int { return slices.IndexFunc(list, e.Same) }

func Has(list []*expr.Expr, e *expr.Expr) bool { return Index(list, e) >= 0 }

// Subset reports whether each of some computations is among others.
func Subset(some, all []*expr.Expr) bool {
	return All(some, func(e *expr.Expr) bool { return Has(all, e) })
}

func SameList(a, b []*expr.Expr) bool { return slices.EqualFunc(a, b, (*expr.Expr).Same) }

// Distinct keeps the first of each computation.
func Distinct(list []*expr.Expr) (kept []*expr.Expr) {
	for _, e := range list {
		if !Has(kept, e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// Find gives the outermost parts of some expressions that pass a test.
func Find(list []*expr.Expr, test func(*expr.Expr) bool) (found []*expr.Expr) {
	for _, e := range list {
		if test(e) {
			found = append(found, e)
		} else {
			found = append(found, Find(e.Args, test)...)
		}
	}
	return found
}

// Replace puts something else for each outermost part that the function does not give nil for.
func Replace(list []*expr.Expr, other func(*expr.Expr) *expr.Expr) []*expr.Expr {
	return expr.Each(list, func(e *expr.Expr) *expr.Expr {
		if replacement := other(e); replacement != nil {
			return replacement
		}
		return e.With(Replace(e.Args, other)...)
	})
}

// Swap puts for each computation in one list what stands at its place in another.
func Swap(list, from, to []*expr.Expr) []*expr.Expr {
	return Replace(list, func(e *expr.Expr) *expr.Expr {
		if i := Index(from, e); i >= 0 {
			return to[i]
		}
		return nil
	})
}

// Inline puts for each column what some Aliases compute for it.
func Inline(list, aliases []*expr.Expr) []*expr.Expr {
	computed := map[int]*expr.Expr{}
	for _, alias := range aliases {
		computed[alias.ID()] = Unaliased(alias)
	}
	return Replace(list, func(e *expr.Expr) *expr.Expr {
		if Is[expr.Column](e) {
			return computed[e.ID()]
		}
		return nil
	})
}
