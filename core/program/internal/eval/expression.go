package eval

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// eval evaluates an expression or runs a statement. A nil node gives None.
func (m *machine) eval(n syntax.Node, env *scope) Value {
	if n == nil {
		return None{}
	}
	m.Spend(1)
	m.enter(n)
	v := m.dispatch(n, env)
	m.nesting--
	return value.Current(v)
}

// enter goes one level deeper. The caller comes back up with m.nesting--.
func (m *machine) enter(n syntax.Node) {
	if m.nesting++; m.nesting > MaxNesting {
		m.fail(n, vocab.Say("program.limit.nesting", vocab.Number(MaxNesting)))
	}
}

func (m *machine) dispatch(n syntax.Node, env *scope) Value {
	switch n := n.(type) {
	case *syntax.Name, *syntax.Select, *syntax.Call, *syntax.TypeApply:
		return m.evalChain(n, env)
	case *syntax.Literal:
		if name, ok := n.Value.(syntax.Symbol); ok {
			return m.Host.Frames().Symbol(m.span(n), string(name))
		}
		return m.library.Literal(n.Value)
	case *syntax.Paren:
		return m.eval(n.X, env)
	case *syntax.Pin:
		return m.eval(n.X, env)
	case *syntax.Typed:
		return m.declared(m.eval(n.X, env), n.Type)
	case *syntax.Interpolation:
		return m.evalInterpolation(n, env)
	case *syntax.Index:
		return m.evalIndex(n, env)
	case *syntax.Unary:
		return m.evalUnary(n, env)
	case *syntax.Binary:
		return m.evalBinary(n, env)
	case *syntax.Compare:
		return m.evalCompare(n, env)
	case *syntax.Collection:
		return m.evalCollection(n, env)
	case *syntax.Func:
		return m.language.defineFunction(m, n, env)
	case *syntax.New:
		return m.evalNew(n, env)
	case *syntax.Assign:
		return m.evalAssign(n, env)
	case *syntax.Block:
		return m.evalBlock(n, env)
	case *syntax.If:
		return m.widenArm(n, m.branch(n, m.eval(n.Cond, env), env), env)
	case *syntax.While:
		return m.evalWhile(n, env)
	case *syntax.For:
		return m.evalFor(n, env)
	case *syntax.Match:
		return m.widenArm(n, m.evalMatch(n, env), env)
	case *syntax.Try:
		return m.widenArm(n, m.evalTry(n, env), env)
	case *syntax.With:
		return m.evalWith(n.Items, n.Body, env)
	case *syntax.Jump:
		return m.evalJump(n, env)
	case *syntax.Declare:
		return m.evalDeclare(n, env)
	case *syntax.Class:
		m.language.defineClass(m, n, env)
		return None{}
	case *syntax.Import:
		return m.evalImport(n, env)
	case *syntax.Script:
		return m.runScript(n)
	}
	return &Unknown{}
}

func (m *machine) evalInterpolation(n *syntax.Interpolation, env *scope) Value {
	parts := make([]Value, len(n.Parts))
	for i, part := range n.Parts {
		if parts[i] = Str(part.Text); part.X != nil {
			parts[i] = m.library.Format(m.span(part.X), m.eval(part.X, env), part.Format)
		}
	}
	if n.Prefix == "$" {
		return m.Host.Frames().Column(m.newCall(n, n, "col", nil), m.library.Concat(parts...))
	}
	return m.library.Concat(parts...)
}

func (m *machine) evalIndex(n *syntax.Index, env *scope) Value {
	collection, at := m.eval(n.X, env), m.span(n)
	slice, isSlice := n.Index.(*syntax.Slice)
	if !isSlice {
		return m.index(at, collection, m.eval(n.Index, env))
	}
	low, high, step := m.eval(slice.Low, env), m.eval(slice.High, env), m.eval(slice.Step, env)
	if rest := m.onArguments(at, collection, "drop", low); rest != nil && slice.Step == nil {
		return rest
	}
	m.rejectRDD(at, collection)
	return m.library.Slice(at, collection, low, high, step)
}

func (m *machine) index(at vocab.Span, collection, key Value) Value {
	if argument := m.onArguments(at, collection, "apply", key); argument != nil {
		return argument
	}
	m.rejectRDD(at, collection)
	switch c := collection.(type) {
	case value.Object, namespace:
		if item := m.Invoke(at, c, "__getitem__", key); item != nil {
			return item
		}
	}
	return m.library.Index(at, collection, key)
}

func (m *machine) evalUnary(n *syntax.Unary, env *scope) Value {
	if n.Op == "_" {
		return m.reference(n.X, env)
	}
	operand := m.eval(n.X, env)
	if column, ok := operand.(value.Symbolic); ok && m.language.typed {
		return column.Operate(m.span(n), n.Op, operand)
	}
	if instance, ok := operand.(*value.Instance); ok && m.language.unaryMethod(n.Op) != "" {
		if result := m.Invoke(m.span(n), instance, m.language.unaryMethod(n.Op)); result != nil {
			return result
		}
	}
	return m.library.Unary(n.Op, operand)
}

func (m *machine) evalBinary(n *syntax.Binary, env *scope) Value {
	if n.Op == "&&" || n.Op == "||" {
		return m.evalLogical(n, env)
	}
	left := m.operand(n.X, env, rddIf(n.Op == "++" && m.standIns != nil))
	right := m.operand(n.Y, env, rddIf(left.TypeName() == "RDD" && (n.Op == "++" || n.Op == "+")))
	if n.Op == ":" {
		return value.NewTuple(left, right)
	} else if n.Op == "in" || n.Op == "not in" {
		m.rejectRDD(m.span(n.Y), right)
	}
	if isScalar(left) && isScalar(right) { // the commonest case needs no call to be built
		if result := m.library.Binary(m.span(n), n.Op, left, right); !value.IsUnknown(result) {
			return result
		}
	}
	c := m.newCall(n, n.OpRange, n.Op, left)
	c.Args = []value.Arg{{Value: right, Span: m.span(n.Y)}}
	return m.operate(c, env)
}

// operate applies the operator c.Name to c's receiver and its one argument.
func (m *machine) operate(c *value.Call, env *scope) Value {
	right := c.Args[0].Value
	switch c.Name {
	case "==", "!=", "is", "is not", "in", "not in", "->", "::", "+:":
		return m.library.Binary(c.Span, c.Name, c.Receiver, right)
	}
	switch c.Receiver.(type) {
	case value.Symbolic:
		if m.language.typed {
			return m.Call(m.mustMember(c, env), c)
		}
	case value.Object:
		if _, isText := right.(Str); !isText {
			return m.Call(m.mustMember(c, env), c)
		}
	case *value.Instance:
		named := *c
		if named.Name = m.language.binaryMethod(c.Name); named.Name == "" {
			break
		}
		if method := m.member(&named); method != nil {
			return m.Call(method, c)
		}
	}
	result := m.library.Binary(c.Span, c.Name, c.Receiver, right)
	if value.IsUnknown(result) && m.language.typed && !value.IsUnknown(c.Receiver) {
		if method := m.extension(c); method != nil {
			return m.Call(method, c)
		}
	}
	return result
}

func (m *machine) evalCompare(n *syntax.Compare, env *scope) Value {
	var result Value = Bool(true)
	left := m.eval(n.Operands[0], env)
	for i, op := range n.Ops {
		right := m.eval(n.Operands[i+1], env)
		holds := m.library.Binary(m.span(n), op, left, right)
		if _, isColumn := holds.(value.Symbolic); holds == Bool(false) || isColumn && m.library.Truth(holds) != nil {
			return holds
		}
		result, left = m.library.Binary(m.span(n), "&", result, holds), right
	}
	return result
}

func (m *machine) evalCollection(n *syntax.Collection, env *scope) Value {
	kind := value.List
	switch n.Kind {
	case syntax.Set:
		return m.evalSet(n, env)
	case syntax.Tuple:
		kind = value.Tuple
	}
	items := make([]Value, 0, len(n.Items))
	for _, item := range n.Items {
		star, spread := item.(*syntax.Star)
		if !spread {
			items = append(items, m.eval(item, env))
			continue
		}
		inner := m.eval(star.X, env)
		if star.Double {
			inner = orNone(m.Invoke(m.span(star), inner, "items"))
		}
		more, known := m.library.Items(inner)
		if items = append(items, more...); !known {
			m.Forget(m.span(n), value.NewList(items...))
			return &Unknown{}
		}
	}
	if n.Kind == syntax.Dict {
		return m.library.MapOf(value.NewList(items...))
	}
	return m.library.Make(kind, items)
}
