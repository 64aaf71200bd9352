package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The JVM can send an object only if its class is Serializable. What follows finds those that surely are not.

// threadBodies are the library's types for what a thread runs. None of them is Serializable.
var threadBodies = []string{"Runnable", "Callable", "Thread"}

// checkSerializable throws, as Spark does, if a function that is passed to an operator drags such an object along.
func (m *machine) checkSerializable(v Value) {
	f, ok := v.(*value.Function)
	if !ok || !m.language.typed {
		return
	}
	code := f.Code.(*function)
	if why, found := (&baggage{m, map[any]bool{}}).ofCode(code); found {
		m.Raise(m.span(code.node), &value.Exception{Class: "SparkException", Args: []Value{Str("Task not serializable")}, Explained: why})
	}
}

// Send gives up a task whose rows Spark's default serializer would refuse. Kryo, if the program asks for it, takes any class.
func (m *machine) Send(rows []Value) {
	plain := func(c *class) bool {
		return c.node.Keyword == "class" && !slices.ContainsFunc(c.node.Parents, func(n syntax.Node) bool { return makesSerializable(syntax.LastName(n)) })
	}
	if !m.language.typed || !slices.ContainsFunc(m.classes, plain) {
		return
	}
	b := &baggage{m, map[any]bool{}}
	if found := b.among(rows); found != nil && !strings.Contains(m.Program.Source.Text, "Kryo") {
		m.GiveUp(&value.Gap{At: m.span(objectOf(found).class.node.Name), Message: vocab.Say("rows.notSerializable", classNamed(found))})
	}
}

// isTransient reads the text of the class that has the member, or else the text outside classes, since the parser keeps no annotations.
func (m *machine) isTransient(name string, of *class) bool {
	text := m.Program.Source.Text
	for _, c := range m.classes {
		text = strings.Replace(text, m.text(c.node), "", 1)
	}
	if of != nil {
		text = m.text(of.node)
	}
	return regexp.MustCompile(`@transient[\s\w]*?\b` + regexp.QuoteMeta(name) + `\b`).MatchString(text)
}

// A baggage searches what something takes along.
type baggage struct {
	*machine
	seen map[any]bool
}

func (b *baggage) first(object any) bool {
	seen := b.seen[object]
	b.seen[object] = true
	return !seen
}

// ofCode says why a function cannot be sent. A member of a class is reached through its instance, and one of an object is not.
func (b *baggage) ofCode(code *function) (why vocab.Message, found bool) {
	if code.node == nil || code.env == nil || !b.first(code.node) {
		return why, false
	}
	if code.node.Name != nil && code.env.self != nil {
		return b.ofMember(code.node.Name.Name, code.env.self)
	}
	bound := boundNames(code.node)
	for _, name := range b.mentioned(code.node) {
		if !bound[name] && !found {
			why, found = b.ofName(name, code.env)
		}
	}
	return why, found
}

func (b *baggage) ofName(name string, env *scope) (why vocab.Message, found bool) {
	owner, body := ownerOf(env, name), classAround(env)
	switch {
	case name == "this" && body != nil:
		return b.ofMember(name, body.self)
	case owner == nil:
		return why, false
	case owner.self != nil:
		return b.ofMember(name, owner.self)
	case body != nil && owner == ownerOf(body, name) && isFieldOf(body, name):
		return b.ofMember(name, body.self)
	}
	if f, ok := owner.own(name).value.(*value.Function); ok {
		return b.ofCode(f.Code.(*function))
	} else if refused := b.within(owner.own(name).value); refused != nil && !b.isTransient(name, nil) {
		return vocab.Say("rows.dragsValue", vocab.Code(name), classNamed(refused)), true
	}
	return why, false
}

func (b *baggage) ofMember(name string, instance *value.Instance) (why vocab.Message, found bool) {
	if refused := b.within(instance); refused != nil {
		return vocab.Say("rows.dragsInstance", vocab.Code(name), classNamed(instance), classNamed(refused)), true
	}
	return why, false
}

// within finds an object in v that cannot be serialised.
func (b *baggage) within(v Value) *value.Instance {
	switch v := v.(type) {
	case *value.Seq:
		return b.inCollection(v, v.Items)
	case *value.Map:
		return b.inCollection(v, slices.Concat(v.Keys, v.Values))
	case *value.Instance:
		o := objectOf(v)
		if o.class == nil || o.class.node.Keyword == "object" || !b.first(v) {
			return nil
		} else if !maySerialise(v) {
			return v
		} else if v.Case {
			return b.among(v.Fields)
		}
		for name, member := range o.members.variables.all() {
			if refused := b.within(member.value); refused != nil && b.usedByMethod(o.class, name) && !b.isTransient(name, o.class) {
				return refused
			}
		}
	}
	return nil
}

// usedByMethod tells a field from a parameter that only the constructor needs, which is not kept.
func (b *baggage) usedByMethod(c *class, name string) bool {
	return slices.ContainsFunc(c.node.Body.Stmts, func(n syntax.Node) bool {
		_, isMethod := n.(*syntax.Func)
		return isMethod && slices.Contains(b.mentioned(n), name)
	})
}

func (b *baggage) inCollection(collection Value, items []Value) *value.Instance {
	if !b.first(collection) {
		return nil
	}
	return b.among(items)
}

func (b *baggage) among(items []Value) *value.Instance {
	b.enter(b.statement)
	defer func() { b.nesting-- }()
	for _, item := range items {
		if refused := b.within(item); refused != nil {
			return refused
		}
	}
	return nil
}

// maySerialise is false only if all of an instance's ancestors are known, and none makes it Serializable.
func maySerialise(instance *value.Instance) bool {
	o := objectOf(instance)
	if len(o.ancestors) == 1 && slices.Contains(threadBodies, o.ancestors[0]) {
		return instance.Case
	}
	return instance.Case || o.open || slices.ContainsFunc(o.ancestors, makesSerializable)
}

func makesSerializable(ancestor string) bool {
	return ancestor == "Serializable" || ancestor == "Partitioner" || ancestor == "AnyVal"
}

// classNamed names an instance's class, or what an anonymous one extends.
func classNamed(instance *value.Instance) vocab.Code { return vocab.Code(instance.Class) }

// classAround is the body of the class or object that some code stands in, if any.
func classAround(env *scope) *scope {
	for env != nil && env.self == nil {
		env = env.parent
	}
	return env
}

func ownerOf(env *scope, name string) *scope {
	for env != nil && !env.own(name).defined() {
		env = env.parent
	}
	return env
}

// isFieldOf reports whether a thread's body reaches a plain value from outside through a field, where the JVM keeps it.
func isFieldOf(body *scope, name string) bool {
	owner := ownerOf(body, name)
	if owner == nil || !slices.ContainsFunc(objectOf(body.self).ancestors, func(ancestor string) bool { return slices.Contains(threadBodies, ancestor) }) {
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
