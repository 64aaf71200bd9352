package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// enumMember makes one member of an enumeration, with the given fields.
func (m *machine) enumMember(c *class, fields map[string]Value) Value {
	member := m.newInstance(c)
	objectOf(member).open = true
	for name, v := range fields {
		membersOf(member).declare(name).value = v
	}
	return member
}

// isEnumValue reports whether n is `val A, B = Value` in a Scala Enumeration.
func isEnumValue(n *syntax.Assign, env *scope) bool {
	return env.self != nil && syntax.LastName(n.Value) == "Value" && slices.Contains(objectOf(env.self).ancestors, "Enumeration")
}

func (m *machine) defineEnumValues(n *syntax.Assign, env *scope) {
	all := env.local("values")
	if all.value == nil {
		all.value = value.NewList()
	}
	list, ok := all.value.(*value.Seq)
	for _, target := range n.Targets {
		fields := map[string]Value{"toString": Str(m.text(target))}
		if call, given := n.Value.(*syntax.Call); given && len(call.Args) > 0 {
			if label, isText := m.eval(call.Args[len(call.Args)-1].Value, env).(Str); isText {
				fields["toString"] = label
			}
		}
		member := m.enumMember(objectOf(env.self).class, fields)
		if m.match(target, member, env); ok {
			list.Items = append(list.Items, member)
		}
	}
}
