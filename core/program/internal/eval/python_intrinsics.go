package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (m *machine) pythonIntrinsic(path string) Value {
	switch path {
	case "super":
		return inert(m.pythonSuper)
	case "collections.namedtuple", "typing.NamedTuple":
		return inert(m.namedTuple)
	case "dataclasses.dataclass":
		return m.native(m.dataClass)
	case "dataclasses.field":
		return inert(dataField)
	case "dataclasses.replace":
		return inert(m.replaceFields)
	case "dataclasses.asdict", "dataclasses.astuple":
		return m.flattening(path == "dataclasses.asdict")
	case "enum.auto":
		return inert(func(*value.Call) Value { return automatic{} })
	case "functools.total_ordering":
		return m.native(func(c *value.Call) Value {
			if own, ok := c.Value(0, "").(*class); ok {
				own.python.ordered = true
			}
			return orNone(c.Value(0, ""))
		})
	case "globals", "locals":
		return inert(func(*value.Call) Value {
			if m.caller == nil {
				return &Unknown{}
			} else if path == "locals" {
				return namespace{scope: m.caller}
			}
			return namespace{scope: m.caller.outermost()}
		})
	case "type":
		return &value.Builtin{Name: path, Inert: true, Run: func(c *value.Call) Value {
			if len(c.Args) != 1 {
				return m.Opaque(c)
			}
			return m.pythonType(value.Current(c.Args[0].Value))
		}}
	case "isinstance":
		return inert(m.pythonIsInstance)
	case "issubclass":
		return inert(m.isSubclass)
	case "getattr":
		return inert(m.getAttribute)
	case "hasattr":
		return inert(m.hasAttribute)
	case "setattr":
		return inert(m.setAttribute)
	case "object.__setattr__":
		return inert(func(c *value.Call) Value {
			if instance, ok := c.Value(0, "").(*value.Instance); ok {
				c.Args = c.Args[1:]
				return m.storeArgument(instance, c)
			}
			return m.Opaque(c)
		})
	case "tqdm.tqdm", "contextlib.closing":
		return inert(func(c *value.Call) Value { return c.Value(0, "") })
	}
	if _, operator, found := strings.Cut(path, ".RDD."); found && isSparks(path) {
		return m.unbound(operator)
	}
	if base, ok := strings.CutSuffix(path, ".__init__"); ok {
		return m.exceptionConstructor(base)
	}
	return nil
}

// storeArgument is the __setattr__ that every class starts with.
func (m *machine) storeArgument(self *value.Instance, c *value.Call) Value {
	name, known := c.Value(0, "").(Str)
	if !known || len(c.Args) != 2 {
		objectOf(self).open = true
		return m.Opaque(c)
	}
	m.Store(self, string(name), c.Args[1].Value)
	return None{}
}

// exceptionConstructor is the method in `ValueError.__init__(self, message)`, or nil if path names no exception.
func (m *machine) exceptionConstructor(path string) Value {
	base, ok := pylib.ExceptionClass(m.library.Global(path))
	if !ok {
		return nil
	}
	return inert(func(c *value.Call) Value {
		self, ok := c.Value(0, "").(*value.Instance)
		if !ok {
			return m.Opaque(c)
		}
		c.Args = c.Args[1:]
		return m.exceptionMethod(base, "__init__")(self, c)
	})
}

// unbound is a method that takes its receiver as its first argument, as in reduce(RDD.union, rdds).
func (m *machine) unbound(method string) Value {
	f := inert(func(c *value.Call) Value {
		if len(c.Args) == 0 {
			return &Unknown{}
		}
		bound := *c
		bound.Name, bound.Receiver, bound.Args = method, value.Current(c.Args[0].Value), c.Args[1:]
		return m.Call(m.mustMember(&bound, nil), &bound)
	})
	f.Name = method
	return f
}

func (m *machine) pythonType(v Value) Value {
	if instance, ok := v.(*value.Instance); ok {
		return objectOf(instance).class
	} else if v.TypeName() == "class" {
		return m.global("type")
	}
	return m.python().TypeOf(v)
}

func (m *machine) pythonIsInstance(c *value.Call) Value {
	if len(c.Args) != 2 {
		return &Unknown{}
	}
	v := value.Current(c.Args[0].Value)
	if answer := m.hasType(v, c.Args[1].Value); answer != nil {
		return answer
	}
	// Spark's classes are known by their names alone.
	var none Value = Bool(true)
	for _, name := range strings.FieldsFunc(m.Source(c.Args[1].Span), func(r rune) bool { return strings.ContainsRune("(), |", r) }) {
		fits := m.hasType(v, m.library.Global(name))
		if fits == nil {
			fits = m.isInstance(v, name)
		}
		none = m.both(none, m.library.Unary("!", fits))
	}
	return m.library.Unary("!", none)
}

// hasType is whether v is an instance of a class, or of one in a tuple: a Bool, or nil if that is not known.
func (m *machine) hasType(v, of Value) Value {
	own, _ := m.pythonType(v).(*class)
	if value.IsUnknown(v) {
		return nil
	}
	var path string
	switch of := of.(type) {
	case *value.Seq:
		return m.anyOf(of.Items, func(one Value) Value { return m.hasType(v, one) })
	case *class:
		return Bool(own != nil && own.extends(of))
	case *value.Builtin:
		path = of.Name
	case *Unknown:
		path = of.Library
	}
	if is, ofSpark := m.Host.Frames().IsInstance(v, path[strings.LastIndex(path, ".")+1:]); ofSpark && (isSparks(path) || !strings.Contains(path, ".")) {
		return Bool(is)
	} else if own == nil {
		return m.python().IsInstance(v, "", path)
	} else if own.open {
		return nil
	}
	return m.python().IsInstance(v, own.python.exception, path)
}

func (m *machine) anyOf(items []Value, test func(Value) Value) Value {
	var answer Value = Bool(false)
	m.enter(m.statement)
	for _, item := range items {
		if one := test(item); one != Bool(false) && answer != Bool(true) {
			answer = one
		}
	}
	m.nesting--
	return answer
}

func (m *machine) isSubclass(c *value.Call) Value {
	var sample Value = &Unknown{}
	if own, ok := c.Value(0, "").(*class); ok && own.python.tuple == nil {
		sample = m.newPythonInstance(own)
	} else if name, ok := pylib.ExceptionClass(c.Value(0, "")); ok {
		sample = &value.Exception{Class: name}
	}
	return stdlib.OrUnknown(m.hasType(sample, c.Value(1, "")))
}

func (m *machine) Attribute(at vocab.Span, v Value, name string) Value {
	return m.getAttribute(m.plainCall(at, "getattr", nil, []Value{v, Str(name)}))
}

func (m *machine) getAttribute(c *value.Call) Value {
	name, known := c.Value(1, "").(Str)
	if !known {
		return m.Opaque(c)
	}
	receiver := value.Current(orNone(c.Value(0, "")))
	found := m.member(m.plainCall(c.Span, string(name), receiver, nil))
	if method, ok := found.(*value.Builtin); ok && !method.Inert {
		return inert(func(call *value.Call) Value {
			call.Name, call.Receiver = string(name), receiver
			return m.Call(method, call)
		})
	}
	_, ofSpark := receiver.(value.Object)
	switch {
	case found != nil:
		return value.Current(found)
	case !ofSpark && m.hasAttribute(c) != Bool(false):
		return m.pythonUniversalMember(m.plainCall(c.Span, string(name), receiver, nil))
	case len(c.Args) > 2:
		return c.Args[2].Value
	case !ofSpark:
		m.python().RaiseNoAttribute(c.Span, receiver, string(name))
	}
	return &Unknown{}
}

func (m *machine) hasAttribute(c *value.Call) Value {
	name, known := c.Value(1, "").(Str)
	receiver := value.Current(orNone(c.Value(0, "")))
	_, ofSpark := receiver.(value.Object)
	switch instance, own := receiver.(*value.Instance); {
	case !known || ofSpark || value.IsUnknown(receiver):
	case own && (!strings.HasPrefix(string(name), "__") || m.Has(instance, string(name)) == Bool(true)):
		return m.Has(instance, string(name))
	case pylib.Lacks(receiver, string(name)) && m.member(m.plainCall(c.Span, string(name), receiver, nil)) == nil:
		return Bool(false)
	case !own && m.library.Member(receiver, string(name)) != nil:
		return Bool(true)
	}
	return &Unknown{}
}

func (m *machine) setAttribute(c *value.Call) Value {
	name, known := c.Value(1, "").(Str)
	if !known || len(c.Args) != 3 {
		return m.Opaque(c)
	}
	m.setMember(c.Span, c.Args[0].Value, string(name), c.Args[2].Value)
	return None{}
}

// pythonUniversalMember also throws for an attribute that a plain value is sure to lack.
func (m *machine) pythonUniversalMember(c *value.Call) Value {
	_, ofSpark := c.Receiver.(value.Object)
	_, own := c.Receiver.(*value.Instance)
	switch {
	case c.Name == "__class__":
		return m.pythonType(c.Receiver)
	case strings.HasPrefix(c.Name, "__") && (!own || strings.HasSuffix(c.Name, "__")):
		return &Unknown{}
	case pylib.Lacks(c.Receiver, c.Name) && (c.Receiver != None{} || m.rehearsal == nil): // a rehearsed branch may never run
		m.python().RaiseNoAttribute(c.NameSpan, c.Receiver, c.Name)
	case !ofSpark && !own && !value.IsUnknown(c.Receiver):
		return &Unknown{}
	}
	return nil
}

// A namespace is a scope that Python code reaches by strings: globals(), locals() or the __dict__ of an instance.
type namespace struct {
	*scope
	instance *value.Instance // may be nil
}

func (namespace) TypeName() string { return "namespace" }

// asValue gives a __dict__ that is not being changed on the spot as a plain dict. It leaves any other value as it is.
func (m *machine) asValue(v Value) Value {
	if names, ok := v.(namespace); ok && names.instance != nil {
		return m.Attributes(names.instance)
	}
	return v
}

func (m *machine) namespaceMember(names namespace, member string) Value {
	set := func(at *value.Call, key, v Value) {
		switch name, known := key.(Str); {
		case known && names.instance != nil:
			m.Store(names.instance, string(name), v)
		case known:
			m.store(names.local(string(name)), string(name), v)
		case names.instance != nil:
			objectOf(names.instance).open = true // it may have been given any attribute
			fallthrough
		default:
			m.Forget(at.Span, v)
		}
	}
	switch {
	case member == "__setitem__":
		return inert(func(c *value.Call) Value { set(c, c.Value(0, ""), orNone(c.Value(1, ""))); return nil })
	case member == "update":
		return inert(func(c *value.Call) Value {
			entries, known := m.Call(m.global("dict"), c).(*value.Map)
			if !known {
				set(c, &Unknown{}, None{})
				return nil
			}
			for i, key := range entries.Keys {
				set(c, key, entries.Values[i])
			}
			return nil
		})
	case names.instance != nil:
		return m.library.Member(m.asValue(names), member)
	case slices.Contains([]string{"__getitem__", "get"}, member):
		return inert(func(c *value.Call) Value {
			if name, _ := c.Value(0, "").(Str); names.own(string(name)).defined() {
				return names.own(string(name)).Get()
			}
			return &Unknown{}
		})
	}
	return nil
}

func (m *machine) Local(name string) stdlib.Variable {
	process := &m.process
	if m.task != nil {
		process = &m.task.process
	}
	if *process == nil {
		*process = &scope{machine: m} // as old as the run, so that a rehearsal undoes changes to it
	}
	return (*process).local(name)
}

// isConstant reports whether Python's compiler works n out.
func isConstant(n syntax.Node) bool {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Literal:
		return true
	case *syntax.Unary:
		return isConstant(n.X)
	case *syntax.Collection:
		return n.Kind == syntax.Tuple && !slices.ContainsFunc(n.Items, func(item syntax.Node) bool { return !isConstant(item) })
	}
	return false
}
