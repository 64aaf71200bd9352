package functions

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Name is what Spark calls the column of a resolved expression that was given no name, such as "sum((a + 1))".
func Name(e *expr.Expr) string {
	args := mapped(e.Args, Name)
	switch op := e.Op.(type) {
	case expr.Name:
		return strings.Join(op.Parts, ".")
	case expr.Star:
		return "*"
	case expr.Column:
		return op.Name
	case expr.Outer:
		return op.Name
	case expr.Filtered:
		return args[0] + " FILTER (WHERE " + args[1] + ")"
	case expr.Aliases:
		return args[0]
	case expr.Alias:
		return args[0] + " AS " + op.Name
	case expr.Literal:
		return literalName(op.Value, e.Type)
	case expr.Cast:
		if op.Implicit || op.To.Nested() {
			return args[0]
		}
		return pick(op.Try, "TRY_CAST(", "CAST(") + args[0] + " AS " + op.To.SQL() + ")"
	case expr.Order:
		return args[0] + pick(op.Descending, " DESC", " ASC") + pick(op.NullsFirst, " NULLS FIRST", " NULLS LAST")
	case expr.Over:
		return windowName(e, op, args)
	case expr.Variable:
		return "namedlambdavariable()"
	case expr.Lambda:
		return "lambdafunction(" + args[0] + strings.Repeat(", namedlambdavariable()", len(op.Parameters)) + ")"
	case expr.Subquery:
		sought, outer := list(args[:len(args)-op.Correlated]), "("+list(args[len(args)-op.Correlated:])+")"
		return [...]string{"scalarsubquery" + outer, "exists" + outer, "(" + sought + " IN (listquery" + outer + "))"}[op.Kind]
	case *expr.UDF:
		return op.Name + "(" + list(args) + ")"
	}
	return callName(e, args)
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func list(names []string) string { return strings.Join(names, ", ") }

func literalName(v value, t types.Type) string {
	switch {
	case v == nil:
		return "NULL"
	case types.GapIn(v) != nil:
	case isMoment(t):
		return literalSQL(v, t)
	case t.Kind == types.Decimal && !exact(v).IsZero() && math.Abs(inexact(v)) < 1e-6:
		mantissa, exponent, _ := strings.Cut(exact(v).BigFloat().Text('E', exact(v).NumDigits()-1), "E-")
		return mantissa + "E-" + strings.TrimPrefix(exponent, "0")
	case t.Kind == types.Binary:
		return fmt.Sprintf("X'%X'", v)
	case t.Kind == types.Array:
		return "ARRAY(" + list(mapped(v.([]value), func(item value) string {
			quote := pick(t.Element().Kind == types.String && item != nil, "'", "")
			return quote + literalName(item, t.Element()) + quote
		})) + ")"
	}
	return t.Text(v)
}

var infix = strings.Fields("+ - * / % div = < <= > >= <=> and or & | ^ << >>")

// spellings has the functions whose columns do not bear the name that they were called by.
var spellings = map[string]string{
	"||": "concat", "array_agg": "collect_list", "dateadd": "date_add", "random": "rand", "positive": "+",
	"regexp": "REGEXP", "regexp_like": "REGEXP_LIKE",
	"==": "=", "if": "(IF", "ceil": "CEIL", "floor": "FLOOR", "sqrt": "SQRT", "cbrt": "CBRT", "exp": "EXP",
	"expm1": "EXPM1", "log10": "LOG10", "log2": "LOG2", "log1p": "LOG1P", "sin": "SIN", "cos": "COS", "tan": "TAN", "asin": "ASIN",
	"acos": "ACOS", "atan": "ATAN", "atan2": "ATAN2", "degrees": "DEGREES", "radians": "RADIANS", "signum": "SIGNUM", "power": "POWER",
	"hypot": "HYPOT", "pi": "PI", "e": "E", "log": "LOG", "rlike": "RLIKE", "spark_partition_id": "SPARK_PARTITION_ID",
}

func callName(e *expr.Expr, args []string) string {
	op := e.Op.(expr.Call)
	name := op.Name
	if spelled, ok := spellings[name]; ok {
		name = spelled
	}
	switch {
	case len(args) == 1 && (name == "-" || name == "+" || name == "not" || name == "!"):
		return "(" + pick(name == "-" || name == "+", name, "NOT") + " " + args[0] + ")"
	case (name == "+" || name == "-") && e.Type.Kind >= types.String && e.Type.Kind < types.Interval:
		return shiftName(e, name, args)
	case len(args) == 2 && slices.Contains(infix, name):
		return "(" + args[0] + " " + pick(name == "div", name, strings.ToUpper(name)) + " " + args[1] + ")"
	case len(args) == 0:
		return name + "()"
	}
	switch name {
	case "!=", "<>":
		return "(NOT (" + strings.Join(args, " = ") + "))"
	case "~":
		return name + args[0]
	case "isnull", "isnotnull":
		return "(" + args[0] + pick(name == "isnull", " IS NULL)", " IS NOT NULL)")
	case "in":
		return "(" + args[0] + " IN (" + list(args[1:]) + "))"
	case "like":
		return strings.Join(args[:min(len(args), 2)], " LIKE ")
	case "(IF":
		return "(IF(" + list(args) + "))"
	case "case", "when":
		return caseName(args)
	case "getitem":
		return args[0] + fmt.Sprintf(pick(e.Args[1].Type.Kind == types.String && e.Args[0].Type.Kind != types.Map, ".%s", "[%s]"), args[1])
	case "trim", "ltrim", "rtrim":
		if len(args) == 2 {
			return "TRIM(" + map[string]string{"trim": "BOTH ", "ltrim": "LEADING ", "rtrim": "TRAILING "}[name] + strings.Join(args, " FROM ") + ")"
		}
	case "CEIL", "FLOOR":
		name = pick(len(args) == 2, op.Name, name)
	case "LOG":
		args = append([]string{"E()"}, args...)[len(args)-1:]
	case "mask":
		args = append(args, "NULL")[:5]
	case "make_dt_interval":
		args = append(args, "0.000000")[:4]
	case "assert_true":
		args = append(args, "'"+args[0]+"' is not true!")[:2]
	case "aggregate", "reduce":
		args = append(args, "lambdafunction(namedlambdavariable(), namedlambdavariable())")
		args = args[:min(len(args), 4)]
	case "extract", "datepart":
		return name + "(" + strings.Join(args, " FROM ") + ")"
	case "first", "last", "first_value", "last_value", "any_value", "from_json", "to_json", "approx_count_distinct":
		args = args[:1]
	case "listagg", "string_agg":
		args = append(args, "NULL")[:2]
	case "mode":
		if len(args) == 2 && args[1] == "true" {
			return "mode() WITHIN GROUP (ORDER BY " + args[0] + " DESC)"
		}
		args = args[:1]
	}
	if name == "from_json" && e.Type.Kind == types.Map {
		return "entries"
	} else if len(args) == 1 && slices.Contains(conversions, name) {
		return args[0]
	}
	return name + "(" + pick(op.Distinct, "DISTINCT ", "") + list(args) + ")"
}

// conversions are the functions that are casts by another name.
var conversions = strings.Fields("boolean tinyint smallint int bigint float double decimal string binary date timestamp")

// shiftName is that of a moment moved by an interval or by days. Spark has rewritten those to a date as calls.
func shiftName(e *expr.Expr, op string, args []string) string {
	at := bit(e.Args[1].Type.Kind == e.Type.Kind)
	moment, amount := args[at], args[1-at]
	switch by := e.Args[1-at].Type; {
	case by.Kind != types.Interval:
		return pick(op == "+", "date_add(", "date_sub(") + moment + ", " + amount + ")"
	case e.Type.Kind == types.Date && !by.InMonths():
		return "date_add(" + moment + ", " + fmt.Sprintf(pick(op == "+", "%s", "(- %s)"), "extractansiintervaldays("+amount+")") + ")"
	}
	return moment + " " + op + " " + amount
}

func caseName(args []string) string {
	name := "CASE"
	for ; len(args) >= 2; args = args[2:] {
		name += " WHEN " + args[0] + " THEN " + args[1]
	}
	if len(args) == 1 {
		name += " ELSE " + args[0]
	}
	return name + " END"
}

func windowName(e *expr.Expr, over expr.Over, args []string) string {
	var clauses []string
	if keys := args[1 : 1+over.Keys]; len(keys) > 0 {
		clauses = append(clauses, "PARTITION BY "+list(keys))
	}
	if orders := args[1+over.Keys:]; len(orders) > 0 {
		clauses = append(clauses, "ORDER BY "+list(orders))
	}
	frame, function := frameOf(e), args[0]
	from, to := boundName(frame.From), boundName(frame.To)
	switch nameOf(e.Args[0]) {
	case "rank", "dense_rank", "percent_rank":
		function = strings.ToUpper(function)
	case "lag", "lead":
		from = fmt.Sprint(frame.From, " FOLLOWING")
		to = from
	}
	clauses = append(clauses, pick(frame.ByRange, "RANGE", "ROWS")+" BETWEEN "+from+" AND "+to)
	return function + " OVER (" + strings.Join(clauses, " ") + ")"
}

func boundName(offset int64) string {
	switch offset {
	case math.MinInt64:
		return "UNBOUNDED PRECEDING"
	case math.MaxInt64:
		return "UNBOUNDED FOLLOWING"
	case 0:
		return "CURRENT ROW"
	}
	return strconv.FormatInt(max(offset, -offset), 10) + pick(offset < 0, " PRECEDING", " FOLLOWING")
}
