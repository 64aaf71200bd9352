package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (k *compiler) IfDefined(at vocab.Span, f, arg Value, then func(result Value)) {
	m := k.m
	skip := func() Value { return None{} }
	switch f := value.Current(f).(type) {
	case *value.Function:
		code := f.Code.(*function)
		if code.partial != nil {
			code.partial(arg, then)
			return
		} else if code.node.Cases {
			m.casesThen(code.node.Body.(*syntax.Match).Cases, arg, code.env, func(arm syntax.Case, env *scope) Value {
				then(m.widenArm(code.node.Body, m.eval(arm.Body, env), env))
				return None{}
			}, skip)
			return
		}
	case *value.Map, *value.Seq:
		m.Each(at, m.Invoke(at, f, "lift", arg), then)
		return
	}
	then(m.Apply(at, f, arg))
}

// partial makes a partial function whose body is Go.
func (m *machine) partial(ifDefined func(arg Value, then func(Value))) Value {
	f := m.native(func(c *value.Call) Value {
		result := m.Variable(nil)
		if ifDefined(tupled(c), result.Set); result.Get() == nil {
			m.Raise(c.Span, m.scala().MatchError(tupled(c)))
		}
		return result.Get()
	})
	f.Code.(*function).partial = ifDefined
	return f
}

// tupled is a call's one argument, or a tuple of them all.
func tupled(c *value.Call) Value {
	if len(c.Args) == 1 {
		return c.Args[0].Value
	}
	return value.NewTuple(c.Positional()...)
}

// lifted is the Option of f(arg).
func (m *machine) lifted(at vocab.Span, f, arg Value) Value {
	result := m.Variable(value.NewOption())
	m.compiler.IfDefined(at, f, arg, func(v Value) { result.Set(value.NewOption(v)) })
	return result.Get()
}

// scalaFunctionMember finds a method of a function, or returns nil.
func (m *machine) scalaFunctionMember(f Value, name string) Value {
	// combining makes a method that takes another function, and gives a third.
	combining := func(combine func(at vocab.Span, g, arg Value, then func(Value))) Value {
		return inert(func(c *value.Call) Value {
			at, g := c.Span, orNone(c.Value(0, ""))
			return m.partial(func(arg Value, then func(Value)) { combine(at, g, arg, then) })
		})
	}
	switch name {
	case "apply":
		return f
	case "tupled":
		return m.native(func(c *value.Call) Value {
			items, known := m.library.Items(tupled(c))
			if !known {
				c.Args = []value.Arg{{Name: value.UnknownRest, Value: &Unknown{}}}
				return m.Call(f, c)
			}
			return m.Apply(c.Span, f, items...)
		})
	case "curried":
		if own, ok := f.(*value.Function); ok {
			return m.curried(f, nil, len(own.Code.(*function).first()))
		}
	case "andThen":
		return combining(func(at vocab.Span, g, arg Value, then func(Value)) {
			m.compiler.IfDefined(at, f, arg, func(v Value) { then(m.Apply(at, g, v)) })
		})
	case "compose":
		return combining(func(at vocab.Span, g, arg Value, then func(Value)) { then(m.Apply(at, f, m.Apply(at, g, arg))) })
	case "orElse":
		return combining(func(at vocab.Span, g, arg Value, then func(Value)) {
			first := m.lifted(at, f, arg)
			m.Each(at, first, then)
			m.When(at, m.library.Equal(first, value.NewOption()), func() Value { m.compiler.IfDefined(at, g, arg, then); return None{} }, func() Value { return None{} })
		})
	case "lift":
		return m.native(func(c *value.Call) Value { return m.lifted(c.Span, f, tupled(c)) })
	case "isDefinedAt":
		return m.native(func(c *value.Call) Value { return m.isDefinedAt(c.Span, f, tupled(c)) })
	case "applyOrElse":
		return inert(func(c *value.Call) Value {
			arg, fallback := orNone(c.Value(0, "")), orNone(c.Value(1, ""))
			return m.When(c.Span, m.isDefinedAt(c.Span, f, arg), func() Value { return m.Apply(c.Span, f, arg) }, func() Value { return m.Apply(c.Span, fallback, arg) })
		})
	}
	return nil
}

// isDefinedAt tries the patterns and guards of cases, and runs none of their bodies.
func (m *machine) isDefinedAt(at vocab.Span, f, arg Value) Value {
	if own, ok := f.(*value.Function); ok && own.Code.(*function).node.Cases {
		code := own.Code.(*function)
		return m.casesThen(code.node.Body.(*syntax.Match).Cases, arg, code.env, func(syntax.Case, *scope) Value { return Bool(true) }, func() Value { return Bool(false) })
	} else if !ok || own.Code.(*function).partial == nil {
		return Bool(true)
	}
	return m.library.Unary("!", m.library.Equal(m.lifted(at, f, arg), value.NewOption()))
}

func (m *machine) curried(f Value, given []Value, count int) Value {
	return m.native(func(c *value.Call) Value {
		args := append(slices.Clip(given), tupled(c))
		if len(args) < count {
			return m.curried(f, args, count)
		}
		return m.Apply(c.Span, f, args...)
	})
}

// The compiler turns a def that calls itself last into a loop. Here that begins only at a depth,
// so that the rounds of a shallow recursion can still be counted for an assumption.
const loopingDepth = 50

// A tailCall is the result of a def that has to be run again, with other arguments.
type tailCall struct{ *value.Call }

func (tailCall) TypeName() string { return "call" }

// isTailCall reports whether a call is the last thing that the running def does, and is to itself.
func (m *machine) isTailCall(n *syntax.Call, callee Value) bool {
	running := m.call
	f, isFunction := callee.(*value.Function)
	if m.compiler == nil || running == nil || running.depth < loopingDepth || running.rehearsal != m.rehearsal || !isFunction {
		return false
	}
	code := f.Code.(*function)
	if code.node != running.function.node || code.env != running.function.env || len(code.node.Params) != 1 || code.overload != nil {
		return false
	}
	last, listed := m.compiler.tailCalls[code.node]
	if !listed {
		last = lastSteps(code.node.Body)
		m.compiler.tailCalls[code.node] = last
	}
	return slices.Contains(last, syntax.Node(n))
}

func lastSteps(n syntax.Node) (last []syntax.Node) {
	if _, isTry := n.(*syntax.Try); isTry || len(armsOf(n)) == 0 {
		return []syntax.Node{n}
	}
	for _, arm := range armsOf(n) {
		last = append(last, lastSteps(arm)...)
	}
	return last
}
