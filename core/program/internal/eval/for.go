package eval

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func (m *machine) evalFor(n *syntax.For, env *scope) Value {
	source := m.eval(n.Clauses[0].X, env)
	if _, isObject := source.(value.Object); isObject && m.language.forIsCalls {
		return m.forOverRDD(n, source, env)
	}
	if n.Yield == syntax.NoKind {
		m.pauseForBreak(n, source)
		if !m.generate(n.Clauses, source, env, func(env *scope) { m.eval(n.Body, env) }) {
			m.eval(n.Else, env)
		}
		return None{}
	}
	fill := func(emit func(Value)) {
		m.generate(n.Clauses, source, m.newScope(env), func(env *scope) { emit(m.eval(n.Body, env)) })
	}
	if n.Yield == syntax.Generator {
		return m.Iterator("generator", fill)
	}
	items := m.library.Collect(value.List, fill)
	if len(n.Clauses) == 1 {
		items = stdlib.KeepLength(items, source)
	}
	switch n.Yield {
	case syntax.Dict:
		return m.library.MapOf(items)
	case syntax.Set:
		return m.library.Convert(value.Set, items)
	case syntax.Same:
		return m.library.Rebuild(source, items)
	}
	return items
}

// generate runs body for each binding of the clauses, the first of which is a generator over source.
func (m *machine) generate(clauses []syntax.Clause, source Value, env *scope, body func(*scope)) (broke bool) {
	first := clauses[0]
	return m.each(m.span(syntax.Unparen(first.X)), source, func(item Value) {
		inner := env
		if !m.language.blockScopes {
			m.assign(first.Target, item, env)
		} else if inner = m.newScope(env); m.match(first.Target, item, inner) == Bool(false) {
			return
		}
		m.clauses(clauses[1:], inner, body)
	})
}

func (m *machine) clauses(clauses []syntax.Clause, env *scope, body func(*scope)) {
	if len(clauses) == 0 {
		body(env)
		return
	}
	first := clauses[0]
	m.enter(first.X)
	v := m.eval(first.X, env)
	rest := func() Value { m.clauses(clauses[1:], env, body); return None{} }
	switch {
	case first.Target == nil:
		m.When(m.span(first.X), v, rest, func() Value { return None{} })
	case first.Define:
		m.match(first.Target, v, env)
		rest()
	default:
		m.generate(clauses, v, env, body)
	}
	m.nesting--
}

// forOverRDD makes the calls that Scala's compiler turns a for over an RDD into.
func (m *machine) forOverRDD(n *syntax.For, rdd Value, env *scope) Value {
	pattern := n.Clauses[0].Target
	call := func(operator string, body syntax.Node) {
		lambda := &syntax.Func{Range: body.Where(), Params: [][]syntax.Param{{{Pattern: pattern}}}, Body: body}
		c := m.newCall(n, n.Clauses[0].X, operator, rdd)
		c.Args = []value.Arg{{Value: m.closure(lambda, env), Span: m.span(body)}}
		rdd = m.Call(m.mustMember(c, env), c)
	}
	last, defining := "map", false
	for _, clause := range n.Clauses[1:] {
		if clause.Target != nil && !clause.Define {
			last = "flatMap"
			break
		}
		if clause.Target == nil {
			call("filter", clause.X)
		} else if !defining {
			call("map", clause.X)
		}
		defining = clause.Define
	}
	if n.Yield == syntax.NoKind {
		last = "foreach"
	}
	call(last, n.Body)
	return rdd
}
