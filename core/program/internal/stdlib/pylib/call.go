package pylib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A function is a row of a table: a signature, and code that returns nil for what it does not model.
//
// A signature is as in Python, without commas: "old:s new:s count:i? /". A parameter may be marked as a string (:s),
// an integer (:i) or a real number (:n), and as optional (?). A lone * ends those that may be given by position,
// *rest takes any further ones, and ** any other keywords. A call that does not fit gives an unknown.
type function struct {
	params     []parameter
	positional int
	rest, open bool
	// pure code sees only known arguments, has no effects, and may be run on guesses.
	pure bool
	// changes marks code that changes its receiver, or else its first argument. That is lost if the call is not modelled.
	changes bool
	run     func(c *call) Value
}

type parameter struct {
	name     string // empty if it can only be given by position
	kind     string
	optional bool
}

type table map[string]*function

// plain makes a function whose arguments may be unknown.
func plain(signature string, run func(c *call) Value) *function {
	f, starred := &function{run: run}, false
	for word := range strings.FieldsSeq(signature) {
		switch word {
		case "/":
			for i := range f.params {
				f.params[i].name = ""
			}
		case "*", "*rest":
			starred, f.rest = true, word != "*"
		case "**":
			f.open = true
		default:
			word, optional := strings.CutSuffix(word, "?")
			name, kind, _ := strings.Cut(word, ":")
			if f.params = append(f.params, parameter{name, kind, optional}); !starred {
				f.positional++
			}
		}
	}
	return f
}

func pure(signature string, run func(c *call) Value) *function {
	f := plain(signature, run)
	f.pure = true
	return f
}

func changing(signature string, run func(c *call) Value) *function {
	f := plain(signature, run)
	f.changes = true
	return f
}

// on makes the code of a method, which needs its receiver to be a T.
func on[T Value](run func(c *call, self T) Value) func(c *call) Value {
	return func(c *call) Value {
		if self, ok := c.self.(T); ok {
			return run(c, self)
		}
		return nil
	}
}

// A call is one use of a function.
type call struct {
	site
	written *value.Call
	self    Value // the receiver of a method
	// args has a value for each parameter, or nil where none was given.
	args, rest []Value
	room       [3]Value // saves an allocation
}

func (l *Dialect) builtin(name string, self Value, f *function) *value.Builtin {
	return &value.Builtin{Name: name, Self: self, Inert: true, Run: func(written *value.Call) Value {
		c := &call{site: site{l, written.Span}, written: written, self: value.Current(self)}
		if result := f.call(c); result != nil {
			return result
		}
		if f.changes && self != nil {
			c.lose(self)
		} else if f.changes && len(written.Args) > 0 {
			c.lose(written.Args[0].Value)
		}
		return l.Machine.Opaque(written)
	}}
}

// method finds a name in tables, in order, and returns nil if it is in none.
func (l *Dialect) method(self Value, name string, tables ...table) Value {
	for _, t := range tables {
		if f := t[name]; f != nil {
			return l.builtin(name, self, f)
		}
	}
	return nil
}

// absent stands for a nil among the inputs of a derivation.
type absent struct{}

func (absent) TypeName() string { return "absent" }

func (f *function) call(c *call) Value {
	if !f.bind(c) {
		return nil
	}
	if !f.pure || !anyUnknown(c.self) && !anyUnknown(c.args...) && !anyUnknown(c.rest...) {
		return f.runChecked(c)
	}
	inputs := slices.Concat([]Value{c.self}, c.args, c.rest)
	for i, input := range inputs {
		if c.Machine.Forget(c.at, input); input == nil {
			inputs[i] = absent{}
		}
	}
	return c.derive(func(in []Value) Value {
		in = slices.Clone(in)
		for i := range in {
			if in[i] == (absent{}) {
				in[i] = nil
			}
		}
		return f.runChecked(&call{site: c.site, written: c.written, self: in[0], args: in[1 : 1+len(c.args)], rest: in[1+len(c.args):]})
	}, inputs...)
}

func (f *function) bind(c *call) bool {
	c.args = slices.Grow(c.room[:0], len(f.params))[:len(f.params)]
	next := 0
	for _, arg := range c.written.Args {
		v := value.Current(arg.Value)
		switch {
		case arg.Name != "":
			i := slices.IndexFunc(f.params, func(p parameter) bool { return p.name == arg.Name })
			if i >= 0 && c.args[i] == nil {
				c.args[i] = v
			} else if i >= 0 || !f.open {
				return false
			}
		case next < f.positional:
			c.args[next], next = v, next+1
		case f.rest:
			c.rest = append(c.rest, v)
		default:
			return false
		}
	}
	for i, p := range f.params {
		if c.args[i] == nil && !p.optional {
			return false
		}
	}
	return true
}

func (f *function) runChecked(c *call) Value {
	for i, p := range f.params {
		fits := true
		switch v := c.args[i]; {
		case v == nil || p.kind == "":
		case v == None{} && p.optional:
			c.args[i] = nil
		case p.kind == "s":
			_, fits = v.(Str)
		case p.kind == "i":
			_, fits = stdlib.Integer(v)
		case p.kind == "n":
			if _, fits = c.real(v); !fits && isPlain(v) {
				c.raise("TypeError", "must be real number, not %s", TypeName(v))
			}
		}
		if !fits {
			return nil
		}
	}
	return f.run(c)
}

// given reports whether an optional argument was given, and is not None.
func (c *call) given(i int) bool { return c.args[i] != nil && c.args[i] != None{} }

func (c *call) or(i int, fallback Value) Value {
	if c.args[i] == nil {
		return fallback
	}
	return c.args[i]
}

// text, integer and number read an argument that the signature has checked.
func (c *call) text(i int) string { return c.textOr(i, "") }

func (c *call) textOr(i int, fallback string) string {
	if text, ok := c.args[i].(Str); ok {
		return string(text)
	}
	return fallback
}

func (c *call) integer(i int) int64 { return c.integerOr(i, 0) }

func (c *call) integerOr(i int, fallback int64) int64 {
	if n, ok := stdlib.Integer(c.args[i]); ok {
		return n
	}
	return fallback
}

func (c *call) number(i int) float64 {
	x, _ := c.real(c.args[i])
	return x
}

// keywords are the arguments that were given by name.
func (c *call) keywords() []value.Arg {
	return slices.DeleteFunc(slices.Clone(c.written.Args), func(arg value.Arg) bool { return arg.Name == "" })
}

// shared gives access to the loops that can follow unknown collections.
func (c *call) shared() stdlib.Call { return stdlib.Call{Call: c.written, Library: c.Library} }

// lose makes a collection unknown, after a change that could not be followed.
func (s site) lose(v Value) {
	switch v := v.(type) {
	case *Seq, *Map:
		s.Machine.Forget(s.at, v)
		s.Lose(v)
	case interface{ lose() }:
		v.lose()
	}
}

// MayHaveChanged makes a value unknown if it can change, since something that is not modelled has been done to it.
func (l *Dialect) MayHaveChanged(v Value) {
	if seq, ok := v.(*Seq); !ok || seq.Kind != value.Tuple && seq.Class != "frozenset" {
		site{Dialect: l}.lose(v)
	}
}
