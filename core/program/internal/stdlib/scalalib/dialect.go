// Package scalalib is the standard library of Scala 2.13 on Java 17, as far as Spark programs use it.
// A function gives exactly what Scala gives, or else an unknown.
//
// Functions are rows of tables, a file to a family. call.go says how to read a row, members.go
// which tables a value has, and globals.go which need no receiver.
package scalalib

import (
	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These types are on nearly every line here, so they go by short names.
type (
	Value   = value.Value
	Unknown = value.Unknown
	Unit    = value.None
	Null    = value.Null
	Bool    = value.Bool
	Char    = value.Char
	Int     = value.Int
	Long    = value.Long
	Float   = value.Float32
	Double  = value.Float
	BigInt  = value.BigInt
	Str     = value.Str
	Seq     = value.Seq
	Map     = value.Map
	Range   = value.Range
	Stream  = value.Stream
	Type    = value.Type
)

// A Dialect is Scala's way with values.
type Dialect struct {
	shared   *stdlib.Library
	machine  stdlib.Machine
	program  Program
	patterns regex.Cache
	// equals holds one of each set of equal instances whose class defines equals, by their hash.
	equals map[int32][]Value
	// totals holds the type of the latest sum at each place in the source.
	totals map[int]rank
	// random is the generator of the object scala.util.Random.
	random *generator
}

// A Program answers what Scala's compiler would know of the program's own code.
type Program interface {
	// Inherits reports whether an instance's class is the named one or extends it, and Defines
	// whether the program gives it a member.
	Inherits(instance *value.Instance, class string) bool
	Defines(instance *value.Instance, member string) bool
	// Fields are those of a case class, as they now stand.
	Fields(instance *value.Instance) []Value
	// Thrown is what an instance passed to its base, if that is an exception of the library's, and otherwise nil.
	Thrown(instance *value.Instance) *value.Exception
	// SimpleName is getClass.getSimpleName, or "".
	SimpleName(instance *value.Instance) string
	// IfDefined passes f(arg) to then, unless f is a partial function that is not defined there.
	IfDefined(at vocab.Span, f, arg Value, then func(result Value))
	// Orderings are the implicit ones in sight at a place, nearest first, and
	// OrderingOf is that of a class's companion, or nil.
	Orderings(at vocab.Span) []Implicit
	OrderingOf(instance *value.Instance) Value
	// ParseType reads a type as written, and TypeOfCall infers that of the running call's result.
	ParseType(text string) Type
	TypeOfCall(at vocab.Span) Type
}

// New returns Scala's dialect, which builds on the shared library.
func New(shared *stdlib.Library, program Program) *Dialect {
	return &Dialect{shared: shared, machine: shared.Machine, program: program, totals: map[int]rank{}}
}

func (*Dialect) Literal(constant any) Value {
	switch v := constant.(type) {
	case int64:
		if v != int64(int32(v)) {
			return Long(v)
		}
		return Int(v)
	case syntax.Long:
		return Long(v)
	case float64:
		return Double(v)
	case float32:
		return Float(v)
	case string:
		return Str(v)
	case bool:
		return Bool(v)
	case syntax.Char:
		return Char(v)
	case syntax.Unit:
		return Unit{}
	case nil:
		return Null{}
	}
	return &Unknown{}
}

func (*Dialect) Truth(v Value) Value {
	if _, ok := v.(Bool); ok {
		return v
	}
	return stdlib.Derive(func(in []Value) Value {
		if _, ok := in[0].(Bool); ok {
			return in[0]
		}
		return nil
	}, v)
}

// Slice serves only the rest of a collection that is unknown, as Scala has no syntax for it.
func (d *Dialect) Slice(at vocab.Span, collection, _, _, _ Value) Value {
	d.machine.Forget(at, collection)
	return &Unknown{}
}

// here stands for the running statement where a span is wanted.
var here vocab.Span
