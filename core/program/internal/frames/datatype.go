package frames

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A dataType is a type of Spark SQL as a program holds it, and a structField one of a StructType's.
type (
	dataType struct {
		types.Type
		front *Front
	}
	structField struct {
		types.Field
		front *Front
	}
)

var typeClasses = [...]string{
	types.Unknown: value.Mark, types.Null: "NullType", types.Boolean: "BooleanType", types.Byte: "ByteType", types.Short: "ShortType",
	types.Integer: "IntegerType", types.Long: "LongType", types.Float: "FloatType", types.Double: "DoubleType", types.Decimal: "DecimalType",
	types.String: "StringType", types.Binary: "BinaryType", types.Date: "DateType", types.Timestamp: "TimestampType",
	types.Interval: "DayTimeIntervalType", types.Array: "ArrayType", types.Map: "MapType", types.Struct: "StructType",
}

// typeOf is unknown for the type of a column whose table is missing.
func (f *Front) typeOf(t types.Type) Value {
	if t.Kind == types.Unknown {
		return &Unknown{NotNone: true}
	}
	return &dataType{t, f}
}

func (t *dataType) className() string { return typeClasses[t.Kind] }

// typeClass finds a class such as IntegerType or StructField, or returns nil.
func (f *Front) typeClass(name string) Value {
	class, _ := inertMember(f, typeConstructors(), f, name).(*value.Builtin)
	if kind := slices.Index(typeClasses[:], name); class == nil && kind > 0 && !f.python {
		return f.typeOf(types.Of(types.Kind(kind)))
	} else if class == nil && kind > 0 {
		class = &value.Builtin{Inert: true, Run: func(*value.Call) Value { return f.typeOf(types.Of(types.Kind(kind))) }}
	} else if class == nil {
		return nil
	}
	class.Name, class.NeedsArguments = name, true
	return class
}

func typeConstructors() []method[*Front] {
	return []method[*Front]{
		{"DecimalType", "precision? scale?", func(c *call, f *Front) Value {
			t := types.DecimalOf(c.number("precision", 10), c.number("scale", 0))
			if !t.WellFormed() {
				c.raise(c.Span, "ValueError", vocab.Say("frames.decimal", vocab.Number(types.MaxPrecision)))
			}
			return f.typeOf(t)
		}},
		{"DayTimeIntervalType", "", func(_ *call, f *Front) Value { return f.typeOf(dayTime) }},
		{"ArrayType", "elementType containsNull?", func(c *call, f *Front) Value {
			return f.typeOf(types.ArrayOf(c.dataType(c.args["elementType"]), c.flag("containsNull", true)))
		}},
		{"MapType", "keyType valueType valueContainsNull?", func(c *call, f *Front) Value {
			return f.typeOf(types.MapOf(c.dataType(c.args["keyType"]), c.dataType(c.args["valueType"]), c.flag("valueContainsNull", true)))
		}},
		{"StructField", fieldSignature, func(c *call, f *Front) Value { return &structField{c.statedField(), f} }},
		{"StructType", "fields?", func(c *call, f *Front) Value {
			var schema types.Schema
			for _, arg := range c.listed("fields") {
				field, ok := arg.Value.(*structField)
				if !ok {
					return &Unknown{Why: value.GapOf(arg.Span, arg.Value)}
				}
				schema = append(schema, field.Field)
			}
			return f.typeOf(types.StructOf(schema))
		}},
	}
}

var dayTime = types.IntervalOf(types.Day, types.Second)

const fieldSignature = "name|field dataType|data_type? nullable? metadata|comment?"

func (c *call) statedField() types.Field {
	if field, ok := c.args["name"].Value.(*structField); ok {
		return field.Field
	}
	return types.Field{Name: c.text("name", ""), Type: c.dataType(c.args["dataType"]), Nullable: c.flag("nullable", true)}
}

// dataType reads a DataType, or its name in SQL, or the columns of a struct.
func (c *call) dataType(arg value.Arg) types.Type {
	switch v := arg.Value.(type) {
	case *dataType:
		c.measure(v.Type)
		return v.Type
	case *Unknown:
		return types.Type{}
	case Str:
		if t, err := parser.Type(c.sqlText(arg)); err == nil || !strings.ContainsAny(strings.TrimSpace(string(v)), " :") {
			c.checkParsed(err)
			return t
		}
		return types.StructOf(parsed(c, parser.Schema, c.sqlText(arg)))
	case nil:
		arg.Span = c.Span
	}
	c.rejectArgument(arg, vocab.Say("frames.wanted.type"))
	return types.Type{}
}

// measure charges for a type by its size, which each step of a loop could double.
func (c *call) measure(t types.Type) {
	defer c.enter()()
	for _, field := range t.Fields {
		c.measure(field.Type)
	}
}

func (*dataType) TypeName() string  { return "DataType" }
func (*dataType) Inert(string) bool { return true }

func (t *dataType) Equals(other Value) bool {
	given, ok := other.(*dataType)
	return ok && t.Print(nil) == given.Print(nil)
}

func (t *dataType) Contents() Value { return t.front.list(t.fields()) }

func (t *dataType) fields() []Value {
	return each(t.Fields, func(field types.Field) Value { return &structField{field, t.front} })
}

func (t *dataType) Member(at *value.Call) Value {
	if found := inertMemberAt(t.front, typeMethods(t.Kind), t, at); found != nil {
		return found
	} else if among(at.Name, universal) {
		return nil
	} else if t.Kind == types.Struct && !t.front.python { // a StructType is a Seq of its fields
		return at.Language().Member(value.NewList(t.fields()...), at.Name)
	}
	return &Unknown{}
}

func typeMethods(kind types.Kind) []method[*dataType] {
	part := func(index int) func(*call, *dataType) Value {
		return func(c *call, t *dataType) Value { return c.typeOf(t.Fields[index].Type) }
	}
	holdsNull := func(_ *call, t *dataType) Value { return Bool(t.Fields[len(t.Fields)-1].Nullable) }
	common := []method[*dataType]{
		{"simpleString catalogString/scala", "", func(_ *call, t *dataType) Value { return t.spelled(t.String()) }},
		{"typeName", "", func(c *call, t *dataType) Value {
			return Str(pick(c.python && t.Kind == types.Decimal, "decimal", t.Type.TypeName()))
		}},
		{"json/py", "", func(_ *call, t *dataType) Value { return t.spelled(typeAsJSON(t.Type)) }},
	}
	switch kind {
	case types.Decimal:
		return append(common, method[*dataType]{"precision scale", attribute, func(c *call, t *dataType) Value { return Int(pick(c.Name == "scale", t.Scale, t.Precision)) }})
	case types.Array:
		return append(common, []method[*dataType]{{"elementType", attribute, part(0)}, {"containsNull", attribute, holdsNull}}...)
	case types.Map:
		return append(common, []method[*dataType]{{"keyType", attribute, part(0)}, {"valueType", attribute, part(1)}, {"valueContainsNull", attribute, holdsNull}}...)
	case types.Struct:
		return append(common, structMethods()...)
	}
	return common
}

func structMethods() []method[*dataType] {
	names := func(c *call, t *dataType) Value { return c.list(each(fieldNames(t.Fields), asValue)) }
	return []method[*dataType]{
		{"fields", attribute, func(_ *call, t *dataType) Value { return t.Contents() }},
		{"names fieldNames/scala", attribute, names},
		{"fieldNames/py", "", names},
		{"add", fieldSignature, func(c *call, t *dataType) Value {
			longer := types.StructOf(append(slices.Clip(t.Fields), c.statedField()))
			if !c.python {
				return c.typeOf(longer)
			}
			t.Type = longer
			return t
		}},
		{"__getitem__ apply/scala", "key", func(c *call, t *dataType) Value {
			key := c.args["key"].Value
			if name, ok := key.(Str); ok {
				key = Int(c.fieldIndex(t.Fields, string(name), "KeyError"))
			}
			return c.Language().Index(c.Span, t.Contents(), key)
		}},
		{"fieldIndex/scala", "name", func(c *call, t *dataType) Value { return Int(c.fieldIndex(t.Fields, c.text("name", ""), "KeyError")) }},
		{"__len__", "", func(_ *call, t *dataType) Value { return Int(len(t.Fields)) }},
		{"treeString", "", func(_ *call, t *dataType) Value { return t.spelled(t.Fields.Tree(0)) }},
		{"printTreeString/scala", "", func(c *call, t *dataType) Value { return c.println(t.spelled(t.Fields.Tree(0))) }},
	}
}

func fieldNames(schema types.Schema) []string {
	return each(schema, func(field types.Field) string { return field.Name })
}

func (c *call) fieldIndex(schema types.Schema, name, exception string) int {
	index := slices.Index(fieldNames(schema), name)
	if index < 0 {
		c.raise(c.Span, exception, vocab.Say("frames.noField", vocab.Code(name), vocab.Code(strings.Join(fieldNames(schema), ", "))))
	}
	return index
}

// spelled is a text about the type, which is not known if a part of the type is not.
func (t *dataType) spelled(text string) Value {
	return pick[Value](t.Holds(types.Unknown), &Unknown{NotNone: true}, Str(text))
}

func typeAsJSON(t types.Type) string {
	switch t.Kind {
	case types.Array:
		return fmt.Sprintf(`{"containsNull":%t,"elementType":%s,"type":"array"}`, t.Fields[0].Nullable, typeAsJSON(t.Element()))
	case types.Map:
		return fmt.Sprintf(`{"keyType":%s,"type":"map","valueContainsNull":%t,"valueType":%s}`, typeAsJSON(t.Element()), t.Fields[1].Nullable, typeAsJSON(t.Fields[1].Type))
	case types.Struct:
		return `{"fields":[` + strings.Join(each(t.Fields, func(f types.Field) string {
			return fmt.Sprintf(`{"metadata":{},"name":%+q,"nullable":%t,"type":%s}`, f.Name, f.Nullable, typeAsJSON(f.Type))
		}), ",") + `],"type":"struct"}`
	}
	return strconv.Quote(t.TypeName())
}

func (t *dataType) Print(*value.Call) string { return t.front.typeText(t.Type) }

func (f *Front) typeText(t types.Type) string {
	var parts []string
	switch t.Kind {
	case types.Unknown:
		return value.Mark
	case types.Decimal:
		return fmt.Sprintf("DecimalType(%d,%d)", t.Precision, t.Scale)
	case types.Interval:
		parts = []string{value.Mark}
	case types.Array:
		parts = []string{f.typeText(t.Element()), f.flagText(t.Fields[0].Nullable)}
	case types.Map:
		parts = []string{f.typeText(t.Element()), f.typeText(t.Fields[1].Type), f.flagText(t.Fields[1].Nullable)}
	case types.Struct:
		if parts = each(t.Fields, f.fieldText); f.python {
			parts = []string{"[" + strings.Join(parts, ", ") + "]"}
		}
	default:
		return typeClasses[t.Kind] + pick(f.python, "()", "")
	}
	return f.constructed(typeClasses[t.Kind], parts...)
}

func (f *Front) fieldText(field types.Field) string {
	return f.constructed("StructField", pick(f.python, "'"+field.Name+"'", field.Name), f.typeText(field.Type), f.flagText(field.Nullable))
}

func (f *Front) constructed(class string, parts ...string) string {
	return class + "(" + strings.Join(parts, pick(f.python, ", ", ",")) + ")"
}

func (f *Front) flagText(set bool) string {
	return pick(f.python, pick(set, "True", "False"), strconv.FormatBool(set))
}

func (*structField) TypeName() string           { return "StructField" }
func (*structField) Inert(string) bool          { return true }
func (s *structField) Print(*value.Call) string { return s.front.fieldText(s.Field) }

// Contents is what Scala's pattern takes it apart into. The last is its metadata.
func (s *structField) Contents() Value {
	return value.NewList(Str(s.Name), s.front.typeOf(s.Type), Bool(s.Nullable), &Unknown{})
}

func (s *structField) Equals(other Value) bool {
	given, ok := other.(*structField)
	return ok && s.Print(nil) == given.Print(nil)
}

func (s *structField) Member(at *value.Call) Value {
	switch at.Name {
	case "name":
		return Str(s.Name)
	case "dataType":
		return s.front.typeOf(s.Type)
	case "nullable":
		return Bool(s.Nullable)
	}
	return &Unknown{}
}
