package eval

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// member finds c.Name on c.Receiver, or returns nil.
func (m *machine) member(c *value.Call) Value {
	switch r := c.Receiver.(type) {
	case value.Object:
		if f := m.patched[c.Name]; f != nil && r.TypeName() == "RDD" {
			return boundTo(f, r)
		}
		return m.hostMember(r, c)
	case *value.Instance:
		if r.Members != nil {
			return m.instanceMember(r, c)
		}
	case *value.Seq:
		if v := m.recordMember(r, c); v != nil {
			return v
		}
	case *class:
		return m.classMember(r, c)
	case namespace:
		return m.namespaceMember(r, c.Name)
	case *super:
		return m.superMember(r, c)
	case *value.Function:
		if m.compiler != nil {
			return m.scalaFunctionMember(r, c.Name)
		} else if c.Name == "__name__" {
			return Str(cmp.Or(r.Name, "<lambda>"))
		}
	case *Unknown:
		if r.Library != "" && !strings.HasPrefix(c.Name, "__") {
			if v := m.global(r.Library + "." + c.Name); v != nil || c.Name != "toInt" && c.Name != "getOrElse" {
				return m.imported(r.Library + "." + c.Name)
			}
		}
		if v := m.onArguments(c.Span, r, c.Name, nil); v != nil {
			return v
		}
	}
	return m.library.Member(c.Receiver, c.Name)
}

func (m *machine) hostMember(object value.Object, c *value.Call) Value {
	m.keepInDriver(c)
	inert, ok := object.(value.Inert)
	if !ok || !inert.Inert(c.Name) {
		m.touch()
		return m.noteRows(c, object.Member(c))
	}
	member := object.Member(c)
	if method, ok := member.(*value.Builtin); ok {
		quiet := *method
		quiet.Inert = true
		return &quiet
	}
	return member
}

// mustMember finds a member, and fails if the receiver is known not to have it.
func (m *machine) mustMember(c *value.Call, env *scope) Value {
	if (c.Name == "isInstanceOf" || c.Name == "asInstanceOf") && m.language.typed { // which no class can override
		return m.language.universalMember(m, c)
	}
	if v := m.parallelOrMonitor(c); v != nil {
		return v
	}
	if v := m.member(c); v != nil {
		return v
	}
	if v := m.language.universalMember(m, c); v != nil {
		return v
	}
	if v := m.extension(c); v != nil {
		return v
	}
	var names []string
	switch r := c.Receiver.(type) {
	case value.Object:
		if listed, ok := r.(value.Listed); ok {
			names = listed.MemberNames()
		}
	case *value.Instance:
		if objectOf(r).open || r.Members == nil {
			return m.opaqueMember()
		}
		names = m.memberNames(r)
	default:
		return m.opaqueMember()
	}
	name, owner := vocab.Code(c.Name), vocab.Code(c.Receiver.TypeName())
	if meant := spelling.Nearest(c.Name, names); meant != "" {
		m.reject(c, c.Receiver, false, vocab.Say("program.noMember.near", owner, name, vocab.Code(meant)))
	}
	if m.mayBeImported(strings.ToLower(c.Name), env) && m.language.typed {
		return m.opaqueMember() // an implicit conversion may add it
	}
	m.reject(c, c.Receiver, false, vocab.Say("program.noMember", owner, name))
	return nil
}

// reject ends the run for a value that cannot be called or lacks a member, unless the language throws for that.
func (m *machine) reject(c *value.Call, v Value, called bool, explanation vocab.Message) {
	if throw := m.language.reject; throw != nil {
		throw(m, c, v, called, explanation)
	}
	c.Fail(explanation)
}

func (m *machine) opaqueMember() Value {
	if !m.language.bareCalls {
		return &Unknown{}
	}
	return inert(m.Opaque)
}

func inert(run func(c *value.Call) Value) *value.Builtin {
	return &value.Builtin{Inert: true, Run: run}
}

// extension finds a method that an implicit class adds: one with a single parameter that defines it.
func (m *machine) extension(c *value.Call) Value {
	m.Spend(len(m.classes) / 4)
	for _, candidate := range m.classes {
		params := candidate.node.Params
		if len(params) > 0 && len(params[0]) == 1 && candidate.defines(c.Name) && m.compiler.convertsTo(candidate.node) && m.scalaIsInstance(c.Receiver, params[0][0].Type) != Bool(false) {
			wrapped := *c
			wrapped.Receiver = m.language.instantiate(m, candidate, m.plainCall(c.Span, "", nil, []Value{c.Receiver}))
			return m.member(&wrapped)
		}
	}
	return nil
}

func (m *machine) Describe(at vocab.Span, v Value) (string, bool) {
	if instance, ok := v.(*value.Instance); ok && instance.Members != nil {
		for _, method := range []string{"toString", "__str__", "__repr__"} {
			if text, ok := m.Invoke(at, v, method).(Str); ok {
				return string(text), true
			}
		}
	}
	printable, ok := v.(value.Printable)
	if !ok {
		return "", false
	}
	if m.language.buildsRDDsLate && v.TypeName() == "RDD" {
		m.touch() // PySpark builds the JVM's RDD to show it
	}
	c := m.plainCall(at, "toString", v, nil)
	m.keepInDriver(c)
	text := printable.Print(c)
	return text, !strings.Contains(text, value.Mark)
}
