package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file supplies the special methods, such as __repr__, that a Python class has without defining them.

// A supplied method is one that the library gives a class.
type supplied func(self *value.Instance, c *value.Call) Value

func (m *machine) specialMethod(self *value.Instance, lineage []*class, c *value.Call) Value {
	own := objectOf(self).class
	var method supplied
	for _, base := range lineage {
		if v := base.attributes.own(c.Name); v.defined() {
			return m.bindMethod(v.Get(), self, own, c)
		}
		if data := base.python.data; data != nil && data.node == base.node {
			if method = m.dataMethod(base, c.Name); method != nil {
				break
			}
		}
		if c.Name == "__hash__" && base.attributes.own("__eq__").defined() {
			return None{}
		}
	}
	if method == nil {
		method = m.baseMethod(own, c.Name)
	}
	if method == nil {
		return nil
	}
	return inert(func(c *value.Call) Value { return method(self, c) })
}

func (m *machine) baseMethod(own *class, name string) (method supplied) {
	switch {
	case own.python.exception != "":
		method = m.exceptionMethod(own.python.exception, name)
	case own.members != nil:
		method = m.enumMemberMethod(own, name)
	}
	switch {
	case method != nil:
		return method
	case name == "__init__" && own.open:
		return func(*value.Instance, *value.Call) Value { return None{} }
	case name == "__init__":
		return func(_ *value.Instance, c *value.Call) Value {
			if len(c.Args) > 0 {
				m.Throw(c.Span, "TypeError", own.ClassName()+"() takes no arguments")
			}
			return None{}
		}
	case name == "__setattr__":
		return m.storeArgument
	case own.python.ordered && slices.Contains(orderMethods, name):
		return m.derivedOrder(own, name)
	case own.open && name != "__class__" && name != "__call__":
		return func(*value.Instance, *value.Call) Value { return &Unknown{} } // a library's base may define it
	}
	return nil
}

func (m *machine) exceptionMethod(base, name string) supplied {
	arguments := func(self *value.Instance) []Value {
		if args, known := m.library.Items(membersOf(self).own("args").Get()); known {
			return args
		}
		return []Value{&Unknown{}}
	}
	switch name {
	case "__init__":
		return func(self *value.Instance, c *value.Call) Value {
			membersOf(self).local("args").Set(value.NewTuple(c.Positional()...))
			return None{}
		}
	case "__str__":
		return func(self *value.Instance, c *value.Call) Value {
			return m.python().Message(c.Span, base, arguments(self))
		}
	case "__repr__":
		return func(self *value.Instance, c *value.Call) Value {
			return m.python().Repr(c.Span, &value.Exception{Class: self.Class, Args: arguments(self)})
		}
	}
	return nil
}

var (
	orderMethods   = strings.Fields("__lt__ __le__ __gt__ __ge__")
	orderOperators = strings.Fields("< <= > >=")
)

// derivedOrder answers one comparison by another that the class defines, and by equality.
func (m *machine) derivedOrder(own *class, wanted string) supplied {
	i := slices.IndexFunc(orderMethods, func(name string) bool { return attribute(own.lineage, name) != nil })
	if i < 0 {
		return nil
	}
	given := orderMethods[i]
	return func(self *value.Instance, c *value.Call) Value {
		other := orNone(c.Value(0, ""))
		holds, known := m.Invoke(c.Span, self, given, other).(Bool)
		equal, equalKnown := m.library.Equal(self, other).(Bool)
		switch {
		case !known || !equalKnown:
			return &Unknown{}
		case bool(equal):
			return Bool(wanted[3] == 'e')
		}
		return Bool(bool(holds) == (wanted[2] == given[2]))
	}
}

func (m *machine) dataMethod(c *class, name string) supplied {
	options := c.python.data
	compared := func(v Value) Value {
		values := value.NewTuple()
		for _, f := range c.python.fields {
			if f.compared {
				values.Items = append(values.Items, m.Attribute(m.span(m.statement), v, f.name))
			}
		}
		return values
	}
	comparing := func(op string) supplied {
		return func(self *value.Instance, call *value.Call) Value {
			other := value.Current(orNone(call.Value(0, "")))
			if instance, ok := other.(*value.Instance); ok && objectOf(instance).class.Is(objectOf(self).class) {
				return m.library.Binary(call.Span, op, compared(self), compared(other))
			} else if value.IsUnknown(other) {
				return &Unknown{}
			}
			return m.global("NotImplemented")
		}
	}
	switch i := slices.Index(orderMethods, name); {
	case name == "__init__" && options.init:
		return func(self *value.Instance, call *value.Call) Value { return m.initialise(self, c, call) }
	case name == "__repr__" && options.repr:
		return func(self *value.Instance, call *value.Call) Value { return m.showFields(self, c, call) }
	case name == "__eq__" && options.eq:
		return comparing("==")
	case i >= 0 && options.order:
		return comparing(orderOperators[i])
	case name == "__hash__" && (options.eq && options.frozen || options.hash):
		return func(self *value.Instance, call *value.Call) Value {
			return m.Apply(call.Span, m.global("hash"), compared(self))
		}
	case name == "__hash__" && options.eq:
		return func(*value.Instance, *value.Call) Value { return None{} }
	}
	return nil
}

func (m *machine) showFields(self *value.Instance, c *class, call *value.Call) Value {
	parts, separator := []Value{Str(self.Class + "(")}, ""
	for _, f := range c.python.fields {
		if f.shown {
			parts, separator = append(parts, Str(separator+f.name+"="), m.python().Repr(call.Span, m.Attribute(call.Span, self, f.name))), ", "
		}
	}
	return m.library.Concat(append(parts, Str(")"))...)
}

func (m *machine) enumMemberMethod(c *class, name string) supplied {
	part := func(self *value.Instance, name string) Value { return membersOf(self).own(name).Get() }
	switch {
	case name == "__repr__":
		return func(self *value.Instance, call *value.Call) Value {
			return m.library.Concat(Str("<"+self.Class+"."), part(self, "name"), Str(": "), m.python().Repr(call.Span, part(self, "value")), Str(">"))
		}
	case c.python.mixed && (name == "__eq__" || slices.Contains(orderMethods, name)):
		return func(self *value.Instance, call *value.Call) Value {
			op, other := "==", orNone(call.Value(0, ""))
			if i := slices.Index(orderMethods, name); i >= 0 {
				op = orderOperators[i]
			}
			if member, ok := other.(*value.Instance); ok && objectOf(member).class.python.mixed {
				other = part(member, "value")
			}
			return m.library.Binary(call.Span, op, part(self, "value"), other)
		}
	case c.python.mixed:
		return nil
	case name == "__str__":
		return func(self *value.Instance, _ *value.Call) Value {
			return m.library.Concat(Str(self.Class+"."), part(self, "name"))
		}
	case name == "__format__":
		return func(self *value.Instance, call *value.Call) Value {
			return m.Apply(call.Span, m.global("format"), m.library.Text(call.Span, self), orNone(call.Value(0, "")))
		}
	case name == "__hash__":
		return func(self *value.Instance, call *value.Call) Value {
			return m.Apply(call.Span, m.global("hash"), part(self, "name"))
		}
	}
	return nil
}
