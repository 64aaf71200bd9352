// Package types holds the types of Spark SQL, and its values.
package types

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
	// Fields are a Struct's own, an Array's one element, or a Map's key and value.
	Fields Schema
}

// Of is the type of a kind that has no parameters.
func Of(kind Kind) Type { return Type{Kind: kind} }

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
//	int64                        Byte to Long; a Date in days and a Timestamp in microseconds since 1970
//	float64                      Float and Double
//	decimal.Decimal              Decimal
//	string                       String and Binary
//	[]Value                      Array and Struct; a Map, as the []Value of each key and value
//	*data.Gap                    a value that is not known, and why
type Value = any

// A Row is one row of a DataFrame, as it passes through RDDs. It is never changed.
type Row struct{ Values []Value }

func (*Row) TypeName() string { return "Row" }
