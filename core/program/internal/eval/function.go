package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A function is the code of a value.Function.
type function struct {
	node *syntax.Func
	env  *scope
	// lists are the parameter lists that have not been given yet.
	lists [][]syntax.Param
	// defaults holds Python's default values, which are computed once.
	defaults map[string]Value
	// overload is another Scala def of the same name.
	overload *function
	// For a Python method: its class, its receiver once bound, and its decorator, if that is built in.
	owner     *class
	self      Value
	decorator string
	generator bool
	// declared is the type of the value or the parameter that holds a Scala literal, such as "String => Int".
	declared string
	// wrapped is set if a library decorates it, and so may supply its arguments.
	wrapped bool
	// run, if set, stands in for the body.
	run func(c *value.Call) Value
	// partial is set if that is a partial function. It calls then with its result where it is defined.
	partial func(arg Value, then func(Value))
}

// An activation is a running call of a named function.
type activation struct {
	target
	function  *function
	caller    *activation
	scope     *scope
	depth     int
	rehearsal *rehearsal
	yield     func(Value)
}

func (m *machine) closure(n *syntax.Func, env *scope) *value.Function {
	f := &value.Function{Code: &function{node: n, env: env, lists: n.Params}}
	if n.Name != nil {
		f.Name = n.Name.Name
	}
	return f
}

// native makes a function of one parameter whose body is Go.
func (m *machine) native(run func(c *value.Call) Value) *value.Function {
	n := &syntax.Func{Params: [][]syntax.Param{{{Pattern: &syntax.Name{Name: "_"}}}}}
	return &value.Function{Code: &function{node: n, lists: n.Params, run: run}}
}

func (m *machine) defineScalaFunction(n *syntax.Func, env *scope) Value {
	if n.Name == nil {
		return m.closure(n, env)
	}
	m.defineMethod(n, env)
	return None{}
}

func (m *machine) definePythonFunction(n *syntax.Func, env *scope) Value {
	f := m.closure(n, env)
	code := f.Code.(*function)
	code.defaults = map[string]Value{}
	for _, param := range code.first() {
		if param.Default != nil {
			code.defaults[nameOf(param)] = m.eval(param.Default, env)
		}
	}
	if env.class != nil {
		code.owner, code.env = env.class, env.parent
	}
	if n.Name == nil {
		return f
	}
	code.generator = m.yields(n)
	env.local(n.Name.Name).Set(m.decorate(f, n.Decorators, env))
	return None{}
}

func (m *machine) yields(f *syntax.Func) (found bool) {
	syntax.Walk(f.Body, func(n syntax.Node) bool {
		m.Spend(1)
		jump, isJump := n.(*syntax.Jump)
		_, nested := n.(*syntax.Func)
		found = found || isJump && strings.HasPrefix(jump.Keyword, "yield")
		return !nested
	})
	return found
}

// decorate applies the program's own decorators. Those of libraries leave a function as it is.
func (m *machine) decorate(v Value, decorators []syntax.Node, env *scope) Value {
	for _, n := range slices.Backward(decorators) {
		name := syntax.LastName(n)
		f, isFunction := v.(*value.Function)
		switch {
		case isFunction && (name == "lru_cache" || name == "cache"):
			v = m.memoize(f)
		case isFunction && name == "wraps":
			if call, ok := n.(*syntax.Call); ok && len(call.Args) == 1 {
				if wrapped, ok := m.eval(call.Args[0].Value, env).(*value.Function); ok {
					f.Name = wrapped.Name
				}
			}
		case isFunction && slices.Contains([]string{"staticmethod", "classmethod", "property", "cached_property", "setter"}, name):
			if f.Code.(*function).decorator = name; name == "setter" {
				env.local(f.Name + setterSuffix).Set(f)
				return m.eval(before(n), env)
			}
		default:
			switch decorator := m.eval(n, env).(type) {
			case *value.Function, *class:
				v = m.Apply(m.span(n), decorator, v)
			default:
				if builtin, ok := decorator.(*value.Builtin); ok && builtin.Decorates {
					v = m.Apply(m.span(n), decorator, v)
				}
				if isFunction {
					f.Code.(*function).wrapped = true
				}
			}
		}
	}
	return v
}

// memoize is functools.cache, which matters because an RDD that is reused skips its stages.
func (m *machine) memoize(f *value.Function) Value {
	results := &value.Map{}
	return m.native(func(c *value.Call) Value {
		key := value.NewTuple()
		for _, arg := range c.Args {
			key.Items = append(key.Items, arg.Value)
		}
		seen := m.library.Binary(c.Span, "in", key, results)
		if seen == Bool(true) {
			return m.library.Index(c.Span, results, key)
		}
		result := m.Call(f, c)
		if seen == Bool(false) {
			m.library.SetIndex(c.Span, results, key, result)
		}
		return result
	})
}

// defineMethod defines a Scala def. One with other parameters than an earlier def overloads it.
func (m *machine) defineMethod(n *syntax.Func, env *scope) {
	if n.Name.Name == "this" || n.Body == nil && env.own(n.Name.Name) != nil {
		return
	}
	f := m.closure(n, env)
	if earlier := env.own(n.Name.Name); earlier != nil && earlier.method {
		code := f.Code.(*function)
		for other := earlier.value.(*value.Function).Code.(*function); other != nil; other = other.overload {
			if m.Spend(1); signature(other.node) != signature(n) {
				kept := *other
				kept.overload, code.overload = nil, &kept
				code = &kept
			}
		}
	}
	v := env.declare(n.Name.Name)
	v.value, v.method = f, true
}

func signature(n *syntax.Func) string {
	var types []string
	for _, list := range n.Params[:min(1, len(n.Params))] {
		for _, param := range list {
			types = append(types, param.Type)
		}
	}
	return strings.Join(types, ",")
}

func nameOf(param syntax.Param) string {
	if name, ok := param.Pattern.(*syntax.Name); ok {
		return name.Name
	}
	return ""
}

func (f *function) first() []syntax.Param {
	if len(f.lists) == 0 {
		return nil
	}
	return f.lists[0]
}

func isImplicit(list []syntax.Param) bool { return len(list) > 0 && list[0].Implicit }

// parameterless reports whether a Scala def has no list of its own for arguments.
func (f *function) parameterless() bool { return len(f.lists) == 0 }

// callableBare reports whether Scala calls a def that is named without parentheses.
func (f *function) callableBare() bool { return len(f.first()) == 0 || isImplicit(f.first()) }

// required is how many arguments a call needs.
func (f *function) required() int {
	n := 0
	for _, param := range f.first() {
		if param.Default == nil && !param.Rest && !param.Keywords {
			n++
		}
	}
	if f.self != nil {
		n--
	}
	return max(n, 0)
}

func accepts(params []syntax.Param, count int) bool {
	f := function{lists: [][]syntax.Param{params}}
	return count >= f.required() && (count <= len(params) || len(params) > 0 && params[len(params)-1].Rest)
}

// byName reports whether an argument is to be passed unevaluated.
func byName(callee Value, position int, name string, count int) bool {
	switch f := callee.(type) {
	case *value.Builtin:
		return f.ByName
	case *value.Function:
		code := f.Code.(*function)
		for code.overload != nil && !accepts(code.first(), count) {
			code = code.overload
		}
		for i, param := range code.first() {
			if name == "" && i == position || name != "" && name == nameOf(param) {
				return param.ByName
			}
		}
	}
	return false
}

// resolveOverload picks the def whose parameters the arguments fit.
func (m *machine) resolveOverload(f *function, c *value.Call) *function {
	if f.overload == nil {
		return f
	}
	for _, widening := range []bool{false, true} {
		for candidate := f; candidate != nil; candidate = candidate.overload {
			params := candidate.first()
			fits := accepts(params, len(c.Args))
			for i, arg := range c.Positional() {
				if i < len(params) && !params[i].ByName {
					if widening {
						arg = scalalib.Widen(arg, params[i].Type)
					}
					fits = fits && m.scalaIsInstance(arg, params[i].Type) != Bool(false)
				}
			}
			if fits {
				return candidate
			}
		}
	}
	return f
}

func (m *machine) callFunction(f *function, c *value.Call) Value {
	if f.self != nil {
		bound := *c
		bound.Args = slices.Concat([]value.Arg{{Value: f.self, Span: c.Span}}, c.Args)
		c = &bound
	}
	if f = m.resolveOverload(f, c); f.run != nil {
		return f.run(c)
	}
	env := m.newScope(f.env)
	rest := f.lists
	if len(rest) > 0 {
		m.bind(f, rest[0], c, env)
		rest = rest[1:]
	}
	if len(rest) > 0 && !isImplicit(rest[0]) {
		return &value.Function{Code: &function{node: f.node, env: env, lists: rest}}
	}
	if len(rest) > 0 {
		implicits := m.plainCall(c.Span, c.Name, nil, nil)
		implicits.Args = c.Implicits
		m.bind(f, rest[0], implicits, env)
	}
	return m.runBody(f, c.Span, env)
}

// takesInOrder reports whether so many arguments go to f's parameters one by one, with nothing to choose or check.
func (f *function) takesInOrder(count int) bool {
	return f.run == nil && f.self == nil && f.overload == nil && len(f.lists) == 1 && len(f.lists[0]) == count &&
		!slices.ContainsFunc(f.lists[0], isSpecial)
}

func (m *machine) callInOrder(f *function, at vocab.Span, args []Value) Value {
	env := m.newScope(f.env)
	env.variables.entries = make([]entry, 0, len(args))
	for i, arg := range args {
		m.bindOne(&f.lists[0][i], arg, env)
	}
	return m.runBody(f, at, env)
}

// runBody runs a function that is called at a place, and whose parameters are bound in env.
func (m *machine) runBody(f *function, at vocab.Span, env *scope) Value {
	switch {
	case f.node.Body == nil:
		return &Unknown{}
	case f.node.Name == nil && m.task != nil:
		outer := m.statement
		m.statement = f.node // so that what goes wrong in it is placed there, and not at the action
		result := m.eval(f.node.Body, env)
		m.statement = outer
		return result
	case f.node.Name == nil:
		return m.eval(f.node.Body, env)
	case f.generator:
		return m.generator(f, at, env)
	}
	m.ranMain = m.ranMain || f.node.Name.Name == "main"
	result := m.activate(f, at, env, nil)
	for again, ok := result.(tailCall); ok; again, ok = result.(tailCall) {
		env = m.newScope(f.env)
		m.bind(f, f.lists[0], again.Call, env)
		result = m.activate(f, at, env, nil)
	}
	return m.declared(result, f.node.Result)
}

// activate runs the body of a named function, whose parameters are bound in env.
func (m *machine) activate(f *function, at vocab.Span, env *scope, yield func(Value)) Value {
	call := &activation{target: target{env.born - 1}, function: f, scope: env, caller: m.call, depth: 1, rehearsal: m.rehearsal, yield: yield}
	if m.call != nil {
		call.depth = m.call.depth + 1
	}
	if call.depth > maxCallDepth {
		panic(value.Failure{At: at, Message: vocab.Say("program.limit.depth", vocab.Number(maxCallDepth))})
	}
	if call.rehearsesItself() {
		return &Unknown{}
	}
	env.call, m.called[f.node] = call, true
	result, returned := m.within(&call.target, func() Value {
		m.call, m.loop = call, nil
		if m.language.blocksHaveValues {
			return m.eval(f.node.Body, env)
		}
		return orNone(m.untilReturn(f.node.Body, env))
	})
	if f.node.Result == "Unit" && !returned {
		return None{}
	}
	return result
}

// rehearsesItself reports whether a recursion has gone through enough unknown conditions to have
// shown all that it can do. Nothing else would end it.
func (a *activation) rehearsesItself() bool {
	levels, latest := 0, a.rehearsal
	for outer := a.caller; outer != nil; outer = outer.caller {
		if outer.function.node == a.function.node && outer.rehearsal != latest {
			levels, latest = levels+1, outer.rehearsal
		}
	}
	return levels > 2
}

// recursion is how many calls of the same function are running, this one included.
func (a *activation) recursion() int {
	count := 0
	for outer := a; outer != nil; outer = outer.caller {
		if outer.function.node == a.function.node {
			count++
		}
	}
	return count
}

// recursesIn reports whether the function calls itself within n, which may be nil.
func (a *activation) recursesIn(n syntax.Node) (found bool) {
	syntax.Walk(n, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok {
			_, plain := call.Fn.(*syntax.Name)
			found = found || syntax.LastName(call.Fn) == a.function.node.Name.Name && (plain || a.function.self != nil)
		}
		return !found
	})
	return found
}
