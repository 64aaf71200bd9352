package pylib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

var reduce = plain("function iterable initial? /", func(c *call) Value {
	total := c.Machine.Variable(c.args[2])
	c.each(c.args[1], func(item Value) {
		if total.Get() != nil {
			item = c.apply(c.args[0], total.Get(), item)
		}
		total.Set(item)
	})
	if total.Get() == nil {
		return c.raise("TypeError", "reduce() of empty iterable with no initial value")
	}
	return total.Get()
})

// A closure holds values for a function that the library makes, so that a task can have copies of them.
type closure struct {
	code *function
	held []value.Arg
}

func (*closure) TypeName() string { return "function" }
func (*closure) repr(site) Value  { return &Unknown{} }

func (f *closure) member(l *Dialect, name string) Value { return l.builtin(name, f, f.code) }

func (f *closure) Copy(part func(Value) Value) Value {
	held := slices.Clone(f.held)
	for i := range held {
		held[i].Value = part(held[i].Value)
	}
	return &closure{f.code, held}
}

// closing makes a function that returns another, which holds the first one's arguments.
func closing(outer, inner string, run func(c *call, held []value.Arg) Value) *function {
	code := plain(inner, on(func(c *call, f *closure) Value { return run(c, f.held) }))
	return plain(outer, func(c *call) Value {
		return (&closure{code, slices.Clone(c.written.Args)}).member(c.Dialect, "__call__")
	})
}

// partial puts the held arguments first. Of two keywords of one name the later holds.
func partial(c *call, held []value.Arg) Value {
	whole := *c.written
	whole.Args = slices.DeleteFunc(slices.Clone(held[1:]), func(arg value.Arg) bool { return c.written.Value(-1, arg.Name) != nil })
	whole.Args = append(whole.Args, c.written.Args...)
	slices.SortStableFunc(whole.Args, func(a, b value.Arg) int { return min(len(a.Name), 1) - min(len(b.Name), 1) })
	return c.Machine.Call(held[0].Value, &whole)
}

// A comparedKey is what the function from cmp_to_key makes of a value.
type comparedKey struct{ compare, of Value }

func (*comparedKey) TypeName() string              { return "functools.KeyWrapper" }
func (*comparedKey) member(*Dialect, string) Value { return nil }
func (*comparedKey) repr(site) Value               { return atAddress("functools.KeyWrapper object") }

var functoolsModule = table{
	"reduce":     reduce,
	"partial":    closing("function / *rest **", "*rest **", partial),
	"cmp_to_key": closing("mycmp", "obj", func(c *call, held []value.Arg) Value { return &comparedKey{held[0].Value, c.args[0]} }),
}

// getting makes itemgetter or attrgetter, which give a tuple for more than one key.
func getting(get func(c *call, from, key Value) Value) *function {
	return closing("key / *rest", "obj /", func(c *call, keys []value.Arg) Value {
		if len(keys) == 1 {
			return get(c, c.args[0], keys[0].Value)
		}
		parts := make([]Value, len(keys))
		for i, key := range keys {
			parts[i] = stdlib.OrUnknown(get(c, c.args[0], key.Value))
		}
		return tuple(parts...)
	})
}

func callMethod(c *call, held []value.Arg) Value {
	whole := *c.written
	whole.Args = slices.Clone(held[1:])
	return c.Machine.Call(c.attribute(c.args[0], string(value.Current(held[0].Value).(Str))), &whole)
}

func (s site) attribute(v Value, name string) Value { return s.evaluator.Attribute(s.at, v, name) }

func getPath(c *call, from, key Value) Value {
	path, ok := key.(Str)
	if !ok {
		return nil
	}
	for name := range strings.SplitSeq(string(path), ".") {
		from = c.attribute(from, name)
	}
	return from
}

func operatorFunction(op string) *function {
	return plain("a b /", func(c *call) Value { return c.operate(op, c.args[0], c.args[1]) })
}

var operatorModule = func() table {
	t := table{
		"itemgetter":   getting(func(c *call, from, key Value) Value { return c.Index(c.at, from, key) }),
		"attrgetter":   getting(getPath),
		"methodcaller": closing("name:s / *rest **", "obj /", callMethod),
		"getitem":      plain("a b /", func(c *call) Value { return c.Index(c.at, c.args[0], c.args[1]) }),
		"contains":     plain("a b /", func(c *call) Value { return c.contains(c.args[0], c.args[1]) }),
		"iadd":         plain("a b /", func(c *call) Value { return c.Augmented(c.at, "+", c.args[0], c.args[1]) }),
		"neg":          plain("a /", func(c *call) Value { return c.Unary("-", c.args[0]) }),
		"not_":         plain("a /", func(c *call) Value { return c.Unary("!", c.args[0]) }),
		"truth":        plain("a /", func(c *call) Value { return c.Truth(c.args[0]) }),
		"abs":          numberFunctions["abs"], "concat": operatorFunction("+"),
		"is_": operatorFunction("is"), "is_not": operatorFunction("is not"),
	}
	for op, name := range operatorNames {
		t[either(name == "and" || name == "or", name+"_", name)] = operatorFunction(op)
	}
	return t
}()
