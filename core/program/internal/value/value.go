// Package value holds what a driver program computes with, and the contract between the
// evaluator and the libraries that it calls: the two standard libraries, and Spark as its Host.
package value

import (
	"math/big"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Value is the result of an expression, in either language. Any value may be a row of an RDD.
// Values must be comparable with ==, so one that holds a slice or a map is a pointer.
type Value = data.Row

type (
	// None is Python's None and Scala's ().
	None struct{}
	// Null is Scala's null. Scala's None is an empty Option.
	Null struct{}
	Bool bool
	// Int is Scala's Int, and a Python int that fits in 64 bits.
	Int  int64
	Long int64
	// A BigInt is Scala's, or a Python int past 64 bits. It is never changed.
	BigInt struct{ big.Int }
	// Float is Python's float and Scala's Double.
	Float   float64
	Float32 float32
	// Char is Scala's: one unit of UTF-16.
	Char uint16
	Str  string
)

func (None) TypeName() string    { return "None" }
func (Null) TypeName() string    { return "Null" }
func (Long) TypeName() string    { return "Long" }
func (*BigInt) TypeName() string { return "BigInt" }
func (Float32) TypeName() string { return "Float" }
func (Char) TypeName() string    { return "Char" }
func (Bool) TypeName() string    { return "Boolean" }
func (Int) TypeName() string     { return "Int" }
func (Float) TypeName() string   { return "Double" }
func (Str) TypeName() string     { return "String" }

// Whole reads an Int or a Long.
func Whole(v Value) (int64, bool) {
	switch v := v.(type) {
	case Int:
		return int64(v), true
	case Long:
		return int64(v), true
	}
	return 0, false
}

// An Unknown is a value that cannot be had: the result of an action on data that is
// missing, or of a library that is not modelled. It spreads through every operation until it decides
// which RDDs exist, where it becomes an assumption. &Unknown{} is ready to use.
type Unknown struct {
	// Guess, if set, is the likeliest value. An assumption starts from it.
	Guess Value
	// Length, if above zero, is the likeliest length of an unknown collection.
	Length int
	// Exact is set if Length is certain, and only the items are unknown.
	Exact bool
	// Shape, if set, is that of a NumPy array.
	Shape Value
	// NotNone is set if it is certainly not None or null, as of an action's result.
	NotNone bool
	// Action names the action that returned it, if one did.
	Action string
	// Type is what is known of its Scala type.
	Type Type
	// Library is the dotted name that it was imported by, if it is a module or a part of one.
	Library string
	// FromArguments marks what follows from program arguments that were not given.
	FromArguments bool
	// Settle, if set, gives the value by making assumptions about what it was computed from.
	Settle func(guess Value) Value
	// Depth counts the operations that Settle would repeat.
	Depth int
	// Sketch, if set, is the text of an unknown string with Mark for each part that is not known.
	Sketch string
	// Why, if set, is where the run lost sight of it.
	Why *Gap
	// Settled is the value that has been assumed for it, if any.
	Settled Value
}

// Mark stands for what is not known in a text that is shown.
const Mark = "⟨unknown⟩"

// A Gap is a place where the run could not know a value, and the reason.
type Gap = data.Gap

// GapOf says why v is not known, or else that what is needed of it at a place is not.
func GapOf(at vocab.Span, v Value) *Gap {
	if unknown, ok := Current(v).(*Unknown); ok && unknown.Why != nil {
		return unknown.Why
	}
	return &Gap{At: at, Message: vocab.Say("rows.unknownValue")}
}

func (*Unknown) TypeName() string { return "unknown" }

// IsUnknown reports whether v itself is unknown; a list of unknowns is not.
func IsUnknown(v Value) bool {
	_, unknown := v.(*Unknown)
	return unknown
}

// A Function is one that the program defines. Functions are compared by identity, as pointers.
type Function struct {
	Name string // empty for a lambda
	// Code belongs to the evaluator. Call the function with Runtime.Apply.
	Code any
}

func (*Function) TypeName() string { return "function" }

// A Builtin is a function written in Go.
type Builtin struct {
	Name string
	Run  func(c *Call) Value
	// Self, if set, is the value of which it is the member Name. A task's copy of it belongs to a copy of that.
	Self Value
	// Inert promises that running it changes nothing in Spark.
	Inert bool
	// NeedsArguments stops Scala from calling it where it is named without parentheses.
	NeedsArguments bool
	// TakesArguments marks a method that Scala passes on uncalled where it stands as an argument, as in paths.map(sc.textFile).
	TakesArguments bool
	// ByName has its arguments arrive unevaluated, as functions of no parameters.
	ByName bool
	// TakesImplicits marks a Scala method such as sortBy, whose arguments may be followed by a
	// list of implicit ones. They arrive in the same call, as Call.Implicits.
	TakesImplicits bool
	// TakesUnknowns has it called even with an unknown collection spread among its arguments. That arrives under the name UnknownRest.
	TakesUnknowns bool
	// Decorates marks a function of Spark's, such as udf, that stands in for the Python function that it is put before.
	Decorates bool
}

// UnknownRest is the name of an argument that stands for any number of unknown ones.
const UnknownRest = "*"

func (*Builtin) TypeName() string { return "function" }

// Method wraps run as a member of an Object. Scala calls it with no arguments where the
// parentheses are left out. A method with a second argument list returns another Method.
func Method(run func(c *Call) Value) *Builtin { return &Builtin{Run: run} }

// An Instance is an object of a class that the program defines.
type Instance struct {
	Class string
	// Case marks a case class, data class or named tuple, which is equal to another by its Fields.
	Case   bool
	Fields []Value
	// Base is what Host.Extend made for it. The host is handed Base in place of the instance.
	Base Object
	// Members belongs to the evaluator. Reach them with Runtime.Invoke.
	Members any
}

func (i *Instance) TypeName() string { return i.Class }

// An Exception is one of a library's classes. One of the program's own class is an Instance.
type Exception struct {
	// Class is the simple name, such as "ValueError" or "SparkException".
	Class string
	// Args are what it was made with: mostly one message.
	Args []Value
	// Cause may be nil.
	Cause Value
	// Condition is Spark SQL's name for the error, if that is known.
	Condition string
	// Explained, if set, is what to say if nothing catches it.
	Explained vocab.Message
}

func (e *Exception) TypeName() string { return e.Class }

// A Native is a library's own kind of object that can change, such as a random generator.
// One that never changes, such as a date, need only be a Value. What changes in it must
// be held in a Seq, a Map or a stdlib.Variable, so that a trial run can undo it.
type Native interface {
	Value
	// Copy returns an object that shares no state with it, for a task. It passes the values that it holds through part.
	Copy(part func(Value) Value) Value
}

// A Type is a Scala type such as Double or Seq[String]. The zero Type is one that is not known.
type Type struct {
	Name string
	Args []Type
}

// Shorten makes a text fit into a message: on one line, and not too long.
func Shorten(text string) string {
	const most = 160
	runes := []rune(strings.ReplaceAll(strings.ToValidUTF8(text[:min(len(text), 4*most+4)], ""), "\n", `\n`))
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}
