package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A udf is one of the program's functions, made fit to be called on columns.
type udf struct {
	front    *Front
	function Value
	op       *expr.UDF
	// takes has the types of a Scala function's parameters.
	takes []value.Type
	// pickled is set once PySpark has taken its copy of the function, which it does at the first use.
	pickled bool
}

func (*udf) TypeName() string  { return "UserDefinedFunction" }
func (*udf) Inert(string) bool { return true }

func (u *udf) Member(at *value.Call) Value {
	return inertMemberAt(u.front, []method[*udf]{
		{"apply", "*cols **", func(c *call, u *udf) Value {
			u.pickle(c)
			args := c.columns(slices.Concat(c.rest, c.options)...)
			if len(c.options) > 0 { // which are given by name
				return c.columnOf(c.unknownOf(c.notModelled(), args...))
			}
			for i, wanted := range u.takes[:min(len(u.takes), len(args))] {
				if field, known := c.fieldOf(wanted); known && !field.Type.Nested() {
					args[i] = expr.New(args[i].At, expr.Cast{To: field.Type, Implicit: true}, args[i])
				}
			}
			return c.columnOf(expr.New(c.at(), u.op, args...))
		}},
		{"asNondeterministic asNonNullable/scala", "", itself[*udf]},
		{"withName/scala", "name", func(c *call, u *udf) Value { return u.called(c.text("name", "")) }},
		{"func/py", attribute, func(_ *call, u *udf) Value { return u.function }},
		{"returnType/py", attribute, func(c *call, u *udf) Value { return c.typeOf(u.op.Returns) }},
	}, u, at)
}

func (u *udf) pickle(c *call) *udf {
	if c.python && !u.pickled {
		u.function, u.pickled = c.Copier()(u.function), true
	}
	return u
}

func (u *udf) called(name string) *udf {
	renamed, op := *u, *u.op
	renamed.op, op.Name = &op, name
	return &renamed
}

// defineUDF is udf(f, type). Without the function it gives a decorator.
func (c *call) defineUDF() Value {
	function, hasFunction := c.arg("f")
	if _, isType := function.Value.(*dataType); isType || hasFunction && function.Value.TypeName() == "String" {
		c.args["functionType"], c.args["returnType"], hasFunction = c.args["returnType"], function, false
	}
	if hasFunction {
		return c.newUDF(function)
	}
	return &value.Builtin{Inert: true, Decorates: true, Run: func(next *value.Call) Value {
		function, _ := next.Arg(0, "f")
		return c.newUDF(function)
	}}
}

func (c *call) newUDF(function value.Arg) *udf {
	if made, ok := function.Value.(*udf); ok {
		return made
	}
	u := &udf{front: c.Front, function: cmp.Or[Value](function.Value, &Unknown{}), op: &expr.UDF{Name: "UDF", Python: c.python, Returns: types.Of(types.String)}}
	if stated, given := c.arg("returnType"); given {
		u.op.Returns = c.dataType(stated)
	}
	if c.python {
		u.op.Name = pythonName(u.function)
	} else {
		u.learnTypes(c)
	}
	if u.op.Arrow = c.Name == "pandas_udf"; u.op.Arrow {
		u.op.Run = always(&value.Gap{At: function.Span, Message: vocab.Say("frames.pandas")})
		return u
	}
	u.op.Run = u.runner(c, function.Span)
	return u
}

func pythonName(function Value) string {
	switch f := function.(type) {
	case *value.Function:
		return cmp.Or(f.Name, "<lambda>")
	case *value.Builtin:
		return f.Name[strings.LastIndex(f.Name, ".")+1:]
	}
	return value.Mark
}

// learnTypes does what Scala's compiler would: udf[R, A, B] states them, and otherwise the function shows them.
func (u *udf) learnTypes(c *call) {
	u.takes = c.Parameters(u.function)
	var gives value.Type
	if len(c.TypeArgs) > 0 {
		stated := each(c.TypeArgs, parseType)
		gives, u.takes = stated[0], stated[1:]
	} else {
		gives = c.resultOf(u.function, each(u.takes, func(t value.Type) specimen { return specimen{of: t} })...)
	}
	field, _ := c.fieldOf(gives)
	u.op.Returns, u.op.Nullable = field.Type, func(args []*expr.Expr) bool {
		for i, arg := range args {
			if arg.Nullable && i < len(u.takes) && isPrimitive(u.takes[i]) {
				return true
			}
		}
		return field.Nullable
	}
}

type udfBody = func(p data.Part, args []types.Value, argTypes []types.Type) types.Value

func always(gap *value.Gap) udfBody {
	return func(data.Part, []types.Value, []types.Type) types.Value { return gap }
}

func (u *udf) runner(c *call, at vocab.Span) udfBody {
	return func(p data.Part, args []types.Value, argTypes []types.Type) types.Value {
		given := make([]Value, len(args))
		for i, arg := range args {
			var wanted value.Type
			if i < len(u.takes) {
				wanted = u.takes[i]
			}
			if gap := types.GapIn(arg); gap != nil {
				return gap
			} else if arg == nil && isPrimitive(wanted) {
				return nil // Spark does not call it
			}
			given[i] = c.valueOf(arg, argTypes[i], wanted)
		}
		result := p.Use(data.Func{Code: u.function, At: at})(given...)
		cell, fits := c.cell(result, u.op.Returns)
		switch {
		case fits:
			return cell
		case c.python && !u.op.Returns.Nested():
			return nil // as PySpark makes of a value of another type
		}
		return &value.Gap{At: at, Message: vocab.Say("frames.resultType")}
	}
}

// unknownOf is a column that depends on some others, and whose values are not known.
func (c *call) unknownOf(why *value.Gap, args ...*expr.Expr) *expr.Expr {
	return expr.New(c.at(), &expr.UDF{Name: c.Name, Run: always(why)}, args...)
}

// register is spark.udf.register.
func register(c *call, _ *Front) Value {
	u := c.newUDF(c.args["f"]).pickle(c).called(c.text("name", ""))
	c.spark.Session().Register(u.op.Name, u.op)
	return u
}
