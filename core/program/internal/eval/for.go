package eval

import (
	"slices"
	"strconv"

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
	if n.Yield == syntax.Same && len(n.Clauses) == 1 {
		return stdlib.KeepLength(m.yield(n, n.Clauses, source, env), source)
	} else if n.Yield == syntax.Same {
		return m.yield(n, n.Clauses, source, env)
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
	var definitions []syntax.Node
	call := func(operator string, shown, body syntax.Node) {
		block := &syntax.Block{Range: shown.Where(), Stmts: append(slices.Clone(definitions), body)}
		lambda := &syntax.Func{Range: shown.Where(), Params: [][]syntax.Param{{{Pattern: pattern}}}, Body: block}
		c := m.newCall(n, n.Clauses[0].X, operator, rdd)
		c.Args = []value.Arg{{Value: m.closure(lambda, env), Span: m.span(shown)}}
		rdd = m.callFrom(m.mustMember(c, env), c, env)
	}
	last, body := "map", n.Body
	for i, clause := range n.Clauses[1:] {
		if clause.Target != nil && !clause.Define {
			last, body = "flatMap", &syntax.For{Range: n.Range, Clauses: n.Clauses[1+i:], Body: n.Body, Yield: n.Yield}
			break
		}
		if clause.Target == nil {
			call("filter", clause.X, clause.X)
			continue
		}
		// A run of definitions is one map, which pairs each row with the values that they give.
		at := clause.X.Where()
		own := &syntax.Name{Range: at, Name: "_$" + strconv.Itoa(i)}
		definitions = append(definitions, &syntax.Assign{Range: at, Keyword: "val", Targets: []syntax.Node{own}, Value: clause.X},
			&syntax.Assign{Range: at, Keyword: "val", Targets: []syntax.Node{clause.Target}, Value: own})
		if i+2 < len(n.Clauses) && n.Clauses[i+2].Define {
			continue
		}
		row := &syntax.Name{Range: at, Name: "_$row"}
		values, patterns := &syntax.Collection{Range: at, Kind: syntax.Tuple}, &syntax.Collection{Range: at, Kind: syntax.Tuple}
		values.Items, patterns.Items = []syntax.Node{row}, []syntax.Node{pattern}
		for pair := range slices.Chunk(definitions, 2) {
			named := pair[1].(*syntax.Assign)
			values.Items, patterns.Items = append(values.Items, named.Value), append(patterns.Items, named.Targets[0])
		}
		pattern = &syntax.Binary{Range: at, Op: "@", X: row, Y: pattern}
		call("map", clause.X, values)
		pattern, definitions = patterns, nil
	}
	if n.Yield == syntax.NoKind {
		last = "foreach"
	}
	call(last, n.Body, body)
	return rdd
}
