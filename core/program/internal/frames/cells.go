package frames

import (
	"cmp"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file turns a program's values into the cells of rows, and back. It runs in tasks too.

// libraryKinds has the kind of each class of the languages' libraries that a cell can hold.
var libraryKinds = map[string]types.Kind{
	"datetime.date": types.Date, "datetime.datetime": types.Timestamp, "datetime.timedelta": types.Interval, "decimal.Decimal": types.Decimal,
	"bytes": types.Binary, "LocalDate": types.Date, "Instant": types.Timestamp, "BigDecimal": types.Decimal, "BigInt": types.Decimal,
}

func (c *call) spelled(v Value) string { return stdlib.Sketch(c.Language().Text(c.Span, v)) }

// cell gives a value as a cell of a type, and reports whether it is of that type. An unknown one is a gap.
func (c *call) cell(v Value, t types.Type) (_ types.Value, fits bool) {
	v = value.Current(v)
	if option, ok := v.(*value.Seq); ok && option.Kind == value.Option {
		return c.cell(append(slices.Clip(option.Items), value.Null{})[0], t)
	}
	switch own, isMoment := v.(sqlMoment); {
	case isNull(v):
		return nil, true
	case value.IsUnknown(v) || t.Kind == types.Unknown:
		return value.GapOf(c.Span, v), true
	case isMoment:
		return own.count, own.kind == t.Kind
	case t.Nested():
		return c.nestedCell(v, t)
	case t.Kind == types.String && c.python:
		return c.textCell(v), true
	}
	switch v := v.(type) {
	case Bool:
		return bool(v), t.Kind == types.Boolean
	case Str:
		return string(v), t.Kind == types.String
	case Int, value.Long:
		n, _ := value.Whole(v)
		if t.Floating() && !c.python { // as the compiler widens it
			return c.cell(value.Float(n), t)
		}
		unused := 64 - 8*min(t.DefaultSize(), 8)
		return n, t.Integral() && n<<unused>>unused == n
	case value.Float, value.Float32:
		x, _ := stdlib.Number(v)
		return pick(t.Kind == types.Float, float64(float32(x)), x), t.Floating()
	}
	return c.libraryCell(v, t)
}

// textCell is what the JVM prints of a Python value that lands in a column of strings.
func (c *call) textCell(v Value) types.Value {
	switch v := v.(type) {
	case Str:
		return string(v)
	case Int:
		return strconv.FormatInt(int64(v), 10)
	case Bool:
		return strconv.FormatBool(bool(v))
	case value.Float:
		return types.Of(types.Double).Text(float64(v))
	}
	return &value.Gap{At: c.Span, Message: vocab.Say("frames.javaText", vocab.Code(v.TypeName()))}
}

func (c *call) libraryCell(v Value, t types.Type) (_ types.Value, fits bool) {
	kind := libraryKinds[v.TypeName()]
	if kind != t.Kind && (v.TypeName() != "datetime.datetime" || t.Kind != types.Date) {
		return nil, false
	}
	var cell types.Value
	switch t.Kind {
	case types.Interval:
		if seconds, ok := stdlib.Number(c.Invoke(c.Span, v, "total_seconds")); ok {
			cell = int64(math.Round(seconds * 1e6))
		}
	case types.Binary:
		if text, ok := c.Invoke(c.Span, v, "hex").(Str); ok {
			bytes, _ := hex.DecodeString(string(text))
			cell = string(bytes)
		}
	default:
		cell = t.Parse(c.spelled(v))
	}
	if exact, ok := cell.(decimal.Decimal); ok {
		return t.Fit(exact)
	}
	return pick[types.Value](cell == nil, value.GapOf(c.Span, v), cell), true
}

func (c *call) nestedCell(v Value, t types.Type) (_ types.Value, fits bool) {
	parts, fits := c.partsOf(v, t)
	cells := make([]types.Value, len(parts))
	for i, part := range parts {
		cell, partFits := c.cell(part, t.Item(i))
		cells[i], fits = cell, fits && partFits
	}
	c.Spend(len(cells))
	if gap := types.GapIn(cells...); gap != nil {
		return gap, fits
	} else if t.Kind == types.Map && c.python && fits {
		slices.Reverse(cells) // as they are unpickled
		return inJavaOrder(inJavaOrder(cells, tableFor(len(cells), 16)), tableFor(len(cells)+1, 1)), true
	}
	return cells, fits
}

// partsOf lists the items of an array, the pairs of a map or the fields of a struct.
func (c *call) partsOf(v Value, t types.Type) (parts []Value, fits bool) {
	dict, isMap := v.(*value.Map)
	switch instance, isInstance := v.(*value.Instance); {
	case t.Kind == types.Map && isMap:
		return c.itemsOf(c.pairsOf(dict))
	case t.Kind == types.Map || t.Kind == types.Array && c.python && value.KindOf(v) == value.Set:
		return nil, false
	case t.Kind == types.Array:
		return c.itemsOf(v)
	case isMap:
		return each(t.Fields, func(field types.Field) Value {
			if at := slices.Index(dict.Keys, Value(Str(field.Name))); at >= 0 {
				return dict.Values[at]
			}
			return value.None{}
		}), true
	case isInstance && c.python:
		return each(t.Fields, func(field types.Field) Value { return cmp.Or[Value](c.Invoke(c.Span, v, field.Name), value.None{}) }), true
	case isInstance:
		parts, fits = instance.Fields, instance.Case
	default:
		parts, fits = c.itemsOf(v)
	}
	if !fits || len(parts) != len(t.Fields) {
		return nil, false
	}
	return parts, true
}

// rowOf gives a value as a row. Unlike a struct in a cell, a row may have both known and unknown values.
func (c *call) rowOf(v Value, schema types.Schema) (_ *types.Row, misfit vocab.Message) {
	row := &types.Row{Values: make([]types.Value, len(schema))}
	parts, fits := c.partsOf(value.Current(v), types.StructOf(schema))
	if value.IsUnknown(value.Current(v)) {
		parts, fits = slices.Repeat([]Value{v}, len(schema)), true
	}
	if !fits {
		return nil, vocab.Say("frames.rowLength", vocab.Code(value.Shorten(c.spelled(v))), vocab.Number(len(schema)))
	}
	for i, part := range parts {
		if row.Values[i], fits = c.cell(part, schema[i].Type); !fits || row.Values[i] == nil && !schema[i].Nullable {
			wanted := schema[i].Type.SQL() + pick(schema[i].Nullable, "", " NOT NULL")
			return nil, vocab.Say("frames.cellType", vocab.Code(value.Shorten(c.spelled(part))), vocab.Code(schema[i].Name), vocab.Code(wanted))
		}
	}
	return row, misfit
}

// valueOf gives a cell as a program's value. In Scala a type may be wanted, such as an Option or a case class. Without one, a struct is a Row.
func (c *call) valueOf(cell types.Value, t types.Type, wanted value.Type) Value {
	if gap, unknown := cell.(*value.Gap); unknown {
		return &Unknown{Why: gap}
	} else if t.Kind == types.Unknown {
		return &Unknown{}
	} else if wanted.Name == "Option" && cell == nil {
		return value.NewOption()
	} else if wanted.Name == "Option" {
		return value.NewOption(c.valueOf(cell, t, typeArgument(wanted, 0)))
	}
	switch cell := cell.(type) {
	case nil:
		if isPrimitive(wanted) {
			c.raise(c.Span, "RuntimeException", vocab.Say("frames.nullPrimitive", vocab.Code(wanted.Name)))
		}
		return c.null()
	case bool:
		return Bool(cell)
	case float64:
		return pick[Value](t.Kind == types.Float && !c.python && wanted.Name != "Double", value.Float32(cell), value.Float(cell))
	case string:
		if t.Kind == types.Binary {
			return pick[Value](c.python, c.Language().Literal(syntax.Bytes(cell)), &Unknown{NotNone: true})
		}
		return Str(cell)
	case int64:
		return c.counted(cell, t, wanted)
	case decimal.Decimal:
		return c.make(pick(c.python, "decimal.Decimal", "BigDecimal"), Str(cell.StringFixed(int32(t.Scale))))
	}
	return c.nestedValue(cell.([]types.Value), t, wanted)
}

// counted is a whole number, or what is held as one.
func (c *call) counted(n int64, t types.Type, wanted value.Type) Value {
	switch {
	case wanted.Name == "Double":
		return value.Float(n)
	case t.Kind == types.Long || wanted.Name == "Long":
		return c.long(n)
	case t.Integral():
		return Int(n)
	case t.Kind == types.Interval && c.python && !t.InMonths():
		return c.make("datetime.timedelta", Int(0), Int(0), Int(n))
	case t.Kind == types.Interval:
		return &Unknown{NotNone: true}
	case !c.python && wanted.Name == "LocalDate":
		return c.make("java.time.LocalDate.parse", Str(t.Text(n)))
	case !c.python:
		return sqlMoment{c.Front, t.Kind, n}
	case t.Kind == types.Date:
		year, month, day := time.Unix(n*24*60*60, 0).UTC().Date()
		return c.make("datetime.date", Int(year), Int(month), Int(day))
	}
	m := time.UnixMicro(n).UTC()
	return c.make("datetime.datetime", Int(m.Year()), Int(m.Month()), Int(m.Day()), Int(m.Hour()), Int(m.Minute()), Int(m.Second()), Int(m.Nanosecond()/1000))
}

// make calls a function of the language's library.
func (c *call) make(path string, args ...Value) Value {
	if function := c.Language().Global(path); function != nil {
		return c.Apply(c.Span, function, args...)
	}
	return &Unknown{NotNone: true}
}

func (c *call) nestedValue(cells []types.Value, t types.Type, wanted value.Type) Value {
	c.Spend(len(cells))
	switch t.Kind {
	case types.Array:
		items := each(cells, func(cell types.Value) Value { return c.valueOf(cell, t.Element(), typeArgument(wanted, 0)) })
		if c.python {
			return value.NewList(items...)
		}
		return c.make(pick(among(wanted.Name, "List Array Vector Set"), wanted.Name, pick(wanted.Name == "Seq", "List", "scala.collection.immutable.ArraySeq")), items...)
	case types.Map:
		if c.python {
			cells = inJavaOrder(cells, tableFor(len(cells), len(cells)))
		}
		pairs := each(cells, func(entry types.Value) Value {
			key, v := types.Entry(entry)
			return value.NewTuple(c.valueOf(key, t.Element(), typeArgument(wanted, 0)), c.valueOf(v, t.Fields[1].Type, typeArgument(wanted, 1)))
		})
		if c.python {
			return c.make("dict", value.NewList(pairs...))
		}
		return c.make("Map", pairs...)
	}
	return c.record(cells, t.Fields, wanted)
}

// record is a Row, or the tuple or the instance of a case class that is wanted.
func (c *call) record(cells []types.Value, schema types.Schema, wanted value.Type) Value {
	if fields, constructor := c.CaseClass(wanted.Name); constructor != nil {
		return c.Apply(c.Span, constructor, each(fields, func(field value.Field) Value {
			at := slices.IndexFunc(schema, func(f types.Field) bool { return strings.EqualFold(f.Name, field.Name) })
			if at < 0 {
				return &Unknown{}
			}
			return c.valueOf(cells[at], schema[at].Type, field.Type)
		})...)
	}
	items := make([]Value, len(cells))
	for i, cell := range cells {
		items[i] = c.valueOf(cell, schema[i].Type, typeArgument(wanted, i))
	}
	switch {
	case c.python:
		return pylib.NewRow(fieldNames(schema), items)
	case wanted.Name == "Tuple":
		return value.NewTuple(items...)
	}
	return &scalaRow{c.Front, items, schema}
}

// tableFor is the size of a java.util.HashMap that started with room for some entries, and has been given so many.
func tableFor(entries, room int) (size int) {
	for size = 1; size < room || 4*entries > 3*size; {
		size *= 2
	}
	return size
}

// inJavaOrder lists the entries of a map as a java.util.HashMap does, through which each passes between Python and the JVM.
func inJavaOrder(entries []types.Value, size int) []types.Value {
	slot := func(entry types.Value) (hash uint32) {
		switch key, _ := types.Entry(entry); key := key.(type) {
		case int64:
			hash = uint32(key)
		case string:
			for _, unit := range utf16.Encode([]rune(key)) {
				hash = 31*hash + uint32(unit)
			}
		}
		return (hash ^ hash>>16) & uint32(size-1)
	}
	return slices.SortedStableFunc(slices.Values(entries), func(a, b types.Value) int { return cmp.Compare(slot(a), slot(b)) })
}
