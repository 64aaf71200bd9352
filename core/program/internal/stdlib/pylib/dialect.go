// Package pylib is Python 3.12's standard library, as far as Spark programs use it.
// A function gives exactly what Python gives, or else an unknown.
//
// Functions are rows of tables, a file to a family. call.go says how a row is written,
// and globals.go and members.go lead to the tables.
package pylib

import (
	"fmt"
	"math/big"

	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Dialect is Python's way with values, for one run.
type Dialect struct {
	*stdlib.Library
	evaluator Evaluator
	// globals keeps each function and type, so that it is the same one every time.
	globals  map[string]Value
	patterns regex.Cache
	// equals holds, by hash, one of each group of instances that their own __eq__ finds equal.
	equals map[int64][]Value
	// sets holds each set of constants in the program's text.
	sets map[vocab.Span]*Seq
}

// An Evaluator is what Python's library needs of its machine, beyond what both languages do.
type Evaluator interface {
	// Attribute is getattr. Attributes is vars: a dict.
	Attribute(at vocab.Span, v Value, name string) Value
	Attributes(instance *Instance) Value
	// Has is whether an instance or its class defines a name: a Bool, or an unknown.
	Has(instance *Instance, name string) Value
	// Store sets an attribute, whatever its class says about that.
	Store(instance *Instance, name string, v Value)
	// Clone makes a shallow copy, or returns nil if that is not modelled.
	Clone(instance *Instance) Value
	// Local is a variable that the driver and each task has for itself. It starts as nil.
	Local(name string) stdlib.Variable
}

// New returns Python's dialect, which builds on the shared library.
func New(shared *stdlib.Library) value.Dialect {
	return &Dialect{
		Library: shared, evaluator: shared.Machine.(Evaluator),
		globals: map[string]Value{}, equals: map[int64][]Value{}, sets: map[vocab.Span]*Seq{},
	}
}

// These types are on nearly every line here, so they go by short names.
type (
	Value    = value.Value
	Unknown  = value.Unknown
	None     = value.None
	Bool     = value.Bool
	Int      = value.Int
	Float    = value.Float
	Str      = value.Str
	Seq      = value.Seq
	Map      = value.Map
	Range    = value.Range
	Stream   = value.Stream
	Instance = value.Instance
)

// maxDepth is how far comparing, showing and copying look into nested collections.
const maxDepth = 100

func (*Dialect) Literal(constant any) Value {
	switch v := constant.(type) {
	case int64:
		return Int(v)
	case *big.Int:
		return whole(v)
	case float64:
		return Float(v)
	case string:
		return Str(v)
	case syntax.Bytes:
		return bytes(v)
	case bool:
		return Bool(v)
	case syntax.Opaque:
		return &Unknown{}
	}
	return None{}
}

// A site is the dialect at work on one place of the program, where what it throws is reported.
// The zero Span is the current statement.
type site struct {
	*Dialect
	at vocab.Span
}

// raise throws an exception. Its result is only there to be returned.
func (s site) raise(class, format string, args ...any) Value {
	s.Machine.Throw(s.at, class, fmt.Sprintf(format, args...))
	return nil
}

func (s site) raiseWith(class string, args ...Value) Value {
	s.Machine.Raise(s.at, &value.Exception{Class: class, Args: args})
	return nil
}

func (s site) spend(steps int)     { s.Machine.Spend(steps) }
func (s site) spendOn(text string) { s.Machine.Spend(len(text) / stdlib.BytesPerStep) }
func (s site) tooLarge() Value     { return s.Machine.TooLarge(s.at) }

// affords pays for a string of a size, and reports false if it is past the limit.
func (s site) affords(size int64) bool {
	if size < 0 || size > int64(s.MaxString()) {
		return false
	}
	s.spend(int(size) / stdlib.BytesPerStep)
	return true
}

func (s site) apply(f Value, args ...Value) Value { return s.Machine.Apply(s.at, f, args...) }

// special calls a special method, such as __len__, of an object that the evaluator owns. It returns nil if there is none.
func (s site) special(receiver Value, name string, args ...Value) Value {
	if !isOwn(receiver) {
		return nil
	}
	if result := s.Machine.Invoke(s.at, receiver, name, args...); result != notImplemented {
		return result
	}
	return nil
}

// isOwn reports whether v is an instance or a class of the program's.
func isOwn(v Value) bool {
	switch v.(type) {
	case *Instance, Class:
		return true
	}
	return false
}

// derive is stdlib.Derive for an op that may throw. What it throws for a guess is dropped.
func (s site) derive(op func(in []Value) Value, inputs ...Value) Value {
	if !anyUnknown(inputs...) {
		for i, input := range inputs {
			inputs[i] = value.Current(input)
		}
		return stdlib.OrUnknown(op(inputs))
	}
	return stdlib.Derive(func(in []Value) (result Value) {
		s.Machine.Catch(func() { result = op(in) })
		return result
	}, inputs...)
}

func anyUnknown(values ...Value) bool {
	for _, v := range values {
		if value.IsUnknown(value.Current(v)) {
			return true
		}
	}
	return false
}

// unknownFrom is an unknown that is so for the same reason as the first of sources that is.
func unknownFrom(sources ...Value) *Unknown {
	for _, source := range sources {
		if u, ok := value.Current(source).(*Unknown); ok {
			return &Unknown{Why: u.Why}
		}
	}
	return &Unknown{}
}

// list makes a list that takes items over.
func (s site) list(items []Value) Value {
	if int64(len(items)) > s.MaxItems() {
		return stdlib.Blanks(int64(len(items)))
	}
	s.spend(len(items) / stdlib.ItemsPerStep)
	return &Seq{Items: items, Born: s.Machine.Now()}
}

func (s site) strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Str(text)
	}
	return s.list(items)
}

func tuple(items ...Value) Value { return value.NewTuple(items...) }

// orNone is None in place of nil.
func orNone(v Value) Value {
	if v == nil {
		return None{}
	}
	return v
}
