package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The checks here find slips in the use of RDDs that only the program's syntax shows.

// checkOperatorReceiver rejects an operator that follows another that was never called, as in
// Python's rdd.cache.count(), or that follows a call that returned nothing.
func (m *machine) checkOperatorReceiver(c *value.Call, n *syntax.Select) {
	if !m.Host.IsOperator(c.Name) {
		return
	}
	previous := syntax.LastName(n.X)
	if _, uncalled := c.Receiver.(*value.Builtin); uncalled && before(n.X) != nil && m.Host.IsOperator(previous) {
		c.Fail(vocab.Say("program.unfinishedCall", vocab.Code(previous), vocab.Code(c.Name)))
	}
	if !m.language.typed && c.Receiver == (None{}) && m.rehearsal == nil { // a rehearsed branch may never run
		c.Fail(vocab.Say("program.operatorOnNone", vocab.Code(m.excerpt(m.span(n.X))), vocab.Code(c.Name)))
	}
}

// Takes judges plain lambdas only: a method may be overloaded, bound or decorated, and { case … } takes any number.
func (m *machine) Takes(v Value, n int) bool {
	f, ok := v.(*value.Function)
	if !ok || f.Name != "" {
		return true
	}
	code := f.Code.(*function)
	return code.run != nil || code.self != nil || code.node.Cases || accepts(code.first(), n)
}

// rejectRDD fails if v, whose items the driver is about to read, is an RDD.
func (m *machine) rejectRDD(at vocab.Span, v Value) {
	if v.TypeName() == "RDD" {
		panic(value.Failure{At: at, Message: vocab.Say("program.rddNotIterable")})
	}
}

// iterating are the built-ins of Python that go through their first argument.
var iterating = strings.Fields(`list tuple set dict sorted enumerate`)

func (m *machine) checkIterated(f *value.Builtin, c *value.Call) {
	if len(c.Args) > 0 && slices.Contains(iterating, f.Name) {
		m.rejectRDD(c.Args[0].Span, c.Args[0].Value)
	}
}

// checkCalled warns where Python is given a method of Spark's, such as rdd.collect, in place of its result.
func (m *machine) checkCalled(n syntax.Node, v Value) {
	selection, isSelection := n.(*syntax.Select)
	if method, ok := v.(*value.Builtin); ok && isSelection && !m.language.bareCalls && !method.Inert {
		m.Warn(m.span(selection.Name), vocab.Say("program.notCalled", vocab.Code(selection.Name.Name), vocab.Code(selection.Name.Name+"()")))
	}
}

// checkShipped warns if a function that is passed to an operator uses an RDD or the context, which Spark refuses.
// A name that also stands anywhere but before a dot may be the function's own, and is let pass.
func (m *machine) checkShipped(v Value) {
	f, ok := v.(*value.Function)
	if !ok || m.shipped[f.Code.(*function).node] {
		return
	}
	code := f.Code.(*function)
	m.shipped[code.node] = true
	var uses []*syntax.Select
	own := map[string]bool{}
	syntax.Walk(code.node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Select:
			if _, onName := n.X.(*syntax.Name); onName {
				uses = append(uses, n)
				return false
			}
		case *syntax.Name:
			own[n.Name] = true
		}
		return true
	})
	for _, use := range uses {
		name := syntax.LastName(use.X)
		if !own[name] && m.staysInDriver(name, use.Name.Name, code.env) {
			m.Warn(m.span(use), vocab.Say("program.nested", vocab.Code(name)))
			return
		}
	}
}

// staysInDriver reports whether name.member is an operation of an RDD or of the context.
func (m *machine) staysInDriver(name, member string, env *scope) bool {
	var v Value
	if found := env.find(name); found != nil {
		v = found.value
	} else if name == "sc" {
		v, _ = m.Host.Lookup(name)
	}
	object, ok := v.(value.Inert)
	return ok && !object.Inert(member) && (v.TypeName() == "RDD" || v.TypeName() == "SparkContext")
}
