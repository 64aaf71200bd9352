package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// What a compiler would refuse in Scala is an exception in Python, which the program may catch.

// throwExplained raises an exception with Python's message. If nothing catches it, the user reads the explanation, if there is one.
func (m *machine) throwExplained(at vocab.Span, class, message string, explanation vocab.Message) {
	m.Raise(at, &value.Exception{Class: class, Args: []Value{Str(message)}, Explained: explanation})
}

// rejectPython throws for a value that is called, or that lacks the member c.Name.
func (m *machine) rejectPython(c *value.Call, v Value, called bool, explanation vocab.Message) {
	switch _, ofSpark := v.(value.Object); {
	case ofSpark:
	case called:
		m.throwExplained(c.NameSpan, "TypeError", "'"+pylib.TypeName(v)+"' object is not callable", explanation)
	default:
		m.throwExplained(c.NameSpan, "AttributeError", "'"+pylib.TypeName(v)+"' object has no attribute '"+c.Name+"'", explanation)
	}
}

// qualifiedName is how Python's messages name a function.
func (f *function) qualifiedName() string {
	name := "<lambda>"
	if f.node.Name != nil {
		name = f.node.Name.Name
	}
	if f.owner != nil {
		name = f.owner.ClassName() + "." + name
	}
	if f.env != nil && f.env.call != nil {
		name = f.env.call.function.qualifiedName() + ".<locals>." + name
	}
	return name
}

func isSpecial(p syntax.Param) bool { return p.Rest || p.Keywords || p.KeywordOnly }
func isNamed(arg value.Arg) bool    { return arg.Name != "" }

// checkArguments throws unless a call fits a function's parameters.
func (m *machine) checkArguments(f *function, params []syntax.Param, c *value.Call) {
	if len(c.Args) == len(params) && !slices.ContainsFunc(c.Args, isNamed) && !slices.ContainsFunc(params, isSpecial) ||
		f.wrapped || c.Value(-1, value.UnknownRest) != nil {
		return
	}
	name := vocab.Code(strings.TrimSuffix(strings.TrimSuffix(f.qualifiedName(), ".__init__"), ".__new__"))
	refuse := func(explanation vocab.Message, format string, args ...any) {
		m.throwExplained(c.NameSpan, "TypeError", f.qualifiedName()+"() "+fmt.Sprintf(format, args...), explanation)
	}
	given, most := len(c.Positional()), len(params)
	if i := slices.IndexFunc(params, isSpecial); i >= 0 {
		most = i
	}
	for _, arg := range c.Args {
		i := slices.IndexFunc(params, func(p syntax.Param) bool { return nameOf(p) == arg.Name && !p.Rest && !p.Keywords })
		if isNamed(arg) && i < 0 && (len(params) == 0 || !params[len(params)-1].Keywords) {
			refuse(vocab.Message{}, "got an unexpected keyword argument '%s'", arg.Name)
		} else if isNamed(arg) && 0 <= i && i < min(given, most) {
			refuse(vocab.Message{}, "got multiple values for argument '%s'", arg.Name)
		}
	}
	required := func(p syntax.Param) bool { return f.defaults[nameOf(p)] == nil && !p.Rest && !p.Keywords }
	if given > most && (most == len(params) || !params[most].Rest) {
		takes := plural(most, "positional argument")
		if least := slices.IndexFunc(params[:most], func(p syntax.Param) bool { return !required(p) }); least >= 0 {
			takes = fmt.Sprintf("from %d to %d positional arguments", least, most)
		}
		refuse(vocab.Say("program.tooManyArguments", name), "takes %s but %d %s given", takes, given, [...]string{"was", "were"}[min(given-1, 1)])
	}
	for i, part := range [][]syntax.Param{params[min(given, most):most], params[most:]} {
		var missing []string
		for _, p := range part {
			if required(p) && c.Value(-1, nameOf(p)) == nil {
				missing = append(missing, nameOf(p))
			}
		}
		if len(missing) > 0 {
			counted := plural(len(missing), "required "+[...]string{"positional", "keyword-only"}[i]+" argument")
			refuse(vocab.Say("program.missingArgument", name, vocab.Code(missing[0])), "missing %s: %s", counted, listed(missing))
		}
	}
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// listed quotes names as Python's messages do: 'a', 'b', and 'c'.
func listed(names []string) string {
	switch last := len(names) - 1; last {
	case 0:
		return "'" + names[0] + "'"
	case 1:
		return "'" + names[0] + "' and '" + names[1] + "'"
	default:
		return "'" + strings.Join(names[:last], "', '") + "', and '" + names[last] + "'"
	}
}

// generator runs the body of a function that yields, from which no StopIteration may escape.
func (m *machine) generator(f *function, at vocab.Span, env *scope) Value {
	return m.Iterator("generator", func(yield func(Value)) {
		if thrown := m.catch(func() { m.activate(f, at, env, yield) }); thrown != nil && thrown.class == "StopIteration" {
			m.Throw(thrown.at, "RuntimeError", "generator raised StopIteration")
		} else if thrown != nil {
			panic(thrown)
		}
	})
}

// checkBound throws if a function reads an outer variable in the very statement that makes the name its own.
func (m *machine) checkBound(n *syntax.Assign, env *scope) {
	target, ok := n.Targets[0].(*syntax.Name)
	if !ok || env.call == nil || env.call.scope != env || env.own(target.Name) != nil || env.find(target.Name) == nil {
		return
	}
	if n.Op != "" || reads(n.Value, target.Name) {
		m.Throw(m.span(n), "UnboundLocalError", "cannot access local variable '"+target.Name+"' where it is not associated with a value")
	}
}

// reads reports whether evaluating an expression is sure to read a variable.
func reads(n syntax.Node, name string) bool {
	for inner := before(n); inner != nil; n, inner = inner, before(inner) {
		if call, ok := n.(*syntax.Call); ok && slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool { return reads(arg.Value, name) }) {
			return true
		}
	}
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Name:
		return n.Name == name
	case *syntax.Binary:
		return reads(n.X, name) || n.Op != "&&" && n.Op != "||" && reads(n.Y, name)
	case *syntax.Index:
		return reads(n.X, name)
	}
	return false
}

// untilReturn runs a part of a function's body, and gives what it returns, or nil if it runs to its end.
// A return under nothing but known conditions thus needs no panic, which would treble the time of a small function.
func (m *machine) untilReturn(n syntax.Node, env *scope) (result Value) {
	switch n := n.(type) {
	case *syntax.Block:
		outer := m.statement
		m.enter(n)
		for i := 0; i < len(n.Stmts) && result == nil; i++ {
			m.statement = n.Stmts[i]
			result = m.untilReturn(n.Stmts[i], env)
		}
		m.statement, m.nesting = outer, m.nesting-1
		return result
	case *syntax.If:
		holds := m.library.Truth(m.eval(n.Cond, env))
		switch holds {
		case Bool(true):
			return m.untilReturn(n.Then, env)
		case Bool(false):
			return m.untilReturn(n.Else, env)
		}
		m.branch(n, holds, env)
		return nil
	case *syntax.Jump:
		if n.Keyword == "return" {
			return m.eval(n.X, env)
		}
	}
	m.checkCalled(n, m.eval(n, env))
	return nil
}
