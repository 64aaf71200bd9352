package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// threadBodies are the library's types for what a thread runs. None of them is Serializable.
var threadBodies = []string{"Runnable", "Callable", "Thread"}

// checkSerializable throws, as Spark does, if a function that is passed to an operator drags a thread's body along.
// A lambda in a method does that by using a value from outside the method, which the JVM keeps in a field of the instance.
func (m *machine) checkSerializable(v Value) {
	f, ok := v.(*value.Function)
	if !ok || !m.language.typed || f.Name != "" {
		return
	}
	code := f.Code.(*function)
	body := code.env
	for body != nil && body.self == nil {
		body = body.parent
	}
	if body == nil || body.call == code.env.call {
		return
	}
	ancestors := objectOf(body.self).ancestors
	if len(ancestors) != 1 || !slices.Contains(threadBodies, ancestors[0]) || objectOf(body.self).class.node.Keyword == "case class" {
		return
	}
	bound := boundNames(code.node)
	for _, name := range m.mentioned(code.node) {
		if found := code.env.find(name); !bound[name] && found != nil && found == body.find(name) && isFieldOf(body, name) {
			why := vocab.Say("threads.notSerializable", vocab.Code(name), vocab.Code(ancestors[0]))
			m.Raise(m.span(code.node), &value.Exception{Class: "SparkException", Args: []Value{Str("Task not serializable")}, Explained: why})
		}
	}
}

// isFieldOf reports whether a name in a class's body is surely reached through the instance. A member of an object is not.
func isFieldOf(body *scope, name string) bool {
	owner := body
	for owner != nil && !owner.own(name).defined() {
		owner = owner.parent
	}
	if owner == nil || owner != body && owner.self != nil {
		return false
	}
	switch owner.own(name).value.(type) {
	case Int, value.Long, value.Float, Str, value.Bool, *value.Seq, *value.Map:
		return true
	}
	return false
}

// boundNames are those that any parameter, definition or pattern within some code may bind.
func boundNames(code syntax.Node) map[string]bool {
	var binders []syntax.Node
	addCases := func(cases []syntax.Case) {
		for _, c := range cases {
			binders = append(binders, c.Pattern)
		}
	}
	syntax.Walk(code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Func:
			for _, param := range slices.Concat(n.Params...) {
				binders = append(binders, param.Pattern)
			}
		case *syntax.Assign:
			binders = append(binders, n.Targets...)
		case *syntax.For:
			for _, clause := range n.Clauses {
				binders = append(binders, clause.Target)
			}
		case *syntax.Match:
			addCases(n.Cases)
		case *syntax.Try:
			addCases(n.Catches)
		}
		return true
	})
	bound := map[string]bool{}
	for _, binder := range binders {
		syntax.Walk(binder, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Name); ok {
				bound[name.Name] = true
			}
			return true
		})
	}
	return bound
}
