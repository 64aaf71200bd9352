// Package types holds the types of Spark SQL, and its values.
package types

import "slices"

// A Kind is a type without its parameters.
type Kind int

const (
	// Unknown is the type of a column whose source is missing, or whose function is not modelled. It fits anywhere.
	Unknown Kind = iota
	Null
	Boolean
	Byte
	Short
	Integer
	Long
	Float
	Double
	Decimal
	String
	Binary
	Date
	Timestamp
	Interval
	Array
	Map
	Struct
)

// A Type is that of a column. It is never changed.
type Type struct {
	Kind Kind
	// Precision and Scale are a Decimal's.
	Precision, Scale int
	// Zoneless marks a Timestamp as a TIMESTAMP_NTZ. In UTC it differs only in its name.
	Zoneless bool
	// From and To are the largest and the smallest unit of an Interval.
	From, To Unit
	// Fields are a Struct's own, an Array's one element, or a Map's key and value.
	Fields Schema
}

// Of is the type of a kind that has no parameters.
func Of(kind Kind) Type { return Type{Kind: kind} }

// MaxPrecision is the most digits that a Decimal has.
const MaxPrecision = 38

func DecimalOf(precision, scale int) Type {
	return Type{Kind: Decimal, Precision: precision, Scale: scale}
}

func IntervalOf(from, to Unit) Type { return Type{Kind: Interval, From: from, To: to} }

func ArrayOf(element Type, containsNull bool) Type {
	return Type{Kind: Array, Fields: Schema{{"element", element, containsNull}}}
}

func MapOf(key, value Type, containsNull bool) Type {
	return Type{Kind: Map, Fields: Schema{{"key", key, false}, {"value", value, containsNull}}}
}

func StructOf(fields Schema) Type { return Type{Kind: Struct, Fields: fields} }

// Element is the type of an Array's elements, or of a Map's keys.
func (t Type) Element() Type { return t.Fields[0].Type }

func (t Type) Integral() bool { return Byte <= t.Kind && t.Kind <= Long }
func (t Type) Floating() bool { return t.Kind == Float || t.Kind == Double }
func (t Type) Numeric() bool  { return Byte <= t.Kind && t.Kind <= Decimal }
func (t Type) Nested() bool   { return t.Kind >= Array }

// Holds reports whether a type is of a kind, or has a part that is.
func (t Type) Holds(kind Kind) bool {
	return t.Kind == kind || slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Type.Holds(kind) })
}

// Same reports whether two types are equal but for which of their parts can be null.
func (t Type) Same(other Type) bool {
	return t.Kind == other.Kind && t.Precision == other.Precision && t.Scale == other.Scale && t.From == other.From && t.To == other.To &&
		t.Zoneless == other.Zoneless &&
		slices.EqualFunc(t.Fields, other.Fields, func(a, b Field) bool { return (t.Kind != Struct || a.Name == b.Name) && a.Type.Same(b.Type) })
}

// WellFormed reports whether a type that came from outside has the parts that its kind needs.
func (t Type) WellFormed() bool {
	parts := map[Kind]int{Array: 1, Map: 2, Struct: len(t.Fields)}[t.Kind]
	return Unknown <= t.Kind && t.Kind <= Struct && len(t.Fields) == parts && Year <= t.From && t.From <= t.To && t.To <= Second &&
		0 <= t.Scale && t.Scale <= t.Precision && t.Precision <= MaxPrecision &&
		!slices.ContainsFunc(t.Fields, func(f Field) bool { return !f.Type.WellFormed() })
}

// AsNullable is the type with every part able to be null, as all that is read from a file is.
func (t Type) AsNullable() Type {
	t.Fields = slices.Clone(t.Fields)
	for i, f := range t.Fields {
		t.Fields[i] = Field{f.Name, f.Type.AsNullable(), t.Kind != Map || i > 0}
	}
	return t
}

// A Field is a column, or a part of a Struct.
type Field struct {
	Name     string
	Type     Type
	Nullable bool
}

// A Schema lists the fields of a row.
type Schema []Field

// A Value is one cell. Its column's Type says how to read it:
//
//	nil                          null, of any type
//	bool                         Boolean
//	int64                        Byte to Long; a Date in days and a Timestamp in microseconds since 1970;
//	                             an Interval in months if its units are Year or Month, and otherwise in microseconds
//	float64                      Float and Double
//	decimal.Decimal              Decimal
//	string                       String and Binary
//	[]Value                      Array and Struct; a Map, as the []Value of each key and value
//	*data.Gap                    a value that is not known, and why; never a part of another value
type Value = any

// Entry takes apart one item of a Map.
func Entry(item Value) (key, value Value) { return item.([]Value)[0], item.([]Value)[1] }

// A Row is one row of a DataFrame, as it passes through RDDs. It is never changed.
type Row struct {
	Values []Value
	// Layout is set by the operator that gives the row. It only serves to show and to measure it.
	Layout *Layout
}

func (*Row) TypeName() string { return "Row" }
