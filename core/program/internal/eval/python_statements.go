package eval

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file holds the statements and literals that only Python has, or that it runs in a way of its own.

// evalSet builds a set in the steps that Python takes, since its order depends on them.
func (m *machine) evalSet(n *syntax.Collection, env *scope) Value {
	const leastFolded = 3
	if (n.Frozen || len(n.Items) >= leastFolded) && !slices.ContainsFunc(n.Items, func(item syntax.Node) bool { return !isConstant(item) }) {
		return m.python().ConstantSet(m.span(n), n.Frozen, func() (items []Value) {
			for _, item := range n.Items {
				items = append(items, m.eval(item, env))
			}
			return items
		})
	}
	set := &value.Seq{Kind: value.Set, Born: m.Now()}
	for _, item := range n.Items {
		if star, spread := item.(*syntax.Star); spread {
			m.Invoke(m.span(n), set, "update", m.eval(star.X, env))
		} else {
			m.library.Add(set, m.eval(item, env))
		}
	}
	return value.Current(set)
}

// unpack assigns the items of v to the targets in a tuple or a list.
func (m *machine) unpack(pattern syntax.Node, v Value, env *scope) {
	targets, ok := pattern.(*syntax.Collection)
	if !ok {
		m.match(pattern, v, env)
		return
	}
	star := slices.IndexFunc(targets.Items, isStar)
	v = m.python().Unpack(m.span(pattern), v, len(targets.Items), star >= 0)
	items, known := m.library.Items(v)
	if !known {
		m.matchItems(targets.Items, v, env)
		return
	}
	if value.KindOf(v) != value.Tuple {
		items = slices.Clone(items) // a target may be one of them
	}
	for i, target := range targets.Items {
		if size := len(items) - (len(targets.Items) - i - 1); i == star {
			m.assign(starred(target), m.library.Make(value.List, items[:size]), env)
			items = items[size:]
		} else {
			m.assign(target, value.Current(items[0]), env)
			items = items[1:]
		}
	}
}

// assignIndex is `x[key] = v` and `x[low:high] = v`, or del if v is nil.
func (m *machine) assignIndex(n *syntax.Index, v Value, env *scope) {
	collection, at := value.Current(m.reference(n.X, env)), m.span(n)
	if slice, ok := n.Index.(*syntax.Slice); ok {
		m.python().SetSlice(at, collection, m.eval(slice.Low, env), m.eval(slice.High, env), m.eval(slice.Step, env), v)
	} else if v == nil {
		m.python().DeleteIndex(at, collection, m.eval(n.Index, env))
	} else {
		m.setItem(at, collection, m.eval(n.Index, env), v)
	}
}

func (m *machine) delete(target syntax.Node, env *scope) {
	switch t := syntax.Unparen(target).(type) {
	case *syntax.Index:
		m.assignIndex(t, nil, env)
	case *syntax.Select:
		if instance, ok := m.eval(t.X, env).(*value.Instance); ok && membersOf(instance).own(t.Name.Name) != nil {
			membersOf(instance).own(t.Name.Name).Set(nil)
		}
	}
}

// augment is `x += y` and its kin. It evaluates the parts of x only once.
func (m *machine) augment(n *syntax.Assign, env *scope) Value {
	at := m.span(n)
	combined := func(old Value) Value {
		operand := m.eval(n.Value, env)
		if _, ofSpark := old.(value.Object); ofSpark {
			return m.updateObject(n, old, operand, env)
		}
		return m.python().Augmented(at, n.Op, old, operand)
	}
	switch t := syntax.Unparen(n.Targets[0]).(type) {
	case *syntax.Select:
		owner := m.eval(t.X, env)
		old := m.selection(m.newCall(t, t.Name, t.Name.Name, owner), t, env).value
		m.setMember(at, owner, t.Name.Name, combined(value.Current(old)))
		return None{}
	case *syntax.Index:
		if _, isSlice := t.Index.(*syntax.Slice); !isSlice {
			collection, key := value.Current(m.reference(t.X, env)), m.eval(t.Index, env)
			m.setItem(at, collection, key, combined(value.Current(m.index(m.span(t), collection, key))))
			return None{}
		}
	}
	m.assign(n.Targets[0], combined(m.eval(n.Targets[0], env)), env)
	return None{}
}

// pythonException is what a raise statement throws.
func (m *machine) pythonException(n *syntax.Jump, env *scope) Value {
	if n.X == nil {
		return cmp.Or[Value](m.handling, &value.Exception{Class: "RuntimeError", Args: []Value{Str("No active exception to reraise")}})
	}
	thrown := m.eval(n.X, env)
	if _, ofLibrary := pylib.ExceptionClass(thrown); ofLibrary || thrown.TypeName() == "class" {
		thrown = m.Apply(m.span(n), thrown)
	}
	switch cause := m.eval(n.Cause, env); e := thrown.(type) {
	case *value.Exception:
		if n.Cause != nil {
			e.Cause = cause
		}
	case *value.Instance:
		if own := membersOf(e).local("__cause__"); n.Cause != nil || !own.defined() {
			own.Set(cause)
		}
	case Str, Int, None:
		return &value.Exception{Class: "TypeError", Args: []Value{Str("exceptions must derive from BaseException")}}
	}
	return thrown
}

// libraryException is the library's class that a thrown value is, or derives from.
func libraryException(thrown *jump) string {
	if instance, ok := thrown.value.(*value.Instance); ok {
		if c := objectOf(instance).class; c != nil && c.python != nil && c.python.exception != "" {
			return c.python.exception
		}
	}
	return thrown.class
}

// manage runs the body of a with statement between an instance's __enter__ and __exit__, which may swallow what it throws.
func (m *machine) manage(at vocab.Span, manager *value.Instance, body func(entered Value)) {
	entered := cmp.Or[Value](m.Invoke(at, manager, "__enter__"), &Unknown{})
	var thrown *jump
	m.finally(func() Value { thrown = m.catch(func() { body(entered) }); return nil }, func() {
		if thrown == nil {
			m.Invoke(at, manager, "__exit__", None{}, None{}, None{})
		}
	})
	if thrown != nil && m.library.Truth(orNone(m.Invoke(at, manager, "__exit__", m.pythonType(thrown.value), thrown.value, &Unknown{}))) != Bool(true) {
		panic(thrown)
	}
}

// pythonPattern matches the patterns that mean something else in Scala. It returns nil for the others.
func (m *machine) pythonPattern(pattern syntax.Node, v Value, env *scope) Value {
	switch p := pattern.(type) {
	case *syntax.Name:
		if p.Name == "_" {
			return Bool(true)
		}
	case *syntax.Literal:
		if _, isBool := p.Value.(bool); isBool {
			return m.library.Binary(m.span(p), "is", v, m.eval(p, env))
		}
	case *syntax.Call:
		return m.matchClass(p, v, env)
	case *syntax.Binary:
		if p.Op == "|" {
			return m.When(m.span(p), m.match(p.X, v, env), func() Value { return Bool(true) }, func() Value { return m.match(p.Y, v, env) })
		}
	case *syntax.Collection:
		_, isRange := v.(value.Range)
		if seq, isSeq := v.(*value.Seq); p.Kind == syntax.Dict {
			return m.matchEntries(p.Items, v, env)
		} else if !isRange && !value.IsUnknown(v) && (!isSeq || seq.Kind == value.Set || seq.Class == "ResultIterable") {
			return Bool(false)
		}
	}
	return nil
}

func (m *machine) matchClass(p *syntax.Call, v Value, env *scope) Value {
	of, at := m.eval(p.Fn, env), m.span(p)
	fits := m.hasType(v, of)
	if fits == Bool(false) {
		return fits
	} else if fits == nil {
		fits, v = &Unknown{}, &Unknown{}
	}
	for i, arg := range p.Args {
		part := v // as in int(n)
		switch own, isOwn := of.(*class); {
		case arg.Name != nil:
			part = m.Attribute(at, v, arg.Name.Name)
		case isOwn && i < len(own.python.fields):
			part = m.Attribute(at, v, own.python.fields[i].name)
		case isOwn:
			part = &Unknown{}
		}
		fits = m.both(fits, m.match(arg.Value, part, env))
	}
	return fits
}

func (m *machine) matchEntries(entries []syntax.Node, v Value, env *scope) Value {
	var fits Value = &Unknown{}
	if _, isDict := v.(*value.Map); isDict {
		fits = Bool(true)
	} else if !value.IsUnknown(v) {
		return Bool(false)
	}
	rest := m.Apply(m.span(m.statement), m.global("dict"), v)
	for _, n := range entries {
		entry, ok := n.(*syntax.Binary)
		if !ok {
			return m.both(fits, m.match(starred(n), rest, env))
		}
		key := m.eval(entry.X, env)
		if fits = m.both(fits, m.library.Contains(rest, key)); fits == Bool(false) {
			break
		}
		fits = m.both(fits, m.match(entry.Y, m.library.Index(m.span(n), rest, key), env))
		m.library.Delete(rest, key)
	}
	return fits
}

// pauseForBreak lets a loop leave an iterator that has a name half read, so that later code can go on with it.
func (m *machine) pauseForBreak(n *syntax.For, source Value) {
	stream, isStream := source.(*value.Stream)
	if _, named := n.Clauses[0].X.(*syntax.Name); !named || !isStream || stream.Cursor == nil {
		return
	}
	syntax.Walk(n.Body, func(n syntax.Node) bool {
		if jump, ok := n.(*syntax.Jump); ok && jump.Keyword == "break" {
			stream.Cursor.Pause()
		}
		m.Spend(1)
		return true
	})
}
