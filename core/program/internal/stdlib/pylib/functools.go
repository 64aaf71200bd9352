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

// callWith calls f with some arguments before those of the running call. Of two keywords of one name the later holds.
func (c *call) callWith(f Value, earlier []value.Arg) Value {
	whole := *c.written
	whole.Args = slices.DeleteFunc(slices.Clone(earlier), func(arg value.Arg) bool { return c.written.Value(-1, arg.Name) != nil })
	whole.Args = append(whole.Args, c.written.Args...)
	slices.SortStableFunc(whole.Args, func(a, b value.Arg) int { return min(len(a.Name), 1) - min(len(b.Name), 1) })
	return c.Machine.Call(f, &whole)
}

func partial(first *call) Value {
	given := slices.Clone(first.written.Args[1:])
	values := make([]Value, len(given))
	for i, arg := range given {
		values[i] = arg.Value
	}
	return first.builtin("", tuple(append(values, first.args[0])...), plain("*rest **", on(func(c *call, held *Seq) Value {
		earlier := slices.Clone(given)
		for i := range earlier {
			earlier[i].Value = held.Items[i]
		}
		return c.callWith(held.Items[len(given)], earlier)
	})))
}

// A comparedKey is what the function from cmp_to_key makes of a value.
type comparedKey struct{ compare, of Value }

func (*comparedKey) TypeName() string              { return "functools.KeyWrapper" }
func (*comparedKey) member(*Dialect, string) Value { return nil }
func (*comparedKey) repr(site) Value               { return atAddress("functools.KeyWrapper object") }

var keyByComparison = plain("obj", func(c *call) Value { return &comparedKey{c.self, c.args[0]} })

var functoolsModule = table{
	"reduce":     reduce,
	"partial":    plain("function / *rest **", partial),
	"cmp_to_key": plain("mycmp", func(c *call) Value { return c.builtin("", c.args[0], keyByComparison) }),
}

// getting makes itemgetter or attrgetter, which give a tuple for more than one key.
func getting(get func(c *call, from, key Value) Value) *function {
	getter := plain("obj /", on(func(c *call, keys *Seq) Value {
		if len(keys.Items) == 1 {
			return get(c, c.args[0], keys.Items[0])
		}
		parts := make([]Value, len(keys.Items))
		for i, key := range keys.Items {
			parts[i] = stdlib.OrUnknown(get(c, c.args[0], key))
		}
		return tuple(parts...)
	}))
	return plain("key / *rest", func(c *call) Value { return c.builtin("", tuple(slices.Concat(c.args, c.rest)...), getter) })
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
		"itemgetter": getting(func(c *call, from, key Value) Value { return c.Index(c.at, from, key) }),
		"attrgetter": getting(getPath),
		"methodcaller": plain("name:s / *rest", func(first *call) Value {
			return first.builtin("", nil, plain("obj /", func(c *call) Value { return c.apply(c.attribute(c.args[0], first.text(0)), first.rest...) }))
		}),
		"getitem":  plain("a b /", func(c *call) Value { return c.Index(c.at, c.args[0], c.args[1]) }),
		"contains": plain("a b /", func(c *call) Value { return c.contains(c.args[0], c.args[1]) }),
		"iadd":     plain("a b /", func(c *call) Value { return c.Augmented(c.at, "+", c.args[0], c.args[1]) }),
		"neg":      plain("a /", func(c *call) Value { return c.Unary("-", c.args[0]) }),
		"not_":     plain("a /", func(c *call) Value { return c.Unary("!", c.args[0]) }),
		"truth":    plain("a /", func(c *call) Value { return c.Truth(c.args[0]) }),
		"abs":      numberFunctions["abs"], "concat": operatorFunction("+"),
		"is_": operatorFunction("is"), "is_not": operatorFunction("is not"),
	}
	for op, name := range operatorNames {
		t[either(name == "and" || name == "or", name+"_", name)] = operatorFunction(op)
	}
	return t
}()
