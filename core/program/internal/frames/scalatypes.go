package frames

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file is how Scala's types become columns. No compiler has run, so a type is read from the source and from values.

var (
	parseType    = infer.ParsePattern
	typeArgument = infer.Argument
)

func (c *call) typeArgument() value.Type {
	if len(c.TypeArgs) == 0 {
		return value.Type{}
	}
	return parseType(c.TypeArgs[0])
}

// scalaKinds has the kind of each type without parts.
var scalaKinds = map[string]types.Kind{
	"Boolean": types.Boolean, "Byte": types.Byte, "Short": types.Short, "Int": types.Integer, "Long": types.Long, "Float": types.Float,
	"Double": types.Double, "Integer": types.Integer, "String": types.String, "Date": types.Date, "LocalDate": types.Date,
	"Timestamp": types.Timestamp, "Instant": types.Timestamp,
}

func isPrimitive(t value.Type) bool {
	return t.Name != "" && among(t.Name, "Boolean Byte Short Int Long Float Double")
}

func isSequence(t value.Type) bool {
	return among(t.Name, "Seq List Array Vector IndexedSeq Set Iterable Iterator ArraySeq WrappedArray ArrayBuffer")
}

// deepestType is where a case class that holds itself is given up.
const deepestType = 12

// fieldOf is the column that holds a type. It reports false if any part of it is not known.
func (c *call) fieldOf(t value.Type) (_ types.Field, known bool) {
	field := c.encoded(t, deepestType)
	return field, !field.Type.Holds(types.Unknown)
}

func (c *call) encoded(t value.Type, depth int) types.Field {
	field := types.Field{Name: "value", Type: types.Of(scalaKinds[t.Name]), Nullable: !isPrimitive(t)}
	part := func(index int) types.Field { return c.encoded(typeArgument(t, index), depth-1) }
	switch fields := c.fieldsOf(t); {
	case depth == 0:
	case t.Name == "Option":
		field.Type = part(0).Type
	case t.Name == "BigDecimal" || t.Name == "BigInt":
		field.Type = types.DecimalOf(types.MaxPrecision, pick(t.Name == "BigInt", 0, 18))
	case isSequence(t):
		element := part(0)
		field.Type = types.ArrayOf(element.Type, element.Nullable)
	case t.Name == "Map":
		v := part(1)
		field.Type = types.MapOf(part(0).Type, v.Type, v.Nullable)
	case fields != nil:
		c.Spend(len(fields))
		field.Type = types.StructOf(each(fields, func(own value.Field) types.Field {
			encoded := c.encoded(own.Type, depth-1)
			encoded.Name = own.Name
			return encoded
		}))
	}
	return field
}

// fieldsOf lists those of a tuple or a case class, and is nil for any other type.
func (c *call) fieldsOf(t value.Type) []value.Field {
	fields, _ := c.CaseClass(t.Name)
	if t.Name == "Tuple" {
		for i, item := range t.Args {
			fields = append(fields, value.Field{Name: "_" + strconv.Itoa(i+1), Type: item})
		}
	}
	return fields
}

// schemaOf is the columns of a Dataset of a type, or nil if not even their names are known.
func (c *call) schemaOf(t value.Type) types.Schema {
	field, _ := c.fieldOf(t)
	if c.fieldsOf(t) != nil {
		return field.Type.Fields
	} else if field.Type.Kind == types.Unknown {
		return nil
	}
	return types.Schema{field}
}

// scalaTypeOf is what a value shows of its type.
func (c *call) scalaTypeOf(v Value) value.Type {
	defer c.enter()()
	switch v := value.Current(v).(type) {
	case *Unknown:
		return v.Type
	case value.Range:
		return infer.Of("Seq", c.scalaTypeOf(v.At(0)))
	case *value.Map:
		return infer.Of("Map", c.commonScalaType(v.Keys), c.commonScalaType(v.Values))
	case *value.Stream:
		items, _ := c.itemsOf(c.Invoke(c.Span, v, "take", Int(1)))
		return infer.Of("Seq", c.commonScalaType(items))
	case *value.Seq:
		if v.Kind == value.Tuple {
			return infer.Of("Tuple", each(v.Items, c.scalaTypeOf)...)
		}
		item := c.commonScalaType(v.Items)
		if v.Traits != nil {
			item = mergedTypes(v.Traits.Item, item)
		}
		return infer.Of(pick(v.Kind == value.Option, "Option", "Seq"), item)
	default:
		return infer.Of(v.TypeName())
	}
}

func (c *call) commonScalaType(values []Value) (common value.Type) {
	for _, v := range values {
		common = mergedTypes(common, c.scalaTypeOf(v))
	}
	return common
}

// mergedTypes fills what one type lacks from another. A number that may be null is boxed, and so is held as an Option is.
func mergedTypes(a, b value.Type) value.Type {
	switch numbers := []string{"Int", "Long", "Float", "Double"}; {
	case a.Name == "" || b.Name == "":
		return pick(a.Name == "", b, a)
	case a.Name == "Null" || b.Name == "Null":
		other := pick(a.Name == "Null", b, a)
		return pick(isPrimitive(other), infer.Of("Option", other), other)
	case a.Name != b.Name && slices.Contains(numbers, a.Name) && slices.Contains(numbers, b.Name):
		return infer.Of(numbers[max(slices.Index(numbers, a.Name), slices.Index(numbers, b.Name))])
	case len(a.Args) != len(b.Args):
		return a
	}
	merged := infer.Of(a.Name)
	for i := range a.Args {
		merged.Args = append(merged.Args, mergedTypes(a.Args[i], b.Args[i]))
	}
	return merged
}

// A specimen describes an argument of a function: its type, and its columns if it is a Row.
type specimen struct {
	of     value.Type
	schema types.Schema
	// many is set for an iterator of them.
	many bool
}

// resultOf is the type that a function gives. It is tried on made-up arguments, to no effect, and the source fills in what that does not show.
func (c *call) resultOf(function Value, args ...specimen) (tried value.Type) {
	language := c.spark.Context().Language
	language.Attempt(func() {
		result := c.Apply(c.Span, language.Own(function), each(args, func(s specimen) Value {
			field, _ := c.fieldOf(s.of)
			if s.schema != nil {
				field.Type = types.StructOf(s.schema)
			}
			v := c.valueOf(madeUp(field.Type), field.Type, s.of)
			return pick(s.many, language.Iterator(data.Of(v)), v)
		})...)
		tried = c.scalaTypeOf(result)
	})
	read := c.ResultType(function, each(args, func(s specimen) value.Type { return pick(s.many, infer.Of("Seq", s.of), s.of) })...)
	return withGapsFrom(tried, read)
}

func withGapsFrom(t, other value.Type) value.Type {
	if t.Name == "" || t.Name == "Null" {
		return other
	}
	filled := infer.Of(t.Name)
	for i, arg := range t.Args {
		filled.Args = append(filled.Args, withGapsFrom(arg, typeArgument(other, i)))
	}
	return filled
}

// madeUp is a cell of a type that few functions refuse.
func madeUp(t types.Type) types.Value {
	switch t.Kind {
	case types.Unknown:
		return &value.Gap{}
	case types.Struct:
		return each(t.Fields, func(field types.Field) types.Value { return madeUp(field.Type) })
	case types.Array, types.Map:
		return []types.Value{madeUp(t.Item(0))}
	}
	return cmp.Or(t.Parse("1"), t.Parse("2025-01-01"))
}
