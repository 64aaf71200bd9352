package frames

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file makes frames of the program's collections and RDDs.

func createDataFrame(c *call, f *Front) Value {
	source := c.args["data"]
	schema, stated := c.arg("schema")
	switch {
	case f.python:
		return c.pythonFrame(source)
	case stated && source.Value.TypeName() == "RDD":
		return c.fromRDD(source.Value, c.dataType(schema).Fields, false)
	case stated:
		return c.local(source, c.dataType(schema).Fields, false)
	}
	typed := c.dataset(source)
	return pick(c.Name == "createDataset", typed, typed.as(c, value.Type{}))
}

// FromRDD is toDF and toDS on an RDD.
func (f *Front) FromRDD(at *value.Call, rows Value) Value {
	source := value.Arg{Value: rows, Span: at.Span}
	if !f.python {
		return f.newCall(at).converted(source)
	}
	c := f.newCall(at)
	c.bind([]string{"schema?", "sampleRatio|samplingRatio?"})
	return c.pythonFrame(source)
}

func (f *Front) Local(at *value.Call) Value {
	c := f.newCall(at)
	return c.do(func() Value {
		if value.IsUnknown(at.Receiver) && (f.python || len(at.Args) == 0) {
			return c.standIn(at.Span, c.Source(vocab.Span{Start: at.Span.Start, End: max(at.Span.Start, at.NameSpan.Start-1)}))
		} else if f.python {
			c.raise(at.NameSpan, "AttributeError", vocab.Say("frames.listToDF"))
		}
		return c.converted(value.Arg{Value: at.Receiver, Span: at.Span})
	})
}

// converted is Scala's toDF and toDS.
func (c *call) converted(source value.Arg) Value {
	typed := c.dataset(source)
	if c.rest = c.Args; c.Name == "toDS" {
		return typed
	} else if names := c.spread(c.rest...); typed.IsOpen() && len(names) > 0 {
		return typed.unknownRows(c, untyped(each(names, c.textOf)), typed.whyOpen())
	}
	return toDF(c, typed)
}

// untyped is columns of which only the names are known.
func untyped(names []string) types.Schema {
	if len(names) == 0 {
		return nil
	}
	return each(names, func(name string) types.Field { return types.Field{Name: name, Nullable: true} })
}

// dataset makes one of Scala's objects.
func (c *call) dataset(source value.Arg) *frame {
	rows, isRDD := c.Rows(source.Value), source.Value.TypeName() == "RDD"
	if !isRDD {
		rows = withGapsFrom(c.typeArgument(), typeArgument(c.scalaTypeOf(source.Value), 0))
	}
	schema, flat := c.schemaOf(rows), c.fieldsOf(rows) == nil
	if schema == nil {
		rows = value.Type{}
	}
	if isRDD {
		return c.fromRDD(source.Value, schema, flat).of(rows)
	}
	return c.local(source, schema, flat).of(rows)
}

// local keeps a Scala collection in the plan. One that is not known is like a table that is not here.
func (c *call) local(source value.Arg, schema types.Schema, flat bool) *frame {
	rows := c.rowsOf(source, schema, flat)
	if rows.Gap != nil {
		return c.standIn(source.Span, c.Source(source.Span)).unknownRows(c, schema, rows.Gap)
	}
	return c.frameOf(c.spark.Session().Local(schema, each(rows.Rows, func(row data.Row) *types.Row { return row.(*types.Row) })))
}

// rowsOf converts a collection of the driver's. If it is flat, each item is the one value of a row.
func (c *call) rowsOf(source value.Arg, schema types.Schema, flat bool) data.Partition {
	items, isKnown := c.itemsOf(source.Value)
	if !isKnown || schema == nil {
		return data.Partition{Gap: value.GapOf(source.Span, source.Value)}
	}
	c.Allow(len(items))
	return data.Partition{Rows: each(items, func(item Value) data.Row { return c.fittedRow(item, schema, flat) })}
}

func (c *call) fittedRow(item Value, schema types.Schema, flat bool) *types.Row {
	row, misfit := c.rowOf(pick[Value](flat, value.NewTuple(item), item), schema)
	if row == nil {
		c.raise(c.at(), pick(misfit.Key == "frames.cellType", "TypeError", "ValueError"), misfit)
	}
	return row
}

func (c *call) fromRDD(source Value, schema types.Schema, flat bool) *frame {
	convert := data.Each(func(_ data.Part, item data.Row) data.Row { return c.fittedRow(item, schema, flat) })
	if schema == nil {
		convert = data.Unknowable(&value.Gap{At: c.at(), Message: vocab.Say("frames.resultType")})
	}
	return c.frameOf(c.spark.Session().FromRDD(schema, c.spark.Unwrap(source, convert, !c.has("schema"))))
}

// pythonFrame takes the types from a schema, or else from the rows. A list is parallelized.
func (c *call) pythonFrame(source value.Arg) Value {
	var schema types.Schema
	var names []string
	flat, isRDD := false, source.Value.TypeName() == "RDD"
	if source.Value.TypeName() == "DataFrame" || source.Value.TypeName() == "String" {
		c.rejectArgument(source, vocab.Say("frames.wanted.rows"))
	} else if table, ok := source.Value.(*pandasFrame); ok {
		return table.source
	} else if items, isList := c.itemsOf(source.Value); isList {
		source.Value = value.NewList(items...) // an iterator can be read only once
	}
	given, stated := c.arg("schema")
	if _, isList := given.Value.(*value.Seq); isList {
		names = each(c.spread(given), c.textOf)
	} else if stated {
		t := c.dataType(given)
		if schema, flat = t.Fields, t.Kind != types.Struct && t.Kind != types.Unknown; flat {
			schema = types.Schema{{Name: "value", Type: t, Nullable: true}}
		}
	}
	if !stated || names != nil {
		schema = c.inferred(source.Value, names)
	}
	named := pick(schema == nil, untyped(names), renamed(schema, names))
	if isRDD && names == nil {
		return c.fromRDD(source.Value, schema, flat)
	} else if isRDD {
		return c.fromRDD(source.Value, named, flat)
	}
	return c.frameOf(c.spark.Session().FromRDD(named, c.spark.Unwrap(c.spark.Parallelize(c.rowsOf(source, schema, flat)), data.Unchanged, false)))
}

// inferred looks at all of a list, but at only the first row of an RDD, or the first hundred if that has a None.
func (c *call) inferred(source Value, names []string) types.Schema {
	rows, isKnown := c.itemsOf(source)
	if source.TypeName() == "RDD" {
		first := c.spark.Take(source, 1)
		if len(first.Rows) == 1 && !value.IsUnknown(first.Rows[0]) && types.StructOf(c.schemaOfRow(first.Rows[0])).Holds(types.Null) {
			first = c.spark.Take(source, 100)
		}
		rows, isKnown = first.Rows, first.Gap == nil
	}
	if !isKnown {
		return nil
	}
	return c.inferSchema(rows, names)
}

func numberRange(c *call, f *Front) Value {
	bounds := each([]string{"start", "end", "step"}, func(name string) int64 {
		if arg, given := c.arg(name); given {
			return c.wholeOf(arg, pick(name == "step", 1, 1000))
		}
		return pick[int64](name == "step", 1, 0)
	})
	if !c.has("end") {
		slices.Reverse(bounds[:2])
	} else if bounds[2] == 0 {
		c.raise(c.Span, "IllegalArgumentException", vocab.Say("operators.zeroStep"))
	}
	op := logical.Range{Start: bounds[0], End: bounds[1], Step: bounds[2]}
	if arg, given := c.arg("numPartitions"); given {
		op.Partitions = c.partitions(arg)
	}
	numbers := c.plan(op, c.spark.Session().Columns(types.Schema{{Name: "id", Type: types.Of(types.Long)}}))
	return numbers.of(pick(f.python, value.Type{}, value.Type{Name: "Long"}))
}
