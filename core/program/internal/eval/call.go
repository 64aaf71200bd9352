package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// takesRDDs are the operators whose leading arguments are RDDs.
var takesRDDs = strings.Fields(`join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith union intersection
	subtract subtractByKey cartesian zip zipPartitions`)

func (m *machine) evalArguments(callee Value, c *value.Call, args []syntax.Arg, env *scope) []value.Arg {
	evaluated := make([]value.Arg, 0, len(args))
	for i, arg := range args {
		if star, ok := arg.Value.(*syntax.Star); ok {
			evaluated = append(evaluated, m.spread(star, env)...)
			continue
		}
		one := value.Arg{Span: m.span(arg.Value)}
		if arg.Name != nil {
			one.Name = arg.Name.Name
		}
		if lambda, ok := syntax.Unparen(arg.Value).(*syntax.Func); ok {
			one.Partial = lambda.Cases
		}
		if byName(callee, i, one.Name, len(args)) {
			one.Value = m.closure(&syntax.Func{Range: arg.Value.Where(), Body: arg.Value}, env)
		} else {
			one.Value = m.argument(arg.Value, env, useOfArgument(c, i))
		}
		if c.Name == "print" {
			m.checkCalled(arg.Value, one.Value)
		}
		evaluated = append(evaluated, one)
	}
	return evaluated
}

func useOfArgument(c *value.Call, position int) use {
	switch _, ofSpark := c.Receiver.(value.Object); {
	case !ofSpark:
		return asAnything
	case position == 0 && slices.Contains(takesRDDs, c.Name):
		return asRDD
	}
	return asArgument
}

// argument evaluates one argument. Scala's `paths.map(sc.textFile)` passes a method and does not call it.
func (m *machine) argument(n syntax.Node, env *scope, used use) Value {
	if _, ok := n.(*syntax.Select); !ok || !m.language.bareCalls {
		return m.operand(n, env, used)
	}
	m.enter(n)
	l := m.follow(n, env)
	m.nesting--
	if method, ok := l.value.(*value.Builtin); ok && method.TakesArguments {
		return m.native(func(c *value.Call) Value {
			c.Name, c.Receiver, c.NameSpan = l.call.Name, l.call.Receiver, l.call.NameSpan
			return m.Call(method, c)
		})
	}
	return m.finish(l, env)
}

// spread evaluates *xs, **kwargs or xs: _*.
func (m *machine) spread(star *syntax.Star, env *scope) []value.Arg {
	v, at := m.eval(star.X, env), m.span(star)
	var args []value.Arg
	if dict, ok := v.(*value.Map); ok && star.Double {
		for i, key := range dict.Keys {
			name, _ := key.(Str)
			args = append(args, value.Arg{Name: string(name), Value: dict.Values[i], Span: at})
		}
		return args
	}
	if unknown, ok := v.(*Unknown); ok && star.Double {
		if guessed, ok := unknown.Guess.(*value.Map); ok {
			for _, key := range guessed.Keys {
				name, _ := key.(Str)
				args = append(args, value.Arg{Name: string(name), Value: m.library.Index(at, v, key), Span: at})
			}
		}
	}
	items, known := m.library.Items(v)
	if known && !star.Double {
		for _, item := range items {
			args = append(args, value.Arg{Value: item, Span: at, Spread: v})
		}
		return args
	}
	return append(args, value.Arg{Name: value.UnknownRest, Value: v, Span: at})
}

func (m *machine) Apply(at vocab.Span, callee Value, args ...Value) Value {
	// This runs for each row, and a value.Call would take most of the time of a small function.
	if f, ok := callee.(*value.Function); ok && at.Line > 0 && f.Code.(*function).takesInOrder(len(args)) {
		m.startCall()
		return m.endCall(m.callInOrder(f.Code.(*function), at, args))
	}
	return m.Call(callee, m.plainCall(at, "", nil, args))
}

func (m *machine) plainCall(at vocab.Span, name string, receiver Value, args []Value) *value.Call {
	if at.Line == 0 {
		at = m.span(m.statement)
	}
	c := &value.Call{Runtime: m, Name: name, Receiver: receiver, Span: at, NameSpan: at, Args: make([]value.Arg, len(args))}
	for i, arg := range args {
		c.Args[i] = value.Arg{Value: arg, Span: at}
	}
	return c
}

func (m *machine) Invoke(at vocab.Span, receiver Value, member string, args ...Value) Value {
	c := m.plainCall(at, member, value.Current(receiver), args)
	switch found := m.member(c).(type) {
	case nil:
		return nil
	case *value.Function, *value.Builtin:
		return m.Call(found, c)
	default:
		return value.Current(found)
	}
}

func (m *machine) Call(callee Value, c *value.Call) Value {
	m.startCall()
	return m.endCall(m.callAny(value.Current(callee), c))
}

func (m *machine) startCall() {
	m.Spend(1)
	m.enter(m.statement)
}

func (m *machine) endCall(result Value) Value {
	if m.nesting--; value.IsUnknown(result) {
		m.lastUnknown = result
	}
	return value.Current(result)
}

func (m *machine) callAny(callee Value, c *value.Call) Value {
	switch f := callee.(type) {
	case *value.Function:
		return m.callFunction(f.Code.(*function), c)
	case *value.Builtin:
		return m.callBuiltin(f, c)
	case *class:
		return m.language.instantiate(m, f, c)
	case value.Object, *value.Instance:
		named := *c
		named.Name, named.Receiver = "apply", f
		if _, own := f.(*value.Instance); own {
			named.Name = m.language.callMethod
		}
		if method := m.member(&named); method != nil {
			return m.Call(method, c)
		}
	case *Unknown:
		if len(c.Args) == 1 {
			if argument := m.onArguments(c.Span, f, "apply", c.Args[0].Value); argument != nil {
				return argument
			}
		}
		if strings.HasSuffix(f.Library, "Breaks") {
			return f
		}
		m.nameMLlib(c, f.Library)
		result := m.Opaque(c)
		if unknown, ok := result.(*Unknown); ok {
			unknown.Why = cmp.Or(f.Why, unknown.Why)
		}
		return result
	case *value.Seq:
		if pylib.IsRow(f) {
			return m.rowOf(f, c)
		}
	}
	if m.language.callsIndex && !isData(callee) && !value.IsUnknown(callee) && callee.TypeName() != "RDD" {
		if result := m.Invoke(c.Span, callee, "apply", c.Positional()...); result != nil {
			return result
		}
	}
	if !m.language.callsIndex || len(c.Args) == 0 || !isData(callee) && callee.TypeName() != "Range" {
		ofRDD := c.Receiver != nil && c.Receiver.TypeName() == "RDD" // as in Scala's getNumPartitions()
		if callee.TypeName() == "RDD" || (isData(callee) || callee == None{} && m.rehearsal == nil) && (!m.language.callsIndex || ofRDD) {
			m.reject(c, callee, true, vocab.Say("program.notFunction", vocab.Code(callee.TypeName())))
		}
		return m.Opaque(c)
	}
	if len(c.Args) > 1 {
		return m.index(c.Span, callee, value.NewTuple(c.Positional()...))
	}
	return m.index(c.Span, callee, c.Args[0].Value)
}

func (m *machine) callBuiltin(f *value.Builtin, c *value.Call) Value {
	if c.Name == "" {
		c.Name = f.Name
	}
	if !f.TakesUnknowns && slices.ContainsFunc(c.Args, func(arg value.Arg) bool { return arg.Name == value.UnknownRest }) {
		m.Forget(c.NameSpan, c.Receiver)
		return m.Opaque(c)
	}
	if f.Inert {
		m.checkIterated(f, c)
		return orNone(f.Run(c))
	}
	for i, arg := range c.Args {
		c.Args[i].Value = m.forHost(arg.Value, true)
	}
	m.touch()
	for _, arg := range c.Args {
		if c.Receiver != nil && c.Receiver.TypeName() == "RDD" {
			m.checkShipped(arg.Value)
			m.checkSerializable(arg.Value)
		}
	}
	return m.noteRows(c, orNone(f.Run(c)))
}

// forHost is a value as the host expects it: with generators run, and instances as their bases.
func (m *machine) forHost(v Value, outermost bool) Value {
	v = m.library.Force(v)
	if instance, ok := v.(*value.Instance); ok && instance.Base != nil {
		return instance.Base
	}
	if seq, ok := v.(*value.Seq); ok && outermost && m.HoldsSpark(seq) {
		items := make([]Value, len(seq.Items))
		for i, item := range seq.Items {
			items[i] = m.forHost(item, false)
		}
		return &value.Seq{Kind: seq.Kind, Items: items}
	}
	return v
}

func orNone(v Value) Value {
	if v == nil {
		return None{}
	}
	return v
}
