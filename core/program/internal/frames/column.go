package frames

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A column is an expression as a program holds it. It is never changed.
type column struct {
	*expr.Expr
	front *Front
	// rows is the T of Scala's TypedColumn.
	rows value.Type
	// isSymbol marks Scala's 'name, which prints otherwise.
	isSymbol bool
}

func (f *Front) columnOf(e *expr.Expr) *column { return &column{Expr: e, front: f} }

func (f *Front) Column(at *value.Call, name Value) Value {
	if name == nil {
		return &Unknown{}
	}
	return f.columnOf(f.newCall(at).column(value.Arg{Value: name, Span: at.Span}))
}

func (f *Front) Symbol(at vocab.Span, name string) Value {
	return &column{Expr: parser.ColumnName(at, name), front: f, isSymbol: true}
}

func (*column) TypeName() string          { return "Column" }
func (*column) Inert(string) bool         { return true }
func (col *column) MemberNames() []string { return memberNames(col.front, columnMethods()) }

// Member takes any name that Python's Column lacks for a field of a struct.
func (col *column) Member(at *value.Call) Value {
	f := col.front
	if found := inertMemberAt(f, columnMethods(), col, at); found != nil || !f.python || strings.HasPrefix(at.Name, "__") {
		return found
	}
	c := f.newCall(at)
	if at.Name == "apply" {
		c.raise(at.Span, "TypeError", vocab.Say("frames.columnCalled", vocab.Code(c.Source(at.NameSpan))))
	}
	return f.columnOf(c.apply("getitem", col.Expr, c.constantOf(at.Name)))
}

// Print knows only the simplest columns, since Spark prints the others otherwise than it names them.
func (col *column) Print(*value.Call) string {
	text, parts := value.Mark, 0
	if !col.isSymbol && !col.Any(func(e *expr.Expr) bool {
		if parts++; parts > deepestType {
			return true
		}
		switch op := e.Op.(type) {
		case expr.Name, expr.Column, expr.Alias:
			return false
		case expr.Call:
			return !among(op.Name, "upper lower length sum min max count avg") || op.Distinct
		}
		return true
	}) {
		text = functions.Name(col.Expr)
	}
	return pick(col.front.python, "Column<'"+text+"'>", text)
}

// operators has SQL's name for each symbol that it does not share.
var operators = map[string]string{
	"==": "=", "===": "=", "=!=": "!=", "!==": "!=", "&&": "and", "||": "or", "&": "and", "|": "or", "**": "power", "~": "not", "!": "not",
	"equalTo": "=", "notEqual": "!=", "gt": ">", "geq": ">=", "lt": "<", "leq": "<=", "plus": "+", "minus": "-", "multiply": "*", "divide": "/",
	"mod": "%", "eqNullSafe": "<=>", "bitwiseAND": "&", "bitwiseOR": "|", "bitwiseXOR": "^", "isNull": "isnull", "isNotNull": "isnotnull",
	"isNaN": "isnan", "startsWith": "startswith", "endsWith": "endswith", "getItem": "getitem", "getField": "getitem", "__getitem__": "getitem",
	"apply": "getitem",
}

// mirrored is the operator that PySpark applies to the right operand, if the left is no Column.
var mirrored = map[string]string{"+": "+", "*": "*", "&": "&", "|": "|", "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

func (col *column) Operate(at vocab.Span, op string, operands ...Value) Value {
	if at.Line == 0 {
		at = col.At
	}
	c := col.front.callAt(at, op)
	switch {
	case op == "bool":
		c.raise(at, "ValueError", vocab.Say("frames.columnAsCondition"))
	case op == "slice":
		c.Name = "substr"
	case among(op, "// ^ << >> @") || op == "+" && len(operands) == 1:
		c.raise(at, "TypeError", vocab.Say("frames.columnOperator", vocab.Code(op)))
	case op == "-" && len(operands) == 1:
		c.Name = "negative"
	case operands[0] != Value(col) && mirrored[op] != "":
		c.Name, operands = mirrored[op], []Value{col, operands[0]}
	}
	return c.operation(each(operands, func(v Value) *expr.Expr { return c.operand(value.Arg{Value: v, Span: at}) })...)
}

func (c *call) operation(operands ...*expr.Expr) *column {
	if name, renamed := operators[c.Name]; renamed {
		return c.columnOf(c.apply(name, operands...))
	}
	return c.columnOf(c.apply(c.Name, operands...))
}

// operate is a method that applies the function of its name to the column and to its arguments.
func operate(c *call, col *column) Value {
	return c.operation(append([]*expr.Expr{col.Expr}, each(c.Args, c.operand)...)...)
}

func columnMethods() []method[*column] {
	const inScala = `+/scala -/scala */scala %/scala ===/scala =!=/scala !==/scala </scala <=/scala >/scala >=/scala <=>/scala and/scala or/scala
		equalTo/scala notEqual/scala gt/scala geq/scala lt/scala leq/scala plus/scala minus/scala multiply/scala divide/scala mod/scala
		startsWith/scala endsWith/scala apply/scala / `
	return []method[*column]{
		{inScala + "eqNullSafe bitwiseAND bitwiseOR bitwiseXOR contains startswith/py endswith/py like ilike rlike", "other", operate},
		{"getItem getField __getitem__", "key|name", operate},
		{"isNull isNotNull isNaN", "", operate},
		{"substr", "startPos length|len", operate},
		{"withField", "fieldName col", func(c *call, col *column) Value {
			return c.columnOf(c.inField("withfield", col.Expr, c.text("fieldName", ""), c.column(c.args["col"])))
		}},
		{"dropFields", "*fieldNames", func(c *call, col *column) Value {
			e := col.Expr
			for _, path := range c.rest {
				e = c.inField("dropfields", e, c.textOf(path))
			}
			return c.columnOf(e)
		}},
		{"between", "lowerBound upperBound", func(c *call, col *column) Value {
			low, high := c.operand(c.args["lowerBound"]), c.operand(c.args["upperBound"])
			return c.columnOf(c.apply("and", c.apply(">=", col.Expr, low), c.apply("<=", col.Expr, high)))
		}},
		{"isin isInCollection/scala", "*cols", isIn},
		{"alias name as/scala", "*alias **", aliased},
		{"cast astype/py try_cast", "dataType|to", func(c *call, col *column) Value {
			return c.columnOf(expr.New(c.at(), expr.Cast{To: c.dataType(c.args["dataType"]), Try: c.Name == "try_cast"}, col.Expr))
		}},
		{orderings, "", func(c *call, col *column) Value { return c.ordered(col.Expr) }},
		{"when", "condition value", func(c *call, col *column) Value {
			return c.nextCase(col, c.column(c.args["condition"]), c.operand(c.args["value"]))
		}},
		{"otherwise", "value", func(c *call, col *column) Value { return c.nextCase(col, c.operand(c.args["value"])) }},
		{"over", "window?", over},
		{"transform", "f", func(c *call, col *column) Value { return c.Apply(c.Span, c.args["f"].Value, col) }},
		{"outer", "", unsupported[*column]},
		{"toString/scala", "", func(c *call, col *column) Value { return c.Language().Text(c.Span, col) }},
		{"explain/scala expr/scala", "*rest", unknownResult[*column]},
	}
}

const orderings = "asc asc_nulls_first asc_nulls_last desc desc_nulls_first desc_nulls_last"

func (c *call) ordered(e *expr.Expr) Value {
	order := expr.Order{Descending: strings.HasPrefix(c.Name, "desc"), NullsFirst: c.Name == "asc" || strings.HasSuffix(c.Name, "first")}
	return c.columnOf(expr.New(c.at(), order, e))
}

// inField changes a struct, at the end of a path such as "address.city".
func (c *call) inField(change string, of *expr.Expr, path string, more ...*expr.Expr) *expr.Expr {
	c.Spend(len(path))
	outer, inner, nested := strings.Cut(path, ".")
	if !nested || strings.Count(path, ".") > deepestType {
		return c.apply(change, append([]*expr.Expr{of, c.constantOf(path)}, more...)...)
	}
	return c.apply("withfield", of, c.constantOf(outer), c.inField(change, c.apply("getitem", of, c.constantOf(outer)), inner, more...))
}

func isIn(c *call, col *column) Value {
	if len(c.rest) == 1 && c.rest[0].Value.TypeName() == "DataFrame" {
		sought := pick(col.Op == expr.Call{Name: "struct"}, col.Args, []*expr.Expr{col.Expr})
		return c.columnOf(expr.New(c.at(), expr.Subquery{Kind: expr.In, Plan: c.frame(c.rest[0]).Plan()}, sought...))
	}
	return c.columnOf(c.apply("in", append([]*expr.Expr{col.Expr}, each(c.spread(c.rest...), c.operand)...)...))
}

func aliased(c *call, col *column) Value {
	if len(c.rest) == 0 && len(c.TypeArgs) == 1 {
		return &column{Expr: col.Expr, front: c.Front, rows: c.typeArgument()}
	}
	names := each(c.spread(c.rest...), c.nameOf)
	if len(names) == 1 {
		return &column{Expr: c.alias(col.Expr, names[0]), front: c.Front, rows: col.rows}
	}
	return c.columnOf(expr.New(c.at(), expr.Aliases{Names: names}, col.Expr))
}

// nameOf reads a string, or Scala's symbol.
func (c *call) nameOf(arg value.Arg) string {
	if symbol, ok := arg.Value.(*column); ok && symbol.isSymbol {
		return functions.Name(symbol.Expr)
	}
	return c.textOf(arg)
}

// nextCase adds to a when that has no otherwise yet.
func (c *call) nextCase(col *column, more ...*expr.Expr) Value {
	if col.Op != (expr.Call{Name: "case"}) || len(col.Args)%2 != 0 {
		c.raise(c.NameSpan, "IllegalArgumentException", vocab.Say("frames.afterWhen", vocab.Code(c.Name)))
	}
	return c.columnOf(col.With(slices.Concat(col.Args, more)...))
}
