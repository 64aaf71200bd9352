package analysis

import (
	"errors"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// expression resolves an expression that is not a column of the result, and so needs no name.
func (s scope) expression(e *expr.Expr) *expr.Expr { return s.finish(s.resolve(e)) }

// resolve gives each name its column and each call its type. The outcome still reads as it was written, so that a column can be
// named after it.
func (s scope) resolve(e *expr.Expr) *expr.Expr {
	switch op := e.Op.(type) {
	case expr.Literal:
		return as(e, e.Type, op.Value == nil)
	case expr.Name:
		return s.resolveReference(e.At, op.Parts)
	case expr.Column:
		return s.rebind(e)
	case expr.Star, expr.Columns:
		fail(e.At, "INVALID_USAGE_OF_STAR_OR_REGEX", vocab.Say("sql.star-here"))
	case expr.Aliases:
		fail(e.At, "MULTI_ALIAS_WITHOUT_GENERATOR", vocab.Say("sql.several-names"))
	case expr.Lambda:
		fail(e.At, "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION", vocab.Say("sql.lambda-here"))
	case expr.Call:
		return s.resolveFunction(e, op)
	case *expr.UDF:
		return typed(e.With(each(s.expandStars(e.Args), s.resolve)...))
	case expr.Over:
		return s.resolveWindow(e, op)
	case expr.Subquery:
		return s.resolveSubquery(e, op)
	case expr.Filtered:
		s = s.inAggregate()
	}
	return typed(e.With(each(e.Args, s.resolve)...))
}

func (s scope) inAggregate() scope {
	if s.grouped != nil {
		s.levels, s.grouped = append([][]*expr.Expr{s.grouped}, s.levels...), nil
	}
	return s
}

func (s scope) resolveFunction(e *expr.Expr, op expr.Call) *expr.Expr {
	if udf := s.catalog.Function(op.Name); udf != nil {
		return s.resolve(withOp(e, udf))
	}
	switch kind := functions.KindOf(op.Name); {
	case kind == functions.Undefined && !isGrouping(e):
		fail(e.At, "UNRESOLVED_ROUTINE", suggesting(vocab.Say("functions.undefined", vocab.Code(op.Name)), op.Name, functions.Names()))
	case op.Distinct && kind != functions.Aggregate:
		fail(e.At, unsupportedSyntax, vocab.Say("sql.only-aggregates", vocab.Code("DISTINCT"), vocab.Code(op.Name)))
	case op.Name == "count" && !op.Distinct && len(e.Args) == 1 && (is[expr.Star](e.Args[0]) || is[expr.Columns](e.Args[0])):
		if star, _ := e.Args[0].Op.(expr.Star); len(star.Qualifier) > 0 {
			fail(e.At, "_LEGACY_ERROR_TEMP_1021", vocab.Say("sql.count-star"))
		}
		return call(e.At, "count", constant(e.At, int64(1), types.Integer))
	case op.Name == "=" && len(e.Args) == 2 && isReference(e.Args[0]) && isReference(e.Args[1]):
		return typed(e.With(s.resolveCompared(e.Args)...))
	case kind == functions.Aggregate || isGrouping(e):
		s = s.inAggregate()
	}
	resolved := &expr.Expr{Op: op, At: e.At, Args: slices.Clone(e.Args)}
	if isOperator := strings.ContainsAny(op.Name, "+-*/%<=>&|^~"); !isOperator {
		resolved.Args = s.expandStars(e.Args)
	}
	for i, arg := range resolved.Args {
		switch {
		case isGenerator(arg):
			fail(arg.At, "UNSUPPORTED_GENERATOR", vocab.Say("sql.generator-here", vocab.Code(callee(arg))))
		case is[expr.Lambda](arg) && slices.Contains(higherOrder, op.Name):
			resolved.Args[i] = s.resolveLambda(resolved, i)
		default:
			resolved.Args[i] = s.resolve(arg)
		}
	}
	if op.Name == "from_json" && len(resolved.Args) > 1 && resolved.Args[1].Type.Kind == types.String {
		resolved.Args[1] = statedType(resolved.Args[1])
	}
	return typed(resolved)
}

// statedType turns a constant that holds a type or a schema as DDL into a null of that type.
func statedType(e *expr.Expr) *expr.Expr {
	value, _ := functions.Fold(e)
	ddl, known := value.(string)
	if !known {
		return null(e.At, types.Type{})
	} else if t, err := parser.Type(parser.Text{SQL: ddl, At: e.At}); err == nil {
		return null(e.At, t)
	}
	schema, err := parser.Schema(parser.Text{SQL: ddl, At: e.At})
	if problem, failed := errors.AsType[*parser.Error](err); failed {
		fail(problem.At, problem.Class, problem.Message)
	}
	return null(e.At, types.StructOf(schema))
}

var higherOrder = strings.Fields("transform filter exists forall aggregate reduce zip_with array_sort map_filter map_zip_with transform_keys transform_values")

const unsupportedSyntax = "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX"

func isReference(e *expr.Expr) bool { return is[expr.Name](e) || is[expr.Column](e) }

func (s scope) resolveLambda(call *expr.Expr, index int) *expr.Expr {
	lambda := call.Args[index]
	s.variables = slices.Concat(s.variables, functions.Parameters(call, index))
	return typed(lambda.With(s.resolve(lambda.Args[0])))
}

// typed gives its type to an expression whose arguments are resolved.
func typed(e *expr.Expr) *expr.Expr {
	switch op := e.Op.(type) {
	case expr.Call, expr.Cast:
		if isGrouping(e) {
			return typedGrouping(e)
		}
		resolved, problem := functions.Resolve(e)
		if problem != nil {
			fail(problem.At, classOf(problem.Message), problem.Message)
		}
		return resolved
	case *expr.UDF:
		return as(e, op.Returns, op.Nullable == nil || op.Nullable(e.Args))
	case expr.Subquery:
		return typedSubquery(e, op)
	case expr.Filtered:
		if !isAggregate(e.Args[0]) {
			fail(e.At, unsupportedSyntax, vocab.Say("sql.only-aggregates", vocab.Code("FILTER"), vocab.Code(callee(e.Args[0]))))
		}
	case expr.Variable, expr.Outer:
		return e
	case expr.Alias:
		if op.Open {
			return e
		}
	}
	return as(e, e.Args[0].Type, e.Args[0].Nullable)
}

// classOf is Spark's class for a refusal of package functions.
func classOf(refusal vocab.Message) string {
	switch refusal.Key {
	case "functions.count":
		return "WRONG_NUM_ARGS"
	case "functions.field":
		return "FIELD_NOT_FOUND"
	case "functions.lambda":
		return "INVALID_LAMBDA_FUNCTION_CALL"
	}
	return "DATATYPE_MISMATCH"
}

// finish takes out of a resolved expression what only its name needed.
func (s scope) finish(e *expr.Expr) *expr.Expr {
	e = s.inlineLateralAliases(unaliased(e))
	return e.Up(func(e *expr.Expr) *expr.Expr {
		switch {
		case is[expr.Filtered](e):
			return onlyWhere(e.Args[0], condition(e.Args[1], "INVALID_AGGREGATE_FILTER.NOT_BOOLEAN"))
		case is[expr.Over](e):
			return measureInMicroseconds(e.With(each(e.Args, unaliased)...))
		case callee(e) != "struct":
			return e.With(each(e.Args, unaliased)...)
		}
		return e
	})
}

// onlyWhere hides from an aggregate function the rows where a condition fails, by giving it nulls for them.
func onlyWhere(aggregate, condition *expr.Expr) *expr.Expr {
	args := slices.Clone(aggregate.Args)
	for i, arg := range args {
		if i == 0 || !isConstant(arg) {
			args[i] = call(arg.At, "if", condition, arg, null(arg.At, arg.Type))
		}
	}
	if slices.Contains([]string{"first", "first_value", "last", "last_value", "any_value"}, callee(aggregate)) {
		return firstWhere(aggregate, args[0], condition)
	}
	return typed(aggregate.With(args...))
}

// firstWhere is onlyWhere for functions that may give a null of the data's own. In a struct, that one is told from a hidden row's.
func firstWhere(aggregate, masked, condition *expr.Expr) *expr.Expr {
	at, value := aggregate.At, aggregate.Args[0]
	skipNulls := constant(at, true, types.Boolean)
	if len(aggregate.Args) > 1 && aggregate.Args[1].Same(skipNulls) || !value.Nullable {
		return typed(aggregate.With(masked, skipNulls))
	}
	wrapped := call(at, "named_struct", constant(at, "value", types.String), value)
	chosen := typed(aggregate.With(call(at, "if", condition, wrapped, null(at, wrapped.Type)), skipNulls))
	return extractFields(at, match{chosen, []string{"value"}})
}

// condition checks that a resolved expression is true or false.
func condition(e *expr.Expr, class string) *expr.Expr {
	if e.Type.Kind != types.Boolean && e.Type.Kind != types.Unknown {
		fail(e.At, class, vocab.Say("sql.not-condition", vocab.Code(e.Type.SQL())))
	}
	return e
}
