// Package stdlib is the part of Scala's and Python's standard libraries that drivers use:
// operators, numbers, strings and collections. It is lenient: what it cannot compute is unknown,
// never an error, and so becomes an assumption if it turns out to matter.
package stdlib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The largest values that are kept. Of a longer collection only the length is known,
// and a longer string is unknown.
const (
	maxItems  = 100_000
	maxString = 100_000 // bytes
)

// A Machine is the evaluator, as the standard libraries see it.
//
// It may try out the functions passed to Each and When, and then undo what they did. So these
// keep their state only in a Variable, or in a collection that they announce with Changing.
type Machine interface {
	value.Runtime
	// Call calls a function of any kind, with named arguments too.
	Call(function Value, c *value.Call) Value
	// Each runs body for each item of a collection, which may be unknown.
	Each(at vocab.Span, collection Value, body func(item Value))
	// When runs yes or no by a condition, which may be unknown.
	When(at vocab.Span, condition Value, yes, no func() Value) Value
	// Stoppable runs body, which may end early by calling stop.
	Stoppable(at vocab.Span, body func(stop func()))
	// Resume wraps a stream that repeats the part of it that has been read.
	Resume(at vocab.Span, run func(yield func(Value))) func(yield func(Value))
	// Pick chooses among options by a key that is unknown.
	Pick(at vocab.Span, options []Value) Value
	Variable(initial Value) Variable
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

	// Spend counts steps against the limit.
	Spend(steps int)
	// Throw raises an exception of the named class, and Catch returns what run raised, or nil.
	Throw(at vocab.Span, class string)
	Catch(run func()) Value
	// Describe gives the text of an object or instance, if it is known.
	Describe(at vocab.Span, v Value) (string, bool)
	Print(at vocab.Span, text string)
	// Arguments is the list of the program's arguments.
	Arguments() Value
	// Argument is a required argument that was not given.
	Argument(at vocab.Span, name string) Value
}

// A Variable is state that the Machine can undo, or make unknown.
type Variable interface {
	Get() Value
	Set(Value)
}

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
	machine Machine
	python  bool
}

// New returns Python's library or Scala's.
func New(machine Machine, python bool) *Library { return &Library{machine, python} }

// Global finds a built-in name, or a member of a module by its dotted path. It returns nil if there is none.
func (l *Library) Global(path string) Value {
	if l.python {
		return l.pythonGlobal(path)
	}
	return l.scalaGlobal(path)
}

// Member finds a method or field of a plain value or an unknown. It returns nil if there is none.
func (l *Library) Member(receiver Value, name string) Value {
	if l.python {
		return l.pythonMember(receiver, name)
	}
	return l.scalaMember(receiver, name)
}

// A call is a call of one of the library's functions.
type call struct {
	*value.Call
	*Library
	self Value // the receiver of a method
}

// A function returns nil for a call that it does not understand.
type function func(c call) Value

type table map[string]function

// byName lists the functions whose arguments are evaluated only if they are needed.
var byName = []string{"assert", "assume", "require", "Try", "getOrElse", "orElse", "getOrElseUpdate"}

func (l *Library) builtin(name string, self Value, f function) *value.Builtin {
	_, onMap := self.(*Map)
	lookup := name == "contains" || name == "apply" || name == "get" && onMap
	return &value.Builtin{Name: name, Inert: true, ByName: slices.Contains(byName, name), TakesArguments: lookup, Run: func(c *value.Call) Value {
		if result := f(call{c, l, value.Current(self)}); result != nil {
			return result
		}
		return l.machine.Opaque(c)
	}}
}

// find looks a name up in tables, in order.
func (l *Library) find(name string, self Value, tables ...table) Value {
	for _, t := range tables {
		if f := t[name]; f != nil {
			return l.builtin(name, self, f)
		}
	}
	return nil
}

// arg is a positional argument, or unknown if it is absent.
func (c call) arg(position int) Value { return c.or(position, "", &Unknown{}) }

// or is an argument by position or name, or else fallback.
func (c call) or(position int, name string, fallback Value) Value {
	if v := c.Value(position, name); v != nil {
		return value.Current(v)
	}
	return fallback
}

func (c call) apply(f Value, args ...Value) Value { return c.Apply(c.Span, f, args...) }

// then returns the function that takes a method's second argument list.
func (c call) then(f function) *value.Builtin { return c.builtin(c.Name, c.self, f) }

// maxDerivation is how many operations deep an unknown remembers what it was computed from.
const maxDerivation = 8

// derive applies op to inputs. If some are unknown so is the result, and it remembers enough
// to be guessed or settled from them. op must have no effects, and returns nil if it cannot compute.
func derive(op func(inputs []Value) Value, inputs ...Value) Value {
	result, guesses, known, settles := &Unknown{}, slices.Clone(inputs), true, true
	for i, input := range inputs {
		guesses[i] = value.Current(input)
		if u, ok := guesses[i].(*Unknown); ok {
			known, guesses[i] = false, u.Guess
			settles = settles && u.Settle != nil
			result.FromArguments = result.FromArguments || u.FromArguments
			result.Depth = max(result.Depth, u.Depth+1)
		}
	}
	if known {
		return orUnknown(op(guesses))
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
			return orUnknown(op(settled))
		}
	}
	return result
}

func orUnknown(v Value) Value {
	if v == nil {
		return &Unknown{}
	}
	return v
}

// pure makes a function of op, which is given the receiver, if any, and then the arguments.
func pure(op func(in operands) Value) function {
	return func(c call) Value {
		var inputs []Value
		if c.self != nil {
			inputs = append(inputs, c.self)
		}
		for _, arg := range c.Args {
			inputs = append(inputs, arg.Value)
		}
		for _, input := range inputs {
			if text, ok := input.(Str); ok {
				c.machine.Spend(len(text) / bytesPerStep)
			}
			c.machine.Forget(c.Span, input)
		}
		return derive(func(known []Value) Value { return op(known) }, inputs...)
	}
}

// bytesPerStep is how much text may be handled for the price of one step.
const bytesPerStep = 16

// operands are the known inputs of a pure function.
type operands []Value

func (in operands) at(i int) Value {
	if i < len(in) {
		return in[i]
	}
	return nil
}

func (in operands) integer(i int) (int64, bool)  { return integer(in.at(i)) }
func (in operands) number(i int) (float64, bool) { return number(in.at(i)) }

func (in operands) text(i int) (string, bool) {
	text, ok := in.at(i).(Str)
	return string(text), ok
}

// typed records the Scala type of what f returns, in case that is unknown.
func typed(name string, f function) function {
	return func(c call) Value {
		result := f(c)
		if u, ok := result.(*Unknown); ok {
			u.Type = value.Type{Name: name}
		}
		return result
	}
}

func self(c call) Value     { return c.self }
func unknown(call) Value    { return &Unknown{} }
func nothing() Value        { return None{} }
func firstArg(c call) Value { return c.arg(0) }
