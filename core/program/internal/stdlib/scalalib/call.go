package scalalib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A call is one use of a function of the library.
type call struct {
	stdlib.Call
	*Dialect
}

// A function returns nil if it cannot be sure of its result.
type function func(c call) Value

// A method is a function and the arguments that it takes, which are checked before it runs. Each has a letter:
//
//	i  an Int           s  a String            a  anything, even an unknown
//	l  an Int or Long   t  a String or Char    f  a function
//	d  any number       k  anything known      n  a parameter by name
//
// Those after ? may be left out, * takes any more, and a final + allows a list of implicit ones.
// A leading ! marks a method that changes its receiver, which is lost if the call is not understood.
type method struct {
	takes string
	run   function
}

type table map[string]method

// find looks a name up in tables, in order. It returns nil if none has it.
func (d *Dialect) find(name string, self Value, tables ...table) Value {
	for _, t := range tables {
		if m, ok := t[name]; ok {
			return d.builtin(name, self, m)
		}
	}
	return nil
}

// builtin makes a method callable. Its receiver, self, is nil for a plain function.
func (d *Dialect) builtin(name string, self Value, m method) *value.Builtin {
	takes, changes := strings.CutPrefix(m.takes, "!")
	takes, implicits := strings.CutSuffix(takes, "+")
	return &value.Builtin{
		Name: name, Inert: true, TakesImplicits: implicits, ByName: strings.Contains(takes, "n"),
		NeedsArguments: takes != "" && takes[0] != '?',
		Run: func(site *value.Call) Value {
			c := call{stdlib.Call{Call: site, Library: d.shared, Self: value.Current(self)}, d}
			result := c.perform(takes, m.run)
			if result == nil {
				if changes {
					c.Become(self, &Unknown{})
				}
				result = d.machine.Opaque(site)
			}
			if u, ok := result.(*Unknown); ok && u.Type.Name == "" {
				u.Type = resultTypes[name[strings.LastIndex(name, ".")+1:]]
			}
			return result
		},
	}
}

// resultTypes keeps what matters of the type of a result that is unknown.
var resultTypes = map[string]Type{
	"toInt": {Name: "Int"}, "toLong": {Name: "Long"}, "toFloat": {Name: "Float"}, "toDouble": {Name: "Double"}, "parseDouble": {Name: "Double"},
	"sqrt": {Name: "Double"}, "pow": {Name: "Double"}, "log": {Name: "Double"}, "exp": {Name: "Double"}, "nextDouble": {Name: "Double"},
	"to": rangeType, "until": rangeType, "by": rangeType, "indices": rangeType, "Range": rangeType,
}

var rangeType = Type{Name: "Range", Args: []Type{{Name: "Int"}}}

// perform runs f if the arguments are those that it takes.
func (c call) perform(takes string, f function) Value {
	switch {
	case takes == "" && len(c.Args) > 0: // as in xs.last(0)
		site, bare := c.Call.Call, *c.Call.Call
		bare.Args, c.Call.Call = nil, &bare
		if result := f(c); result != nil {
			return c.machine.Call(result, site)
		}
		return nil
	case takes == "a" && len(c.Args) > 1: // Scala reads f(a, b) as f((a, b))
		c = c.with(c.Self, c.Tupled())
	}
	if text, ok := c.Self.(Str); ok {
		c.Spend(len(text) / stdlib.BytesPerStep)
	}
	position, optional, sure := 0, false, true
	for _, letter := range []byte(takes) {
		switch {
		case letter == '?':
			optional = true
		case letter == '*':
			position = len(c.Args)
		case position == len(c.Args):
			if !optional {
				return nil
			}
		default:
			arg := &c.Args[position]
			if letter != 'n' && strings.Contains(takes, "n") && isThunk(c, arg.Value) {
				arg.Value = c.Do(arg.Value) // where one argument is by name, all arrive so
			}
			if v := value.Current(arg.Value); value.IsUnknown(v) {
				sure = sure && strings.IndexByte("afn", letter) >= 0
			} else if !fits(letter, v) {
				return nil
			}
			position++
		}
	}
	switch {
	case position < len(c.Args) || slices.ContainsFunc(c.Args, isMisnamed):
		return nil
	case sure:
		return f(c)
	case c.Self == nil || isScalar(c.Self):
		return c.derived(func(known call) Value { return known.perform(takes, f) })
	}
	return nil
}

func isThunk(c call, v Value) bool {
	_, isFunction := v.(*value.Function)
	return isFunction && c.Takes(v, 0)
}

// isMisnamed reports whether an argument has a name, other than those that never change its position.
func isMisnamed(arg value.Arg) bool {
	return arg.Name != "" && arg.Name != "sep" && arg.Name != "seed" && arg.Name != "n"
}

func fits(letter byte, v Value) bool {
	_, isText := v.(Str)
	switch rank := rankOf(v); letter {
	case 'i':
		return rank == charRank || rank == intRank
	case 'l':
		return rank >= charRank && rank <= longRank
	case 'd':
		return rank != noRank
	case 's':
		return isText
	case 't':
		return isText || rank == charRank
	}
	return true
}

func isScalar(v Value) bool {
	switch v.(type) {
	case Str, Bool:
		return true
	}
	return rankOf(v) != noRank
}

// derived is the result of a function without effects, some of whose inputs are unknown. It can be guessed or settled as they can.
func (c call) derived(f function) Value {
	inputs := c.Positional()
	if c.Self != nil {
		inputs = append(inputs, c.Self)
	}
	for _, input := range inputs {
		c.machine.Forget(c.Span, input)
	}
	site := *c.Call.Call
	c.Call.Call = &site
	return stdlib.Derive(func(known []Value) (result Value) {
		self := c.Self
		if self != nil {
			known, self = known[:len(known)-1], known[len(known)-1]
		}
		c.Catch(func() { result = f(c.with(self, known...)) })
		return result
	}, inputs...)
}

// with is the same call on another receiver and other arguments.
func (c call) with(self Value, args ...Value) call {
	site := *c.Call.Call
	site.Args = make([]value.Arg, len(args))
	for i, arg := range args {
		site.Args[i] = value.Arg{Value: arg, Span: c.Span}
	}
	c.Call.Call, c.Self = &site, self
	return c
}

// on is the same call on another receiver.
func (c call) on(self Value) call {
	c.Self = self
	return c
}

// curried makes a method of two lists of arguments. The second is as takes says.
func curried(takes string, f func(first, c call) Value) function {
	return func(first call) Value {
		first = first.snapshot()
		return first.builtin(first.Name, first.Self, method{takes, func(c call) Value { return f(first, c) }})
	}
}

// snapshot is a call that may be kept after it has returned.
func (c call) snapshot() call {
	site := *c.Call.Call
	site.Args = slices.Clone(site.Args)
	c.Call.Call = &site
	return c
}

// asFunction makes a method of a function that takes its receiver as its first argument, and asMethod does the reverse.
func asFunction(f function) function {
	return func(c call) Value { return f(c.with(c.arg(0), c.Positional()[1:]...)) }
}

func asMethod(f function) function {
	return func(c call) Value { return f(c.with(nil, append([]Value{c.Self}, c.Positional()...)...)) }
}

func (c call) has(position int) bool { return position < len(c.Args) }

func (c call) arg(position int) Value { return value.Current(c.Args[position].Value) }

func (c call) intAt(position int) int64 { return wholeOf(c.arg(position)) }

// intOr is an optional argument.
func (c call) intOr(position int, fallback int64) int64 {
	if c.has(position) {
		return c.intAt(position)
	}
	return fallback
}

func (c call) textAt(position int) string {
	if char, ok := c.arg(position).(Char); ok {
		return string(rune(char))
	}
	return string(c.arg(position).(Str))
}

// apply calls the first argument.
func (c call) apply(item Value) Value { return c.Do(c.Args[0].Value, item) }

// force evaluates an argument that is by name.
func (c call) force(position int) Value {
	if v := c.arg(position); !isThunk(c, v) {
		return v // a function that was handed the method has evaluated it
	}
	return c.Do(c.arg(position))
}

// invoke calls another of the receiver's methods.
func (c call) invoke(name string, args ...Value) Value {
	return c.Invoke(c.Span, c.Self, name, args...)
}

func itself(c call) Value { return c.Self }

func always(v Value) function { return func(call) Value { return v } }

func tuple(items ...Value) Value {
	if slices.Contains(items, nil) {
		return nil
	}
	return value.NewTuple(items...)
}

// pairOf takes a pair apart.
func pairOf(v Value) (first, second Value, ok bool) {
	if pair, ok := value.Current(v).(*Seq); ok && pair.Kind == value.Tuple && len(pair.Items) == 2 {
		return pair.Items[0], pair.Items[1], true
	}
	return nil, nil, false
}

func isPair(v Value) bool {
	_, _, ok := pairOf(v)
	return ok
}
