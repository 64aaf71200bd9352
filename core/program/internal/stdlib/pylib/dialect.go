// Package pylib is Python's standard library, as far as Spark programs use it.
// A function gives exactly what Python gives, or else an unknown.
package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A dialect is Python's way with values.
type dialect struct{ *stdlib.Library }

// New returns Python's dialect, which builds on the shared library.
func New(shared *stdlib.Library) value.Dialect { return dialect{shared} }

// These types are on nearly every line here, so they go by short names.
type (
	Value   = value.Value
	Unknown = value.Unknown
	None    = value.None
	Bool    = value.Bool
	Int     = value.Int
	Float   = value.Float
	Str     = value.Str
	Seq     = value.Seq
	Map     = value.Map
	Range   = value.Range

	call     = stdlib.Call
	function = stdlib.Function
	table    = stdlib.Table
	operands = stdlib.Operands
)

// maxString is the longest string that a function with no sight of the limits makes.
const maxString = 1 << 20

func (dialect) Literal(constant any) Value {
	switch v := constant.(type) {
	case int64:
		return Int(v)
	case float64:
		return Float(v)
	case string:
		return Str(v)
	case bool:
		return Bool(v)
	case syntax.Opaque:
		return &Unknown{}
	}
	return None{}
}

func (dialect) Hash(Value) (int64, bool) { return 0, false }

func (dialect) Extends(class, base string) bool {
	return class == base || slices.Contains([]string{"Exception", "BaseException", "LookupError"}, base)
}

func (dialect) InOrder(collection Value) (items []Value, known bool) {
	switch v := collection.(type) {
	case *Seq:
		return v.Items, true
	case *Map:
		return v.Keys, true
	case Range:
		return stdlib.Numbers(v), true
	case Str:
		for _, r := range v {
			items = append(items, Str(r))
		}
		return items, true
	case *value.Instance:
		return v.Fields, v.Case
	}
	return nil, false
}
