package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Most members of the module functions call the function of SQL that has their name, and take a string for the name of a column.
// This file lists the exceptions.

// onlyInSQL are the functions that the module lacks, so that importing all of it does not hide Python's int or range.
const onlyInSQL = `and any between bigint binary boolean case chr date decimal div double dropfields float getitem if in int len map mod not or
	random range smallint space string time timestamp tinyint withfield`

// sqlNames has SQL's name for each function that it calls otherwise.
var sqlNames = map[string]string{
	"mean": "avg", "create_map": "map", "pow": "power", "negate": "negative", "bitwise_not": "~", "bitwiseNOT": "~", "toDegrees": "degrees",
	"toRadians": "radians", "approxCountDistinct": "approx_count_distinct", "shiftLeft": "shiftleft", "shiftRight": "shiftright",
	"timestamp_add": "timestampadd", "timestamp_diff": "timestampdiff", "monotonicallyIncreasingId": "monotonically_increasing_id",
	"grouping": "grouping", "grouping_id": "grouping_id",
}

// signatures has the functions that take a string for a value, marked ', or whose arguments are often given by name.
// After = stands the SQL for an argument that is left out before one that is given.
var signatures = map[string]string{
	"first last first_value last_value any_value": "col ignorenulls|ignoreNulls?",
	"lag lead":                        "col offset|count=1 'default|defaultValue=NULL ignoreNulls?",
	"nth_value":                       "col offset ignoreNulls?",
	"round bround ceil ceiling floor": "col scale?",
	"rand randn":                      "seed?",
	"approx_count_distinct approxCountDistinct": "col rsd?",
	"percentile_approx approx_percentile":       "col percentage accuracy?",
	"percentile":                                "col percentage frequency?",
	"listagg string_agg":                        "col 'delimiter?",
	"sort_array":                                "col asc?",
	"months_between":                            "date1 date2 roundOff?",

	"to_date try_to_date to_timestamp date_format trunc from_unixtime": "col|date|timestamp 'format|fmt?",
	"unix_timestamp":                      "timestamp? 'format?",
	"date_trunc":                          "'format timestamp",
	"next_day":                            "date 'dayOfWeek",
	"from_utc_timestamp to_utc_timestamp": "timestamp 'tz",
	"timestamp_add timestamp_diff":        "'unit start|quantity end|ts",
	"window session_window":               "timeColumn 'windowDuration|gapDuration 'slideDuration? 'startTime?",

	"concat_ws format_string":     "'sep|format *cols",
	"split":                       "str 'pattern limit?",
	"regexp_extract":              "str 'pattern idx",
	"regexp_replace":              "string|str 'pattern 'replacement",
	"translate":                   "srcCol 'matching 'replace",
	"lpad rpad":                   "col len 'pad",
	"instr":                       "str 'substr",
	"locate":                      "'substr str pos?",
	"substring_index":             "str 'delim count",
	"encode decode":               "col 'charset",
	"collate":                     "col 'collation",
	"assert_true":                 "col 'errMsg?",
	"raise_error":                 "'errMsg",
	"variant_get try_variant_get": "v 'path 'targetType",
	"get_json_object":             "col 'path",
	"json_tuple":                  "col *'fields",
	"to_json to_csv":              "col options?",
	"from_json from_csv from_xml": "col 'schema options?",
	"schema_of_json schema_of_csv schema_of_xml": "'json options?",
	"array_join":              "col 'delimiter 'null_replacement?",
	"array_insert":            "arr pos 'value",
	"transform exists filter": "col f",
	"aggregate reduce":        "col initialValue merge finish?",
	"element_at map_contains_key array_contains array_position array_remove array_append array_prepend": "col 'value|extraction|element",
}

// withoutArguments are those that Scala calls even without parentheses.
const withoutArguments = `row_number rank dense_rank percent_rank cume_dist current_date current_timestamp now rand randn
	monotonically_increasing_id spark_partition_id input_file_name unix_timestamp uuid`

func (f *Front) Function(name string) Value {
	if name == "broadcast" {
		return member(f, []method[*Front]{{name, "df", broadcast}}, f, name)
	} else if own := inertMember(f, ownFunctions(), f, name); own != nil {
		own.(*value.Builtin).Decorates = strings.HasSuffix(name, "udf")
		return own
	}
	inSQL := cmp.Or(sqlNames[name], name)
	if sqlNames[name] == "" && (functions.KindOf(name) == functions.Undefined || among(name, onlyInSQL) && (f.python || !among(name, "map not"))) {
		return nil
	}
	signature := "*cols **"
	for names, special := range signatures { // no name is in two entries
		if among(name, names) {
			signature = special
		}
	}
	function := callable(f, name, signature, func(c *call) Value {
		return c.columnOf(c.apply(inSQL, c.functionArguments(strings.Fields(signature))...))
	})
	function.Inert, function.NeedsArguments = true, !among(name, withoutArguments)
	return function
}

func (c *call) functionArguments(params []string) (args []*expr.Expr) {
	var skipped []*expr.Expr
	for _, param := range params {
		given, isValue := c.args[namesOfParameter(param)[0]], strings.Contains(param, "'")
		switch _, fallback, hasDefault := strings.Cut(param, "="); {
		case param == "**":
			args = append(args, each(c.options, c.functionArgument)...)
		case param[0] == '*' && len(c.rest) == 1 && among(c.Name, "array struct create_map concat_ws map_concat"):
			args = append(args, each(c.spread(c.rest...), c.functionArgument)...)
		case param[0] == '*':
			args = append(args, each(c.rest, pick(isValue, c.valueArgument, c.functionArgument))...)
		case given.Value != nil && (isRequired(param) || !isNull(given.Value)):
			args, skipped = append(append(args, skipped...), pick(isValue, c.valueArgument, c.functionArgument)(given)), nil
		case hasDefault:
			skipped = append(skipped, parsed(c, parser.Expression, parser.Text{SQL: fallback, At: c.at()}))
		}
	}
	return args
}

// functionArgument takes a string for the name of a column.
func (c *call) functionArgument(arg value.Arg) *expr.Expr {
	switch arg.Value.(type) {
	case Str, *Unknown:
		return c.column(arg)
	case *value.Function, *value.Builtin:
		return c.lambda(arg)
	case *value.Map:
		keys, values, _ := c.entries(arg)
		var options []*expr.Expr
		for i, key := range keys {
			options = append(options, c.operand(key), c.constantOf(c.optionText(values[i])))
		}
		return c.apply("map", options...)
	case Int, value.Float, *value.Seq, *value.Stream, value.Range:
		if c.python && arg.Span == c.Args[0].Span && among(c.Name, "sum min max abs round") {
			c.raise(arg.Span, "TypeError", vocab.Say("frames.hidden", vocab.Code(c.Name)))
		}
	}
	return c.operand(arg)
}

func (c *call) valueArgument(arg value.Arg) *expr.Expr {
	if schema, ok := arg.Value.(*dataType); ok {
		return functions.Literal(arg.Span, nil, schema.Type)
	}
	return c.operand(arg)
}

// lambda calls one of the program's functions on columns that stand for its parameters.
func (c *call) lambda(arg value.Arg) *expr.Expr {
	names := make([]string, max(len(c.Parameters(arg.Value)), 1))
	for i := range names {
		names[i] = c.freshName("x")
	}
	body := c.Apply(arg.Span, arg.Value, each(names, func(name string) Value { return c.columnOf(c.named(name)) })...)
	return expr.New(arg.Span, expr.Lambda{Parameters: names}, c.column(value.Arg{Value: body, Span: arg.Span}))
}

func ownFunctions() []method[*Front] {
	return []method[*Front]{
		{"col column", "col|colName", func(c *call, f *Front) Value { return f.columnOf(c.column(c.args["col"])) }},
		{"lit typedLit/scala typedlit/scala", "col|literal", func(c *call, f *Front) Value { return f.columnOf(c.operand(c.args["col"])) }},
		{"expr", "str|expr", func(c *call, f *Front) Value { return f.columnOf(c.expression(c.args["str"])) }},
		{"when", "condition value", func(c *call, f *Front) Value {
			return f.columnOf(c.apply("case", c.column(c.args["condition"]), c.operand(c.args["value"])))
		}},
		{orderings, "col", func(c *call, _ *Front) Value { return c.ordered(c.column(c.args["col"])) }},
		{"countDistinct count_distinct sumDistinct sum_distinct", "col *cols", func(c *call, f *Front) Value {
			function := expr.Call{Name: pick(c.Name[0] == 'c', "count", "sum"), Distinct: true}
			return f.columnOf(expr.New(c.at(), function, c.columns(c.Args...)...))
		}},
		{"log", "arg1 arg2?", func(c *call, f *Front) Value {
			return f.columnOf(c.apply(pick(c.has("arg2"), "log", "ln"), each(c.Args, c.functionArgument)...))
		}},
		{"trim ltrim rtrim", "col trim?", trimmed},
		{"call_udf callUDF/scala call_function", "name *cols", func(c *call, f *Front) Value {
			return f.columnOf(c.apply(strings.ToLower(c.text("name", "")), c.columns(c.rest...)...))
		}},
		{"udf pandas_udf/py", "f? returnType? functionType? **", func(c *call, _ *Front) Value { return c.defineUDF() }},
		{"product", "col", func(c *call, f *Front) Value { // any aggregate of numbers has its plan
			return f.columnOf(c.unknownOf(c.notModelled(), c.apply("max", c.cast(c.column(c.args["col"]), double))))
		}},
		{"udaf/scala udtf/py unwrap_udt bucket years months days hours", "*rest **", unknownResult[*Front]},
	}
}

// trimmed puts the characters to take off before the string, as SQL does.
func trimmed(c *call, f *Front) Value {
	args := []*expr.Expr{c.column(c.args["col"])}
	if characters, given := c.arg("trim"); given {
		args = slices.Insert(args, 0, pick(f.python, c.column, c.operand)(characters))
	}
	return f.columnOf(c.apply(c.Name, args...))
}

func broadcast(c *call, _ *Front) Value {
	return c.frame(c.args["df"]).keeping(c, logical.Hint{Name: "broadcast"})
}
