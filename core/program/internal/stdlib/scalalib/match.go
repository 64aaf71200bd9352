package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A match is Scala's Regex.Match.
type match struct {
	pattern *pattern
	text    string
	found   regex.Match
}

func (*match) TypeName() string          { return "Match" }
func (*match) methods() table            { return matchMethods }
func (m *match) contents(*Dialect) Value { return m.whole() }
func (m *match) whole() Value            { return m.group(0) }

func (m *match) group(number int) Value {
	if text, ok := m.found.Text(m.text, number); ok {
		return Str(text)
	}
	return Null{}
}

func (m *match) subgroups() Value {
	groups := make([]Value, m.pattern.Groups())
	for i := range groups {
		groups[i] = m.group(i + 1)
	}
	return value.NewList(groups...)
}

// edge is where a group starts, for side 0, or ends, for side 1.
func (m *match) edge(group, side int) Value {
	if at := m.found[2*group+side]; at >= 0 {
		return Int(length(m.text[:at]))
	}
	return Int(-1)
}

var matchMethods = table{
	"group":      {"?k", ofGroup((*match).group)},
	"matched":    {"", ofGroup((*match).group)},
	"start":      {"?k", ofGroup(func(m *match, group int) Value { return m.edge(group, 0) })},
	"end":        {"?k", ofGroup(func(m *match, group int) Value { return m.edge(group, 1) })},
	"before":     {"", ofGroup(func(m *match, _ int) Value { return Str(m.text[:m.found[0]]) })},
	"after":      {"", ofGroup(func(m *match, _ int) Value { return Str(m.text[m.found[1]:]) })},
	"groupCount": {"", ofGroup(func(m *match, _ int) Value { return Int(m.pattern.Groups()) })},
	"subgroups":  {"", ofGroup(func(m *match, _ int) Value { return m.subgroups() })},
}

// ofGroup makes a method that takes a group's number or name, by default the whole match.
func ofGroup(f func(m *match, group int) Value) function {
	return func(c call) Value {
		m := c.Self.(*match)
		switch which := c.Or(0, "", Int(0)).(type) {
		case Int:
			if which < 0 || int(which) > m.pattern.Groups() {
				c.throwUnsure("IndexOutOfBoundsException")
			}
			return f(m, int(which))
		case Str:
			group := slices.Index(m.pattern.names, Value(which)) + 1
			if group == 0 || group > m.pattern.Groups() {
				group = m.pattern.Group(string(which))
			}
			if group < 0 {
				c.throw("IllegalArgumentException", "No group with name <"+string(which)+">")
			}
			return f(m, group)
		}
		return nil
	}
}

// A matcher is Java's. Its state holds its latest match, or nothing, or two nulls once find has found all.
type matcher struct {
	pattern *pattern
	text    string
	state   *Seq
}

func (*matcher) TypeName() string { return "Matcher" }
func (*matcher) methods() table   { return matchers }

func (m *matcher) Copy(part func(Value) Value) Value {
	return &matcher{m.pattern, m.text, part(m.state).(*Seq)}
}

var matchers = table{
	"matches":   {"", searching(func(c call, m *matcher) *match { return m.pattern.search(c.Dialect, m.text, regex.AtStart|regex.ToEnd) })},
	"lookingAt": {"", searching(func(c call, m *matcher) *match { return m.pattern.search(c.Dialect, m.text, regex.AtStart) })},
	"find": {"", searching(func(c call, m *matcher) *match {
		var previous regex.Match
		if len(m.state.Items) > 0 {
			latest, ok := m.state.Items[0].(*match)
			if !ok && len(m.state.Items) > 1 {
				return nil // it has found all that there is
			} else if ok {
				previous = latest.found
			}
		}
		if found := m.pattern.Next(m.text, previous, regex.Java, c.Spend); found != nil {
			return &match{m.pattern, m.text, found}
		}
		return nil
	})},
	"group": {"?k", ofLatest("group")}, "start": {"?k", ofLatest("start")}, "end": {"?k", ofLatest("end")},
	"groupCount":   {"", func(c call) Value { return Int(c.Self.(*matcher).pattern.Groups()) }},
	"replaceAll":   {"s", replacingIn(true)},
	"replaceFirst": {"s", replacingIn(false)},
}

func searching(search func(c call, m *matcher) *match) function {
	return func(c call) Value {
		m := c.Self.(*matcher)
		if m.state.Lost != nil {
			return nil
		}
		found := search(c, m)
		c.machine.Changing(m.state)
		switch {
		case found != nil:
			m.state.Items = []Value{found}
		case c.Name == "find":
			m.state.Items = []Value{Null{}, Null{}}
		default:
			m.state.Items = nil
		}
		return Bool(found != nil)
	}
}

func ofLatest(name string) function {
	return func(c call) Value {
		state := c.Self.(*matcher).state
		if state.Lost != nil {
			return nil
		} else if len(state.Items) != 1 && name == "group" {
			c.throw("IllegalStateException", "No match found")
		} else if len(state.Items) != 1 {
			c.throw("IllegalStateException", "No match available")
		}
		return matchMethods[name].run(c.on(state.Items[0]))
	}
}

func replacingIn(all bool) function {
	return func(c call) Value {
		m := c.Self.(*matcher)
		return replacing(all)(c.with(m.pattern, Str(m.text), c.arg(0)))
	}
}
