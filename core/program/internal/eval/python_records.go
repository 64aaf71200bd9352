package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file holds Python's data classes, named tuples and enumerations.

// A field is one of a data class or a named tuple. It is also the value of dataclasses.field().
type field struct {
	name string
	// fallback is its default, and factory a function that makes one. Both may be nil.
	fallback, factory      Value
	given, shown, compared bool
}

func (*field) TypeName() string { return "Field" }

func plainField(name string, fallback Value) field {
	return field{name: name, fallback: fallback, given: true, shown: true, compared: true}
}

// dataOptions are those of the dataclass decorator on a class's node.
type dataOptions struct {
	node                                *syntax.Class
	init, repr, eq, order, frozen, hash bool
}

func option(c *value.Call, name string, fallback bool) bool {
	if v := c.Value(-1, name); v != nil {
		return v == Bool(true)
	}
	return fallback
}

func dataField(c *value.Call) Value {
	return &field{"", c.Value(-1, "default"), c.Value(-1, "default_factory"), option(c, "init", true), option(c, "repr", true), option(c, "compare", true)}
}

// declaredFields are those that a class inherits, and then those that its body gives a type.
func (m *machine) declaredFields(c *class) []field {
	fields := slices.Clone(c.python.fields)
	for _, statement := range c.node.Body.Stmts {
		declared, ok := statement.(*syntax.Assign)
		if !ok || declared.Type == "" || strings.Contains(declared.Type, "ClassVar") {
			continue
		}
		name := m.text(declared.Targets[0])
		f := plainField(name, attribute(c.lineage[:1], name))
		if described, ok := f.fallback.(*field); ok {
			f, f.name = *described, name
			c.attributes.own(name).Set(f.fallback)
		}
		if i := slices.IndexFunc(fields, func(earlier field) bool { return earlier.name == name }); i >= 0 {
			fields[i] = f
		} else {
			fields = append(fields, f)
		}
	}
	return fields
}

// dataClass is the decorator, with or without a list of options.
func (m *machine) dataClass(options *value.Call) Value {
	decorate := func(call *value.Call) Value {
		c, ok := call.Value(0, "").(*class)
		if !ok {
			return m.Opaque(call)
		}
		c.python.fields, c.python.data = m.declaredFields(c), &dataOptions{
			c.node, option(options, "init", true), option(options, "repr", true), option(options, "eq", true),
			option(options, "order", false), option(options, "frozen", false), option(options, "unsafe_hash", false),
		}
		return c
	}
	if len(options.Positional()) == 0 {
		return m.native(decorate)
	}
	return decorate(options)
}

// bindFields gives a value for each field, or nil for one that has none yet.
func (m *machine) bindFields(c *class, call *value.Call) []Value {
	fields := c.python.fields
	if c.python.tuple != nil && len(call.Args) == len(fields) && !slices.ContainsFunc(call.Args, isNamed) {
		return call.Positional()
	}
	// Python's messages count the instance, or the class, as the first argument.
	name, params, whole := &syntax.Name{Name: "__init__"}, []syntax.Param{{Pattern: &syntax.Name{Name: "_self"}}}, *call
	if whole.Args = slices.Insert(slices.Clone(call.Args), 0, value.Arg{Value: c}); c.python.tuple != nil {
		name.Name = "__new__"
	}
	constructor := &function{node: &syntax.Func{Name: name}, owner: c, defaults: map[string]Value{}}
	for i, f := range fields {
		if f.given {
			params = append(params, syntax.Param{Pattern: &syntax.Name{Name: f.name}})
		}
		if f.fallback != nil || f.factory != nil {
			constructor.defaults[f.name] = &fields[i]
		}
	}
	given, values := m.bind(constructor, params, &whole, m.newScope(nil))[1:], make([]Value, len(fields))
	for i, f := range fields {
		if values[i] = &fields[i]; f.given {
			values[i], given = given[0], given[1:]
		}
		if values[i] == &fields[i] && f.factory != nil {
			values[i] = m.Apply(call.Span, f.factory)
		} else if values[i] == &fields[i] {
			values[i] = f.fallback
		}
	}
	return values
}

func (m *machine) initialise(self *value.Instance, c *class, call *value.Call) Value {
	for i, v := range m.bindFields(c, call) {
		if v != nil {
			m.Store(self, c.python.fields[i].name, v)
		}
	}
	if m.Has(self, "__post_init__") == Bool(true) {
		m.Invoke(call.Span, self, "__post_init__")
	}
	return None{}
}

func dataClassOf(v Value) *class {
	if instance, ok := v.(*value.Instance); ok && objectOf(instance).class.python.data != nil {
		return objectOf(instance).class
	}
	return nil
}

// replaceFields is dataclasses.replace.
func (m *machine) replaceFields(call *value.Call) Value {
	c := dataClassOf(call.Value(0, ""))
	if c == nil {
		return m.Opaque(call)
	}
	changed := *call
	changed.Args = slices.Clone(call.Args[1:])
	for _, f := range c.python.fields {
		if f.given && call.Value(-1, f.name) == nil {
			changed.Args = append(changed.Args, value.Arg{Name: f.name, Value: m.Attribute(call.Span, call.Args[0].Value, f.name)})
		}
	}
	return m.Call(c, &changed)
}

// flatten is dataclasses.asdict, or astuple if the names are not wanted.
func (m *machine) flatten(call *value.Call, v Value, withNames bool) Value {
	m.enter(m.statement)
	defer func() { m.nesting-- }()
	v = m.Apply(call.Span, m.global("copy.copy"), v)
	var parts []Value
	switch own := v.(type) {
	case *value.Seq:
		parts = own.Items
	case *value.Map:
		parts = own.Values
	}
	if c := dataClassOf(v); c != nil {
		fields := m.library.NewMap()
		for _, f := range c.python.fields {
			m.library.Put(fields, Str(f.name), m.Attribute(call.Span, v, f.name))
		}
		if v, parts = fields, fields.Values; !withNames {
			v = value.NewTuple(parts...)
		}
	}
	for i := range parts {
		parts[i] = m.flatten(call, parts[i], withNames)
	}
	return v
}

func (m *machine) flattening(withNames bool) Value {
	return inert(func(c *value.Call) Value {
		if len(c.Args) != 1 || dataClassOf(c.Args[0].Value) == nil {
			return m.Opaque(c)
		}
		return m.flatten(c, c.Args[0].Value, withNames)
	})
}

func (m *machine) makeNamedTuple(c *class, fields []field) {
	c.python.fields, c.python.tuple = fields, &pylib.Record{Class: c}
	for _, f := range fields {
		c.python.tuple.Fields = append(c.python.tuple.Fields, f.name)
	}
}

// namedTuple is collections.namedtuple, and typing.NamedTuple as a function.
func (m *machine) namedTuple(call *value.Call) Value {
	name, named := call.Value(0, "typename").(Str)
	list := orNone(call.Value(1, "field_names"))
	if text, ok := list.(Str); ok {
		list = m.Invoke(call.Span, Str(strings.ReplaceAll(string(text), ",", " ")), "split")
	}
	names, known := m.library.Items(list)
	defaults, _ := m.library.Items(orNone(call.Value(-1, "defaults")))
	if !named || !known || len(call.Args) != 2+min(len(defaults), 1) {
		return &Unknown{}
	}
	fields := make([]field, len(names))
	for i, v := range names {
		if typed, ok := v.(*value.Seq); ok && len(typed.Items) == 2 {
			v = typed.Items[0]
		}
		text, ok := v.(Str)
		if fields[i] = plainField(string(text), nil); !ok {
			return &Unknown{}
		} else if j := i - len(names) + len(defaults); j >= 0 {
			fields[i].fallback = defaults[j]
		}
	}
	c := m.newPythonClass(&syntax.Class{Name: &syntax.Name{Name: string(name)}, Body: &syntax.Block{}}, nil)
	m.makeNamedTuple(c, fields)
	return c
}

func (m *machine) namedTupleMember(c *class, name string) Value {
	switch name {
	case "_fields":
		return m.library.Member(&value.Seq{Detail: c.python.tuple}, name)
	case "_make":
		return inert(func(call *value.Call) Value {
			if items, known := m.library.Items(orNone(call.Value(0, "iterable"))); known {
				return m.Apply(call.Span, c, items...)
			}
			return m.Opaque(call)
		})
	}
	return nil
}

// recordMember finds what the class of a named tuple defines, or returns nil.
func (m *machine) recordMember(tuple *value.Seq, c *value.Call) Value {
	record, _ := tuple.Detail.(*pylib.Record)
	if record == nil || record.Class == nil || slices.Contains(record.Fields, c.Name) {
		return nil
	}
	owner := record.Class.(*class)
	return m.bindMethod(attribute(owner.lineage, c.Name), tuple, owner, c)
}

// automatic is the value of enum.auto().
type automatic struct{}

func (automatic) TypeName() string { return "auto" }

// makeEnum turns the constants of a class into its members. One that repeats a value is another name for the first.
func (m *machine) makeEnum(c *class) {
	c.members = value.NewList()
	var last Value = Int(0)
	for _, n := range c.node.Body.Stmts {
		constant, ok := n.(*syntax.Assign)
		if !ok || !c.attributes.own(m.text(constant.Targets[0])).defined() || m.text(constant)[0] == '_' {
			continue
		}
		name := m.text(constant.Targets[0])
		v := c.attributes.own(name)
		if v.Get() != (automatic{}) {
			last = v.Get()
		} else if _, counts := last.(Int); counts && syntax.LastName(c.node.Parents[0]) != "StrEnum" {
			last = m.library.Binary(m.span(n), "+", last, Int(1))
		} else {
			last = &Unknown{}
		}
		member, found := m.findMember(c, "value", last).(*value.Instance)
		if !found {
			member = m.newPythonInstance(c)
			membersOf(member).declare("name").value, membersOf(member).declare("value").value = Str(name), last
			objectOf(member).open = c.open || attribute(c.lineage, "__init__") != nil
			c.members.Items = append(c.members.Items, member)
		}
		v.Set(member)
	}
}

// findMember finds one by its name or its value. It returns nil if there is none.
func (m *machine) findMember(c *class, part string, wanted Value) Value {
	for _, member := range c.members.Items {
		m.Spend(1)
		if same, known := m.library.Equal(membersOf(member.(*value.Instance)).own(part).Get(), wanted).(Bool); !known {
			return &Unknown{}
		} else if bool(same) || member == wanted {
			return member
		}
	}
	return nil
}

func (m *machine) enumMemberBy(c *class, call *value.Call, part string) Value {
	wanted := orNone(call.Value(0, ""))
	if member := m.findMember(c, part, wanted); member != nil {
		return member
	} else if part == "name" {
		m.Raise(call.Span, &value.Exception{Class: "KeyError", Args: []Value{wanted}})
	}
	message := m.library.Concat(m.python().Repr(call.Span, wanted), Str(" is not a valid "+c.ClassName()))
	m.Raise(call.Span, &value.Exception{Class: "ValueError", Args: []Value{message}})
	return nil
}

// enumMethod is a special method of an enumeration itself.
func (m *machine) enumMethod(c *class, name string) Value {
	switch name {
	case "__iter__":
		return inert(func(*value.Call) Value { return c.members })
	case "__len__":
		return inert(func(*value.Call) Value { return Int(len(c.members.Items)) })
	case "__getitem__":
		return inert(func(call *value.Call) Value { return m.enumMemberBy(c, call, "name") })
	}
	return nil
}

// rowOf calls a Row of names, as in Row("name", "age")("Ann", 3).
func (m *machine) rowOf(names *value.Seq, c *value.Call) Value {
	var fields []string
	for _, item := range names.Items {
		if name, ok := item.(Str); ok {
			fields = append(fields, string(name))
		}
	}
	if len(fields) != len(names.Items) || len(c.Positional()) != len(fields) {
		return m.Opaque(c)
	}
	return pylib.NewRow(fields, c.Positional())
}
