package frames

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is how PySpark finds the types of columns, by looking at values.

// typeOfValue reports false for a value that is unknown, or that no column can hold.
func (c *call) typeOfValue(v Value) (_ types.Type, known bool) {
	v = value.Current(v)
	if !c.python {
		field, known := c.fieldOf(c.scalaTypeOf(v))
		return pick(isNull(v), types.Of(types.Null), field.Type), known || isNull(v)
	}
	defer c.enter()()
	switch v := v.(type) {
	case value.None:
		return types.Of(types.Null), true
	case Bool:
		return types.Of(types.Boolean), true
	case Int:
		return types.Of(types.Long), true
	case value.Float:
		return types.Of(types.Double), true
	case Str:
		return types.Of(types.String), true
	case *value.Map:
		return types.MapOf(c.commonType(v.Keys), c.commonType(v.Values), true), true
	case *value.Seq:
		if v.Kind == value.List {
			return types.ArrayOf(c.commonType(v.Items), true), true
		} else if v.Kind == value.Tuple {
			return types.StructOf(c.schemaOfRow(v)), true
		}
	case *value.Instance:
		return types.StructOf(c.schemaOfRow(v)), true
	}
	switch kind := libraryKinds[v.TypeName()]; kind {
	case types.Decimal:
		return types.DecimalOf(types.MaxPrecision, 18), true
	case types.Interval:
		return dayTime, true
	default:
		return types.Of(kind), kind != types.Unknown
	}
}

func (c *call) commonType(values []Value) types.Type {
	common := types.Of(types.Null)
	for _, v := range values {
		t, _ := c.typeOfValue(v)
		common = c.merged(common, t)
	}
	return common
}

// schemaOfRow takes the keys of a dict in order. The items of a plain tuple or list are called _1, _2 and so on.
func (c *call) schemaOfRow(row Value) (schema types.Schema) {
	var names []string
	var items []Value
	if _, isInstance := row.(*value.Instance); isInstance {
		row = c.attributesOf(row)
	}
	switch v := value.Current(row).(type) {
	case *value.Map:
		names = slices.Sorted(slices.Values(each(v.Keys, c.spelled)))
		items = each(names, func(name string) Value { return c.Language().Index(c.Span, v, Str(name)) })
	case *value.Seq:
		names, items = pylib.FieldsOf(v), v.Items
	default:
		c.raise(c.Span, "TypeError", vocab.Say("frames.notRow", vocab.Code(value.Shorten(c.spelled(row)))))
	}
	for i, item := range items {
		field := types.Field{Name: "_" + strconv.Itoa(i+1), Nullable: true}
		if field.Type, _ = c.typeOfValue(item); i < len(names) {
			field.Name = names[i]
		}
		schema = append(schema, field)
	}
	return schema
}

func (c *call) attributesOf(instance Value) Value {
	attributes := c.Invoke(c.Span, instance, "__dict__")
	if dict, ok := c.Invoke(c.Span, attributes, "copy").(*value.Map); ok {
		return dict
	}
	c.reject(c.Span, vocab.Say("rows.notModelled", vocab.Code(c.Name+"("+instance.TypeName()+")")))
	return nil
}

// merged is the type of a column that holds values of two types.
func (c *call) merged(a, b types.Type) types.Type {
	switch {
	case a.Kind == types.Null || a.Kind == types.Unknown && b.Kind != types.Null:
		return b
	case b.Kind == types.Null || b.Kind == types.Unknown:
		return a
	case !a.Nested() && !b.Nested() && (a.Kind == types.String || b.Kind == types.String):
		return types.Of(types.String)
	case a.Kind != b.Kind:
		c.raise(c.Span, "TypeError", vocab.Say("frames.mixedTypes", vocab.Code(a.SQL()), vocab.Code(b.SQL())))
	}
	a.Fields = slices.Clone(a.Fields)
	for _, field := range b.Fields {
		if at := slices.Index(fieldNames(a.Fields), field.Name); at >= 0 {
			a.Fields[at].Type = c.merged(a.Fields[at].Type, field.Type)
		} else {
			a.Fields = append(a.Fields, field)
		}
	}
	return a
}

// inferSchema is nil if a row is not known.
func (c *call) inferSchema(rows []Value, names []string) types.Schema {
	all := types.Of(types.Null)
	for _, row := range rows {
		if value.IsUnknown(value.Current(row)) {
			return nil
		}
		all = c.merged(all, types.StructOf(c.schemaOfRow(row)))
	}
	if len(rows) == 0 || all.Holds(types.Null) {
		c.raise(c.Span, "ValueError", vocab.Say("frames.noType"))
	} else if len(names) > len(all.Fields) {
		c.raise(c.Span, "ValueError", vocab.Say("frames.rowLength", vocab.Code(value.Shorten(c.spelled(rows[0]))), vocab.Number(len(names))))
	}
	return all.Fields
}

// renamed gives the first columns new names.
func renamed(schema types.Schema, names []string) types.Schema {
	schema = slices.Clone(schema)
	for i, name := range names[:min(len(names), len(schema))] {
		schema[i].Name = name
	}
	return schema
}
