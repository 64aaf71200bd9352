package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/threadlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (m *machine) evalBlock(n *syntax.Block, env *scope) Value {
	if m.language.blockScopes {
		env = m.newScope(env)
	}
	result, _ := m.statements(n.Stmts, env)
	return result
}

// statements runs a list of them, and returns the last one's value and the scope as it ends.
func (m *machine) statements(list []syntax.Node, env *scope) (Value, *scope) {
	if m.language.hoists && env.self == nil {
		m.hoist(list, env)
	}
	outer := m.statement
	var result Value = None{}
	for _, n := range list {
		m.statement = n
		if env.self == nil && redefines(n, env) {
			env = m.newScope(env) // as in the shell, where earlier functions keep the old value
		}
		if env.self == nil || !isHoisted(n) {
			result = m.eval(n, env)
			m.checkCalled(n, result)
			if name, ok := n.(*syntax.Name); ok && name.Name == "println" && m.language.bareCalls && len(list) > 1 {
				result = m.Apply(m.span(n), result) // alone in its braces, it is being passed on
			}
		}
		if m.Echoed[n] && m.HoldsSpark(result) {
			m.library.Text(m.span(n), result)
		}
	}
	m.statement = outer
	if !m.language.blocksHaveValues {
		return None{}, env
	}
	return result, env
}

func redefines(n syntax.Node, env *scope) bool {
	assign, ok := n.(*syntax.Assign)
	if !ok || assign.Keyword == "" || assign.Keyword == "lazy val" {
		return false
	}
	name, ok := assign.Targets[0].(*syntax.Name)
	return ok && env.own(name.Name) != nil
}

// isHoisted reports whether a Scala definition can be used before its place.
func isHoisted(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Func:
		return n.Name != nil
	case *syntax.Assign:
		return n.Keyword == "lazy val"
	}
	_, isClass := n.(*syntax.Class)
	return isClass
}

// hoist defines them last to first, so that of two with one name the first holds until the second is reached.
func (m *machine) hoist(list []syntax.Node, env *scope) {
	for _, n := range slices.Backward(list) {
		if isHoisted(n) {
			m.eval(n, env)
		}
	}
}

// runMain runs a Scala application's entry point, if it has one.
func (m *machine) runMain(top *scope) {
	var entries []*syntax.Name
	for _, n := range m.Tree.Stmts {
		switch n := n.(type) {
		case *syntax.Func:
			if n.Name != nil && n.Name.Name == "main" {
				entries = append(entries, n.Name)
			}
		case *syntax.Class:
			if c := (class{node: n}); n.Keyword == "object" && (c.defines("main") || m.inheritsMain(n, top)) {
				entries = append(entries, n.Name)
			}
		}
	}
	if len(entries) == 0 {
		return
	}
	first := entries[0]
	for _, other := range entries[1:] {
		m.Warn(m.span(other), vocab.Say("program.otherMain", vocab.Code(other.Name), vocab.Code(first.Name)))
	}
	m.statement, m.caller, m.ranMain = first, top, true
	main := m.reference(first, top)
	if object, ok := main.(*value.Instance); ok {
		main = m.member(m.newCall(first, first, "main", object))
	}
	if f, ok := main.(*value.Function); ok {
		m.Apply(m.span(first), f, []Value{m.Arguments()}[:min(1, len(f.Code.(*function).first()))]...)
	}
}

func (m *machine) inheritsMain(n *syntax.Class, top *scope) bool {
	return slices.ContainsFunc(n.Parents, func(parent syntax.Node) bool {
		if v := top.find(classPrefix + syntax.LastName(parent)); v != nil {
			base := v.Get().(*class)
			return base.defines("main") || slices.ContainsFunc(base.node.Parents, func(n syntax.Node) bool { return syntax.LastName(n) == "App" })
		}
		return syntax.LastName(parent) == "App"
	})
}

func (m *machine) evalAssign(n *syntax.Assign, env *scope) Value {
	if !m.language.blockScopes {
		m.checkBound(n, env)
	}
	switch {
	case n.Op != "":
		return m.language.update(m, n, env)
	case n.Value == nil && n.Keyword != "var":
		return None{}
	case isEnumValue(n, env):
		m.defineEnumValues(n, env)
		return None{}
	case n.Keyword == "lazy val":
		if name, ok := n.Targets[0].(*syntax.Name); ok {
			env.declare(name.Name).initial = func() Value { return m.named(m.declared(m.eval(n.Value, env), n.Type), name.Name) }
			return None{}
		}
	}
	var v Value
	for _, target := range n.Targets {
		if n.Value == nil { // var x: Int = _
			v = scalalib.Zero(m.compiler.ParseType(n.Type))
		} else if v == nil || m.language.blockScopes {
			v = m.declared(m.eval(n.Value, env), n.Type)
		}
		if n.Keyword == "" {
			m.assign(target, v, env)
			continue
		}
		m.scalaDestructure(target, v, env)
		if n.Keyword == "var" || n.Type != "" {
			m.declareVariables(n, target, env)
		}
	}
	if !m.language.blockScopes {
		return v
	}
	return None{}
}

func (m *machine) named(v Value, name string) Value {
	subject := v
	if instance, ok := v.(*value.Instance); ok && instance.Base != nil {
		subject = instance.Base
	}
	if nameable, ok := subject.(value.Nameable); ok && m.rehearsal == nil {
		nameable.Named(name)
	}
	return v
}

func (m *machine) store(to *variable, name string, v Value) {
	to.Set(m.named(m.declared(v, to.declared), name))
}

// assign stores v in a target that declares nothing.
func (m *machine) assign(target syntax.Node, v Value, env *scope) {
	switch t := syntax.Unparen(target).(type) {
	case *syntax.Name:
		to := env.find(t.Name)
		if !m.language.blockScopes || to == nil || to.method {
			to = env.local(t.Name)
		}
		if to.method {
			to = env.declare(t.Name)
		}
		m.store(to, t.Name, v)
	case *syntax.Select:
		m.setMember(m.span(t), m.eval(t.X, env), t.Name.Name, v)
	case *syntax.Index:
		m.assignIndex(t, v, env)
	case *syntax.Call:
		collection, keys := m.eval(t.Fn, env), value.NewTuple()
		for _, arg := range t.Args {
			keys.Items = append(keys.Items, m.eval(arg.Value, env))
		}
		if len(keys.Items) == 1 {
			m.setItem(m.span(t), collection, keys.Items[0], v)
		} else {
			m.setItem(m.span(t), collection, keys, v)
		}
	default:
		m.language.destructure(m, t, v, env)
	}
}

func (m *machine) setMember(at vocab.Span, receiver Value, name string, v Value) {
	if own := m.language.setMember; own != nil && own(m, at, receiver, name, v) {
		return
	}
	switch r := receiver.(type) {
	case *value.Instance:
		members := membersOf(r)
		if setter := members.own(name + "_="); setter != nil {
			m.Apply(at, setter.Get(), v)
			return
		}
		if existing := members.own(name); existing != nil && existing.method {
			members.declare(name)
		}
		m.store(members.local(name), name, v)
	case *class:
		m.store(r.attributes.local(name), name, v)
	case threadlib.Settable:
		r.Set(name, v)
	default:
		f, isFunction := v.(*value.Function)
		if class, ok := r.(*Unknown); ok && isFunction && isSparks(class.Library) && strings.HasSuffix(class.Library, ".RDD") {
			m.patched[name] = f
		} else {
			m.Forget(at, v)
		}
	}
}

func (m *machine) setItem(at vocab.Span, collection, key, v Value) {
	switch library := collection.(type) {
	case *Unknown:
		if update, ok := m.Host.Lookup(library.Library + ".update"); ok { // the environment, or the system properties
			m.Apply(at, update, key, v)
		}
	case *value.Instance, namespace:
		if m.Invoke(at, collection, "__setitem__", key, v) != nil || m.Invoke(at, collection, "update", key, v) != nil {
			return
		}
	}
	m.library.SetIndex(at, collection, key, v)
}

// updateObject is the new value after `x += y`, where x is one of Spark's objects.
func (m *machine) updateObject(n *syntax.Assign, old, operand Value, env *scope) Value {
	if _, isColumn := old.(value.Symbolic); !isColumn && !m.HoldsSpark(old) {
		m.Invoke(m.span(n), old, "add", operand) // an accumulator
		return old
	}
	c := m.newCall(n, n, n.Op, old)
	c.Args = []value.Arg{{Value: operand, Span: m.span(n.Value)}}
	return m.operate(c, env)
}

func (m *machine) evalDeclare(n *syntax.Declare, env *scope) Value {
	for _, target := range n.Targets {
		name, isName := target.(*syntax.Name)
		switch {
		case n.Keyword == "del":
			m.delete(target, env)
		case isName && n.Keyword == "global":
			env.link(name.Name, env.outermost().local(name.Name))
		case isName && n.Keyword == "nonlocal" && env.parent.find(name.Name) != nil:
			env.link(name.Name, env.parent.find(name.Name))
		}
	}
	return None{}
}

func (m *machine) evalJump(n *syntax.Jump, env *scope) Value {
	if n.Keyword == "throw" {
		m.raise(n, env)
	}
	v := m.eval(n.X, env)
	switch call := env.call; {
	case n.Keyword == "return" && call != nil && m.isRunning(call):
		panic(&jump{to: &call.target, value: v})
	case n.Keyword == "break" && m.loop != nil:
		panic(&jump{to: &m.loop.target, value: v})
	case n.Keyword == "continue" && m.loop != nil:
		panic(&jump{to: m.loop.next, value: v})
	case n.Keyword == "yield" && call != nil && call.yield != nil:
		call.yield(v)
	case n.Keyword == "yield from" && call != nil && call.yield != nil:
		m.Each(m.span(n), v, call.yield)
	default:
		m.fail(n, vocab.Say("program.misplaced", vocab.Code(n.Keyword)))
	}
	return &Unknown{}
}

func (m *machine) isRunning(call *activation) bool {
	for running := m.call; running != nil; running = running.caller {
		if running == call {
			return true
		}
	}
	return false
}
