// Package stdlib is what Scala's and Python's standard libraries share: tables of functions, and ways
// to compute with collections, any of which may be unknown. Each language's own part is a value.Dialect,
// in pylib and scalalib. What a library cannot compute is unknown, never an error.
package stdlib

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Machine is the evaluator, as the standard libraries see it.
//
// It may try out the functions passed to Each and When, and then undo what they did. So these
// keep their state only in a Variable, or in a collection that they announce with Changing.
type Machine interface {
	value.Runtime
	// When runs yes or no by a condition, which may be unknown.
	When(at vocab.Span, condition Value, yes, no func() Value) Value
	// Guarded runs code whose exceptions are caught. A call in it whose result is not known might have thrown,
	// so a task then gives up, and what the driver goes on to print is only assumed.
	Guarded(at vocab.Span, run func() Value) Value
	// Pick chooses among options by a key that is unknown.
	Pick(at vocab.Span, options []Value) Value
	// Now is a clock, for a new collection's Born. Changes to one that is younger than a trial need no undoing.
	Now() int
	// Changing must be called before a collection is changed.
	Changing(collection Value)
	// HoldsSpark reports whether v is, or contains, an RDD or something that makes them.
	HoldsSpark(v Value) bool
	// Forget notes that v goes where the evaluator cannot follow it. The zero Span is the current statement.
	Forget(at vocab.Span, v Value)
	// Opaque is the result of a call that is not understood.
	Opaque(c *value.Call) Value

	// ReadFile gives a file's text, or an unknown, and WriteFile replaces it by either.
	ReadFile(at vocab.Span, path string) Value
	WriteFile(at vocab.Span, path string, text Value)

	// SideThread is the running thread, or nil for the main one and in a task.
	SideThread() *threads.Thread

	// Describe gives the text of an object or instance, if it is known.
	Describe(at vocab.Span, v Value) (string, bool)
	// Arguments is the list of the program's arguments.
	Arguments() Value
	// Argument is a required argument that was not given.
	Argument(at vocab.Span, name string) Value
}

// A Variable is state that the Machine can undo, or make unknown.
type Variable = value.Variable

// The value types are on nearly every line here, so they go by their short names.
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
)

// A Library is one language's standard library.
type Library struct {
	value.Dialect
	Machine Machine
}

// New returns the library of a dialect.
func New(machine Machine, dialect func(shared *Library) value.Dialect) *Library {
	l := &Library{Machine: machine}
	l.Dialect = dialect(l)
	return l
}

// MaxItems is the longest collection that is kept, and MaxString the longest string, in bytes.
func (l *Library) MaxItems() int64 { return int64(l.Machine.Limits().Items) }
func (l *Library) MaxString() int  { return l.Machine.Limits().Bytes }

// A Call is a call of one of the library's functions.
type Call struct {
	*value.Call
	*Library
	Self Value // the receiver of a method
}

// A Function returns nil for a call that it does not understand.
type Function func(c Call) Value

// A Table holds functions by their names.
type Table map[string]Function

// byName lists the functions whose arguments are evaluated only if they are needed.
var byName = []string{"assert", "assume", "require", "Try", "getOrElse", "orElse", "getOrElseUpdate"}

// Builtin makes f callable. Its receiver, self, is nil unless it is a method.
func (l *Library) Builtin(name string, self Value, f Function) *value.Builtin {
	_, isMap := self.(*Map)
	lookup := name == "contains" || name == "apply" || name == "get" && isMap
	return &value.Builtin{Name: name, Inert: true, ByName: slices.Contains(byName, name), TakesArguments: lookup, Run: func(c *value.Call) Value {
		if result := f(Call{c, l, value.Current(self)}); result != nil {
			return result
		}
		return l.Machine.Opaque(c)
	}}
}

// Find looks a name up in tables, in order.
func (l *Library) Find(name string, self Value, tables ...Table) Value {
	for _, t := range tables {
		if f := t[name]; f != nil {
			return l.Builtin(name, self, f)
		}
	}
	return nil
}

// Nth is a positional argument, or unknown if it is absent.
func (c Call) Nth(position int) Value { return c.Or(position, "", &Unknown{}) }

// Or is an argument by position or name, or else fallback.
func (c Call) Or(position int, name string, fallback Value) Value {
	if v := c.Value(position, name); v != nil {
		return value.Current(v)
	}
	return fallback
}

func (c Call) Do(f Value, args ...Value) Value { return c.Apply(c.Span, f, args...) }

// Then returns the function that takes a method's second argument list.
func (c Call) Then(f Function) *value.Builtin { return c.Builtin(c.Name, c.Self, f) }

// maxDerivation is how many operations deep an unknown remembers what it was computed from.
const maxDerivation = 8

// Derive applies op to inputs. If some are unknown so is the result, and it remembers enough
// to be guessed or settled from them. op must have no effects, and returns nil if it cannot compute.
func Derive(op func(inputs []Value) Value, inputs ...Value) Value {
	if !slices.ContainsFunc(inputs, isUnsure) {
		return OrUnknown(op(inputs))
	}
	result, guesses, known, settles := &Unknown{}, slices.Clone(inputs), true, true
	for i, input := range inputs {
		guesses[i] = value.Current(input)
		if u, ok := guesses[i].(*Unknown); ok {
			known, guesses[i] = false, u.Guess
			settles = settles && u.Settle != nil
			result.FromArguments = result.FromArguments || u.FromArguments
			result.Why = cmp.Or(result.Why, u.Why)
			result.Depth = max(result.Depth, u.Depth+1)
		}
	}
	if known {
		return OrUnknown(op(guesses))
	}
	if !slices.Contains(guesses, nil) {
		if guess := op(guesses); !value.IsUnknown(guess) {
			result.Guess = guess
		}
	}
	if settles && result.Depth <= maxDerivation {
		result.Settle = func(guess Value) Value {
			settled := make([]Value, len(inputs))
			for i, input := range inputs {
				settled[i] = value.Current(input)
				if u, ok := settled[i].(*Unknown); ok {
					settled[i] = u.Settle(guess)
				}
			}
			return OrUnknown(op(settled))
		}
	}
	return result
}

func OrUnknown(v Value) Value {
	if v == nil {
		return &Unknown{}
	}
	return v
}

// BytesPerStep is how much text may be handled for the price of one step.
const BytesPerStep = 16

// Operands are the known inputs of a pure function.
type Operands []Value

func (in Operands) At(i int) Value {
	if i < len(in) {
		return in[i]
	}
	return nil
}

func (in Operands) Integer(i int) (int64, bool)  { return Integer(in.At(i)) }
func (in Operands) Number(i int) (float64, bool) { return Number(in.At(i)) }

func (in Operands) Text(i int) (string, bool) {
	text, ok := in.At(i).(Str)
	return string(text), ok
}

// Typed records the Scala type of what f returns, in case that is unknown.
func Typed(name string, f Function) Function {
	return func(c Call) Value {
		result := f(c)
		if u, ok := result.(*Unknown); ok {
			u.Type = value.Type{Name: name}
		}
		return result
	}
}

func Receiver(c Call) Value { return c.Self }
func Unknowable(Call) Value { return &Unknown{} }
func Nothing() Value        { return None{} }

// Tupled is the one argument, or a tuple of several: Scala reads f(a, b) as f((a, b)) if it must.
func (c Call) Tupled() Value {
	if len(c.Args) == 1 {
		return c.Nth(0)
	}
	return value.NewTuple(c.Positional()...)
}

func (c Call) Size() int64 {
	n, _ := value.Len(c.Self)
	return n
}

func Itself(item Value) Value { return item }

// isUnsure reports whether v is, or has been, unknown.
func isUnsure(v Value) bool { return value.IsUnknown(v) || value.IsUnknown(value.Current(v)) }
