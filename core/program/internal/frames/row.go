package frames

import (
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// rowClass makes a Row. Python's is a tuple, and so is part of its library.
func (f *Front) rowClass() Value {
	return &value.Builtin{Name: "Row", Inert: true, NeedsArguments: true, Run: func(c *value.Call) Value {
		if !f.python {
			return &scalaRow{front: f, items: c.Positional()}
		}
		var names []string
		for _, arg := range c.Args {
			if arg.Name != "" {
				names = append(names, arg.Name)
			}
		}
		if names != nil && len(names) < len(c.Args) {
			f.newCall(c).raise(c.Span, "ValueError", vocab.Say("frames.rowNames"))
		}
		return pylib.NewRow(names, each(c.Args, func(arg value.Arg) Value { return arg.Value }))
	}}
}

func rowOfItems(c *call, f *Front) Value {
	if items, known := c.itemsOf(c.args["values"].Value); known {
		return &scalaRow{front: f, items: slices.Clone(items)}
	}
	return &Unknown{}
}

// A scalaRow has a schema only if it came from a query.
type scalaRow struct {
	front  *Front
	items  []Value
	schema types.Schema
}

func (*scalaRow) TypeName() string  { return "Row" }
func (*scalaRow) Inert(string) bool { return true }
func (r *scalaRow) Contents() Value { return value.NewList(r.items...) }

func (r *scalaRow) Key() (string, bool) { return r.front.runtime.Language().Key(r.Contents()) }

func (r *scalaRow) Print(at *value.Call) string {
	return "[" + strings.Join(each(r.items, r.front.newCall(at).spelled), ",") + "]"
}

// universal are the members of every value in Scala, which the evaluator supplies.
const universal = "toString equals"

// getters has the type that each getter insists on.
var getters = map[string]string{
	"getInt": "Int", "getLong": "Long", "getDouble": "Double", "getFloat": "Float", "getBoolean": "Boolean", "getString": "String",
	"getShort": "Int", "getByte": "Int", "getDate": "Date", "getTimestamp": "Timestamp", "getDecimal": "BigDecimal", "getStruct": "Row",
	"get": "", "apply": "", "getAs": "", "getSeq": "", "getMap": "",
}

func (r *scalaRow) Member(at *value.Call) Value {
	if wanted, isGetter := getters[at.Name]; isGetter {
		return &value.Builtin{NeedsArguments: true, Run: func(c *value.Call) Value { return r.get(r.front.newCall(c), wanted) }}
	}
	found := inertMemberAt(r.front, []method[*scalaRow]{
		{"isNullAt", "i", func(c *call, r *scalaRow) Value { return c.Language().Equal(r.get(c, ""), value.Null{}) }},
		{"anyNull", "", func(c *call, r *scalaRow) Value { return c.Invoke(c.Span, r.Contents(), "contains", value.Null{}) }},
		{"fieldIndex", "name", func(c *call, r *scalaRow) Value { return Int(c.fieldIndex(r.schema, c.text("name", ""), "KeyError")) }},
		{"schema", attribute, func(c *call, r *scalaRow) Value {
			return pick(r.schema == nil, c.null(), c.typeOf(types.StructOf(r.schema)))
		}},
		{"toSeq", attribute, func(c *call, r *scalaRow) Value { return c.make("scala.collection.immutable.ArraySeq", r.items...) }},
		{"getValuesMap", "fieldNames", func(c *call, r *scalaRow) Value {
			return c.make("Map", each(c.listed("fieldNames"), func(name value.Arg) Value {
				return value.NewTuple(name.Value, r.items[c.fieldIndex(r.schema, c.textOf(name), "KeyError")])
			})...)
		}},
	}, r, at)
	switch {
	case found != nil:
		return found
	case among(at.Name, "length size mkString"):
		return at.Language().Member(r.Contents(), at.Name)
	case among(at.Name, universal):
		return nil
	}
	return &Unknown{}
}

func (r *scalaRow) get(c *call, wanted string) Value {
	key := c.Value(0, "")
	if name, ok := key.(Str); ok {
		key = Int(c.fieldIndex(r.schema, string(name), "KeyError"))
	}
	index, known := key.(Int)
	if !known {
		return &Unknown{}
	} else if index < 0 || int(index) >= len(r.items) {
		c.raise(c.Span, "ArrayIndexOutOfBoundsException", vocab.Say("frames.rowIndex", vocab.Number(index), vocab.Number(len(r.items))))
	}
	item, stated := r.items[index], c.typeArgument()
	if c.Name == "getAs" && slices.Contains([]string{"Int", "Long", "Double", "Boolean", "String"}, stated.Name) {
		wanted = stated.Name
	}
	switch {
	case isNull(item) && c.Name == "getAs" && isPrimitive(stated):
		return &Unknown{} // it is null or zero, by whether the compiler unboxes it
	case isNull(item) && isPrimitive(value.Type{Name: wanted}):
		c.raise(c.Span, "SparkException", vocab.Say("frames.nullPrimitive", vocab.Code(wanted)))
	case wanted != "" && !isNull(item) && !value.IsUnknown(item) && item.TypeName() != wanted:
		c.raise(c.Span, "ClassCastException", vocab.Say("frames.getter", vocab.Code(item.TypeName()), vocab.Code(wanted)))
	}
	return item
}

// A sqlMoment is a java.sql.Date or Timestamp, which counts as a cell of its kind does.
type sqlMoment struct {
	front *Front
	kind  types.Kind
	count int64
}

func (f *Front) momentFunction(class, name string) Value {
	if name != "valueOf" {
		return nil
	}
	t := types.Of(pick(class == "java.sql.Date", types.Date, types.Timestamp))
	return &value.Builtin{Inert: true, NeedsArguments: true, Run: func(c *value.Call) Value {
		text, _ := c.Value(0, "").(Str)
		if count, ok := t.Parse(string(text)).(int64); ok && len(text) >= pick(t.Kind == types.Date, len(time.DateOnly), len(time.DateTime)) {
			return sqlMoment{f, t.Kind, count}
		}
		return &Unknown{Type: value.Type{Name: sqlMoment{kind: t.Kind}.TypeName()}}
	}}
}

func (m sqlMoment) TypeName() string    { return pick(m.kind == types.Date, "Date", "Timestamp") }
func (sqlMoment) Inert(string) bool     { return true }
func (m sqlMoment) Key() (string, bool) { return m.Print(nil), true }

func (m sqlMoment) Print(*value.Call) string {
	text := types.Of(m.kind).Text(m.count)
	return text + pick(m.kind == types.Timestamp && !strings.Contains(text, "."), ".0", "")
}

func (m sqlMoment) Member(at *value.Call) Value {
	result := func(v Value) Value { return value.Method(func(*value.Call) Value { return v }) }
	switch at.Name {
	case "toString":
		return result(Str(m.Print(nil)))
	case "getTime":
		return result(value.Long(pick(m.kind == types.Date, m.count*24*60*60*1000, time.UnixMicro(m.count).UnixMilli())))
	case "toLocalDate":
		return result(m.front.newCall(at).make("java.time.LocalDate.parse", Str(m.Print(nil))))
	}
	return &Unknown{}
}
