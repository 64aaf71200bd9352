package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A compiler stands in for Scala's. It answers what the library and the evaluator ask about
// the program's classes, types and implicits, and reads the source only once for each.
type compiler struct {
	m *machine

	surveyed  bool
	implicits []implicitDefinition
	// conversions holds the text of each implicit def that takes an argument.
	conversions []string
	// untyped are the expressions of which nothing more than Any is expected.
	untyped map[syntax.Node]bool

	types     map[string]value.Type
	calls     map[syntax.Range]syntax.Node
	sums      map[syntax.Node]value.Type // as they were read in a function that an RDD was given
	widest    map[syntax.Node]string
	tailCalls map[*syntax.Func][]syntax.Node
}

func newScalaDialect(shared *stdlib.Library) value.Dialect {
	m := shared.Machine.(*machine)
	m.compiler = &compiler{
		m: m, untyped: map[syntax.Node]bool{}, types: map[string]value.Type{}, calls: map[syntax.Range]syntax.Node{},
		sums: map[syntax.Node]value.Type{}, widest: map[syntax.Node]string{}, tailCalls: map[*syntax.Func][]syntax.Node{},
	}
	return scalalib.New(shared, m.compiler)
}

func (m *machine) scala() *scalalib.Dialect { return m.library.Dialect.(*scalalib.Dialect) }

// survey reads the whole program, the first time that it is needed.
func (k *compiler) survey() {
	if k.surveyed {
		return
	}
	k.surveyed = true
	syntax.Walk(k.m.Tree, func(n syntax.Node) bool {
		k.noteImplicits(n)
		k.noteUntyped(n)
		return true
	})
}

func (k *compiler) ParseType(text string) value.Type {
	t, parsed := k.types[text]
	if !parsed {
		t = infer.Parse(text)
		k.types[text] = t
	}
	return t
}

func (k *compiler) Inherits(instance *value.Instance, class string) bool {
	o, own := instance.Members.(*object)
	return instance.Class == class || own && slices.Contains(o.ancestors, class)
}

func (k *compiler) Defines(instance *value.Instance, member string) bool {
	o, own := instance.Members.(*object)
	return own && o.members.own(member).defined()
}

func (k *compiler) Fields(instance *value.Instance) []Value {
	o, own := instance.Members.(*object)
	if !own || len(o.class.node.Params) == 0 || !slices.ContainsFunc(o.class.node.Params[0], func(p syntax.Param) bool { return p.Mutable }) {
		return instance.Fields
	}
	var fields []Value
	for _, param := range o.class.node.Params[0] {
		fields = append(fields, o.members.own(nameOf(param)).Get())
	}
	return fields
}

func (k *compiler) Thrown(instance *value.Instance) *value.Exception {
	if o, own := instance.Members.(*object); own {
		return o.thrown
	}
	return nil
}

func (k *compiler) SimpleName(instance *value.Instance) string {
	switch o, own := instance.Members.(*object); {
	case !own:
		return instance.Class
	case o.class.node.Keyword == "" || k.Inherits(instance, "Value") || o.class.env.call != nil:
		return "" // the compiler numbers a class that has no name or is in a method
	case o.class.node.Keyword == "object":
		return instance.Class + "$"
	}
	return instance.Class
}

// scalaInheritedMember finds what an instance has from its companion, from the compiler or from a library's class.
func (m *machine) scalaInheritedMember(instance *value.Instance, c *value.Call) Value {
	o := objectOf(instance)
	if v := o.members.own(classPrefix + c.Name); v != nil {
		return v.Get()
	}
	if companion := companionClass(instance); companion != nil {
		if v := m.constructorMember(companion, c.Name); v != nil {
			return v
		}
	}
	if instance.Case && len(o.class.node.Params) > 0 {
		switch params := o.class.node.Params[0]; c.Name {
		case "copy":
			return inert(func(call *value.Call) Value { return m.copyWith(instance, params, call) })
		case "productElementNames":
			names := value.NewList()
			for _, param := range params {
				names.Items = append(names.Items, Str(nameOf(param)))
			}
			return m.Invoke(c.Span, names, "iterator")
		}
	}
	if instance.Base != nil {
		c.Receiver = instance.Base
		return m.member(c)
	}
	if v := m.enumerationMember(instance, c.Name); v != nil {
		return v
	}
	return m.library.Member(instance, c.Name)
}

// companionClass is the class that has the name of an object, or nil.
func companionClass(instance *value.Instance) *class {
	if o := objectOf(instance); o.class != nil && o.class.node.Keyword == "object" {
		if v := o.class.env.find(classPrefix + instance.Class); v != nil {
			return v.Get().(*class)
		}
	}
	return nil
}

// constructorMember finds what the compiler gives the companion of a case class.
func (m *machine) constructorMember(c *class, name string) Value {
	switch name {
	case "apply":
		return c
	case "tupled", "curried":
		return m.scalaFunctionMember(m.constructor(c), name)
	case "unapply":
		return m.native(func(call *value.Call) Value {
			instance, known := call.Value(0, "").(*value.Instance)
			if !known {
				return &Unknown{}
			} else if fields := m.compiler.Fields(instance); len(fields) == 1 {
				return value.NewOption(fields[0])
			} else {
				return value.NewOption(value.NewTuple(fields...))
			}
		})
	}
	return nil
}

// constructor is a case class's apply, as a function.
func (m *machine) constructor(c *class) *value.Function {
	n := &syntax.Func{Params: c.node.Params}
	return &value.Function{Code: &function{node: n, lists: n.Params, run: func(call *value.Call) Value { return m.Call(c, call) }}}
}

// addConstructor lets the apply of a case class stand beside those that its companion defines.
func (m *machine) addConstructor(companion *value.Instance) {
	c, apply := companionClass(companion), membersOf(companion).own("apply")
	if c == nil || c.node.Keyword != "case class" || apply == nil || !apply.method {
		return
	}
	last := apply.value.(*value.Function).Code.(*function)
	for last.overload != nil {
		last = last.overload
	}
	last.overload = m.constructor(c).Code.(*function)
}

// copyWith is a case class's copy.
func (m *machine) copyWith(instance *value.Instance, fields []syntax.Param, call *value.Call) Value {
	values := slices.Clone(m.compiler.Fields(instance))
	for i, field := range fields[:min(len(fields), len(values))] {
		if v := call.Value(i, nameOf(field)); v != nil {
			values[i] = v
		}
	}
	return m.Apply(call.Span, objectOf(instance).class, values...)
}

// scalaUniversalMember finds what every value has.
func (m *machine) scalaUniversalMember(c *value.Call) Value {
	receiver := c.Receiver
	switch c.Name {
	case "asInstanceOf":
		return inert(func(c *value.Call) Value {
			typeName := strings.Join(c.TypeArgs, "")
			return m.scala().Cast(m.declaredIfUnknown(receiver, typeName), m.compiler.ParseType(typeName))
		})
	case "isInstanceOf":
		return inert(func(c *value.Call) Value { return m.scalaIsInstance(receiver, strings.Join(c.TypeArgs, "")) })
	case "getClass":
		return inert(func(c *value.Call) Value { return m.scala().ClassOf(receiver, m.compiler.typeOfReceiver(c.Span)) })
	}
	if v := m.threadlib.ScalaMember(c); v != nil && m.extension(c) == nil {
		return v
	}
	if v := m.scala().Universal(receiver, c.Name); v != nil {
		return v
	}
	switch r := receiver.(type) {
	case *class:
		return m.constructorMember(r, c.Name)
	case *value.Function, *value.Builtin:
		return m.scalaFunctionMember(r, c.Name)
	case value.Native, *value.Seq, *value.Map:
		if m.extension(c) == nil {
			return inert(func(c *value.Call) Value {
				defer m.scala().MayHaveChanged(receiver)
				return m.Opaque(c)
			})
		}
	}
	return nil
}
