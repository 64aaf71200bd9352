package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A link is the value of the start of a chain such as a.b(c).d, and how it was reached.
type link struct {
	value Value
	// call says which name gave the value, and on what receiver. It is nil after an application.
	call *value.Call
	// method is set if Scala calls the value even without parentheses.
	method bool
}

// evalChain evaluates names, selections and calls. It loops, since a chain may be very long.
func (m *machine) evalChain(n syntax.Node, env *scope) Value {
	return m.asValue(m.finish(m.follow(n, env), env))
}

// reference evaluates n, but leaves a method uncalled.
func (m *machine) reference(n syntax.Node, env *scope) Value { return m.follow(n, env).value }

func (m *machine) follow(n syntax.Node, env *scope) link {
	steps := make([]syntax.Node, 0, 8)
	for inner := before(n); inner != nil; n, inner = inner, before(inner) {
		steps = append(steps, n)
	}
	slices.Reverse(steps)
	var current link
	if name, ok := n.(*syntax.Name); ok {
		if current = m.name(name, env, m.useOfStart(steps)); current.call == nil && isApplied(steps) && !isData(current.value) {
			current.call = m.newCall(name, name, name.Name, nil)
		}
	} else {
		current.value = m.eval(n, env)
	}
	for i := 0; i < len(steps); i++ {
		m.Spend(1)
		switch step := steps[i].(type) {
		case *syntax.Select:
			current = m.selection(m.newCall(step, step.Name, step.Name.Name, m.finish(current, env)), step, env)
		case *syntax.TypeApply:
			if current.call != nil {
				current.call.TypeArgs, current.call.Span = step.Types, m.span(step)
			}
		case *syntax.Call:
			implicits := implicitList(current.value, steps[i+1:])
			if current = m.application(current, step, implicits, env); implicits != nil {
				i++
			}
		}
	}
	return current
}

// implicitList is the next step of a chain, if that gives the callee its implicit arguments.
func implicitList(callee Value, rest []syntax.Node) *syntax.Call {
	if len(rest) == 0 || !takesImplicits(callee) {
		return nil
	}
	list, _ := rest[0].(*syntax.Call)
	return list
}

func takesImplicits(callee Value) bool {
	switch f := callee.(type) {
	case *value.Builtin:
		return f.TakesImplicits
	case *value.Function:
		lists := f.Code.(*function).lists
		return len(lists) == 2 && isImplicit(lists[1])
	}
	return false
}

// before is the part of a chain that comes before its last step, or nil if n is no step.
func before(n syntax.Node) syntax.Node {
	switch n := n.(type) {
	case *syntax.Select:
		return n.X
	case *syntax.Call:
		return n.Fn
	case *syntax.TypeApply:
		return n.X
	}
	return nil
}

// isApplied reports whether the start of a chain is called.
func isApplied(steps []syntax.Node) bool {
	if len(steps) == 0 {
		return false
	}
	_, selects := steps[0].(*syntax.Select)
	return !selects
}

func (m *machine) useOfStart(steps []syntax.Node) use {
	if len(steps) == 0 {
		return asAnything
	} else if first, ok := steps[0].(*syntax.Select); ok {
		return rddIf(m.Host.IsOperator(first.Name.Name))
	}
	return asFunction
}

func (m *machine) newCall(whole, nameNode syntax.Node, name string, receiver Value) *value.Call {
	return &value.Call{Runtime: m, Name: name, Receiver: receiver, Span: m.span(whole), NameSpan: m.span(nameNode)}
}

func (m *machine) name(n *syntax.Name, env *scope, used use) link {
	if v := env.find(n.Name); v != nil {
		found := link{value: v.Get(), method: v.method}
		if v.method {
			found.call = m.newCall(n, n, n.Name, nil)
		}
		return found
	}
	v := m.resolve(n, env)
	if v == nil {
		v = m.undefined(n, env, used)
	}
	return link{v, m.newCall(n, n, n.Name, nil), true}
}

func isData(v Value) bool {
	switch v.(type) {
	case Int, value.Long, value.Char, value.Float, Str, Bool, *value.Seq, *value.Map:
		return true
	}
	return false
}

// operand evaluates n, which may be a name that the snippet never defines.
func (m *machine) operand(n syntax.Node, env *scope, used use) Value {
	if name, ok := n.(*syntax.Name); ok && used != asAnything {
		return m.finish(m.name(name, env, used), env)
	}
	return m.eval(n, env)
}

func (m *machine) selection(c *value.Call, n *syntax.Select, env *scope) link {
	// A companion such as ArrayBuffer is both a function and a module.
	if builtin, ok := c.Receiver.(*value.Builtin); ok && builtin.Name != "" {
		if v := m.global(builtin.Name + "." + c.Name); v != nil {
			return link{v, c, true}
		}
		if !m.language.bareCalls && c.Name != "__name__" { // as in str.split
			return link{value: m.unbound(c.Name), call: c}
		}
	}
	m.checkOperatorReceiver(c, n)
	c.Receiver = m.adopt(c, n)
	method := true
	if instance, ok := c.Receiver.(*value.Instance); ok {
		if v := membersOf(instance).own(c.Name); v != nil {
			method = v.method
		}
	} else if value.KindOf(c.Receiver) == value.Tuple && strings.HasPrefix(n.Name.Name, "_") {
		method = false
	}
	return link{m.mustMember(c, env), c, method}
}

// finish gives the value of a link that no argument list follows.
func (m *machine) finish(l link, env *scope) Value {
	if !m.language.bareCalls || !l.method {
		return value.Current(l.value)
	}
	switch f := l.value.(type) {
	case *value.Builtin:
		if !f.NeedsArguments {
			return m.callFrom(f, l.call, env)
		}
	case *value.Function:
		if f.Code.(*function).callableBare() {
			return m.callFrom(f, l.call, env)
		}
	}
	return value.Current(l.value)
}

func (m *machine) application(callee link, n, implicits *syntax.Call, env *scope) link {
	if f, ok := callee.value.(*value.Function); ok && callee.method && f.Code.(*function).parameterless() {
		callee = link{value: m.finish(callee, env)}
	}
	c := callee.call
	if c == nil {
		c = m.newCall(n, n.Fn, "", nil)
	}
	c.Span = m.span(n)
	c.Args = m.evalArguments(callee.value, c, n.Args, env)
	if c.Implicits = nil; implicits != nil {
		c.Implicits = m.evalArguments(nil, c, implicits.Args, env)
	}
	if m.isTailCall(n, callee.value) {
		return link{value: tailCall{c}}
	}
	result := m.callFrom(callee.value, c, env)
	if _, curried := result.(*value.Builtin); curried && m.language.bareCalls {
		next := *c // the next list belongs to the same operator
		return link{value: result, call: &next}
	}
	return link{value: result}
}

// callFrom calls f, and supplies from env any implicit arguments that it then lacks.
func (m *machine) callFrom(f Value, c *value.Call, env *scope) Value {
	outer := m.caller
	m.caller = env
	result := m.Call(f, c)
	m.caller = outer
	return value.Current(result)
}
