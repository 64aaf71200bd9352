package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func (m *machine) definePythonClass(n *syntax.Class, env *scope) {
	c := &class{node: n, env: env, attributes: m.newScope(env)}
	c.attributes.class, c.lineage = c, []*class{c}
	isRecord := slices.ContainsFunc(n.Decorators, func(d syntax.Node) bool { return syntax.LastName(d) == "dataclass" })
	for _, parent := range n.Parents {
		if base, ok := m.eval(parent, env).(*class); ok {
			m.Spend(len(base.lineage) + len(base.fields))
			c.lineage = append(slices.DeleteFunc(c.lineage, func(earlier *class) bool { return slices.Contains(base.lineage, earlier) }), base.lineage...)
			c.fields, c.open = slices.Concat(c.fields, base.fields), c.open || base.open
		} else if name := syntax.LastName(parent); name == "NamedTuple" {
			isRecord = true
		} else {
			c.open = c.open || name != "object" && name != "ABC"
		}
	}
	if c.open {
		m.noteLibraryClass(n.Body)
	}
	m.statements(n.Body.Stmts, c.attributes)
	for _, statement := range n.Body.Stmts {
		if field, ok := statement.(*syntax.Assign); ok && isRecord && field.Type != "" {
			c.fields = append(c.fields, syntax.Param{Pattern: field.Targets[0], Default: field.Value})
		}
	}
	m.makeEnum(c)
	if hook := attribute(c.lineage[1:], "__init_subclass__"); hook != nil {
		m.Apply(m.span(n.Name), hook, c)
	}
	env.local(n.Name.Name).Set(m.decorate(c, n.Decorators, env))
}

// namedTuple is collections.namedtuple.
func (m *machine) namedTuple(call *value.Call) Value {
	name, _ := call.Value(0, "typename").(Str)
	fields := orNone(call.Value(1, "field_names"))
	if text, ok := fields.(Str); ok {
		fields = m.Invoke(call.Span, Str(strings.ReplaceAll(string(text), ",", " ")), "split")
	}
	names, known := m.library.Items(fields)
	if !known || len(call.Args) != 2 {
		return &Unknown{}
	}
	node := &syntax.Class{Name: &syntax.Name{Name: string(name)}, Body: &syntax.Block{}}
	c := &class{node: node, attributes: m.newScope(nil)}
	c.lineage = []*class{c}
	for _, field := range names {
		text, _ := field.(Str)
		c.fields = append(c.fields, syntax.Param{Pattern: &syntax.Name{Name: string(text)}})
	}
	return c
}

func (m *machine) instantiatePython(c *class, call *value.Call) Value {
	if c.members != nil {
		return &Unknown{} // a member, by its value
	}
	instance := m.newInstance(c)
	o := objectOf(instance)
	o.open = c.open
	for _, base := range c.lineage {
		o.ancestors = append(o.ancestors, base.node.Name.Name)
	}
	if init := m.member(m.plainCall(call.Span, "__init__", instance, nil)); init != nil {
		m.Call(init, call)
	} else if len(c.fields) > 0 {
		env := m.newScope(c.env)
		instance.Case, instance.Fields = true, m.bind(&function{node: &syntax.Func{Name: c.node.Name}}, c.fields, call, env)
		o.members.variables = env.variables
		m.Invoke(call.Span, instance, "__post_init__")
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

// bindAttribute finds c.Name in an instance's classes, and binds it to the instance if it is a method.
func (m *machine) bindAttribute(instance *value.Instance, lineage []*class, c *value.Call) Value {
	o, found := objectOf(instance), attribute(lineage, c.Name)
	if found == nil && c.Name == "_replace" {
		return inert(func(call *value.Call) Value { return m.copyWith(instance, o.class.fields, call) })
	}
	if fallback := attribute(lineage, "__getattr__"); found == nil && fallback != nil && !strings.HasPrefix(c.Name, "__") {
		return m.Apply(c.Span, fallback, instance, Str(c.Name))
	}
	f, ok := found.(*value.Function)
	if !ok {
		return found
	}
	switch f.Code.(*function).decorator {
	case "staticmethod":
		return f
	case "classmethod":
		return boundTo(f, o.class)
	case "property":
		return m.Apply(c.Span, f, instance)
	case "cached_property":
		v := m.Apply(c.Span, f, instance)
		m.store(o.members.local(c.Name), c.Name, v)
		return v
	}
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
	switch call.Name {
	case "__name__":
		return Str(c.node.Name.Name)
	case "apply":
		if m.language.callsIndex {
			return c
		}
	}
	found := attribute(c.lineage, call.Name)
	if f, ok := found.(*value.Function); ok && f.Code.(*function).decorator == "classmethod" {
		return boundTo(f, c)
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
			return &super{instance: instance, lineage: lineage[slices.Index(lineage, f.owner)+1:]}
		}
	}
	return &Unknown{}
}

func (m *machine) pythonInheritedMember(instance *value.Instance, c *value.Call) Value {
	o := objectOf(instance)
	if c.Name == "__dict__" {
		o.open = true // it may be given any attribute
		return namespace{o.members}
	}
	return m.bindAttribute(instance, o.class.lineage, c)
}

func (m *machine) pythonUniversalMember(c *value.Call) Value {
	if strings.HasPrefix(c.Name, "__") {
		return &Unknown{}
	}
	return nil
}
