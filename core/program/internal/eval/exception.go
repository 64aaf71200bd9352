package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/threadlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A library that is not modelled is taken to succeed, so exceptions come only from values that are known.

// exitClass is the exception that stands for an exit in both languages.
const exitClass = "SystemExit"

func (m *machine) Throw(at vocab.Span, class, message string) {
	thrown := &value.Exception{Class: class}
	if message != "" {
		thrown.Args = []Value{Str(message)}
	}
	m.Raise(at, thrown)
}

func (m *machine) Raise(at vocab.Span, exception Value) {
	if at.Line == 0 {
		at = m.span(m.statement)
	}
	panic(&jump{to: m.whole, value: exception, class: exception.TypeName(), at: at})
}

func (m *machine) raise(n *syntax.Jump, env *scope) {
	thrown, class := m.language.exception(m, n, env), syntax.LastName(n.X)
	if created, ok := n.X.(*syntax.New); ok && len(created.Parents) > 0 {
		class = syntax.LastName(created.Parents[0])
	}
	switch thrown.(type) {
	case *value.Instance, *value.Exception:
		class = thrown.TypeName()
	}
	if exit, ok := thrown.(*value.Exception); ok && class == exitClass {
		thrown = append(exit.Args, None{})[0]
	}
	panic(&jump{to: m.whole, value: thrown, class: cmp.Or(class, "Exception"), at: m.span(n)})
}

// catch runs code and returns the exception that it raised, or nil.
func (m *machine) catch(run func()) *jump {
	began := m.Now()
	signal := m.attempt(run)
	if j, ok := signal.(*jump); ok && j.class != "" && j.class != exitClass && (j.caughtBefore == 0 || began < j.caughtBefore) {
		return j
	}
	if signal != nil {
		panic(signal)
	}
	return nil
}

func (m *machine) Catch(run func()) Value {
	if thrown := m.catch(run); thrown != nil {
		return thrown.value
	}
	return nil
}

// finally runs code, and then cleanup unless the whole run is being abandoned.
func (m *machine) finally(run func() Value, cleanup func()) (result Value) {
	signal := m.attempt(func() { result = run() })
	if _, jumped := signal.(*jump); signal == nil || jumped {
		cleanup()
	}
	if signal != nil {
		panic(signal)
	}
	return result
}

func (m *machine) evalTry(n *syntax.Try, env *scope) Value {
	return m.finally(func() Value {
		if len(n.Catches) > 0 && m.readsOptionalArgument(n, env) {
			return m.choose(fork{
				at: m.span(n.Body), condition: &Unknown{FromArguments: true, Guess: Bool(false)},
				yes: m.way(n.Body, env), no: way{node: n.Catches[0].Body, run: func() Value { return m.handle(n.Catches[0], &Unknown{}, env) }},
			})
		}
		var result Value
		thrown := m.catch(func() { result = m.evalGuarded(n, env) })
		if thrown == nil {
			m.eval(n.Else, env)
			return result
		}
		if m.language.handlersAreCases && !value.IsUnknown(thrown.value) {
			return m.cases(n.Catches, thrown.value, env, func() Value { panic(thrown) })
		}
		for _, handler := range n.Catches {
			if m.catches(handler.Pattern, thrown) {
				return m.handle(handler, thrown.value, env)
			}
		}
		panic(thrown)
	}, func() { m.eval(n.Finally, env) })
}

// evalGuarded evaluates the body of a try. On the driver, handlers that do nothing leave nothing in doubt.
func (m *machine) evalGuarded(n *syntax.Try, env *scope) Value {
	if !slices.ContainsFunc(n.Catches, func(handler syntax.Case) bool { return m.task != nil || !m.isEmpty(handler.Body) }) {
		return m.eval(n.Body, env)
	}
	return m.Guarded(m.span(n.Body), func() Value { return m.eval(n.Body, env) })
}

func (m *machine) isEmpty(body syntax.Node) bool {
	block, ok := body.(*syntax.Block)
	return body == nil || ok && len(block.Stmts) == 0 || slices.Contains([]string{"pass", "()"}, m.text(body))
}

func (m *machine) Guarded(at vocab.Span, run func() Value) Value {
	before := m.lastUnknown
	return m.finally(run, func() {
		if unknown, _ := m.lastUnknown.(*Unknown); m.lastUnknown != before {
			m.needInTask(at, unknown)
			m.Note(unknown.Why)
			m.assumedValues = true
		}
	})
}

// readsOptionalArgument reports whether a try only reads an argument that was not given,
// so that its handler supplies the default.
func (m *machine) readsOptionalArgument(n *syntax.Try, env *scope) bool {
	if len(m.Program.Arguments) > 0 || m.NoArguments || m.task != nil || n.Else != nil || !strings.Contains(m.text(n.Body), "arg") {
		return false
	}
	reads := m.arguments.reads
	return !m.rehearse(m.way(n.Body, env).run).touched && m.arguments.reads > reads
}

func (m *machine) handle(handler syntax.Case, thrown Value, env *scope) Value {
	if m.language.blockScopes {
		env = m.newScope(env)
	}
	syntax.Walk(handler.Pattern, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			env.local(n.Name).Set(thrown)
		case *syntax.Call:
			for _, arg := range n.Args {
				m.match(arg.Value, &Unknown{}, env)
			}
			return false
		}
		return true
	})
	outer := m.handling
	m.handling = thrown
	result := m.eval(handler.Body, env)
	m.handling = outer
	return result
}

func (m *machine) catches(pattern syntax.Node, thrown *jump) bool {
	if _, catchesAll := pattern.(*syntax.Name); catchesAll {
		return true
	}
	classes := strings.FieldsFunc(m.text(pattern), func(r rune) bool { return strings.ContainsRune(" ,.:|()\n", r) })
	return slices.ContainsFunc(classes, func(class string) bool {
		return m.library.Extends(libraryException(thrown), class) || m.isInstance(thrown.value, class) == Bool(true)
	})
}

func (m *machine) evalWith(items []syntax.Clause, body syntax.Node, env *scope) Value {
	if len(items) == 0 {
		return m.eval(body, env)
	}
	manager, at := m.eval(items[0].X, env), m.span(items[0].X)
	inside := func(entered Value) {
		m.enter(items[0].X)
		if items[0].Target != nil {
			m.assign(items[0].Target, entered, env)
		}
		m.evalWith(items[1:], body, env)
		m.nesting--
	}
	switch manager := manager.(type) {
	case *value.Stream: // from contextlib.contextmanager
		outer := m.loop
		run := manager.Run
		if generator, ok := manager.Cursor.(*cursor); ok {
			run = generator.produce // so that its handlers see what the body throws
		}
		run(func(entered Value) { m.loop = outer; inside(entered) })
	case threadlib.Manager:
		m.manageThreads(at, manager, func() { inside(manager) })
	case *value.Instance:
		m.manage(at, manager, inside)
	case value.Native:
		m.finally(func() Value { inside(manager); return nil }, func() { m.Invoke(at, manager, "close") })
	case value.Object:
		m.finally(func() Value { inside(manager); return nil }, func() { m.Invoke(at, manager, "__exit__") })
	default:
		inside(manager)
	}
	return None{}
}

// Summary is an exception's class and its message, as far as that is known, on one short line.
func (m *machine) Summary(at vocab.Span, exception Value, class string) string {
	var text Value
	if m.attempt(func() { text = m.library.Text(at, exception) }); text == nil || value.IsUnknown(text) {
		return class
	}
	message := stdlib.Sketch(text)
	if before, _, _ := strings.Cut(message, ":"); strings.HasSuffix(before, class) {
		return value.Shorten(message)
	}
	return value.Shorten(strings.TrimSuffix(class+": "+message, ": "))
}
