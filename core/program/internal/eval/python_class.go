package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A pythonClass is what a class gets from the library's bases and decorators. A class's copies in tasks share it.
type pythonClass struct {
	// exception is its nearest base among the library's exceptions, if it has one.
	exception string
	// fields are those of a data class or a named tuple.
	fields []field
	data   *dataOptions
	tuple  *pylib.Record
	// enum is set for an enumeration, and mixed if its members are also numbers or strings.
	enum, mixed bool
	// thread is the name of its base among the library's threads, if it has one.
	thread string
	// ordered is set by functools.total_ordering.
	ordered bool
}

func (c *class) ClassName() string { return c.node.Name.Name }
func (c *class) IsEnum() bool      { return c.members != nil }

func (c *class) Is(other pylib.Class) bool {
	own, ok := other.(*class)
	return ok && own.python == c.python
}

func (c *class) extends(base *class) bool {
	return slices.ContainsFunc(c.lineage, func(own *class) bool { return own.Is(base) })
}

func (m *machine) python() *pylib.Dialect { return m.library.Dialect.(*pylib.Dialect) }

func (m *machine) newPythonClass(n *syntax.Class, env *scope) *class {
	c := &class{node: n, env: env, attributes: m.newScope(env), python: &pythonClass{}}
	c.attributes.class, c.lineage = c, []*class{c}
	return c
}

func (m *machine) definePythonClass(n *syntax.Class, env *scope) {
	c := m.newPythonClass(n, env)
	var foreign []string
	for _, parent := range n.Parents {
		base := m.eval(parent, env)
		if own, ok := base.(*class); ok {
			m.inherit(c, own)
		} else if name, ok := pylib.ExceptionClass(base); ok {
			c.python.exception = name
		} else if index, ok := parent.(*syntax.Index); ok {
			foreign = append(foreign, syntax.LastName(index.X))
		} else {
			foreign = append(foreign, syntax.LastName(parent))
		}
	}
	for _, name := range foreign {
		if strings.HasSuffix(name, "Thread") {
			c.python.thread = name
		}
		c.python.enum = c.python.enum || strings.HasSuffix(name, "Enum")
		c.open = c.open || !slices.Contains([]string{"object", "ABC", "Generic", "NamedTuple", "Enum"}, name)
	}
	if c.python.mixed = c.python.enum && c.open; c.open {
		m.noteLibraryClass(n.Body)
	}
	m.statements(n.Body.Stmts, c.attributes)
	if slices.Contains(foreign, "NamedTuple") {
		m.makeNamedTuple(c, m.declaredFields(c))
	} else if c.python.enum {
		m.makeEnum(c)
	}
	if hook := attribute(c.lineage[1:], "__init_subclass__"); hook != nil {
		m.Apply(m.span(n.Name), hook, c)
	}
	env.local(n.Name.Name).Set(m.decorate(c, n.Decorators, env))
}

func (m *machine) inherit(c, base *class) {
	m.Spend(len(base.lineage) + len(base.python.fields))
	c.lineage = append(slices.DeleteFunc(c.lineage, func(earlier *class) bool { return slices.Contains(base.lineage, earlier) }), base.lineage...)
	c.open = c.open || base.open
	if from := base.python; from.exception != "" || from.thread != "" || from.fields != nil || from.enum || from.ordered {
		*c.python = *from
	}
	if c.python.tuple != nil {
		m.makeNamedTuple(c, c.python.fields)
	}
}

func (m *machine) instantiatePython(c *class, call *value.Call) Value {
	switch {
	case c.members != nil:
		return m.enumMemberBy(c, call, "value")
	case attribute(c.lineage, "__new__") != nil:
		return m.Opaque(call)
	case c.python.tuple != nil:
		return &value.Seq{Kind: value.Tuple, Class: c.ClassName(), Detail: c.python.tuple, Items: m.bindFields(c, call)}
	}
	instance := m.newPythonInstance(c)
	if c.python.exception != "" {
		membersOf(instance).declare("args").value = value.NewTuple(call.Positional()...)
	}
	m.Call(m.member(m.plainCall(call.Span, "__init__", instance, nil)), call)
	return instance
}

func (m *machine) newPythonInstance(c *class) *value.Instance {
	instance := m.newInstance(c)
	o := objectOf(instance)
	o.open = c.open
	if thread := m.threadlib.Extend(c.python.thread, instance, nil); thread != nil {
		instance.Base = thread
	}
	for _, base := range c.lineage {
		o.ancestors = append(o.ancestors, base.ClassName())
	}
	return instance
}

func attribute(lineage []*class, name string) Value {
	for _, c := range lineage {
		if v := c.attributes.own(name); v.defined() {
			return v.Get()
		}
	}
	return nil
}

func (m *machine) pythonInheritedMember(instance *value.Instance, c *value.Call) Value {
	if c.Name == "__dict__" {
		return namespace{membersOf(instance), instance}
	}
	return m.bindAttribute(instance, objectOf(instance).class.lineage, c)
}

// bindAttribute finds c.Name in an instance's classes, and binds it to the instance if it is a method.
func (m *machine) bindAttribute(instance *value.Instance, lineage []*class, c *value.Call) Value {
	o := objectOf(instance)
	if o.class == nil || o.class.python == nil {
		return nil
	}
	special := strings.HasPrefix(c.Name, "__") && strings.HasSuffix(c.Name, "__")
	if instance.Base != nil && (!special || c.Name == "__init__") && attribute(lineage, c.Name) == nil {
		return m.hostMember(instance.Base, c)
	}
	if special {
		return m.specialMethod(instance, lineage, c)
	}
	if found := attribute(lineage, c.Name); found != nil {
		return m.bindMethod(found, instance, o.class, c)
	}
	if fallback := attribute(lineage, "__getattr__"); fallback != nil {
		return m.Apply(c.Span, fallback, instance, Str(c.Name))
	}
	return nil
}

// bindMethod gives an attribute of a class as it is seen through an instance or a named tuple.
func (m *machine) bindMethod(found, self Value, owner *class, c *value.Call) Value {
	f, ok := found.(*value.Function)
	if !ok {
		return found
	}
	instance, _ := self.(*value.Instance)
	switch f.Code.(*function).decorator {
	case "staticmethod":
		return f
	case "classmethod":
		return boundTo(f, owner)
	case "property":
		return m.Apply(c.Span, f, self)
	case "cached_property":
		v := m.Apply(c.Span, f, self)
		if instance != nil {
			m.Store(instance, c.Name, v)
		}
		return v
	}
	if instance == nil {
		return boundTo(f, self)
	}
	o := objectOf(instance)
	if o.bound == nil {
		o.bound = map[*value.Function]*value.Function{}
	}
	if o.bound[f] == nil {
		o.bound[f] = boundTo(f, instance)
	}
	return o.bound[f]
}

func boundTo(f *value.Function, self Value) *value.Function {
	code := *f.Code.(*function)
	code.self = self
	return &value.Function{Name: f.Name, Code: &code}
}

func (m *machine) classMember(c *class, call *value.Call) Value {
	if c.python == nil {
		if call.Name == "apply" {
			return c
		}
		return nil
	}
	found := attribute(c.lineage, call.Name)
	if f, ok := found.(*value.Function); ok && f.Code.(*function).decorator == "classmethod" {
		return boundTo(f, c)
	}
	switch special := strings.HasPrefix(call.Name, "__") && strings.HasSuffix(call.Name, "__"); {
	case call.Name == "__name__":
		return Str(c.ClassName())
	case special && c.members != nil:
		return m.enumMethod(c, call.Name)
	case found == nil && c.python.tuple != nil:
		return m.namedTupleMember(c, call.Name)
	}
	return found
}

// pythonSuper is super() in the method that is running.
func (m *machine) pythonSuper(*value.Call) Value {
	for call := m.call; call != nil; call = call.caller {
		f := call.function
		if f.owner == nil || len(f.first()) == 0 || call.scope.own(nameOf(f.first()[0])) == nil {
			continue
		}
		if instance, ok := call.scope.own(nameOf(f.first()[0])).Get().(*value.Instance); ok && instance.Members != nil {
			lineage := objectOf(instance).class.lineage
			return &super{instance: instance, lineage: lineage[slices.IndexFunc(lineage, func(c *class) bool { return c.Is(f.owner) })+1:]}
		}
	}
	return &Unknown{}
}

// setterSuffix follows a property's name in the attribute that holds its setter.
const setterSuffix = ".setter"

// setPythonMember is `receiver.name = v`, for the receivers that have rules about it. It reports false for others.
func (m *machine) setPythonMember(at vocab.Span, receiver Value, name string, v Value) bool {
	instance, ok := receiver.(*value.Instance)
	if !ok {
		m.python().RejectAssignment(at, receiver, name)
		return false
	}
	c := objectOf(instance).class
	getter, _ := attribute(c.lineage, name).(*value.Function)
	switch setter := attribute(c.lineage, name+setterSuffix); {
	case setter != nil:
		m.Apply(at, setter, instance, v)
	case getter != nil && getter.Code.(*function).decorator == "property":
		m.Throw(at, "AttributeError", "property '"+name+"' of '"+instance.Class+"' object has no setter")
	case c.python.data != nil && c.python.data.frozen:
		m.Throw(at, "FrozenInstanceError", "cannot assign to field '"+name+"'")
	case attribute(c.lineage, "__setattr__") != nil:
		m.Invoke(at, instance, "__setattr__", Str(name), v)
	default:
		m.Store(instance, name, v)
	}
	return true
}

func (m *machine) Store(instance *value.Instance, name string, v Value) {
	o := objectOf(instance)
	if o.members.own(name) == nil {
		o.order = append(slices.Clip(o.order), name)
	}
	m.store(o.members.local(name), name, v)
}

func (m *machine) Attributes(instance *value.Instance) Value {
	attributes, o := m.library.NewMap(), objectOf(instance)
	for _, name := range o.order {
		if v := o.members.own(name); v.defined() {
			m.library.Put(attributes, Str(name), v.Get())
		}
	}
	return attributes
}

func (m *machine) Clone(instance *value.Instance) Value {
	o := objectOf(instance)
	if o.class.members != nil {
		return instance
	} else if o.open || o.class.python.exception != "" || attribute(o.class.lineage, "__copy__") != nil || attribute(o.class.lineage, "__deepcopy__") != nil {
		return nil
	}
	clone := m.newPythonInstance(o.class)
	for _, name := range o.order {
		m.Store(clone, name, o.members.own(name).value)
	}
	return clone
}

func (m *machine) Has(instance *value.Instance, name string) Value {
	o := objectOf(instance)
	if o.members.own(name).defined() || attribute(o.class.lineage, name) != nil {
		return Bool(true)
	} else if o.open || attribute(o.class.lineage, "__getattr__") != nil {
		return &Unknown{}
	}
	return Bool(false)
}
