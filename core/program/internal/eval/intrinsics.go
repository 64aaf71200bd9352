package eval

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// intrinsic finds the few library functions that need the evaluator's own state. It returns nil for others.
func (m *machine) intrinsic(path string) Value {
	switch strings.TrimPrefix(path, "scala.") {
	case "sys.exit", "System.exit", "exit", "quit", "os._exit", "dbutils.notebook.exit":
		return inert(func(c *value.Call) Value {
			panic(&jump{to: m.whole, value: orNone(c.Value(0, "")), class: exitClass, at: c.Span})
		})
	case "???":
		return inert(func(c *value.Call) Value { m.Throw(c.Span, "NotImplementedError", ""); return nil })
	}
	return m.language.intrinsic(m, path)
}

func (m *machine) scalaIntrinsic(path string) Value {
	switch {
	case path == "args": // in a snippet cut out of main
		return m.Arguments()
	case strings.HasSuffix(path, "Breaks.breakable"):
		return &value.Builtin{Inert: true, ByName: true, Run: m.runBreakable}
	case strings.HasSuffix(path, "Breaks.break"):
		return inert(func(c *value.Call) Value {
			if m.breakable == nil {
				m.Throw(c.Span, "BreakControl", "")
			}
			panic(&jump{to: m.breakable, value: None{}})
		})
	case strings.HasSuffix(path, "concurrent.Future"), strings.HasSuffix(path, "concurrent.Await.result"), strings.HasSuffix(path, "concurrent.blocking"):
		// Jobs run one at a time, so a future is as good as its value.
		return &value.Builtin{Inert: true, NeedsArguments: true, Run: func(c *value.Call) Value { return c.Value(0, "") }}
	}
	return nil
}

func (m *machine) runBreakable(c *value.Call) Value {
	t := &target{m.Now()}
	m.within(t, func() Value {
		m.breakable = t
		return m.Apply(c.Span, orNone(c.Value(0, "")))
	})
	return None{}
}

func (m *machine) pythonIntrinsic(path string) Value {
	switch path {
	case "super":
		return inert(m.pythonSuper)
	case "collections.namedtuple":
		return inert(m.namedTuple)
	case "dataclasses.field":
		return inert(func(c *value.Call) Value {
			if factory := c.Value(-1, "default_factory"); factory != nil {
				return m.Apply(c.Span, factory)
			}
			return c.Value(-1, "default")
		})
	case "globals", "locals":
		return inert(func(*value.Call) Value {
			if m.caller == nil {
				return &Unknown{}
			} else if path == "locals" {
				return namespace{m.caller}
			}
			return namespace{m.caller.outermost()}
		})
	case "isinstance":
		return inert(m.pythonIsInstance)
	case "getattr":
		return inert(m.getAttribute)
	case "setattr":
		return inert(m.setAttribute)
	case "tqdm.tqdm", "contextlib.closing":
		return inert(func(c *value.Call) Value { return c.Value(0, "") })
	}
	if _, operator, found := strings.Cut(path, ".RDD."); found && isSparks(path) {
		return m.unbound(operator)
	}
	return nil
}

// unbound is a method that takes its receiver as its first argument, as in reduce(RDD.union, rdds).
func (m *machine) unbound(method string) Value {
	f := inert(func(c *value.Call) Value {
		if len(c.Args) == 0 {
			return &Unknown{}
		}
		bound := *c
		bound.Name, bound.Receiver, bound.Args = method, c.Args[0].Value, c.Args[1:]
		return m.Call(m.mustMember(&bound, nil), &bound)
	})
	f.Name = method
	return f
}

func (m *machine) pythonIsInstance(c *value.Call) Value {
	if len(c.Args) != 2 {
		return &Unknown{}
	}
	var none Value = Bool(true)
	for _, name := range strings.FieldsFunc(m.Source(c.Args[1].Span), func(r rune) bool { return strings.ContainsRune("(), |", r) }) {
		none = m.both(none, m.library.Unary("!", m.isInstance(c.Args[0].Value, name)))
	}
	return m.library.Unary("!", none)
}

func (m *machine) getAttribute(c *value.Call) Value {
	name, known := c.Value(1, "").(Str)
	if !known {
		return m.Opaque(c)
	}
	receiver := orNone(c.Value(0, ""))
	found := m.member(m.plainCall(c.Span, string(name), receiver, nil))
	if method, ok := found.(*value.Builtin); ok {
		return inert(func(call *value.Call) Value {
			call.Name, call.Receiver = string(name), receiver
			return m.Call(method, call)
		})
	}
	if found == nil && len(c.Args) > 2 && !value.IsUnknown(receiver) {
		return c.Args[2].Value
	} else if found == nil {
		return &Unknown{}
	}
	return found
}

func (m *machine) setAttribute(c *value.Call) Value {
	name, known := c.Value(1, "").(Str)
	if !known || len(c.Args) != 3 {
		return m.Opaque(c)
	}
	m.setMember(c.Span, c.Args[0].Value, string(name), c.Args[2].Value)
	return None{}
}
