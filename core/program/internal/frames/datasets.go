package frames

import (
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the methods of Scala's Datasets that call the program's functions on its own objects.

func typedMethods() []method[*frame] {
	return []method[*frame]{
		{"as/scala", "alias?", func(c *call, f *frame) Value {
			if rows := c.typeArgument(); rows.Name != "" || !c.has("alias") {
				return f.as(c, rows).checked(c)
			} else if given, ok := c.args["alias"].Value.(*encoder); ok {
				return f.as(c, given.rows).checked(c)
			} else if value.IsUnknown(c.args["alias"].Value) {
				return f.unknown(c, c.notModelled())
			}
			return aliasFrame(c, f)
		}},
		{"toDS/scala", "", itself[*frame]},
		{"map/scala flatMap/scala mapPartitions/scala", "func", mapObjects},
		{"joinWith/scala", "other condition how|joinType?", joinWith},
		{"groupByKey/scala", "func", groupByKey},
	}
}

// as is the same rows, seen as objects of another type.
func (f *frame) as(c *call, rows value.Type) *frame {
	f.used = true
	return c.frameOf(c.spark.Session().Frame(f.Plan())).of(rows)
}

// checked fails unless the frame has the columns that its type needs. A missing table gains them.
func (f *frame) checked(c *call) *frame {
	fields := c.fieldsOf(f.rows)
	if f.rows.Name != "Tuple" && fields != nil {
		for _, field := range fields {
			f.Column(c.named(field.Name))
		}
	} else if have := len(f.Schema()); f.rows.Name != "" && !f.IsOpen() && have != max(len(fields), 1) {
		mistake := vocab.Say("frames.asType", vocab.Number(have), vocab.Number(max(len(fields), 1)))
		c.Raise(c.at(), Exception(c.at(), "AnalysisException", "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH", mistake))
	}
	return f
}

// objectColumns are those from which the frame's objects are made.
func (f *frame) objectColumns(c *call) []*expr.Expr {
	if fields := c.fieldsOf(f.rows); f.rows.Name != "Tuple" && fields != nil {
		return each(fields, func(field value.Field) *expr.Expr { return f.Column(c.named(field.Name)) })
	}
	return f.Plan().Output()
}

// objects is the frame with just those columns.
func (f *frame) objects(c *call) *frame { return f.selecting(c, f.objectColumns(c)...).of(f.rows) }

func (f *frame) specimen() specimen {
	return specimen{of: f.rows, schema: pick(f.rows.Name == "", f.Schema(), nil)}
}

func (c *call) function(name string) data.Func {
	return data.Func{Code: c.args[name].Value, At: c.args[name].Span}
}

// calling is the column that a function gives for each object.
func (f *frame) calling(c *call, function value.Arg, returns types.Type) *expr.Expr {
	columns, decode := f.objectColumns(c), f.objects(c).decoder(c)
	c.built[len(c.built)-1].used = true
	return expr.New(function.Span, &expr.UDF{Name: c.Name, Returns: returns, Run: func(p data.Part, args []types.Value, _ []types.Type) types.Value {
		return c.resultCell(p.Use(data.Func{Code: function.Value, At: function.Span})(decode(&types.Row{Values: args})), returns)
	}}, columns...)
}

func (c *call) resultCell(result Value, t types.Type) types.Value {
	if cell, fits := c.cell(result, t); fits {
		return cell
	}
	return &value.Gap{At: c.at(), Message: vocab.Say("frames.resultType")}
}

// encoding turns objects of a type into rows.
func (c *call) encoding(rows value.Type) data.Pipe {
	return data.Each(c.encodingAs(c.schemaOf(rows), c.fieldsOf(rows) == nil))
}

// encodingAs takes each object for the one value of a row, if it is flat.
func (c *call) encodingAs(schema types.Schema, flat bool) func(data.Part, data.Row) data.Row {
	return func(p data.Part, object data.Row) data.Row {
		row, _ := c.rowOf(pick[Value](flat, value.NewTuple(object), object), schema)
		if row == nil {
			p.GiveUp(&value.Gap{At: c.at(), Message: vocab.Say("frames.resultType")})
		}
		return row
	}
}

// isFlat reports whether each object is the value of the one column.
func (f *frame) isFlat(c *call) bool { return f.rows.Name != "" && c.fieldsOf(f.rows) == nil }

// through passes rows to a pipe that gives objects of a type.
func (f *frame) through(c *call, op logical.MapPartitions, gives value.Type) *frame {
	op.Pipe = data.Chain(op.Pipe, c.encoding(gives))
	return f.mapped(c, op, c.schemaOf(gives)).of(pick(c.schemaOf(gives) == nil, value.Type{}, gives))
}

func mapObjects(c *call, f *frame) Value {
	input, function, given := f.objects(c), c.function("func"), f.specimen()
	given.many = c.Name == "mapPartitions"
	gives, operator, pipe := c.resultOf(function.Code, given), "MapElements", data.Map(function)
	if c.Name != "map" {
		gives, operator, pipe = typeArgument(gives, 0), "MapPartitions", pick(given.many, data.MapPartitions, data.FlatMap)(function)
	}
	return input.through(c, logical.MapPartitions{Name: operator, Pipe: data.Chain(input.decoding(c), pipe)}, withGapsFrom(c.typeArgument(), gives))
}

// whole is a frame's objects as one column.
func (f *frame) whole(c *call) *expr.Expr {
	if f.isFlat(c) {
		return f.Plan().Output()[0]
	}
	return c.apply("struct", f.objectColumns(c)...)
}

// joinWith lets each side carry its whole object through the join, so that one without a match is null.
func joinWith(c *call, f *frame) Value {
	sides := []*frame{f, c.frame(c.args["other"])}
	var pair []*expr.Expr
	pairs := value.Type{Name: "Tuple", Args: each(sides, (*frame).RowType)}
	for i, side := range sides {
		name := c.freshName("side")
		sides[i], pair = side.selecting(c, c.star(), c.alias(side.whole(c), name)), append(pair, c.alias(c.named(name), "_"+strconv.Itoa(i+1)))
	}
	return c.plan(logical.Join{Type: c.joinType()}, []*expr.Expr{c.column(c.args["condition"])}, sides...).selecting(c, pair...).of(pairs)
}
