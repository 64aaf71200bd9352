package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// classPrefix marks the variable of a Scala class, whose companion object has the plain name.
const classPrefix = "class "

// A class is one that the program defines, in either language.
type class struct {
	node *syntax.Class
	env  *scope
	// attributes is the body of a Python class.
	attributes *scope
	// lineage is a Python class and its bases, nearest first.
	lineage []*class
	python  *pythonClass
	// members are those of a Python Enum.
	members *value.Seq
	// open is set if a base comes from a library.
	open bool
}

func (*class) TypeName() string { return "class" }

func (c *class) defines(method string) bool {
	return slices.ContainsFunc(c.node.Body.Stmts, func(n syntax.Node) bool {
		f, ok := n.(*syntax.Func)
		return ok && f.Name != nil && f.Name.Name == method
	})
}

// An object is the evaluator's part of a value.Instance.
type object struct {
	class     *class
	members   *scope
	ancestors []string
	// open is set if a base comes from a library, so that any member may exist.
	open bool
	// bound keeps Python's methods, so that each is the same function every time.
	bound map[*value.Function]*value.Function
	// thrown is what a Scala exception passed to its base.
	thrown *value.Exception
	// order lists the attributes of a Python instance as they were first set.
	order []string
}

// objectOf also serves the instances that the standard library makes, which have no members.
func objectOf(instance *value.Instance) *object {
	if o, ok := instance.Members.(*object); ok {
		return o
	}
	return &object{members: &scope{}}
}

func membersOf(instance *value.Instance) *scope { return objectOf(instance).members }

func (m *machine) newInstance(c *class) *value.Instance {
	return &value.Instance{Class: c.node.Name.Name, Members: &object{class: c, members: m.newScope(nil)}}
}

func (m *machine) defineScalaClass(n *syntax.Class, env *scope) {
	name := classPrefix + n.Name.Name
	if n.Keyword == "object" {
		name = n.Name.Name
	}
	if existing := env.own(name); existing != nil && existing.definition == n {
		return // it was hoisted
	}
	c, v := &class{node: n, env: env, attributes: m.newScope(nil)}, env.declare(name)
	if v.definition = n; n.Keyword == "object" {
		v.initial = func() Value { return m.construct(c, []*value.Call{m.newCall(n.Name, n.Name, name, nil)}, v) }
		return
	}
	v.value = c
	m.classes = append(slices.DeleteFunc(m.classes, func(other *class) bool { return other.node == n }), c)
}

func (m *machine) evalNew(n *syntax.New, env *scope) Value {
	if n.Body != nil || len(n.Parents) != 1 {
		anonymous := &syntax.Class{Name: &syntax.Name{Range: n.Range, Name: infer.Parse(n.Type).Name}, Parents: n.Parents, Body: n.Body}
		if n.Body == nil {
			anonymous.Body = &syntax.Block{}
		}
		return m.construct(&class{node: anonymous, env: env}, []*value.Call{m.newCall(n, n, "", nil)}, nil)
	}
	base, calls := m.parent(n.Parents[0], env, true)
	calls[0].Span = m.span(n)
	if c, ok := base.(*class); ok {
		m.caller = env
		// A list that the constructor does not take is for the new instance's apply.
		lists := min(len(calls), max(len(c.node.Params), 1))
		result := m.construct(c, calls[:lists], nil)
		for _, call := range calls[lists:] {
			result = m.Call(result, call)
		}
		return result
	}
	for _, t := range infer.Parse(n.Type).Args {
		calls[0].TypeArgs = append(calls[0].TypeArgs, infer.Write(t))
	}
	if m.caller = env; len(calls) > 1 {
		calls[0].Implicits = calls[1].Args
	}
	if made := m.scala().Construct(base, calls[0]); made != nil {
		return made
	}
	return m.callFrom(base, calls[0], env)
}

// parent evaluates what follows new or extends: the class, and a call for each list of arguments.
func (m *machine) parent(n syntax.Node, env *scope, mustExist bool) (Value, []*value.Call) {
	var lists [][]syntax.Arg
	head := n
	for call, ok := head.(*syntax.Call); ok; call, ok = head.(*syntax.Call) {
		lists, head = append(lists, call.Args), call.Fn
	}
	if len(lists) == 0 {
		lists = append(lists, nil)
	}
	base := m.findClass(head, env, mustExist)
	var calls []*value.Call
	for _, args := range slices.Backward(lists) {
		c := m.newCall(n, head, syntax.LastName(head), nil)
		c.Args = m.evalArguments(nil, c, args, env)
		calls = append(calls, c)
	}
	return base, calls
}

func (m *machine) findClass(n syntax.Node, env *scope, mustExist bool) Value {
	switch n := n.(type) {
	case *syntax.Name:
		if v := env.find(classPrefix + n.Name); v != nil {
			return v.Get()
		}
		if !mustExist {
			return &Unknown{}
		}
	case *syntax.Select:
		if owner, ok := m.eval(n.X, env).(*value.Instance); ok && membersOf(owner).own(classPrefix+n.Name.Name) != nil {
			return membersOf(owner).own(classPrefix + n.Name.Name).Get()
		}
	}
	return m.reference(n, env)
}

// A construction is a Scala instance being built.
type construction struct {
	instance *value.Instance
	layers   []layer // base first
	foreign  []*value.Call
}

// A layer is the body of one class in an instance, with its parameters.
type layer struct {
	class *class
	scope *scope
}

// construct builds a Scala instance. It is stored in early, if that is not nil, before any of its code runs.
func (m *machine) construct(c *class, calls []*value.Call, early *variable) Value {
	b := &construction{instance: m.newInstance(c)}
	if early != nil {
		early.Set(b.instance)
	}
	b.instance.Case = c.node.CaseObject
	calls, auxiliary := m.primaryArguments(c, calls)
	m.addLayer(b, c, calls)
	if c.node.Keyword == "object" {
		m.addConstructor(b.instance)
	}
	for _, l := range b.layers {
		m.statements(l.class.node.Body.Stmts, l.scope)
	}
	if auxiliary != nil {
		auxiliary(b.layers[len(b.layers)-1].scope)
	}
	for _, call := range b.foreign {
		if _, ofSpark := m.Host.Lookup(call.Name); ofSpark || call.Name == "RDD" || call.Name == "Partitioner" {
			m.touch()
			for i, arg := range call.Args {
				call.Args[i].Value = m.forHost(arg.Value, true)
			}
			if base := m.Host.Extend(call, b.instance); base != nil {
				b.instance.Base = base
			}
		}
	}
	return b.instance
}

// primaryArguments follows an auxiliary constructor, if the arguments fit only that, to the call that it starts with.
// It then also returns the rest of that constructor, to be run in the class's body.
func (m *machine) primaryArguments(c *class, calls []*value.Call) (_ []*value.Call, rest func(body *scope)) {
	primary := function{lists: c.node.Params}
	for _, n := range c.node.Body.Stmts {
		f, ok := n.(*syntax.Func)
		if !ok || f.Name == nil || f.Name.Name != "this" || len(f.Params) == 0 || accepts(primary.first(), len(calls[0].Args)) || !accepts(f.Params[0], len(calls[0].Args)) {
			continue
		}
		statements := []syntax.Node{f.Body}
		if block, ok := f.Body.(*syntax.Block); ok && len(block.Stmts) > 0 {
			statements = block.Stmts
		}
		if call, ok := statements[0].(*syntax.Call); ok {
			env, next := m.newScope(c.env), *calls[0]
			m.bind(&function{node: f}, f.Params[0], calls[0], env)
			next.Args = m.evalArguments(nil, &next, call.Args, env)
			return []*value.Call{&next}, func(body *scope) {
				env.parent = body
				m.statements(statements[1:], env)
			}
		}
	}
	return calls, nil
}

// markers are traits that bring no members worth knowing of.
var markers = strings.Fields(`Serializable App AnyVal AnyRef Product Partitioner Ordered Comparable`)

// addLayer binds a class's parameters, adds the layers of its bases, and then defines its methods.
func (m *machine) addLayer(b *construction, c *class, calls []*value.Call) {
	m.enter(c.node.Name)
	o, env := objectOf(b.instance), m.newScope(c.env)
	for i, params := range c.node.Params {
		call := m.plainCall(calls[0].Span, "", nil, nil)
		if i < len(calls) {
			call = calls[i]
		}
		fields := m.bind(&function{node: &syntax.Func{Name: c.node.Name}}, params, call, env)
		if i == 0 && c.node.Keyword == "case class" {
			b.instance.Case, b.instance.Fields = true, fields
		}
	}
	for _, n := range c.node.Parents {
		name := syntax.LastName(n)
		if slices.Contains(o.ancestors, name) {
			continue
		}
		o.ancestors = append(o.ancestors, name)
		base, calls := m.parent(n, env, false)
		if own, ok := base.(*class); ok {
			m.addLayer(b, own, calls)
			continue
		}
		b.foreign, o.open = append(b.foreign, calls[0]), o.open || !slices.Contains(markers, name)
		if !slices.Contains(markers, name) && name != "Logging" {
			m.noteLibraryClass(c.node.Body)
		}
		if thread := m.threadlib.Extend(name, b.instance, calls[0]); thread != nil {
			b.instance.Base = thread
		}
		if scalalib.IsThrowable(name) {
			o.thrown = m.scala().NewException(name, calls[0].Positional())
		}
		if name == "App" {
			o.members.declare("args").value = m.Arguments()
		}
	}
	m.Spend(len(o.members.variables.entries))
	env.self, env.inherited = b.instance, o.members.variables.clone()
	for name, v := range env.variables.all() {
		o.members.link(name, v)
	}
	m.hoist(c.node.Body.Stmts, env)
	b.layers = append(b.layers, layer{c, env})
	m.nesting--
}

func (m *machine) Defines(instance *value.Instance, member string) bool {
	return membersOf(instance).own(member).defined()
}

func (m *machine) instanceMember(instance *value.Instance, c *value.Call) Value {
	o := objectOf(instance)
	if v := o.members.own(c.Name); v.defined() {
		return v.Get()
	}
	return m.language.inheritedMember(m, instance, c)
}

func (m *machine) memberNames(instance *value.Instance) []string {
	o := objectOf(instance)
	names := o.members.names()
	if o.class != nil {
		for _, c := range o.class.lineage {
			for name := range c.attributes.variables.all() {
				names = append(names, name)
			}
		}
	}
	if listed, ok := instance.Base.(value.Listed); ok {
		names = append(names, listed.MemberNames()...)
	}
	return names
}

// A super reaches the members that a class has overridden.
type super struct {
	instance *value.Instance
	members  table    // in Scala
	lineage  []*class // in Python
}

func (*super) TypeName() string { return "super" }

func (m *machine) superMember(s *super, c *value.Call) Value {
	if v := s.members.get(c.Name); v.defined() {
		return v.Get()
	}
	if v := m.bindAttribute(s.instance, s.lineage, c); v != nil {
		return v
	}
	return inert(func(*value.Call) Value { return &Unknown{} })
}
