package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (m *machine) evalMatch(n *syntax.Match, env *scope) Value {
	return m.cases(n.Cases, m.eval(n.X, env), env, nil)
}

// cases runs the first arm that fits a subject, or else otherwise. If that is nil, one of Scala's must fit.
func (m *machine) cases(cases []syntax.Case, subject Value, env *scope, otherwise func() Value) Value {
	return m.casesThen(cases, subject, env, func(arm syntax.Case, env *scope) Value { return m.eval(arm.Body, env) }, otherwise)
}

// casesThen is cases, with something else to do for the arm that fits.
func (m *machine) casesThen(cases []syntax.Case, subject Value, env *scope, then func(syntax.Case, *scope) Value, otherwise func() Value) Value {
	for i, arm := range cases {
		inner := env
		if m.language.blockScopes {
			inner = m.newScope(env)
		}
		fits, where := m.match(arm.Pattern, subject, inner), arm.Pattern.Where()
		if value.IsUnknown(fits) && i == len(cases)-1 && m.language.typed && otherwise == nil {
			fits = Bool(true) // a match is taken to be exhaustive
		}
		if fits != Bool(false) && arm.Guard != nil {
			fits, where.End = m.both(fits, m.library.Truth(m.eval(arm.Guard, inner))), arm.Guard.Where().End
		}
		if fits == Bool(true) {
			return then(arm, inner)
		} else if fits != Bool(false) {
			return m.forkOnCase(m.span(where), fits, cases[i:], func() Value { return then(cases[i], inner) }, func() Value {
				return m.casesThen(cases[i+1:], subject, env, then, otherwise)
			})
		}
	}
	if otherwise != nil {
		return otherwise()
	} else if m.language.blocksHaveValues {
		m.Raise(vocab.Span{}, m.scala().MatchError(subject))
	}
	return None{}
}

// forkOnCase chooses between the first of some cases, whose fit is unknown, and the rest.
func (m *machine) forkOnCase(at vocab.Span, fits Value, cases []syntax.Case, first, rest func() Value) Value {
	others := way{run: func() Value {
		m.enter(cases[0].Pattern)
		result := rest()
		m.nesting--
		return result
	}}
	if len(cases) > 1 {
		others.node = cases[len(cases)-1].Body
	}
	return m.choose(fork{at: at, isCase: true, condition: fits, yes: way{node: cases[0].Body, run: first}, no: others})
}

// both is a && b, where either may be unknown.
func (m *machine) both(a, b Value) Value {
	switch {
	case a == Bool(true) || b == Bool(false):
		return b
	case b == Bool(true) || a == Bool(false):
		return a
	}
	for _, part := range []Value{a, b} {
		if unknown, ok := part.(*Unknown); ok && unknown.Guess == Bool(false) {
			return unknown
		}
	}
	return m.library.Binary(m.span(m.statement), "&", a, b)
}

// match binds a pattern's names in env, and returns whether v fits it: a Bool, or an unknown.
func (m *machine) match(pattern syntax.Node, v Value, env *scope) Value {
	m.Spend(1)
	v = value.Current(v)
	if own := m.language.ownPattern; own != nil {
		if fits := own(m, syntax.Unparen(pattern), v, env); fits != nil {
			return fits
		}
	}
	switch p := syntax.Unparen(pattern).(type) {
	case *syntax.Name:
		if !m.language.blockScopes {
			m.store(env.local(p.Name), p.Name, v)
		} else if p.Name != "_" {
			m.store(env.declare(p.Name), p.Name, v)
		}
	case *syntax.Literal, *syntax.Pin:
		return m.library.Equal(v, m.eval(p, env))
	case *syntax.Typed:
		return m.both(m.isInstance(v, p.Type), m.match(p.X, m.declared(v, p.Type), env))
	case *syntax.Collection:
		if unknown, ok := v.(*Unknown); ok && p.Kind == syntax.Tuple && m.language.typed {
			v = tupleOf(unknown, len(p.Items)) // the compiler has checked that it is one
		}
		return m.matchItems(p.Items, v, env)
	case *syntax.Call:
		return m.matchExtractor(p, v, env)
	case *syntax.Binary:
		return m.matchBinary(p, v, env)
	case *syntax.Select, *syntax.Index:
		m.assign(p, v, env)
	default:
		return &Unknown{}
	}
	return Bool(true)
}

func tupleOf(unknown *Unknown, size int) Value {
	tuple := value.NewTuple()
	for i := range size {
		tuple.Items = append(tuple.Items, &Unknown{Type: infer.Argument(unknown.Type, i)})
	}
	return tuple
}

// matchItems matches the items of a collection. One of the patterns may be a Star, which takes what is left.
func (m *machine) matchItems(patterns []syntax.Node, v Value, env *scope) Value {
	at := m.span(m.statement)
	star := slices.IndexFunc(patterns, isStar)
	items, known := m.library.Items(v)
	var fits Value = Bool(true)
	if !known {
		items, fits = m.unknownItems(len(patterns), star >= 0, v)
	}
	extra := len(items) - len(patterns)
	if extra != 0 && (star < 0 || extra < -1) {
		return Bool(false)
	}
	for i, pattern := range patterns {
		var item Value
		switch {
		case i == star && known:
			item, pattern = m.library.Make(value.List, items[i:i+extra+1]), starred(pattern)
		case i == star:
			item, pattern = m.library.Slice(at, v, Int(i), None{}, None{}), starred(pattern)
		case star >= 0 && i > star:
			item = items[i+extra]
		default:
			item = items[i]
		}
		fits = m.both(fits, m.match(pattern, item, env))
	}
	return fits
}

// unknownItems gives count items of a collection that is unknown, and whether it has that many.
func (m *machine) unknownItems(count int, orMore bool, v Value) (items []Value, fits Value) {
	at := m.span(m.statement)
	unknown, _ := v.(*Unknown)
	if unknown == nil {
		unknown = &Unknown{}
	}
	fits = &Unknown{}
	if length := m.onArguments(at, v, "length", nil); length != nil && orMore {
		fits = m.library.Binary(at, ">=", length, Int(count-1))
	} else if length != nil {
		fits = m.library.Equal(length, Int(count))
	}
	// Trying a pattern on the arguments does not show that there are so many.
	defer func(fewest int) { m.arguments.count = fewest }(m.arguments.count)
	for i := range count {
		item := m.onArguments(at, v, "apply", Int(i))
		if item == nil {
			item = stdlib.Item(unknown)
		}
		items = append(items, item)
	}
	return items, fits
}

func isStar(pattern syntax.Node) bool {
	if named, ok := pattern.(*syntax.Binary); ok && named.Op == "@" {
		pattern = named.Y
	}
	_, ok := pattern.(*syntax.Star)
	return ok
}

// starred is the name in *rest or rest @ _*.
func starred(pattern syntax.Node) syntax.Node {
	if named, ok := pattern.(*syntax.Binary); ok {
		return named.X
	}
	if name := pattern.(*syntax.Star).X; name != nil {
		return name
	}
	return &syntax.Name{Name: "_"}
}

func (m *machine) matchExtractor(p *syntax.Call, v Value, env *scope) Value {
	var patterns []syntax.Node
	for _, arg := range p.Args {
		patterns = append(patterns, arg.Value)
	}
	name := syntax.LastName(p.Fn)
	switch subject := v.(type) {
	case *value.Instance:
		if m.isInstance(v, name) != Bool(true) {
			return Bool(false)
		}
		if len(patterns) == 0 {
			return Bool(true)
		}
		return m.matchItems(patterns, value.NewTuple(subject.Fields...), env)
	case *value.Seq:
		if (subject.Kind == value.Option) != (name == "Some") {
			return Bool(false)
		}
	case Str: // a regular expression
		v = &Unknown{}
	case None, Int, Bool, value.Float:
		return m.isInstance(v, name)
	}
	return m.matchItems(patterns, v, env)
}

func (m *machine) matchBinary(p *syntax.Binary, v Value, env *scope) Value {
	switch p.Op {
	case "@":
		return m.both(m.match(p.X, v, env), m.match(p.Y, v, env))
	case "|":
		neither := m.both(m.library.Unary("!", m.match(p.X, v, env)), m.library.Unary("!", m.match(p.Y, v, env)))
		return m.library.Unary("!", neither)
	case "::", "+:", "#::":
		return m.matchItems([]syntax.Node{p.X, &syntax.Star{X: p.Y}}, v, env)
	case ":+":
		return m.matchItems([]syntax.Node{&syntax.Star{X: p.X}, p.Y}, v, env)
	}
	return m.matchItems([]syntax.Node{p.X, p.Y}, v, env)
}

// plainTypes lists the names that both languages have for each plain type.
var plainTypes = map[string]string{
	"Int": " Int Long Short Integer int ", "Double": " Double Float float ", "String": " String Char str basestring ",
	"Boolean": " Boolean bool ", "None": " Unit NoneType ", "Map": " Map HashMap dict ", "Set": " Set HashSet set ",
	"Option": " Option Some ", "Tuple": " Tuple tuple ", "Range": " Range Seq IndexedSeq Iterable range ",
	"List": " List Seq Array Vector IndexedSeq Iterable list ", "Buffer": " ArrayBuffer ListBuffer Buffer Seq Iterable ",
	"RDD": " RDD ", "SparkContext": " SparkContext ", "SparkSession": " SparkSession ",
}

// isInstance is whether v has the named type: a Bool, or an unknown.
func (m *machine) isInstance(v Value, typeName string) Value {
	name := infer.Parse(typeName).Name
	switch v := v.(type) {
	case *Unknown:
		return &Unknown{}
	case *value.Instance:
		if v.Class == name || slices.Contains(objectOf(v).ancestors, name) {
			return Bool(true)
		}
		if objectOf(v).open || len(name) < 2 || strings.HasPrefix(name, "Any") {
			return &Unknown{}
		}
		return Bool(false)
	}
	own, plain := plainTypes[v.TypeName()]
	if strings.Contains(own, " "+name+" ") || v.TypeName() == name || name == "Any" {
		return Bool(true)
	}
	for _, names := range plainTypes {
		if plain && strings.Contains(names, " "+name+" ") {
			return Bool(false)
		}
	}
	if _, ofSpark := v.(value.Object); (plain || ofSpark) && slices.ContainsFunc(m.classes, func(c *class) bool { return c.node.Name.Name == name }) {
		return Bool(false)
	}
	return &Unknown{}
}
