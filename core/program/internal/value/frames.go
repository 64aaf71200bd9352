package value

import "github.com/stagewalk/stagewalk/core/vocab"

// Frames is the part of a Host that serves DataFrames, for what a program writes without naming anything of Spark's.
type Frames interface {
	// Column is Scala's $"name", and Symbol its 'name.
	Column(c *Call, name Value) Value
	Symbol(at vocab.Span, name string) Value
	// Function finds one of Spark SQL's, which the shells import by themselves. It returns nil if there is none.
	Function(name string) Value
	// IsInstance tests for a class, if the class is one of Spark SQL's.
	IsInstance(v Value, class string) (is, known bool)
	// Local is toDF or toDS on c.Receiver, a collection of the driver's.
	Local(c *Call) Value
	// Script runs the SQL of a notebook's cell, or else of a whole file.
	Script(c *Call, text string, isCell bool)
	// StandIn makes a table for c.Name, a DataFrame whose source the program does not show.
	StandIn(c *Call) Value
	// Idle reports whether the program has run no action.
	Idle() bool
	// Conclude runs a stand-in action on the DataFrames that an idle program has built.
	Conclude()
}

// A Symbolic object, such as a Column, builds an expression of the operators that are applied to it.
type Symbolic interface {
	Object
	// Operate applies an operator to operands, of which it is one. Besides the symbols, there are Python's "bool" and "slice".
	Operate(at vocab.Span, op string, operands ...Value) Value
}

// An Object may also be any of these.
type (
	// A Container has items that a loop can go through.
	Container interface{ Contents() Value }
	// Typed gives the Scala type of a Dataset's rows.
	Typed interface{ RowType() Type }
)

// A Field is one of a case class.
type Field struct {
	Name string
	Type Type
}

// Reflection is what Spark learns from the compiler, to turn a program's objects into columns.
type Reflection interface {
	// CaseClass gives the fields of one of the program's case classes, and what to call to make one. That is nil if there is no such class.
	CaseClass(name string) (fields []Field, constructor Value)
	// Parameters has the stated type of each parameter of a function, which may be the zero Type.
	Parameters(function Value) []Type
	// ResultType is what the source shows of the type that a function gives for arguments of some types.
	ResultType(function Value, args ...Type) Type
}
