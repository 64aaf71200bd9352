package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// update is `x += y` and its kin: a call of that method if x has it, and otherwise x = x + y.
func (m *machine) update(n *syntax.Assign, env *scope) Value {
	old, store := m.readTarget(n.Targets[0], env)
	operand, at := m.eval(n.Value, env), m.span(n)
	switch r := old.(type) {
	case value.Symbolic:
	case value.Object:
		if !m.HoldsSpark(r) {
			m.Invoke(at, r, "add", operand) // an accumulator
			return None{}
		}
	case *value.Instance:
		if m.compiler.Defines(r, n.Op+"=") {
			return m.Invoke(at, r, n.Op+"=", operand)
		}
	}
	if m.library.Update(at, n.Op, old, operand) {
		return old
	}
	if strings.HasSuffix(n.Op, ":") { // as in xs ::= x
		old, operand = operand, old
	}
	c := m.newCall(n, n, n.Op, old)
	c.Args = []value.Arg{{Value: operand, Span: m.span(n.Value)}}
	store(m.operate(c, env))
	return None{}
}

// readTarget evaluates the parts of an assignment's target once. It returns what is there, and how to replace it.
func (m *machine) readTarget(target syntax.Node, env *scope) (old Value, store func(Value)) {
	switch t := syntax.Unparen(target).(type) {
	case *syntax.Name:
		return m.eval(t, env), func(v Value) { m.assign(t, v, env) }
	case *syntax.Select:
		receiver := m.eval(t.X, env)
		old = m.finish(m.selection(m.newCall(t, t.Name, t.Name.Name, receiver), t, env), env)
		return old, func(v Value) { m.setMember(m.span(t), receiver, t.Name.Name, v) }
	case *syntax.Call:
		callee := m.follow(t.Fn, env)
		switch callee.value.(type) {
		case *value.Builtin, *value.Function: // as in groups.getOrElseUpdate(k, Set()) += x
			return m.application(callee, t, nil, env).value, func(v Value) { m.Forget(m.span(t), v) }
		}
		c := m.newCall(t, t.Fn, "", nil)
		c.Args = m.evalArguments(nil, c, t.Args, env)
		key := tupled(c)
		return m.callFrom(callee.value, c, env), func(v Value) { m.setItem(m.span(t), callee.value, key, v) }
	}
	return m.eval(target, env), func(Value) {}
}

// yield is a for that yields, from one of its generators on.
func (m *machine) yield(n *syntax.For, clauses []syntax.Clause, source Value, env *scope) Value {
	first, rest := clauses[0], clauses[1:]
	next := slices.IndexFunc(rest, func(c syntax.Clause) bool { return c.Target != nil && !c.Define })
	nested := next >= 0
	if !nested {
		next = len(rest)
	}
	return m.scala().Yield(m.span(syntax.Unparen(first.X)), source, nested, func(item Value, emit func(Value)) {
		inner := m.newScope(env)
		if m.match(first.Target, item, inner) == Bool(false) {
			return
		}
		m.clauses(rest[:next], inner, func(env *scope) {
			if nested {
				emit(m.yield(n, rest[next:], m.eval(rest[next].X, env), env))
			} else {
				emit(m.eval(n.Body, env))
			}
		})
	})
}

// isEnumValue reports whether n is `val A, B = Value` in an Enumeration.
func isEnumValue(n *syntax.Assign, env *scope) bool {
	return env.self != nil && syntax.LastName(n.Value) == "Value" && slices.Contains(objectOf(env.self).ancestors, "Enumeration")
}

func (m *machine) defineEnumValues(n *syntax.Assign, env *scope) {
	all, next := env.local("values"), env.local("maxId")
	if all.value == nil {
		all.value, next.value = &value.Seq{Kind: value.Set, Class: "ValueSet"}, Int(0)
	}
	for _, target := range n.Targets {
		member := m.newInstance(objectOf(env.self).class)
		objectOf(member).ancestors = []string{"Value"}
		id, label := membersOf(member).declare("id"), membersOf(member).declare("toString")
		id.value, label.value = next.value, Str(m.text(target))
		if call, given := n.Value.(*syntax.Call); given {
			for _, arg := range call.Args {
				if v := m.eval(arg.Value, env); v.TypeName() == "Int" {
					id.value = v
				} else {
					label.value = v
				}
			}
		}
		next.value = m.library.Binary(m.span(n), "+", id.value, Int(1))
		m.match(target, member, env)
		if set, ok := all.value.(*value.Seq); ok {
			m.library.Add(set, member)
		}
	}
}

// enumerationMember finds withName and apply, or returns nil.
func (m *machine) enumerationMember(enumeration *value.Instance, name string) Value {
	field := map[string]string{"withName": "toString", "apply": "id"}[name]
	if field == "" || !m.compiler.Inherits(enumeration, "Enumeration") || !m.compiler.Defines(enumeration, "values") {
		return nil
	}
	return m.native(func(c *value.Call) Value {
		members, _ := m.library.Items(membersOf(enumeration).own("values").Get())
		for _, member := range members {
			if same := m.library.Equal(m.Invoke(c.Span, member, field), tupled(c)); same == Bool(true) {
				return member
			} else if same != Bool(false) {
				return &Unknown{}
			}
		}
		message := m.library.Concat(Str("No value found for '"), m.library.Text(c.Span, tupled(c)), Str("'"))
		if name == "apply" {
			message = m.library.Concat(Str("key not found: "), m.library.Text(c.Span, tupled(c)))
		}
		m.Raise(c.Span, &value.Exception{Class: "NoSuchElementException", Args: []Value{message}})
		return nil
	})
}
